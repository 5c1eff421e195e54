"""Draws an overlay's sets of squares, as far as they are in view."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, product
from time import perf_counter

from pygame import Rect, Surface

from game.engine.grid import Square, body
from game.engine.queries.bitboard import Window
from game.engine.queries.danger import Danger
from game.ui.art.sprites import AnchoredImage, draw_all
from game.ui.board.camera import Camera
from game.ui.board.overlay.markings import SIDES, STYLES, Marking, border_line, stamp
from game.ui.board.overlay.marks import DangerFrom, Overlay, SquareSet

_CHUNK, _WINDOW_STEP = 4, 24
_SURVEY_SECONDS = 0.003
_REACHES = "one_move", "two_moves", "strike", "charge"
_NONE: SquareSet = frozenset()


def draw_squares(
    surface: Surface, camera: Camera, overlay: Overlay, walkable: SquareSet, occupied: SquareSet
) -> None:
    visible, danger = camera.visible, Danger()
    if shown := overlay.danger:
        # Every change means laying its marks out again, so they come in a few steps.
        danger = _danger(shown, int(shown.progress * 6), _window(visible))
    two, three = danger.several or (_NONE, _NONE)
    regions: tuple[tuple[Marking, SquareSet, SquareSet], ...] = (
        *((marking, squares, _NONE) for marking, squares in overlay.tints),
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
        ("watched", overlay.marked, _NONE),
        ("pickable", overlay.pickable, _NONE),
    )
    columns = range(visible.left // _CHUNK, (visible.right - 1) // _CHUNK + 1)
    chunks = list(product(columns, range(visible.top // _CHUNK, (visible.bottom - 1) // _CHUNK + 1)))
    for marking, squares, inner in regions:
        if squares:
            region = _region(marking, squares, inner, walkable, occupied, camera.square_px)
            draw_all(surface, chain.from_iterable(map(region.__getitem__, chunks)), camera.origin)


def survey_further(danger: DangerFrom) -> None:
    """For as long as one frame can spare."""
    until = perf_counter() + _SURVEY_SECONDS
    for _ in danger.survey.work(danger.enemies):
        if perf_counter() > until:
            return


def _window(visible: Rect) -> Window:
    """The chunks in view and a good way round them, so that it holds for a while as the camera pans."""
    step = _WINDOW_STEP
    left, top = visible.left // step * step - 1, visible.top // step * step - 1
    return left, top, (visible.width // step + 2) * step + 2, (visible.height // step + 2) * step + 2


@lru_cache(maxsize=8)
def _danger(shown: DangerFrom, stage: int, window: Window) -> Danger:
    *kinds, several = shown.survey.danger(shown.enemies, window)
    strike, charge, shot = map(_interned, kinds)
    return Danger(strike, charge, shot, tuple(map(_interned, several)))


@lru_cache(maxsize=40)
def _interned(squares: SquareSet) -> SquareSet:
    """Finding a region by an equal set would compare every square in every frame."""
    return squares


@dataclass
class _Region(dict[Square, list[AnchoredImage]]):
    """One marking's sprites by chunk, placed from the map's corner as each chunk first comes into view."""

    marking: Marking
    squares: SquareSet
    inner: SquareSet
    """These have marks of their own, and lie within the same border."""
    walkable: SquareSet
    occupied: SquareSet
    px: int

    def __missing__(self, chunk: Square) -> list[AnchoredImage]:
        px, here = self.px, (_squares_of(chunk) & self.squares) - self.inner
        image, (left, top) = stamp(self.marking, px)
        sprites = self[chunk] = [AnchoredImage(image, (x * px + left, y * px + top)) for x, y in here]
        if here and (border := STYLES[self.marking].border):
            for dx, dy in SIDES:
                outside = {(x + dx, y + dy) for x, y in here} - self.squares - self.inner
                line = border_line(border, (dx, dy), px)
                sprites += [
                    line.placed(((x - dx) * px, (y - dy) * px)) for x, y in outside if self._ends_at(x, y)
                ]
        return sprites

    def _ends_at(self, x: int, y: int) -> bool:
        """A reach has no border along walls, nor round someone in the midst of it."""
        if self.marking not in _REACHES:
            return True
        if (x, y) not in self.occupied:
            return (x, y) in self.walkable
        beside = self.walkable & {(x + dx, y + dy) for dx, dy in SIDES}
        return bool(beside - self.squares - self.inner - self.occupied)


_region = lru_cache(maxsize=40)(_Region)


@lru_cache(maxsize=1024)
def _squares_of(chunk: Square) -> SquareSet:
    return frozenset(body((chunk[0] * _CHUNK, chunk[1] * _CHUNK), _CHUNK))
