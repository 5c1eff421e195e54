"""The creatures that can be placed, the terrain that can be painted, and the rule switches."""

from functools import partial
from itertools import zip_longest
from typing import Any

from game.content import Catalogue
from game.content.descriptions import describe_zone
from game.engine.creature import TEAMS, Creature, Team
from game.engine.grid import MAX_SIDE, Square, Terrain
from game.engine.sheet import Sheet
from game.engine.traits import Zone
from game.formats.schema import slug
from game.lab import editing
from game.lab.history import Edit
from game.ui.art import figures, theme
from game.ui.controls.rule_switches import switch_form
from game.ui.screens.lab.controller import Brush, EdgeBrush, LabController
from game.ui.screens.lab.editor import field
from game.ui.shell.rule_link import rule_link
from game.ui.widgets import (
    Button,
    Checkbox,
    Clickable,
    Column,
    Dropdown,
    GridLayout,
    Label,
    Option,
    PictureBox,
    Scroll,
    Text,
    TextField,
    Widget,
    caption,
    stepper,
)

_TERRAINS = {
    Terrain.FLOOR: "Costs 1.",
    Terrain.DIFFICULT: "Costs 2, and bars a run, a charge or a 5-foot step.",
    Terrain.OBSTACLE: "Cannot be entered, and gives cover.",
    Terrain.PIT: "Cannot be entered.",
    Terrain.WALL: "Cannot be entered, and blocks lines.",
}
_DOORS = (
    ("Closed door", False, "A wall, until it is opened."),
    ("Open door", True, "Floor, until it is closed."),
)
_EDGES = (
    ("Thin wall", partial(editing.paint_edges, wall=True), "No step or line crosses it."),
    ("Clear edge", editing.paint_edges, "Take away a thin wall or a door."),
    ("Door, closed", partial(editing.paint_edges, door_is_open=False), "A thin wall, until it is opened."),
    ("Door, open", partial(editing.paint_edges, door_is_open=True), "No hindrance, until it is closed."),
)


class Palette:
    def __init__(self, lab: LabController, catalogue: Catalogue) -> None:
        self._lab, self._catalogue, self._search = lab, catalogue, ""
        self._spared: Team | None = None
        """Whose the zones that are painted will be."""
        heroes = catalogue.heroes
        sides = heroes, [kind for kind in catalogue.creatures if kind not in heroes]
        # Rows of heroes and of monsters take turns, so that both are in sight without scrolling.
        rows = zip_longest(
            *([kinds[i : i + 3] for i in range(0, len(kinds), 3)] for kinds in sides), fillvalue=[]
        )
        self._sheets = [catalogue.creatures[kind] for pair in rows for row in pair for kind in row]
        self._sheets.append(catalogue.sheet(""))

    def creatures(self) -> Widget:
        change = partial(setattr, self, "_search")
        search = TextField(
            self._search, change, placeholder="Name, weapon, trait", icon="ui/search", key="search"
        )
        tiles = [self._tile(sheet) for sheet in self._sheets if self._matches(sheet)]
        nothing = Text("Nobody matches. Place anyone, then change what it holds.", 14, theme.SECONDARY)
        return Column(
            [
                search,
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

        def place(at: Square) -> Edit:
            id = editing.unused_id(lab.view, team)
            lab.select(id)
            return editing.place(id, sheet, team, at)

        doll = figures.doll_of(Creature.fresh("", sheet, team, (0, 0)))
        figure = PictureBox(lambda size: figures.miniature(doll, size[1]), width=60, height=68)
        gear = ", ".join(item.name.lower() for item in sheet.hands) or "unarmed"
        brush = Brush(f"{team} {label}", place)
        return Clickable(
            Column([figure, Label(label, 12, face="bold")], gap=0, align="centre"),
            partial(setattr, lab, "brush", brush),
            selected=bool(lab.brush and lab.brush.name == brush.name),
            padding=(1, 3),
            cargo=brush,
            tip=f"{sheet.role or 'The creature that drills start from'}: {gear}. Drag it onto the board.",
            key=f"kind {sheet.kind}",
        )

    def board(self) -> Widget:
        lab, grid = self._lab, self._lab.view.grid

        def brush(it: Brush | EdgeBrush, tip: str) -> Widget:
            chosen = bool(lab.brush and lab.brush.name == it.name)
            return Button(
                it.name,
                partial(setattr, lab, "brush", None if chosen else it),
                selected=chosen,
                tip=tip,
                px=14,
            )

        def lay(id: str) -> None:
            item = self._catalogue.items[id]
            lab.brush = Brush(item.name, partial(editing.lay, item=item))

        def spread(square: Square, zone: Zone) -> Edit:
            return editing.spread(square, zone, self._spared)

        terrains = [
            brush(Brush(it.name.title(), partial(editing.paint, terrain=it), True), tip)
            for it, tip in _TERRAINS.items()
        ]
        doors = [
            brush(Brush(name, partial(editing.paint, terrain=Terrain.FLOOR, door_is_open=is_open)), tip)
            for name, is_open, tip in _DOORS
        ]
        zones = [
            brush(Brush(it.name, partial(spread, zone=it), True), " ".join(describe_zone(it)))
            for it in self._catalogue.zones.values()
        ]
        zones.append(
            brush(Brush("No zone", partial(editing.spread, zone=None), True), "Clear a zone's square.")
        )
        owners = [Option[Team | None](it, f"Sparing {it or 'nobody'}") for it in (None, *TEAMS)]
        items = [Option(it.id, it.name) for it in self._catalogue.items.values() if not it.is_natural]
        rows = [
            caption("Paint", colour=theme.GOLD),
            GridLayout([*terrains, *doors], columns=2, gap=5),
            caption("Between squares", colour=theme.GOLD),
            GridLayout([brush(EdgeBrush(name, edit), tip) for name, edit, tip in _EDGES], columns=2, gap=5),
            caption("Zones", colour=theme.GOLD),
            Dropdown(owners, self._spared, partial(setattr, self, "_spared"), px=14, key="spares"),
            GridLayout(zones, columns=2, gap=5),
            caption("Size", colour=theme.GOLD),
            field(
                "Columns",
                stepper(
                    "columns", grid.width, lambda n: lab.edit(editing.resize(n, grid.height)), 1, MAX_SIDE
                ),
            ),
            field(
                "Rows",
                stepper("rows", grid.height, lambda n: lab.edit(editing.resize(grid.width, n)), 1, MAX_SIDE),
            ),
            caption("On the ground", colour=theme.GOLD),
            Dropdown(items, "", lay, placeholder="Lay an item", px=14, key="lay"),
            brush(Brush("Clear items", partial(editing.lay, item=None), True), "Sweep a square clean."),
        ]
        return Scroll(Column(rows), key="board")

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
