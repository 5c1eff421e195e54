"""What follows every edit, so that it leaves a battle that the rules could have left."""

from collections.abc import Callable
from dataclasses import replace

from game.drills.steps import Edit
from game.engine.battle import scratch
from game.engine.checks import Refusal, objection
from game.engine.creature import Creature
from game.engine.grid import Terrain
from game.engine.resolve import effects
from game.engine.rules import powers, prepared, space
from game.engine.rules.effects import slipped
from game.engine.state import State, Turn


def tidy_edit(label: str, change: Callable[[State], object]) -> Edit:
    def checked(state: State) -> None:
        places = {id: creature.squares for id, creature in state.creatures.items()}
        change(state)
        for creature in state.creatures.values():
            _check_place(state, creature)
        _tidy_ground(state)
        for id, creature in state.creatures.items():
            _tidy_creature(state, creature, moved=places.get(id, creature.squares) != creature.squares)
        _settle(state)

    return Edit(label, checked)


def _check_place(state: State, creature: Creature) -> None:
    if creature.absent and creature.hp < 0:
        raise Refusal("initiative", f"{creature.name} cannot arrive fallen.")
    if not creature.absent and state.grid.splits(creature.at, creature.span):
        raise Refusal("thin-wall", f"{creature.name} cannot lie across a thin wall or a closed door.")
    # A latecomer finds room as it arrives.
    if not (creature.at in state.grid if creature.absent else state.grid.fits(creature.at, creature.span)):
        room = f"{creature.span} by {creature.span} squares of ground" if creature.span > 1 else "ground"
        raise Refusal("terrain", f"{creature.name} needs {room} to stand on. Move it first.")
    if creature.conscious and (others := space.standing_at(state, creature, creature.at)):
        raise Refusal("movement", f"{creature.name} and {others[0].name} cannot share a square.")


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


def _tidy_creature(state: State, creature: Creature, *, moved: bool) -> None:
    """End what it could not be doing or suffering as things now stand."""
    effects.end(scratch(state), creature, slipped(state, creature))
    if wound_up := creature.wind_up:
        able = creature.can_act and not creature.prone and wound_up.trait.id in powers.granted(creature)
        squares = tuple(square for square in wound_up.squares if square in state.grid)
        creature.wind_up = replace(wound_up, squares=squares) if able and not moved else None
    plan = creature.prepared and creature.prepared.plan
    if plan and (creature.absent or objection(prepared.check_prepare, state, creature, plan)):
        creature.prepared = None


def _settle(state: State) -> None:
    """Leave a battle that can go on, in which the edit itself sets nothing off."""
    state.outcome, state.round = None, max(1, state.round)
    if state.turn.who not in state.creatures or not state.active.can_act:
        standing = [creature.id for creature in state.in_order() if creature.can_act]
        state.turn = Turn(next(iter([*standing, *state.order]), ""))
    for creature in state.creatures.values():
        if prepared.armed_plan(creature):
            prepared.arm(state, creature)
