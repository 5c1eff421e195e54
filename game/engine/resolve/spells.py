"""Casting a spell, reading a scroll and drinking a potion."""

from functools import partial

from game.engine.checks import DiceRoll, Modifier, named
from game.engine.commands import Cast, Use
from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.events import Checked, Handled, SpellBegun, SpellLost, SpellReleased
from game.engine.resolve import effects, harm, opportunity, prepared
from game.engine.resolve.resolution import Attempt, Harm, PendingSpell, Resolution
from game.engine.resolve.strike import land
from game.engine.rules import areas, rolls
from game.engine.rules.hands import without
from game.engine.rules.opportunity import strikers
from game.engine.rules.spells import CastSpell, cast_spell_of, check_able, check_readied, check_target
from game.engine.rules.strike import strike
from game.engine.sheet import PARTS, Part


async def use(resolution: Resolution, creature: Creature, command: Use) -> None:
    item = check_readied(creature, command)
    if item.potion is None:
        await cast(resolution, creature, command)
    elif await opportunity.survives(
        resolution, Attempt(creature, partial(check_readied, creature, command)), "using"
    ):
        _use_up(resolution, creature, command)
        harm.heal(
            resolution, creature, creature, _roll(resolution, item.potion, "Healing", item.name), command.part
        )


def _use_up(resolution: Resolution, creature: Creature, command: Use) -> None:
    item = check_readied(creature, command)
    creature.hands = without(creature.hands, item)
    resolution.emit(Handled(creature.id, item, "used"))


def _roll(resolution: Resolution, formula: Formula, purpose: str, source: str) -> DiceRoll:
    return resolution.roll_dice(formula, purpose, named(Modifier(formula.bonus, source, "casting")))


async def cast(resolution: Resolution, caster: Creature, command: Cast | Use) -> None:
    state, cast_spell = resolution.state, cast_spell_of(caster, command)
    spell = cast_spell.spell
    if isinstance(command, Use):
        _use_up(resolution, caster, command)
    else:
        caster.slots = tuple(left - (level == spell.level) for level, left in enumerate(caster.slots, 1))
    resolution.emit(SpellBegun(caster.id, spell, cast_spell.upcast, cast_spell.overcast))

    def still_possible() -> None:
        check_able(caster, spell, command)
        check_target(state, caster, spell, command)

    attempt = Attempt(caster, still_possible)
    resolution.pending_spells[caster.id] = PendingSpell(attempt, spell)
    await prepared.interrupt(resolution, attempt, "casts")
    if not command.defensive:
        await opportunity.offer(resolution, attempt, "casting")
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
    resolution: Resolution, caster: Creature, cast_spell: CastSpell, command: Cast | Use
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
        rolled = _roll(resolution, cast_spell.damage, "Damage", spell.name) if cast_spell.damage else None
    harms = [_affect(resolution, caster, victim, cast_spell, rolled, command.part) for victim in victims]
    if any(victim.team != caster.team for victim in victims):
        effects.reveal(resolution, caster)
    return harms


def _affect(
    resolution: Resolution,
    caster: Creature,
    target: Creature,
    cast_spell: CastSpell,
    rolled: DiceRoll | None,
    part: Part | None,
) -> Harm:
    spell, saved, done = cast_spell.spell, False, Harm(target, 0, False)
    if spell.save:
        save = resolution.roll(rolls.saving_throw(target, spell.save), cast_spell.save_dc)
        resolution.emit(Checked(target.id, "save", save))
        saved = save.success
    if cast_spell.damage and (spell.half or not saved):
        rolled = rolled or _roll(resolution, cast_spell.damage, "Damage", spell.name)
        amount = cast_spell.after_save(rolled.total) if saved else rolled.total
        done = harm.damage(
            resolution, target, caster, rolled, amount, part=part if spell.wounds and not saved else None
        )
    if saved:
        return done
    if cast_spell.healing:
        harm.heal(
            resolution, target, caster, _roll(resolution, cast_spell.healing, "Healing", spell.name), part
        )
    if target.alive:
        if spell.mends:
            harm.mend(resolution, target, *PARTS)
        if spell.knocks_prone:
            harm.knock_prone(resolution, target)
        if spell.effect:
            effects.bestow(resolution, caster, target, spell)
    return done
