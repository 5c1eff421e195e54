"""Cover: what lies on the line of a shot."""

from collections.abc import Set
from typing import NamedTuple

from game.engine.creature import Creature
from game.engine.grid import Grid, Path, Square, crossed, offsets_crossed
from game.engine.state import State


class Line(NamedTuple):
    start: Square
    end: Square
    cover: Square | None
    """A square on it that gives cover."""


def clearest_line(grid: Grid, shooter: Path, target: Path, bodies: Set[Square] = frozenset()) -> Line | None:
    """The unblocked line between two bodies that has least in its way, if there is one."""
    found, obstacles = None, grid.obstacles
    for start in shooter:
        for end in target:
            if grid.has_line(start, end):
                squares = crossed(start, end)
                if obstacles.isdisjoint(squares) and bodies.isdisjoint(squares):
                    return Line(start, end, None)
                found = Line(start, end, next(it for it in squares if it in bodies or it in obstacles))
    return found


class BodiesSeenFrom:
    """For asking of many lines from one square whether a creature is on them, which this does quickly."""

    def __init__(self, start: Square, bodies: Set[Square]) -> None:
        self._x, self._y = start
        self._offsets = {(x - self._x, y - self._y) for x, y in bodies}

    def cover(self, end: Square) -> bool:
        return not self._offsets.isdisjoint(offsets_crossed(end[0] - self._x, end[1] - self._y))


def bodies(state: State, *left_out: str) -> set[Square]:
    """The squares in which a creature gives cover."""
    return {
        at for it in state.creatures.values() if it.id not in left_out and it.conscious for at in it.squares
    }


def best_line(state: State, attacker: Creature, target: Creature) -> Line | None:
    return clearest_line(state.grid, attacker.squares, target.squares, bodies(state, attacker.id, target.id))


def covering_square(state: State, attacker: Creature, target: Creature) -> Square | None:
    """A square that gives cover, unless some unblocked line is clear."""
    line = best_line(state, attacker, target)
    return line.cover if line else None
