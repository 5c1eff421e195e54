"""Draws an overlay's sets of squares, as far as they are in view."""

from functools import lru_cache
from itertools import product
from time import perf_counter

from pygame import Surface

from game.engine.grid import Square
from game.engine.queries.bitboard import Window
from game.engine.queries.danger import Danger
from game.ui.art.figures import AnchoredImage, draw_all
from game.ui.board.camera import Camera
from game.ui.board.overlay.markings import SIDES, STYLES, Marking, border_line, stamp
from game.ui.board.overlay.marks import DangerFrom, Overlay, SquareSet

_WINDOW_STEP = 6
_SURVEY_SECONDS = 0.003
_ROAMING = "one_move", "two_moves", "strike", "charge"
_NONE: SquareSet = frozenset()


def draw_squares(
    surface: Surface, camera: Camera, overlay: Overlay, walkable: SquareSet, occupied: SquareSet
) -> None:
    window = _window(camera)
    danger = _danger(overlay.danger, overlay.danger.progress, window) if overlay.danger else Danger()
    two, three = danger.several or (_NONE, _NONE)
    regions: tuple[tuple[Marking, SquareSet, SquareSet], ...] = (
        ("deploy", overlay.deploy, _NONE),
        ("shot", danger.shot, _NONE),
        ("charge", danger.charge, danger.strike),
        ("strike", danger.strike, _NONE),
        ("two", two, three),
        ("three", three, _NONE),
        ("two_moves", overlay.two_moves, overlay.one_move),
        ("one_move", overlay.one_move, _NONE),
        ("threatened", overlay.threatened, _NONE),
        ("aura", overlay.aura, _NONE),
        ("goal", overlay.goal, _NONE),
        ("area", overlay.area, _NONE),
        ("marked", overlay.marked, _NONE),
        ("pickable", overlay.pickable, _NONE),
    )
    for marking, squares, inner in regions:
        if squares:
            ground = (walkable, occupied) if marking in _ROAMING else None
            draw_all(
                surface, _sprites(marking, squares, inner, ground, window, camera.square_px), camera.origin
            )


def survey_further(danger: DangerFrom) -> None:
    """For as long as one frame can spare."""
    until = perf_counter() + _SURVEY_SECONDS
    for _ in danger.survey.work(danger.enemies):
        if perf_counter() > until:
            return


def _window(camera: Camera) -> Window:
    """Somewhat more than is in view, so that it holds for a while as the camera pans."""
    visible, step = camera.visible, _WINDOW_STEP
    left, top = (visible.left - 1) // step * step, (visible.top - 1) // step * step
    return left, top, visible.width + step + 2, visible.height + step + 2


@lru_cache(maxsize=8)
def _danger(shown: DangerFrom, progress: float, window: Window) -> Danger:
    return shown.survey.danger(shown.enemies, window)


@lru_cache(maxsize=4)
def _squares_in(window: Window) -> SquareSet:
    left, top, width, height = window
    return frozenset(product(range(left, left + width), range(top, top + height)))


@lru_cache(maxsize=40)
def _sprites(
    marking: Marking,
    squares: SquareSet,
    inner: SquareSet,
    ground: tuple[SquareSet, SquareSet] | None,
    window: Window,
    px: int,
) -> list[AnchoredImage]:
    """Placed from the map's corner. `inner` has marks of its own, and lies within the same border."""
    shown = (squares & _squares_in(window)) - inner
    image, (left, top) = stamp(marking, px)
    sprites = [AnchoredImage(image, (x * px + left, y * px + top)) for x, y in shown]
    if border := STYLES[marking].border:
        for dx, dy in SIDES:
            outside = {(x + dx, y + dy) for x, y in shown} - squares - inner
            if ground:
                outside = _free(outside, squares, inner, *ground)
            line = border_line(border, (dx, dy), px)
            sprites += [line.placed(((x - dx) * px, (y - dy) * px)) for x, y in outside]
    return sprites


def _free(
    outside: set[Square], squares: SquareSet, inner: SquareSet, walkable: SquareSet, occupied: SquareSet
) -> set[Square]:
    """Where a reach runs out. No border is drawn along walls, nor round someone in the midst of it."""

    def is_beyond(at: Square) -> bool:
        return at in walkable and not (at in squares or at in inner or at in occupied)

    return {
        (x, y)
        for x, y in outside & walkable
        if (x, y) not in occupied or any(is_beyond((x + dx, y + dy)) for dx, dy in SIDES)
    }
