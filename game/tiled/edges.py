"""Which edges between squares a drawn line marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, floor

from game.engine.grid import Edge, Square
from game.tiled.shapes import Point

Line = Sequence[Point]
Segment = tuple[Point, Point]

NEAR = 0.25
"""In squares. What is drawn this near to a line is meant to be on it."""
_MOST_MEETING = 16


def length(line: Line) -> int:
    """How many edges it can mark at most."""
    corners = map(_corner, line)
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(corners))


def edges_along(line: Line) -> dict[Edge, Point]:
    """Each edge whose two squares' centres the line parts, and where it does so.

    Those are the nearest edges, and on a slant they make a staircase with no gap.
    """
    return dict(found for a, b in pairwise(line) for found in _crossings(*sorted((a, b))))


def nearest_edge(line: Line) -> Edge:
    """For a line too short to part any squares."""
    xs, ys = zip(*line, strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    column, row = _corner((x, y))
    if max(xs) - min(xs) > max(ys) - min(ys):
        return (floor(x), row - 1), (floor(x), row)
    return (column - 1, floor(y)), (column, floor(y))


def joins(lines: Sequence[Line]) -> Iterator[Segment]:
    """What joins each end to the lines that it all but touches, or rounding could leave a gap there."""
    passing: dict[Square, list[Segment]] = defaultdict(list)
    for segment in (segment for line in lines for segment in pairwise(line)):
        for corner in set(map(_corner, (*segment, *edges_along(segment).values()))):
            if len(passing[corner]) < _MOST_MEETING:
                passing[corner].append(segment)
    for end in {end for line in lines for end in (line[0], line[-1])}:
        x, y = _corner(end)
        if max(abs(end[0] - x), abs(end[1] - y)) < 0.5 - NEAR:
            continue
        around = ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        for segment in {segment for corner in around for segment in passing.get(corner, ())}:
            if dist(end, to := _closest(end, *segment)) < NEAR:
                yield end, to


def _corner(point: Point) -> Square:
    return floor(point[0] + 0.5), floor(point[1] + 0.5)


def _crossings(a: Point, b: Point) -> Iterator[tuple[Edge, Point]]:
    """Walks from corner to corner, always the one nearest to the line. `a` is to the left of `b`."""
    (x, y), (last_x, last_y) = _corner(a), _corner(b)
    across, down = b[0] - a[0], b[1] - a[1]
    step = 1 if down > 0 else -1
    while (x, y) != (last_x, last_y):
        to_column = (x + 0.5 - a[0]) / across if x != last_x else 2
        to_row = (y + step / 2 - a[1]) / down if y != last_y else 2
        if to_column <= to_row:
            yield ((x, y - 1), (x, y)), (x + 0.5, a[1] + down * to_column)
            x += 1
        else:
            row = min(y, y + step)
            yield ((x - 1, row), (x, row)), (a[0] + across * to_row, row + 0.5)
            y += step


def _closest(point: Point, a: Point, b: Point) -> Point:
    across, down = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * across + (point[1] - a[1]) * down) / (across**2 + down**2 or 1)
    share = max(0, min(1, along))
    return a[0] + across * share, a[1] + down * share
