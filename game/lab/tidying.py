"""What follows every edit, so that it leaves a battle that the rules could have left."""

from collections.abc import Callable
from dataclasses import replace

from game.drills.steps import Edit
from game.engine.battle import scratch
from game.engine.grid import Terrain
from game.engine.resolve import editing
from game.engine.state import State, Turn


def tidy_edit(label: str, change: Callable[[State], object]) -> Edit:
    def checked(state: State) -> None:
        places = {id: creature.squares for id, creature in state.creatures.items()}
        change(state)
        for creature in state.creatures.values():
            editing.check_place(state, creature, "Move it first.")
        _tidy_ground(state)
        for id, creature in state.creatures.items():
            editing.tidy(scratch(state), creature, moved=places.get(id, creature.squares) != creature.squares)
        _settle(state)

    return Edit(label, checked)


def _tidy_ground(state: State) -> None:
    """Drop whatever has lost the ground that it needs."""
    grid = state.grid
    doors = tuple(
        it for it in grid.doors if (it.beyond in grid if it.beyond else grid[it.at] == Terrain.FLOOR)
    )
    thin_walls = tuple(edge for edge in grid.thin_walls if edge[1] in grid)
    state.grid = grid = replace(grid, doors=doors, thin_walls=thin_walls)
    state.ground = tuple(lying for lying in state.ground if lying.square in grid)
    state.zones = tuple(it for it in state.zones if grid[it.square] in (Terrain.FLOOR, Terrain.DIFFICULT))


def _settle(state: State) -> None:
    """Leave a battle that can go on, in which the edit itself sets nothing off."""
    state.outcome, state.round = None, max(1, state.round)
    if state.turn.who not in state.creatures or not state.active.can_act:
        standing = [creature.id for creature in state.in_order() if creature.can_act]
        state.turn = Turn(next(iter([*standing, *state.order]), ""))
    editing.set_nothing_off(scratch(state))
