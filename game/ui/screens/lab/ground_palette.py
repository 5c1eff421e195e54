"""The brushes for terrain, doors, zones and items, and the size of the board."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.content.descriptions import describe_zone
from game.engine.creature import TEAMS, Team
from game.engine.grid import MAX_SIDE, Square, Terrain
from game.engine.traits import Zone
from game.lab import marking, painting
from game.lab.history import Edit
from game.ui.art import theme
from game.ui.controls.creature_forms import field
from game.ui.screens.lab.brushes import Brush, EdgeBrush, Stroke
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.forms import brush_button
from game.ui.widgets import (
    Checkbox,
    Column,
    Dropdown,
    GridLayout,
    Option,
    Scroll,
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
    ("Closed door", False, "A wall, until it is opened. It fills a square."),
    ("Open door", True, "Floor, until it is closed."),
)
_EDGES = (
    ("Thin wall", partial(painting.paint_edges, wall=True), "No step or line crosses it."),
    ("Clear edge", painting.paint_edges, "Take away a thin wall or a door."),
    ("Door, closed", partial(painting.paint_edges, door_is_open=False), "A thin wall, until it is opened."),
    ("Door, open", partial(painting.paint_edges, door_is_open=True), "No hindrance, until it is closed."),
)


def room_brush(lab: LabController) -> Brush:
    dig = partial(marking.paint, lab.session, terrain=Terrain.FLOOR)
    return Brush("Dig a room", dig, "box", "Drag from corner to corner to dig a room or a passage")


def erase_button(lab: LabController) -> Widget:
    eraser = Brush("Erase", partial(marking.erase, lab.session), advice="Click or drag to erase")
    tip = (
        "Take away props, zones, items, doors, deploy zones, goals, and the thin walls that you drag across."
    )
    return brush_button(lab, eraser, tip)


def stroke_switch(lab: LabController) -> Widget:
    tip = "Otherwise it paints the squares that it passes."
    return Checkbox("A drag fills a rectangle", lab.boxes, partial(setattr, lab, "boxes"), tip=tip)


class GroundPalette:
    def __init__(self, lab: LabController) -> None:
        self._lab = lab
        self._spared: Team | None = None
        """Whose the zones that are painted will be."""

    def panel(self) -> Widget:
        lab = self._lab
        terrains = [
            brush_button(lab, Brush(it.name.title(), partial(marking.paint, lab.session, terrain=it)), tip)
            for it, tip in _TERRAINS.items()
        ]
        doors = [
            brush_button(lab, self._brush(name, partial(_door, is_open), "click", stays=lab.building), tip)
            for name, is_open, tip in _DOORS
        ]
        edges = [brush_button(lab, EdgeBrush(name, edit), tip) for name, edit, tip in _EDGES]
        rows = [
            *(self._rooms() if lab.building else ()),
            caption("Paint", colour=theme.GOLD),
            stroke_switch(lab) if lab.building else None,
            self._grid([*terrains, *doors, *([erase_button(lab)] if lab.building else [])]),
            caption("Between squares", colour=theme.GOLD),
            self._grid(edges),
            self._wall_switch() if lab.building and lab.original and not lab.original.is_ours else None,
            *self._zones(),
            *self._size(),
            *self._items(),
        ]
        return Scroll(Column(rows, gap=6 if lab.building else 8), key="board")

    def _wall_switch(self) -> Widget:
        lab, look = self._lab, self._lab.session.design.look
        return Checkbox(
            "Draw thin walls in play",
            look.draws_walls,
            lambda on: lab.redesign(look=replace(look, draws_walls=on)),
            tip="Otherwise they are unseen, which suits those that the picture shows.",
        )

    def _grid(self, buttons: Sequence[Widget], columns: int = 2) -> Widget:
        return GridLayout(buttons, columns=columns, gap=5)

    def _brush(
        self,
        name: str,
        edit: Callable[[Sequence[Square]], Edit],
        stroke: Stroke = "drag",
        *,
        stays: bool = True,
    ) -> Brush:
        return Brush(name, lambda squares: self._lab.session.edit(edit(squares)), stroke, stays=stays)

    def _rooms(self) -> list[Widget]:
        lab = self._lab
        buttons = [
            brush_button(lab, room_brush(lab), "A rectangle of floor."),
            brush_button(
                lab,
                self._brush("Walled room", painting.wall_in, "box"),
                "A rectangle with a thin wall round it.",
            ),
        ]
        return [self._grid(buttons)]

    def _zones(self) -> list[Widget]:
        lab = self._lab

        def brush(zone: Zone) -> Brush:
            whom = f"all but {self._spared}" if self._spared else "every team, unless you spare one"
            lay = self._brush(zone.name, partial(painting.spread, zone=zone, team=self._spared))
            return replace(lay, advice=f"Click or drag to paint: {zone.name}. It catches {whom}")

        def spare(team: Team | None) -> None:
            self._spared = team
            if in_hand := next((it for it in lab.catalogue.zones.values() if lab.holds(it.name)), None):
                lab.brush = brush(in_hand)

        zones = [
            brush_button(lab, brush(it), " ".join(describe_zone(it))) for it in lab.catalogue.zones.values()
        ]
        clear = self._brush("No zone", partial(painting.spread, zone=None))
        owners = [Option[Team | None](it, f"Sparing {it or 'nobody'}") for it in (None, *TEAMS)]
        return [
            caption("Traps and zones", colour=theme.GOLD),
            Dropdown(owners, self._spared, spare, px=14, key="spares", tip="Whose traps you paint next."),
            self._grid(
                [*zones, brush_button(lab, clear, "Clear a zone's square.")], 3 if lab.building else 2
            ),
        ]

    def _size(self) -> list[Widget]:
        lab, grid = self._lab, self._lab.view.grid
        if lab.original and not lab.original.resizes:
            return []
        # A board that is rimmed with rock grows by more rock.
        in_rock = not grid.rows[-1].strip(Terrain.WALL) and all(row[-1] == Terrain.WALL for row in grid.rows)

        def resize(width: int, height: int) -> None:
            lab.edit(painting.resize(width, height, Terrain.WALL if in_rock else Terrain.FLOOR))

        return [
            caption("Size", colour=theme.GOLD),
            field("Columns", stepper("columns", grid.width, lambda n: resize(n, grid.height), 1, MAX_SIDE)),
            field("Rows", stepper("rows", grid.height, partial(resize, grid.width), 1, MAX_SIDE)),
        ]

    def _items(self) -> list[Widget]:
        lab = self._lab

        def lay(id: str) -> None:
            item = lab.catalogue.items[id]
            lab.brush = self._brush(item.name, partial(painting.lay, item=item), "click", stays=False)

        items = [Option(it.id, it.name) for it in lab.catalogue.items.values() if not it.is_natural]
        clear = self._brush("Clear items", partial(painting.lay, item=None))
        items.sort(key=lambda it: (it.value.startswith("scroll-of"), it.label))
        lay_or_clear = [
            Dropdown(items, "", lay, placeholder="Lay an item", px=14, key="lay"),
            brush_button(lab, clear, "Sweep a square clean."),
        ]
        return [
            caption("On the ground", colour=theme.GOLD),
            self._grid(lay_or_clear, 2 if lab.building else 1),
        ]


def _door(is_open: bool, squares: Sequence[Square]) -> Edit:
    return painting.paint(squares, Terrain.FLOOR, is_open)
