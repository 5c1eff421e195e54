"""The creatures that can be placed, and the rule switches."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.content import Catalogue
from game.engine.grid import Square
from game.engine.rules.rulings import unused_id
from game.engine.sheet import Sheet
from game.lab import editing
from game.ui.art import theme
from game.ui.controls.creature_grid import CreatureGrid
from game.ui.controls.rule_switches import preset_chooser, switch_form
from game.ui.screens.lab.brushes import Brush
from game.ui.screens.lab.controller import LabController
from game.ui.shell.rule_link import rule_link
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Row,
    Scroll,
    Text,
    Widget,
    caption,
)


class Palette:
    def __init__(self, lab: LabController, catalogue: Catalogue) -> None:
        self._lab, self._catalogue = lab, catalogue
        self._grid = CreatureGrid(catalogue, 3, catalogue.sheet(""))

    def creatures(self, new: Callable[[], object]) -> Widget:
        lab = self._lab
        make = Button("New creature", new, icon="ui/plus", kind="plain" if lab.building else "icon", px=13)
        tiles = self._grid.tiles(
            self.brush,
            partial(setattr, lab, "brush"),
            lambda brush: lab.holds(brush.name),
            "Nobody matches. Place anyone, then change what it holds.",
        )
        top = Row([self._grid.search_field(), None if lab.building else make], gap=4)
        return Column([top, make if lab.building else None, tiles], grow=1)

    def brush(self, sheet: Sheet) -> Brush:
        lab, team = self._lab, self._catalogue.usual_team(sheet.kind)

        def place(squares: Sequence[Square]) -> None:
            id = unused_id(lab.view, team)
            lab.session.edit(editing.place(id, sheet, team, squares[0]))
            lab.select(id)

        return Brush(
            f"{team} {self._grid.label(sheet)}", place, "click", stays=lab.building, gives_way=lab.building
        )

    def rules(self) -> Widget:
        lab, switches = self._lab, self._lab.view.switches

        def flip(name: str, value: Any) -> None:
            lab.edit(editing.switch(**{name: value}))

        rows = [
            preset_chooser(lab.app, switches, lambda it: lab.edit(editing.switch(**it.rules))),
            *switch_form(switches, flip),
            Text([rule_link(lab.app, "What the switches do", "switches")], 14),
            caption("The lab", colour=theme.GOLD),
            Checkbox(
                "Stop at every choice",
                lab.session.asks,
                partial(setattr, lab.session, "asks"),
                tip="Otherwise every attack of opportunity is made, and every hit is taken.",
            ),
        ]
        return Scroll(Column(rows), key="rules")
