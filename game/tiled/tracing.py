"""Lines that another program drew freely, made fit for a map of squares."""

from collections import deque
from collections.abc import Collection, Iterator
from itertools import pairwise, product
from math import dist

from game.engine.grid import Edge, Square
from game.tiled.edges import Line, Segment
from game.tiled.model import Size
from game.tiled.rooms import beside, regions
from game.tiled.shapes import Point

_FINEST = 0.15
"""In squares."""


def clipped(line: Line, size: Size) -> Iterator[list[Point]]:
    """Its parts that lie on the map or along its edge."""
    part: list[Point] = []
    for a, b in pairwise(line):
        if segment := _clip(a, b, size):
            if part and part[-1] != segment[0]:
                yield part
                part = []
            part += segment[1:] if part else segment
    if part:
        yield part


def _clip(a: Point, b: Point, size: Size) -> Segment | None:
    low, high = 0.0, 1.0
    for start, end, side in zip(a, b, size, strict=True):
        if start != end:
            enters, leaves = sorted((-start / (end - start), (side - start) / (end - start)))
            low, high = max(low, enters), min(high, leaves)
        elif not 0 <= start <= side:
            return None
    first, last = (
        (round(a[0] + (b[0] - a[0]) * t, 4), round(a[1] + (b[1] - a[1]) * t, 4)) for t in (low, high)
    )
    return (first, last) if low < high and first != last else None


def thinned(line: Line) -> list[Point]:
    """Without the points that a curve has too many of. No line moves far enough to open a gap."""
    kept = list(line[:1])
    for point in line[1:-1]:
        if dist(point, kept[-1]) > _FINEST:
            kept.append(point)
    return kept + list(line[1:][-1:])


def passable(obstacles: set[Square], size: Size, barred: Collection[Edge]) -> set[Square]:
    """The obstacles that must be climbed over, or they would cut off a part of their room."""
    opened: set[Square] = set()
    for room in regions(list(product(range(size[0]), range(size[1]))), barred) if obstacles else ():
        start = next((square for square in room if square not in obstacles), room[0])
        came_from, queue, own = {start: start}, deque([start]), set(room)
        while queue:
            square = queue.popleft()
            for to in beside(square, barred):
                if to in own and to not in came_from:
                    came_from[to] = square
                    # All the free ground that can be reached comes before any more climbing.
                    (queue.append if to in obstacles else queue.appendleft)(to)
                    step = square
                    while to not in obstacles and step in obstacles and step not in opened:
                        opened.add(step)
                        step = came_from[step]
    return opened
