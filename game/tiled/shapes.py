"""Which squares an object's outline marks."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor

from game.engine.grid import Square, reading_order

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """An outline, measured in squares."""

    points: tuple[Point, ...]
    closed: bool = True

    def square(self, span: int = 1) -> Square:
        """The square under its centre or, for a span of 2, under the centre of its top left quarter."""
        xs, ys = zip(*self.points, strict=True)
        return (
            floor(min(xs) + (max(xs) - min(xs)) / (2 * span)),
            floor(min(ys) + (max(ys) - min(ys)) / (2 * span)),
        )

    def squares(self, width: int, height: int) -> list[Square]:
        """Those whose centres it holds. A line, or a shape too thin to hold any, marks those it touches."""
        edges = list(pairwise(self.points + self.points[:1] if self.closed else self.points))
        found = _inside(edges, width, height) if self.closed else set()
        if not found:
            found = self._spine(width, height) if self.closed else _along(edges, max(width, height))
        return sorted(((x, y) for x, y in found if 0 <= x < width and 0 <= y < height), key=reading_order)

    def _spine(self, width: int, height: int) -> set[Square]:
        """For a thin box, the line down its middle."""
        if len(self.points) != 4:
            return {self.square()}
        return _along([max(self.middle_lines(), key=lambda line: _length(*line))], max(width, height))

    def middle_lines(self) -> list[tuple[Point, Point]]:
        """For a box, the two lines that halve it."""
        a, b, c, d = self.points
        return [(_middle(a, b), _middle(c, d)), (_middle(a, d), _middle(b, c))]


def whole_squares(offset: Point, tile_size: tuple[int, int]) -> Square:
    """An offset in pixels, to the nearest column and row."""
    return floor(offset[0] / tile_size[0] + 0.5), floor(offset[1] / tile_size[1] + 0.5)


def _middle(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def _length(a: Point, b: Point) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _inside(edges: list[tuple[Point, Point]], width: int, height: int) -> set[Square]:
    crossings: dict[int, list[float]] = {}
    for (x0, y0), (x1, y1) in edges:
        for row in range(max(0, ceil(min(y0, y1) - 0.5)), min(height, ceil(max(y0, y1) - 0.5))):
            crossings.setdefault(row, []).append(x0 + (row + 0.5 - y0) * (x1 - x0) / (y1 - y0))
    found: set[Square] = set()
    for row, xs in crossings.items():
        xs.sort()
        for left, right in zip(xs[::2], xs[1::2], strict=True):
            found.update((x, row) for x in range(max(0, ceil(left - 0.5)), min(width, ceil(right - 0.5))))
    return found


def _along(edges: list[tuple[Point, Point]], side: int) -> set[Square]:
    found = set()
    for a, b in edges:
        count = 1 + ceil(2 * min(_length(a, b), 2 * side))
        for step in range(count):
            share = (step + 0.5) / count
            found.add((floor(a[0] + (b[0] - a[0]) * share), floor(a[1] + (b[1] - a[1]) * share)))
    return found
