"""Sets of squares, each with its own pattern as well as its own colour."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from pygame import Surface, Vector2

from game.engine.grid import Square
from game.ui.art import theme
from game.ui.art.figures import AnchoredImage, draw_all
from game.ui.art.theme import Colour
from game.ui.board.camera import Camera
from game.ui.board.overlay.marks import Overlay, SquareSet
from game.ui.board.pen import Pen, chamfered, ellipse, polygon, polyline

_FRAME = chamfered(4.5, 4.5, 95.5, 95.5, 7)
_BLAZE = theme.rgb("#ff8f3a")
_MIDDLE = Vector2(50, 50)
_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)


def _all_round(*points: tuple[float, float]) -> str:
    """A line along the top of a square, repeated on the other three sides."""
    return "".join(
        polyline(*((Vector2(point) - _MIDDLE).rotate(angle) + _MIDDLE for point in points))
        for angle in (0, 90, 180, 270)
    )


def _one_move(pen: Pen) -> None:
    pen.fill(_FRAME, theme.rgb("#2f80e8"), 0.22).line(_FRAME, theme.rgb("#7cc8ff"), 2, 0.72)


def _two_moves(pen: Pen) -> None:
    dashes = "".join(_all_round((x, 4.5), (x + 6, 4.5)) for x in (20, 33.5, 47, 60.5, 74))
    pen.fill(_FRAME, theme.TEXT, 0.1).line(dashes + _all_round((6, 10), (10, 6)), theme.TEXT, 2, 0.66)


def _threatened(pen: Pen) -> None:
    ends = [(max(6, total - 94), min(94, total - 6)) for total in range(25, 190, 15)]
    hatching = "".join(polyline((a, b), (b, a)) for a, b in ends)
    # Red is as light as the floor, so without the ink it would vanish in greyscale.
    pen.fill(_FRAME, theme.rgb("#70201f"), 0.12).line(hatching, theme.INK, 6.5, 0.3)
    pen.line(hatching, theme.mix(theme.ENEMY, theme.WHITE, 0.1), 2.5, 0.85)


def _area(pen: Pen) -> None:
    dots = "".join(ellipse((x, y), 2.4) for x in (20, 50, 80) for y in (20, 50, 80))
    dots += "".join(ellipse((x, y), 2.4) for x in (35, 65) for y in (35, 65))
    pen.fill(_FRAME, _BLAZE, 0.36).fill(dots, theme.rgb("#ffe2a8"), 0.8)


def _marked(pen: Pen) -> None:
    diamond = polygon((50, 32), (68, 50), (50, 68), (32, 50))
    pen.fill(_FRAME, theme.REACTION, 0.26).line(diamond, theme.REACTION, 3.5, cased=True)


def _aura(pen: Pen) -> None:
    chevrons = "".join(polyline((76, y + 6), (83, y), (90, y + 6)) for y in (10, 18))
    pen.fill(_FRAME, theme.GOLD, 0.14).line(chevrons, theme.GOLD, 2.6, cased=True)


def _goal(pen: Pen) -> None:
    flag = polygon((42, 29), (68, 39), (42, 50))
    pen.fill(_FRAME, theme.GOLD, 0.2).fill(flag, theme.GOLD, cased=True)
    pen.line(polyline((40, 28), (40, 70)), theme.GOLD, 3.5, cased=True)


def _deploy(pen: Pen) -> None:
    cross = polyline((42, 50), (58, 50)) + polyline((50, 42), (50, 58))
    pen.fill(_FRAME, theme.ALLY, 0.22).line(cross, theme.TEXT, 2.5, 0.7)


def _pickable(pen: Pen) -> None:
    pen.fill(_FRAME, theme.SUCCESS, 0.2).line(_FRAME, theme.SUCCESS, 2.4, 0.85)
    pen.line(ellipse(_MIDDLE, 9), theme.SUCCESS, 3.5, cased=True)


Pattern = Callable[[Pen], None]
Edge = tuple[Square, Square]
"""A square inside a region and its neighbour outside."""


def draw_squares(
    surface: Surface, camera: Camera, overlay: Overlay, walkable: SquareSet, occupied: SquareSet
) -> None:
    regions = (
        (overlay.deploy, _deploy),
        (overlay.one_move, _one_move),
        (overlay.two_moves, _two_moves),
        (overlay.threatened, _threatened),
        (overlay.aura, _aura),
        (overlay.goal, _goal),
        (overlay.area, _area),
        (overlay.marked, _marked),
        (overlay.pickable, _pickable),
    )
    draw_all(surface, _sprites(regions, walkable, occupied, camera.square_px), camera.origin)


@lru_cache(maxsize=4)
def _sprites(
    regions: tuple[tuple[SquareSet, Pattern], ...], walkable: SquareSet, occupied: SquareSet, size: int
) -> list[AnchoredImage]:
    """Placed from the map's corner, so that they hold while the camera pans."""
    of = {pattern: squares for squares, pattern in regions}
    of[_two_moves] -= of[_one_move]
    patterns: defaultdict[Square, tuple[Pattern, ...]] = defaultdict(tuple)
    for pattern, squares in of.items():
        for square in squares:
            patterns[square] += (pattern,)
    sprites = [
        AnchoredImage(_stamp(stacked, size), (x * size, y * size)) for (x, y), stacked in patterns.items()
    ]
    for colour, edges in (
        (theme.MOVEMENT, _limit(of[_one_move], walkable, occupied)),
        (theme.ALLY, _outline(of[_deploy])),
        (theme.GOLD, _outline(of[_aura])),
        (theme.GOLD, _outline(of[_goal])),
        (theme.REACTION, _outline(of[_marked])),
        (_BLAZE, _outline(of[_area])),
    ):
        for (x, y), (other_x, other_y) in edges:
            corner = max(x, other_x) * size, max(y, other_y) * size
            sprites.append(_edge(colour, y == other_y, size).placed(corner))
    return sprites


def _beside(square: Square) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in _SIDES]


@lru_cache(maxsize=16)
def _outline(squares: SquareSet) -> list[Edge]:
    return [(square, other) for square in squares for other in _beside(square) if other not in squares]


@lru_cache(maxsize=4)
def _limit(reached: SquareSet, walkable: SquareSet, occupied: SquareSet) -> list[Edge]:
    """Where a move runs out. It is not drawn along walls, nor round someone in the midst of the region."""

    def is_beyond(square: Square) -> bool:
        return square in walkable and square not in reached and square not in occupied

    return [
        (square, other)
        for square, other in _outline(reached)
        if is_beyond(other) or (other in occupied and any(map(is_beyond, _beside(other))))
    ]


@lru_cache(maxsize=96)
def _stamp(patterns: tuple[Pattern, ...], square_px: int) -> Surface:
    pen = Pen()
    for pattern in patterns:
        pattern(pen)
    return pen.sprite(square_px, ((0, 0), (100, 100))).image


@lru_cache(maxsize=40)
def _edge(colour: Colour, upright: bool, square_px: int) -> AnchoredImage:
    ends = (0, 0), (0, 100) if upright else (100, 0)
    pen, line = Pen(), polyline(*ends)
    pen.line(line, colour, 11, 0.2).line(line, colour, 6, 0.6)
    return pen.line(line, theme.mix(colour, theme.WHITE, 0.6), 2.8).sprite(square_px, ends, 7)
