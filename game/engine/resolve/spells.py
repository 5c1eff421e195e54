"""Casting a spell, reading a scroll, drinking a potion and using a power."""

from functools import partial

from game.engine.commands import Cast, Use
from game.engine.creature import Creature
from game.engine.dice import Purpose
from game.engine.events import Checked, Handled, SpellBegun, SpellLost, SpellReleased
from game.engine.grid import Square
from game.engine.resolve import aftermath, effects, harm, opportunity, payloads, prepared, pushes, zones
from game.engine.resolve.resolution import Attempt, PendingSpell, Resolution
from game.engine.resolve.strike import resolve
from game.engine.rules import rolls
from game.engine.rules.hands import without
from game.engine.rules.opportunity import provocation, strikers
from game.engine.rules.pushes import push_order
from game.engine.rules.resistance import UNRESISTED
from game.engine.rules.spells import (
    CastSpell,
    Magic,
    cast_spell_of,
    check_able,
    check_readied,
    check_target,
    check_use,
    drinker,
    part_named,
    squares_of,
    victims,
)
from game.engine.rules.strike import strike
from game.engine.sheet import Part
from game.engine.traits import Payload


async def use(resolution: Resolution, creature: Creature, command: Use) -> None:
    item = check_readied(creature, command)
    if item.potion is None:
        await cast(resolution, creature, command)
        return
    attempt = Attempt(creature, partial(check_use, resolution.state, creature, command))
    await prepared.interrupt(resolution, attempt, None, command.do)
    if await opportunity.survives(resolution, attempt, command):
        patient = drinker(resolution.state, creature, command)
        _use_up(resolution, creature, command)
        healing = payloads.roll_named(resolution, creature, item.potion, Purpose.HEALING, item.name)
        harm.heal(resolution, patient, creature, healing, command.part)


def _use_up(resolution: Resolution, creature: Creature, command: Use) -> None:
    item = check_readied(creature, command)
    creature.hands = without(creature.hands, item)
    resolution.emit(Handled(creature.id, item, "used"))


async def cast(resolution: Resolution, caster: Creature, command: Cast | Use) -> None:
    state, cast_spell = resolution.state, cast_spell_of(caster, command)
    spell, cause = cast_spell.spell, provocation(state, caster, command)
    if isinstance(command, Use):
        _use_up(resolution, caster, command)
    else:
        caster.slots = tuple(
            left - 1 if level == spell.level else left for level, left in enumerate(caster.slots, 1)
        )
    resolution.emit(SpellBegun(caster.id, spell, cast_spell.upcast, cast_spell.overcast))

    def still_possible() -> None:
        check_able(caster, spell, command)
        check_target(state, caster, spell, command)

    attempt = Attempt(caster, still_possible)
    resolution.pending_spells[caster.id] = PendingSpell(attempt, spell)
    await prepared.interrupt(resolution, attempt, "casts", command.do)
    if not command.defensive:
        await opportunity.offer(resolution, attempt, cause)
    elif attempt.goes_on() and strikers(state, caster):
        check = rolls.concentration_check(caster, defensive=True)
        roll = resolution.roll_aided(caster, "concentration", check, cast_spell.defensive_dc)
        attempt.spoilt = not roll.success
        resolution.emit(Checked(caster.id, "cast-defensively", roll))
    del resolution.pending_spells[caster.id]
    if not attempt.goes_on():
        resolution.emit(SpellLost(caster.id, spell))
        return

    await release(resolution, caster, cast_spell, command)
    effects.strain(resolution, caster, cast_spell.strain)
    if cast_spell.overcast and caster.alive:
        backlash = resolution.roll_dice(caster, cast_spell.backlash, "Overcast")
        harm.damage(resolution, caster, caster, backlash, backlash.total, resisted=UNRESISTED)


async def release(resolution: Resolution, caster: Creature, cast_spell: CastSpell, command: Magic) -> None:
    """The effect of a spell or a power, and what waits for its damage."""
    state, spell, aim = resolution.state, cast_spell.spell, command.aim
    target, squares = check_target(state, caster, spell, command), squares_of(state, caster, spell, command)
    centre = aim if spell.shape == "burst" and not isinstance(aim, str) else None
    resolution.emit(SpellReleased(caster.id, spell, target.id if target else None, squares, centre))
    if target and spell.is_attack:
        await resolve(resolution, strike(state, caster, target, spell, ray_damage=cast_spell.damage))
    else:
        caught = victims(state, caster, spell, command)
        await take_effect(
            resolution, caster, cast_spell.payload, caught, None if target else squares, part_named(command)
        )


async def take_effect(
    resolution: Resolution,
    caster: Creature,
    payload: Payload,
    caught: list[Creature],
    area: tuple[Square, ...] | None,
    part: Part | None = None,
) -> None:
    waiting = len(resolution.fallen)
    if area is None:
        results = [payloads.deliver(resolution, caster, it, payload, part) for it in caught]
    else:
        results = payloads.deliver_to_all(resolution, caster, caught, payload, part)
    if any(victim.team != caster.team for victim in caught):
        effects.end_on(resolution, caster, "attacking")
    if payload.zone and area:
        zones.lay(resolution, caster, payload, area)
    if payload.pushes:
        for victim in push_order(caster, [it.harm.victim for it in results if not it.saved]):
            await pushes.push(resolution, caster, victim, payload.pushes)
    aftermath.settle(resolution, waiting)
    await prepared.after_harm(resolution, [it.harm for it in results])
