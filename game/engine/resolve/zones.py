"""Laying zones, their acting on creatures, and their going."""

from collections.abc import Collection, Iterable
from typing import Literal

from game.engine.creature import Creature
from game.engine.events import ZoneActed, ZoneChanged
from game.engine.grid import Square
from game.engine.resolve import effects, payloads
from game.engine.resolve.resolution import Resolution
from game.engine.rules import areas
from game.engine.rules.effects import changes_nothing, is_due
from game.engine.rules.zones import met, newly_entered, passes_over, payload_of, under, with_patches
from game.engine.state import Patch
from game.engine.traits import Payload


def lay(resolution: Resolution, caster: Creature, payload: Payload, squares: Iterable[Square]) -> None:
    state, zone, until = resolution.state, payload.zone, caster.turns + payload.rounds
    assert zone
    ground = tuple(square for square in squares if square in state.grid.walkable)
    state.zones = with_patches(
        state, (Patch(square, zone, payload.dc, caster.id, until) for square in ground)
    )
    resolution.emit(ZoneChanged(zone, ground, "laid"))
    effects.loosen_holds(resolution)
    for creature in areas.standing_in(state, ground):
        act(resolution, creature, set(ground).intersection(creature.squares))


def enter(resolution: Resolution, creature: Creature, origin: Square) -> None:
    if resolution.state.zones:
        act(resolution, creature, newly_entered(creature, origin, creature.at))


def start_turn(resolution: Resolution, creature: Creature) -> None:
    patches = under(resolution.state, creature.squares)
    act(resolution, creature, [patch.square for patch in patches if patch.zone.at_turn_start])


def act(resolution: Resolution, creature: Creature, squares: Collection[Square]) -> None:
    state = resolution.state
    for patch in met(state, creature, squares):
        zone, payload, source = patch.zone, payload_of(patch), state.creatures[patch.caster or creature.id]
        if not creature.conscious:
            return
        state.turn = state.turn._replace(zoned=(*state.turn.zoned, (creature.id, zone.id)))
        if not changes_nothing(payload, source, creature):
            resolution.emit(ZoneActed(creature.id, zone))
            payloads.deliver(resolution, source, creature, payload, zone=zone.id)
        if zone.trap:
            resolution.halt(creature)
            traps = [it for it in under(state, squares) if it.zone.id == zone.id]
            _remove(resolution, [it for it in traps if not passes_over(it, creature)], "sprung")


def expire(resolution: Resolution, caster: Creature) -> None:
    if resolution.state.zones:
        _remove(resolution, [patch for patch in resolution.state.zones if is_due(patch, caster)], "faded")


def _remove(resolution: Resolution, gone: list[Patch], how: Literal["faded", "sprung"]) -> None:
    state = resolution.state
    for zone in dict.fromkeys(patch.zone for patch in gone):
        squares = tuple(patch.square for patch in gone if patch.zone == zone)
        state.zones = tuple(patch for patch in state.zones if patch.square not in squares)
        resolution.emit(ZoneChanged(zone, squares, how))
        effects.loosen_holds(resolution)
