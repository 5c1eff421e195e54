"""What the marks and the ground in a diagram mean. The samples are drawn by the board itself."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.engine.grid import Square, Terrain
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.camera import Camera
from game.ui.board.overlay import lines
from game.ui.board.overlay.markings import Marking, swatch
from game.ui.board.overlay.marks import (
    Blow,
    Bracket,
    EdgeMark,
    Flank,
    Focus,
    ProvokedMark,
    Route,
    Sight,
    Space,
)
from game.ui.screens.lab.sending.diagram import Diagram, Exhibit
from game.ui.screens.lab.sending.marking import MOVE, NO_FLANK, PUSH, SHOT
from game.ui.widgets import Canvas, PictureBox, Widget

SIDE = 28
TERRAIN = {
    Terrain.DIFFICULT: "difficult ground",
    Terrain.OBSTACLE: "an obstacle",
    Terrain.PIT: "a pit",
    Terrain.WALL: "a wall",
}
_DOTTED = {
    PUSH: "a push",
    MOVE: "another movement",
    SHOT: "a ranged attack",
    NO_FLANK: "no flank on this line",
}
_FROM, _MIDDLE, _TO = (0, 0), (1, 0), (2, 0)
_FLOOR = theme.mix(theme.RAISED, theme.SECONDARY, 0.2)
_Drawing = Callable[[Surface, Camera], None]


class Feature(NamedTuple):
    """Something on the ground, with a square that shows it."""

    exhibit: Exhibit
    squares: Rect


def _sample(draw: _Drawing, *, close: bool = False, wide: float = 2.8) -> Widget:
    """Three squares, or `close` up on the way into the third, for dots."""

    def paint(surface: Surface, frame: Rect) -> None:
        camera = Camera(squares := Rect(1, 0, 2, 1) if close else Rect(0, 0, 3, 1))
        camera.hold(squares, frame, frame.h * (2 if close else 1), 1)
        surface.fill(_FLOOR, frame)
        draw(surface, camera)

    return Canvas(paint, width=wide * SIDE, height=SIDE)


def _square(marking: Marking) -> Widget:
    return PictureBox(lambda size: swatch(marking, size[1]), width=SIDE, height=SIDE)


def _line(route: Route) -> _Drawing:
    return partial(lines.draw_route, route=route, start=Space(_FROM), provoked=())


def _marks(exhibit: Exhibit) -> Iterator[tuple[str, Widget]]:
    it = exhibit.overlay
    if it.route and it.route.path:
        route = Route("", (_MIDDLE, _TO), (1,), refused=it.route.refused)
        words = (
            "a path that is not allowed" if route.refused else "the path and its cost, to a ghost at its end"
        )
        yield words, _sample(_line(route))
    if it.route and it.route.onward:
        yield (
            "the rest of the path, not walked",
            _sample(_line(Route("", (), onward=(_MIDDLE, _TO))), close=True),
        )
    if it.provoked:
        mark = ProvokedMark(Space((2, 0)), (_FROM,))
        draw = partial(lines.draw_provoked, mark=mark, occupied=False)
        yield "an attack of opportunity, and where", _sample(draw)
    if it.blows:
        yield "a melee attack, shove or trip", _sample(partial(lines.draw_blow, blow=Blow(_FROM, _TO)))
    if it.flanks:
        yield "flanking", _sample(partial(lines.draw_flank, flank=Flank(_FROM, _MIDDLE, _TO)))
    for sight in it.sights:
        dots = Sight(_FROM, _TO, sight.colour, sight.arrow)
        yield _DOTTED[sight.colour], _sample(partial(lines.draw_sight, sight=dots), close=True)
    for focus in (bracket.focus for bracket in it.brackets):
        corners = partial(lines.draw_bracket, bracket=Bracket(_MIDDLE, focus))
        yield "the target" if focus is Focus.TARGET else "who acts", _sample(corners, wide=1.2)
    if it.edges:
        ring = partial(lines.draw_edge_mark, mark=EdgeMark((_MIDDLE, _TO)))
        yield "a thin wall or a closed door beside a figure", _sample(ring)
    if it.threatened:
        yield "a threatened square", _square("threatened")
    if it.area:
        yield "the area affected", _square("area")
    if it.marked:
        yield "watched by a prepared action", _square("watched")


def marks_used(diagram: Diagram) -> dict[str, Widget]:
    return {words: sample for exhibit in diagram.exhibits for words, sample in _marks(exhibit)}


def ground_of(state: State, squares: Rect) -> Iterator[tuple[str, Square]]:
    """All but plain floor and what lies on edges."""
    grid = state.grid
    within = [(x, y) for y in range(squares.top, squares.bottom) for x in range(squares.left, squares.right)]
    found = [(TERRAIN[grid[at]], at) for at in within if grid[at] in TERRAIN]
    found += [(f"{'an open' if it.is_open else 'a closed'} door", it.at) for it in grid.doors if not it.edge]
    found += [(it.zone.name.lower(), it.square) for it in state.zones]
    for it in state.creatures.values():
        if it.wind_up:
            found += [(f"{it.wind_up.trait.name} will land here", at) for at in it.wind_up.squares]
        if it.absent:
            found.append(("a latecomer, and its round", it.at))
    return (it for it in found if squares.collidepoint(it[1]))


def features(diagram: Diagram) -> dict[str, Feature]:
    found: dict[str, Feature] = {}
    for exhibit in diagram.exhibits:
        state, grid = exhibit.state, exhibit.state.grid
        places = [(words, Rect(at, (1, 1))) for words, at in ground_of(state, exhibit.squares)]
        edges = [("a thin wall", it) for it in grid.thin_walls]
        edges += [
            (f"{'an open' if it.is_open else 'a closed'} door", it.edge) for it in grid.doors if it.edge
        ]
        places += [(words, Rect(a, (1, 1)).union(Rect(b, (1, 1)))) for words, (a, b) in edges]
        for words, squares in places:
            if words not in found and exhibit.squares.colliderect(squares):
                found[words] = Feature(exhibit, squares)
    return found
