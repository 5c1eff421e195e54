"""Delivering what a spell, a power or a trait does to one creature.

No payload sets off a trait, so nothing here can loop.
"""

from collections.abc import Iterable

from game.engine.checks import DiceRoll, Modifier, named
from game.engine.creature import Creature
from game.engine.dice import Formula, Purpose
from game.engine.events import Checked, TraitActed
from game.engine.resolve import effects, harm
from game.engine.resolve.resolution import Harm, Resolution
from game.engine.rules import rolls
from game.engine.rules.effects import changes_nothing, effect_of
from game.engine.rules.traits import Rider
from game.engine.sheet import PARTS, Part
from game.engine.traits import Payload


def roll_named(resolution: Resolution, formula: Formula, purpose: Purpose, name: str) -> DiceRoll:
    return resolution.roll_dice(formula, purpose, named(Modifier(formula.bonus, name, "casting")))


def deliver(
    resolution: Resolution,
    source: Creature,
    target: Creature,
    payload: Payload,
    part: Part | None = None,
    rolled: DiceRoll | None = None,
) -> Harm:
    """`rolled` is the damage, if it has been rolled once for a whole area."""
    saved, done = False, Harm(target, 0, False)
    if payload.save:
        save = resolution.roll(rolls.saving_throw(target, payload.save), payload.dc)
        resolution.emit(Checked(target.id, "save", save))
        saved = save.success
    if payload.damage and (payload.half or not saved):
        rolled = rolled or roll_named(resolution, payload.damage, Purpose.DAMAGE, payload.name)
        amount = payload.after_save(rolled.total) if saved else rolled.total
        wounded = part if payload.wounds and not saved else None
        done = harm.damage(resolution, target, source, rolled, amount, part=wounded)
    if saved:
        return done
    if payload.healing:
        healing = roll_named(resolution, payload.healing, Purpose.HEALING, payload.name)
        harm.heal(resolution, target, source, healing, part)
    if target.alive:
        if payload.mends:
            harm.mend(resolution, target, *PARTS)
        if payload.knocks_prone:
            harm.knock_prone(resolution, target)
        # One who falls lets go of the weapon that was to be enchanted, and a natural weapon fares no better.
        if payload.effect and not (done.felled and payload.effect.on_weapon):
            effects.bestow(resolution, target, effect_of(payload, source))
    return done


def set_off(resolution: Resolution, bearer: Creature, riders: Iterable[Rider], target: Creature) -> Harm:
    """Each in turn, while the target stays conscious. Returns their harm together."""
    amount, falls = 0, target.falls
    for trait, payload, caster in riders:
        # A poison's damage is its poisoner's doing.
        source = resolution.state.creatures[caster] if caster and target is bearer else bearer
        # An earlier payload may have ended the condition that this one belongs to.
        ended = target is bearer and all(held != trait for held, _ in bearer.held_traits())
        if target.conscious and not ended and not changes_nothing(payload, source, target):
            resolution.emit(TraitActed(bearer.id, trait, target.id))
            amount += deliver(resolution, source, target, payload).amount
    return Harm(target, amount, target.falls > falls)
