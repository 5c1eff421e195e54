"""Which way a push goes, and what stops it."""

from collections.abc import Iterator

from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.events import Barrier
from game.engine.grid import DIRECTIONS, Square, body
from game.engine.rules import space
from game.engine.state import State

COLLISION, FALL = Formula((6,)), Formula((6, 6, 6))
_NAMES = {offset: name for name, offset in DIRECTIONS.items()}


def direction(pusher: Creature, target: Creature) -> str | None:
    """None if they share a square."""

    def along(axis: int) -> int:
        ahead = target.at[axis] - pusher.at[axis]
        return 1 if ahead >= pusher.span else -1 if -ahead >= target.span else 0

    return _NAMES.get((along(0), along(1)))


def push_order(pusher: Creature, targets: list[Creature]) -> list[Creature]:
    """Of several in initiative order, the farthest goes first, and so makes room for the rest."""
    return sorted(targets, key=lambda it: -space.steps_between(pusher, it))


def beyond(at: Square, direction: str) -> Square:
    dx, dy = DIRECTIONS[direction]
    return at[0] + dx, at[1] + dy


def barrier(state: State, target: Creature, to: Square) -> Barrier | None:
    """What keeps it from being pushed one square, to `to`."""
    grid, there = state.grid, body(to, target.span)
    for square in (*there, *_beside(target, to)):
        if square in grid.walls or square not in grid:
            return "door" if square in grid.closed_doors else "wall"
    if edges := grid.edges_met(target.at, target.span, to):
        return "door" if all(grid.door_at(*edge) for edge in edges) else "wall"
    if not grid.obstacles.isdisjoint(there):
        return "obstacle"
    if space.standing_at(state, target, to):
        return "creature"
    return None if grid.pits.isdisjoint(set(there) - set(target.squares)) else "pit"


def _beside(target: Creature, to: Square) -> Iterator[Square]:
    dx, dy = to[0] - target.at[0], to[1] - target.at[1]
    for x, y in target.squares if dx and dy else ():
        yield from ((x + dx, y), (x, y + dy))


def damage_at(target: Creature, met: Barrier) -> Formula | None:
    return COLLISION if met != "pit" else None if target.flies else FALL


def floors(target: Creature, met: Barrier) -> bool:
    return met == "pit" and not target.flies
