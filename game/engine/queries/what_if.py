"""A creature as it would be after something that has not happened. The real rules run on a copy of it."""

from dataclasses import replace

from game.engine.battle import scratch
from game.engine.creature import Creature
from game.engine.grid import Grid
from game.engine.resolve import effects, harm, payloads, zones
from game.engine.resolve.resolution import Resolution
from game.engine.rules import turns
from game.engine.sheet import Part
from game.engine.state import State
from game.engine.traits import Payload

_NOWHERE = Grid((".",))


def _alone(creature: Creature) -> tuple[Resolution, Creature]:
    twin = creature.copy()
    return scratch(State(_NOWHERE, {twin.id: twin})), twin


def wounded(creature: Creature, part: Part) -> Creature:
    resolution, twin = _alone(creature)
    harm.wound(resolution, twin, part)
    return twin


def healed(creature: Creature) -> Creature:
    """With what any healing mends or ends, and its hit points as they are."""
    resolution, twin = _alone(creature)
    harm.remove_wound(resolution, twin, None)
    effects.end_on(resolution, twin, "healing")
    return twin


def treated(creature: Creature, part: Part) -> Creature:
    resolution, twin = _alone(creature)
    harm.remove_wound(resolution, twin, part)
    return twin


def affected(creature: Creature, payload: Payload, part: Part | None = None) -> Creature:
    """With all that a payload does on a failed save, and its hit points as they are."""
    resolution, twin = _alone(wounded(creature, part) if payload.wounds and part else creature)
    payloads.deliver(
        resolution, twin, twin, replace(payload, damage=None, healing=None, save=None, while_threatened=False)
    )
    return twin


def turn_handed_to(state: State, who: str) -> State:
    """The battle as `who` would find it if its turn began now, before anything that needs dice."""
    state = state.copy()
    turns.close_turn(state)
    turns.open_turn(state, state.creatures[who])
    resolution = scratch(state)
    effects.expire(resolution, state.creatures[who])
    zones.expire(resolution, state.creatures[who])
    return state
