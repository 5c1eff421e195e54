"""Which zones lie where, and which of them would act on a creature."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from game.engine.creature import Creature
from game.engine.grid import Square, body
from game.engine.state import Patch, State
from game.engine.traits import Payload, Zone


def under(state: State, squares: Collection[Square]) -> list[Patch]:
    return [patch for patch in state.zones if patch.square in squares]


def difficult(state: State) -> frozenset[Square]:
    return frozenset([patch.square for patch in state.zones if patch.zone.difficult])


def with_patches(state: State, new: Iterable[Patch]) -> tuple[Patch, ...]:
    """A zone lies only on ground, and replaces whatever was there."""
    laid = {patch.square: patch for patch in new if patch.square in state.grid.walkable}
    return (*(patch for patch in state.zones if patch.square not in laid), *laid.values())


def payload_of(patch: Patch) -> Payload:
    return with_dc(patch.zone.payload, patch.dc)


@lru_cache(maxsize=64)
def with_dc(payload: Payload, dc: int) -> Payload:
    """A zone that was cast has its caster's DC."""
    return replace(payload, dc=dc) if dc and payload.save else payload


def newly_entered(creature: Creature, origin: Square, to: Square) -> set[Square]:
    return set(body(to, creature.span)) - set(body(origin, creature.span))


def spares(zone: Zone, creature: Creature) -> bool:
    return zone.spares_fliers and creature.flies


def passes_over(patch: Patch, creature: Creature) -> bool:
    return patch.team == creature.team or spares(patch.zone, creature)


def heeds(state: State, creature: Creature, patch: Patch) -> bool:
    """Whether it would act on the creature now. Each kind acts at most once in a turn."""
    spared = passes_over(patch, creature) or (creature.id, patch.zone.id) in state.turn.zoned
    return creature.conscious and not spared


def met(state: State, creature: Creature, squares: Collection[Square]) -> list[Patch]:
    """One patch of each kind of zone on these squares that would act on it, in the order that they would."""
    kinds: dict[str, Patch] = {}
    for patch in sorted(under(state, squares), key=lambda it: (it.zone.precedence, -payload_of(it).dc)):
        if heeds(state, creature, patch):
            kinds.setdefault(patch.zone.id, patch)
    return list(kinds.values())
