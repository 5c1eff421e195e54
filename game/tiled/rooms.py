"""The rooms that thin walls and doors enclose, and which of them are the inside of a building."""

from collections.abc import Collection, Iterator

from game.engine.grid import Edge, Grid, Square, edge_between

_LEAST_BUILDING = 16
"""In squares. Two armies need this much."""
_HALL = 48
"""A room of this many squares is field enough, and nobody need start shut in a closet."""
_MOST_OPEN = 0.1
"""The share of the map's rim that a room may lie open to, as where the picture cuts a passage short."""


def beside(square: Square, barred: Collection[Edge] = ()) -> Iterator[Square]:
    """The squares that share a side with it, unless that side is barred."""
    x, y = square
    for to in (x - 1, y), (x, y - 1):
        if (to, square) not in barred:
            yield to
    for to in (x + 1, y), (x, y + 1):
        if (square, to) not in barred:
            yield to


def regions(squares: Collection[Square], barred: Collection[Edge]) -> Iterator[list[Square]]:
    """The sets of them that are joined side to side."""
    left = set(squares)
    for start in sorted(left):
        if start in left:
            left.remove(start)
            region = [start]
            for square in region:
                joined = left.intersection(beside(square, barred))
                left -= joined
                region += sorted(joined)
            yield region


def indoors(grid: Grid, walled_rim: Collection[Edge]) -> frozenset[Square]:
    """The largest building, or its great hall; or nothing if the thin walls enclose none."""
    if not grid.thin_walls:
        return frozenset()
    doors = {square for door in grid.doors for square in door.squares}
    barred = {*walled_rim, *grid.thin_walls, *(door.edge for door in grid.doors if door.edge)}
    rooms = [
        room for room in regions(grid.flyable - grid.door_squares, barred) if _is_enclosed(room, grid, barred)
    ]
    inside = {square for room in rooms for square in room} | grid.door_squares
    buildings = regions(inside & grid.opened.walkable, set(grid.thin_walls))
    # What has no door is more often the rock between passages.
    building = max(
        (set(it) for it in buildings if len(it) >= _LEAST_BUILDING),
        key=lambda it: (not doors.isdisjoint(it), len(it)),
        default=set[Square](),
    )
    hall = max((building.intersection(room) for room in rooms), key=len, default=building)
    return frozenset(hall if len(hall) >= _HALL else building)


def _is_enclosed(room: list[Square], grid: Grid, barred: Collection[Edge]) -> bool:
    own = set(room)
    sides = [(square, to) for square in room for to in beside(square) if to not in own]
    gaps = sum(to not in grid and edge_between(square, to) not in barred for square, to in sides)
    return gaps <= _MOST_OPEN * min(2 * (grid.width + grid.height), 2 * len(sides))
