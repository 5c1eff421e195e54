"""Squares, terrain and the geometry of lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

Square = tuple[int, int]
"""Column and row, counted from 0 at the top left."""
Path = tuple[Square, ...]
"""Every square entered, in order."""
Edge = tuple[Square, Square]
"""The line between two squares that share a side: the left or upper one, then the other."""

MAX_SIDE = 256
DIRECTIONS: dict[str, Square] = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}


class Terrain(StrEnum):
    """Each value is the terrain's sign in a drill's map."""

    FLOOR = "."
    DIFFICULT = ":"
    OBSTACLE = "+"
    PIT = "~"
    WALL = "#"

    @property
    def noun(self) -> str:
        """Such as "a pit"."""
        name = self.name.lower()
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


_TERRAIN = {it.value: it for it in Terrain}


def square_name(square: Square) -> str:
    column, letters = square[0] + 1, ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return f"{letters}{square[1] + 1}"


def parse_square(name: str) -> Square:
    match = re.fullmatch(r"([a-z]{1,4})([0-9]{1,6})", name.strip().lower())
    if not match:
        raise ValueError(f"{name!r} is not a square; write a column and a row, such as c4")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(match[2]) - 1


def edge_between(a: Square, b: Square) -> Edge:
    return (a, b) if a < b else (b, a)


def edge_name(edge: Path) -> str:
    """Such as "c4|d4". Of one square, it is the name of that."""
    return "|".join(map(square_name, edge))


def parse_edge(name: str) -> Edge:
    squares = [parse_square(part) for part in name.split("|")] if name.count("|") == 1 else []
    if not squares or sum(gap(squares[0], 1, squares[1], 1)) != 1:
        raise ValueError(f"{name!r} is not an edge; write two squares that share a side, such as c4|d4")
    return edge_between(*squares)


def reading_order(square: Square) -> Square:
    return square[1], square[0]


def steps(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def body(at: Square, span: int) -> Path:
    """The squares filled by a creature `span` squares wide whose top left square is `at`."""
    x, y = at
    return (at,) if span == 1 else tuple([(x + dx, y + dy) for dy in range(span) for dx in range(span)])


def places_covering(squares: Iterable[Square], span: int) -> frozenset[Square]:
    """Where the top left square of a body `span` wide could be, for it to fill any of these."""
    shift = span - 1
    return frozenset(at for x, y in squares for at in body((x - shift, y - shift), span))


def gap(a: Square, a_span: int, b: Square, b_span: int) -> Square:
    """The column and row differences between the nearest squares of two bodies."""
    return (
        max(0, a[0] - b[0] - b_span + 1, b[0] - a[0] - a_span + 1),
        max(0, a[1] - b[1] - b_span + 1, b[1] - a[1] - a_span + 1),
    )


@lru_cache(maxsize=8192)
def _trace(dx: int, dy: int) -> tuple[Path, tuple[tuple[Square, Square], ...]]:
    """For a line from the origin: the squares it crosses, and the pairs it passes between at a corner."""
    sx, sy = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    x = y = 0
    crossed, corners = [(0, 0)], []
    while (x, y) != (dx, dy):
        # Compares how far along the line the next column and row boundaries are, in whole numbers.
        lead = (2 * abs(x) + 1) * abs(dy) - (2 * abs(y) + 1) * abs(dx)
        if lead == 0:
            corners.append(((x + sx, y), (x, y + sy)))
        if lead <= 0:
            x += sx
        if lead >= 0:
            y += sy
        crossed.append((x, y))
    return tuple(crossed), tuple(corners)


def offsets_crossed(dx: int, dy: int) -> Path:
    """As `crossed`, for a line from the origin."""
    return _trace(dx, dy)[0]


def crossed(a: Square, b: Square) -> list[Square]:
    """The squares that the line between two centres crosses, its ends included."""
    x, y = a
    return [(x + dx, y + dy) for dx, dy in _trace(b[0] - x, b[1] - y)[0]]


@lru_cache(maxsize=16)
def _signed(rows: tuple[str, ...], sign: str) -> frozenset[Square]:
    """Kept apart from the grid, since working a door makes a new grid of the same rows."""
    return frozenset((x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s == sign)


class Door(NamedTuple):
    """It fills the square `at`, or stands on the edge between that and `beyond`."""

    at: Square
    is_open: bool
    beyond: Square | None = None

    @property
    def edge(self) -> Edge | None:
        return None if self.beyond is None else (self.at, self.beyond)

    @property
    def squares(self) -> Path:
        return self.edge or (self.at,)


def door_name(at: Square, beyond: Square | None = None) -> str:
    where = f"between {square_name(at)} and {square_name(beyond)}" if beyond else f"at {square_name(at)}"
    return f"door {where}"


@dataclass(frozen=True)
class Grid:
    """The terrain of a battlefield, as rows of signs. Beyond it is wall."""

    rows: tuple[str, ...]
    doors: tuple[Door, ...] = ()
    """A closed one is among the `walls`, on a square drawn as floor, or among the `barred_edges`."""
    thin_walls: tuple[Edge, ...] = ()

    def __hash__(self) -> int:
        # Many caches are keyed by the grid, and a tuple works its hash out afresh each time.
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.rows, self.doors, self.thin_walls))

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def walls(self) -> frozenset[Square]:
        return self._signed(Terrain.WALL) | self.closed_doors

    @cached_property
    def door_squares(self) -> frozenset[Square]:
        """Those that a door fills, open or closed. A door on an edge fills none."""
        return frozenset(door.at for door in self.doors if not door.edge)

    @cached_property
    def closed_doors(self) -> frozenset[Square]:
        """The squares that they fill."""
        return frozenset(door.at for door in self.doors if not (door.is_open or door.edge))

    @cached_property
    def barred_edges(self) -> frozenset[Edge]:
        """Thin walls and the closed doors among them, each written both ways round."""
        closed = [door.edge for door in self.doors if door.edge and not door.is_open]
        return frozenset(way for a, b in (*self.thin_walls, *closed) for way in ((a, b), (b, a)))

    @cached_property
    def pits(self) -> frozenset[Square]:
        return self._signed(Terrain.PIT)

    @cached_property
    def obstacles(self) -> frozenset[Square]:
        return self._signed(Terrain.OBSTACLE)

    @cached_property
    def difficult(self) -> frozenset[Square]:
        return self._signed(Terrain.DIFFICULT)

    @cached_property
    def walkable(self) -> frozenset[Square]:
        return (self._signed(Terrain.FLOOR) | self.difficult) - self.closed_doors

    @cached_property
    def flyable(self) -> frozenset[Square]:
        return self.walkable | self.obstacles | self.pits

    @cached_property
    def opened(self) -> "Grid":
        """With every door open."""
        doors = tuple(door._replace(is_open=True) for door in self.doors)
        return self if doors == self.doors else replace(self, doors=doors)

    @cached_property
    def shut(self) -> "Grid":
        """With every door closed."""
        return replace(self, doors=tuple(door._replace(is_open=False) for door in self.doors))

    def door_at(self, at: Square, beyond: Square | None = None) -> Door | None:
        return self._doors_by_place.get(edge_between(at, beyond) if beyond else (at,))

    @cached_property
    def _doors_by_place(self) -> dict[Path, Door]:
        return {door.squares: door for door in self.doors}

    def with_door(self, at: Square, beyond: Square | None = None, *, is_open: bool) -> "Grid":
        """A door on an edge takes the place of any thin wall there."""
        if beyond:
            at, beyond = edge_between(at, beyond)
        new = Door(at, is_open, beyond)
        doors = {door.squares: door for door in (*self.doors, new)}
        return Grid(self.rows, tuple(doors.values()), tuple(it for it in self.thin_walls if it != new.edge))

    def fits(self, at: Square, span: int) -> bool:
        """Whether a body could stand there, were nobody in the way."""
        return self.walkable.issuperset(body(at, span)) and not self.splits(at, span)

    def splits(self, at: Square, span: int) -> bool:
        """Whether a body there would lie across a thin wall."""
        if span == 1 or not (edges := self.barred_edges):
            return False
        squares = body(at, span)
        return any((a, b) in edges for a in squares for b in squares)

    def edges_met(self, at: Square, span: int, to: Square) -> list[Edge]:
        """The thin walls that bar a body's step: those that it would cross, graze or lie across."""
        if not (edges := self.barred_edges):
            return []
        dx, dy, there = to[0] - at[0], to[1] - at[1], body(to, span)
        near = [(a, b) for a in there for b in there]
        for x, y in body(at, span):
            for side in (x + dx, y), (x, y + dy):
                near += [((x, y), side), (side, (x + dx, y + dy))]
        return [edge for edge in near if edge in edges]

    def _signed(self, sign: str) -> frozenset[Square]:
        return _signed(self.rows, sign)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def __getitem__(self, square: Square) -> Terrain:
        x, y = square
        return _TERRAIN[self.rows[y][x]] if 0 <= x < self.width and 0 <= y < self.height else Terrain.WALL

    def around(self, at: Square, radius: int, span: int = 1) -> Iterator[Square]:
        """The squares on the map within `radius` steps of a body, in reading order."""
        for y in range(max(0, at[1] - radius), min(self.height, at[1] + span + radius)):
            for x in range(max(0, at[0] - radius), min(self.width, at[0] + span + radius)):
                yield x, y

    def has_line(self, a: Square, b: Square) -> bool:
        """Whether the line between two squares on the map is unblocked."""
        x, y = a
        walls = self.walls
        squares, corners = _trace(b[0] - x, b[1] - y)
        for dx, dy in squares:
            if (x + dx, y + dy) in walls:
                return False
        if self.barred_edges:
            return not any(self._blocks(*step) for step in pairwise(crossed(a, b)))
        return not corners or not any(
            (x + p[0], y + p[1]) in walls and (x + q[0], y + q[1]) in walls for p, q in corners
        )

    def _blocks(self, a: Square, b: Square) -> bool:
        """Whether a line is blocked as it passes from one square to the next, over an edge or a corner."""
        edges = self.barred_edges
        if a[0] == b[0] or a[1] == b[1]:
            return (a, b) in edges
        sides = (b[0], a[1]), (a[0], b[1])
        return all(side in self.walls or (a, side) in edges or (side, b) in edges for side in sides)
