"""Which thin wall or closed door stops a step, a line or a push."""

from collections.abc import Iterator
from itertools import pairwise

from game.engine.checks import Reason
from game.engine.creature import Creature
from game.engine.grid import Edge, Grid, Square, crossed, door_name, edge_between, square_name, steps
from game.engine.rules import space
from game.engine.state import State


def barrier_on(grid: Grid, edge: Edge) -> str:
    """Such as "The thin wall between b2 and c2"."""
    a, b = edge_between(*edge)
    if grid.door_at(a, b):
        return f"The closed {door_name(a, b)}"
    return f"The thin wall between {square_name(a)} and {square_name(b)}"


def no_step(state: State, creature: Creature, to: Square) -> Reason | None:
    """If it is an edge that bars it."""
    grid = state.grid
    if steps(creature.at, to) != 1 or not (edges := grid.edges_met(creature.at, creature.span, to)):
        return None
    how = "bars"
    if creature.span == 1 and to[0] != creature.at[0] and to[1] != creature.at[1]:
        how = "meets the corner, and so bars"
    return Reason(f"{barrier_on(grid, edges[0])} {how} the way to {square_name(to)}.", "thin-wall")


def no_line(state: State, creature: Creature, square: Square) -> Reason | None:
    """If it is an edge that blocks it."""
    if square not in state.grid or space.line_to(state, creature, square):
        return None
    start = min(creature.squares, key=lambda it: steps(it, square))
    edge = next(_edges_blocking(state.grid, start, square), None)
    return edge and Reason(f"{barrier_on(state.grid, edge)} blocks the line.", "thin-wall")


def _edges_blocking(grid: Grid, start: Square, end: Square) -> Iterator[Edge]:
    for a, b in pairwise(crossed(start, end)):
        if not grid.has_line(a, b):
            yield from grid.edges_met(a, 1, b)
