"""The creatures that can be placed, and the rule switches."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from game.content import Catalogue, shipped_catalogue
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.sheet import Sheet
from game.formats.schema import slug
from game.lab import editing
from game.ui.art import figures, theme
from game.ui.controls.rule_switches import switch_form
from game.ui.screens.lab.brushes import Brush
from game.ui.screens.lab.controller import LabController
from game.ui.shell.rule_link import rule_link
from game.ui.widgets import (
    Button,
    Checkbox,
    Clickable,
    Column,
    GridLayout,
    Label,
    PictureBox,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    caption,
)


class Palette:
    def __init__(self, lab: LabController, catalogue: Catalogue) -> None:
        self._lab, self._catalogue, self._search = lab, catalogue, ""
        heroes = catalogue.heroes
        sides = heroes, [kind for kind in catalogue.creatures if kind not in heroes]
        # Rows of heroes and of monsters take turns, so that both are in sight without scrolling.
        rows = zip_longest(
            *([kinds[i : i + 3] for i in range(0, len(kinds), 3)] for kinds in sides), fillvalue=[]
        )
        self._sheets = [catalogue.creatures[kind] for pair in rows for row in pair for kind in row]
        # The player's own come first.
        self._sheets.sort(key=lambda sheet: sheet.kind in shipped_catalogue().creatures)
        self._sheets.append(catalogue.sheet(""))

    def creatures(self, new: Callable[[], object]) -> Widget:
        change = partial(setattr, self, "_search")
        search = TextField(
            self._search, change, placeholder="Name, weapon, trait", icon="ui/search", key="search", grow=1
        )
        make = Button(
            "New creature", new, icon="ui/plus", kind="plain" if self._lab.building else "icon", px=13
        )
        tiles = [self._tile(sheet) for sheet in self._sheets if self._matches(sheet)]
        nothing = Text("Nobody matches. Place anyone, then change what it holds.", 14, theme.SECONDARY)
        return Column(
            [
                Row([search, None if self._lab.building else make], gap=4),
                make if self._lab.building else None,
                Scroll(
                    GridLayout(tiles, columns=3, gap=4) if tiles else nothing, key=f"kinds {self._search}"
                ),
            ],
            grow=1,
        )

    def _matches(self, sheet: Sheet) -> bool:
        known = slug(
            " ".join(
                [
                    self._label(sheet),
                    sheet.kind,
                    sheet.name,
                    sheet.role,
                    sheet.size,
                    *(it.name for it in sheet.hands),
                    *(it.name for it in sheet.traits),
                ]
            )
        )
        return all(word in known for word in slug(self._search).split("-"))

    def _label(self, sheet: Sheet) -> str:
        return (
            sheet.kind.replace("-", " ").title()
            if sheet.kind in self._catalogue.heroes
            else sheet.name or "Plain"
        )

    def _tile(self, sheet: Sheet) -> Widget:
        lab, label = self._lab, self._label(sheet)
        team = self._catalogue.usual_team(sheet.kind)

        brush = self.brush(sheet)
        doll = figures.doll_of(Creature.fresh("", sheet, team, (0, 0)))
        figure = PictureBox(lambda size: figures.miniature(doll, size[1]), width=60, height=68)
        gear = ", ".join(item.name.lower() for item in sheet.hands) or "unarmed"
        return Clickable(
            Column([figure, Label(label, 12, face="bold")], gap=0, align="centre"),
            partial(setattr, lab, "brush", brush),
            selected=lab.holds(brush.name),
            padding=(1, 3),
            cargo=brush,
            tip=f"{sheet.role or 'The creature that drills start from'}: {gear}. Drag it onto the board.",
            key=f"kind {sheet.kind}",
        )

    def brush(self, sheet: Sheet) -> Brush:
        lab, team = self._lab, self._catalogue.usual_team(sheet.kind)

        def place(squares: Sequence[Square]) -> None:
            id = editing.unused_id(lab.view, team)
            lab.session.edit(editing.place(id, sheet, team, squares[0]))
            lab.select(id)

        return Brush(
            f"{team} {self._label(sheet)}", place, "click", stays=lab.building, gives_way=lab.building
        )

    def rules(self) -> Widget:
        lab, switches = self._lab, self._lab.view.switches

        def flip(name: str, value: Any) -> None:
            lab.edit(editing.switch(**{name: value}))

        rows = [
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
