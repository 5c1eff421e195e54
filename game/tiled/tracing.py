"""Lines that another program drew freely, made fit for a map of squares."""

from collections.abc import Iterator
from itertools import pairwise

from game.tiled.edges import Line, Segment
from game.tiled.model import Size
from game.tiled.shapes import Point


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
