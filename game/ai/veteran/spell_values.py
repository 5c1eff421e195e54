"""What a spell or a power is worth on one creature."""

from game.ai.matchups import AttackOption, ExpectedHarm
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.survey import Survey
from game.engine.creature import Creature
from game.engine.dice import Formula, damage_spread
from game.engine.queries import what_if
from game.engine.rules import outcomes, space
from game.engine.rules.spells import CastSpell
from game.engine.sheet import Part
from game.engine.traits import Payload, Power

STABLE = 1.0
"""Stopping a friend's bleeding wins no battle, but is worth an idle action."""


def strain_price(me: Combatant, cast_spell: CastSpell) -> float:
    """The backlash, and a lower Casting Limit for the slots that are left."""
    if not cast_spell.strain:
        return 0.0
    caster = me.creature
    barred = sum(caster.slots[max(0, caster.casting_limit - 1) :])
    price = weights.STRAIN * (0.5 + min(2, barred) + (2 if caster.casting_limit == 0 else 0))
    if cast_spell.overcast:
        backlash = outcomes.of_damage(cast_spell.backlash, 1, 0, me.hp)
        price += me.loss(ExpectedHarm(1, 0, backlash.damage, backlash.drops)) + backlash.drops * me.power
    return price


def power_price(power: Power) -> float:
    """What it gives up by not having the power later. Healing may well be needed more then."""
    if power.at_will:
        return 0.0
    if power.recharge:
        return weights.SLOT * (power.recharge - 1) / 2
    healing = power.payload.healing
    return weights.SLOT + (weights.HIT_POINT * healing.mean / 2 if healing else 0)


def harm_value(victim: Combatant, option: AttackOption) -> tuple[float, Part | None]:
    """What its side loses by a hostile spell, with the best part to name."""
    assert option.cast_spell
    payload = option.cast_spell.payload
    return victim.suffers(option), victim.aftereffects(payload)[1] if payload.wounds else None


def help_value(survey: Survey, friend: Creature, payload: Payload) -> float:
    """What a friendly spell does for a friend."""
    value = healing(survey, friend, payload.healing) if payload.healing else 0.0
    if not (combatant := survey.combatant(friend.id)):
        return value
    if payload.damage:
        hurt = outcomes.of_payload(payload, friend)
        value -= combatant.loss(ExpectedHarm(1, 0, hurt.damage, hurt.drops))
    # What wears off is wasted before the fight is joined.
    apart = min([space.steps_between(friend, foe.creature) for foe in survey.foes], default=0)
    favourite = combatant.favourite
    reach = favourite.reach[-1] if favourite and payload.rounds < weights.ROUNDS_LEFT else 0
    pace = max([friend.speed] + [foe.creature.speed for foe in survey.foes])
    near = apart <= reach + min(payload.rounds, weights.ROUNDS_LEFT) * pace
    near = near and (survey.joined or apart <= pace)
    timely = 1.0 if not payload.effect else survey.patience if near else 0.0
    if payload.leaves_something and timely:
        value -= timely * combatant.aftereffects(payload)[0]
    return value


def healing(survey: Survey, patient: Creature, amount: Formula) -> float:
    if combatant := survey.combatant(patient.id):
        healed = min(amount.mean, patient.sheet.max_hp - patient.hp)
        value = combatant.loss(ExpectedHarm(1, 0, healed, 0), patient.hp + round(healed))
        if (cured := what_if.healed(patient)) != patient:
            value += combatant.gain(combatant.become(cured)) * combatant.lifetime
        return weights.HEALING * value
    if patient.conscious:
        return 0.0
    # It wakes prone and empty-handed, and so loses a turn of what it has left.
    woken = survey.me.become(patient.changed(hp=0, prone=False, hands=patient.sheet.hands))
    power = 0.6 * weights.ROUNDS_LEFT * woken.offence
    waking = [(patient.hp + roll, chance) for roll, chance in damage_spread(amount) if patient.hp + roll >= 0]
    value = sum([chance * (power + weights.HIT_POINT * hp) for hp, chance in waking])
    return weights.HEALING * value + (STABLE if patient.bleeding else 0)
