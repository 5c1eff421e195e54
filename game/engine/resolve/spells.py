"""Casting a spell, reading a scroll, drinking a potion and using a power."""

from functools import partial

from game.engine.commands import Cast, Use, UsePower
from game.engine.creature import Creature
from game.engine.dice import Purpose
from game.engine.events import Checked, Handled, SpellBegun, SpellLost, SpellReleased
from game.engine.resolve import effects, harm, opportunity, payloads, prepared
from game.engine.resolve.resolution import Attempt, Harm, PendingSpell, Resolution
from game.engine.resolve.strike import land
from game.engine.rules import areas, powers, rolls
from game.engine.rules.hands import without
from game.engine.rules.opportunity import provocation, strikers
from game.engine.rules.spells import (
    CastSpell,
    Magic,
    cast_spell_of,
    check_able,
    check_readied,
    check_target,
    part_named,
)
from game.engine.rules.strike import strike


async def use(resolution: Resolution, creature: Creature, command: Use) -> None:
    item = check_readied(creature, command)
    if item.potion is None:
        await cast(resolution, creature, command)
    elif await opportunity.survives(
        resolution, Attempt(creature, partial(check_readied, creature, command)), command
    ):
        _use_up(resolution, creature, command)
        healing = payloads.roll_named(resolution, item.potion, Purpose.HEALING, item.name)
        harm.heal(resolution, creature, creature, healing, command.part)


def _use_up(resolution: Resolution, creature: Creature, command: Use) -> None:
    item = check_readied(creature, command)
    creature.hands = without(creature.hands, item)
    resolution.emit(Handled(creature.id, item, "used"))


async def use_power(resolution: Resolution, creature: Creature, command: UsePower) -> None:
    cast_spell = cast_spell_of(creature, command)
    powers.spend(creature, command.power)
    await prepared.after_harm(resolution, await _release(resolution, creature, cast_spell, command))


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
    await prepared.interrupt(resolution, attempt, "casts")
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

    await prepared.after_harm(resolution, await _release(resolution, caster, cast_spell, command))
    effects.strain(resolution, caster, cast_spell.strain)
    if cast_spell.overcast and caster.alive:
        backlash = resolution.roll_dice(cast_spell.backlash, "Overcast")
        harm.damage(resolution, caster, caster, backlash, backlash.total)


async def _release(
    resolution: Resolution, caster: Creature, cast_spell: CastSpell, command: Magic
) -> list[Harm]:
    state, spell, aim = resolution.state, cast_spell.spell, command.aim
    target = check_target(state, caster, spell, command)
    rolled = None
    if target:
        resolution.emit(SpellReleased(caster.id, spell, target.id, (), None))
        if spell.shape == "ray":
            return await land(resolution, strike(state, caster, target, spell, ray_damage=cast_spell.damage))
        victims = [target]
    else:
        assert aim is not None
        squares = areas.area(state, caster, spell, aim)
        resolution.emit(SpellReleased(caster.id, spell, None, squares, None if isinstance(aim, str) else aim))
        victims = areas.caught(state, caster, spell, aim)
        if cast_spell.damage:
            rolled = payloads.roll_named(resolution, cast_spell.damage, Purpose.DAMAGE, spell.name)
    part = part_named(command)
    harms = [payloads.deliver(resolution, caster, it, cast_spell.payload, part, rolled) for it in victims]
    if any(victim.team != caster.team for victim in victims):
        effects.end_on(resolution, caster, "attacking")
    return harms
