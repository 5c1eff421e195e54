"""Delivering what a spell, a power, a trait or a zone does to creatures.

A push is left to the caller, since it can be interrupted and nothing here can.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.engine.checks import DiceRoll, Modifier, named
from game.engine.creature import Creature
from game.engine.dice import Formula, Purpose
from game.engine.events import Checked, TraitActed, TraitSpread
from game.engine.resolve import effects, harm
from game.engine.resolve.resolution import Harm, Resolution
from game.engine.rules import areas, resistance, rolls
from game.engine.rules.effects import changes_nothing, effect_of, takes_hold
from game.engine.rules.traits import Rider
from game.engine.sheet import PARTS, Part
from game.engine.traits import Payload


class Delivered(NamedTuple):
    harm: Harm
    saved: bool


def roll_named(
    resolution: Resolution, roller: Creature, formula: Formula, purpose: Purpose, name: str
) -> DiceRoll:
    return resolution.roll_dice(roller, formula, purpose, named(Modifier(formula.bonus, name, "casting")))


def deliver(
    resolution: Resolution,
    source: Creature,
    target: Creature,
    payload: Payload,
    part: Part | None = None,
    rolled: DiceRoll | None = None,
    zone: str | None = None,
) -> Delivered:
    """`rolled` is the damage, if it has been rolled once for a whole area. `zone` is the one that acts."""
    saved, done = False, Harm(target, 0, False)
    if payload.save:
        save = resolution.roll(target, rolls.saving_throw(target, payload.save), payload.dc)
        resolution.emit(Checked(target.id, "save", save))
        saved = save.success
    if payload.damage and (payload.half or not saved):
        rolled = rolled or roll_named(resolution, source, payload.damage, Purpose.DAMAGE, payload.name)
        done = harm.damage(
            resolution,
            target,
            source,
            rolled,
            rolled.total,
            part=part if payload.wounds and not saved else None,
            kind=payload.look,
            resisted=resistance.against_payload(target, payload, saved=saved),
        )
    if saved:
        return Delivered(done, True)
    if payload.healing:
        healing = roll_named(resolution, source, payload.healing, Purpose.HEALING, payload.name)
        harm.heal(resolution, target, source, healing, part)
    if target.alive:
        if payload.mends:
            harm.mend(resolution, target, *PARTS)
        if payload.knocks_prone:
            harm.knock_prone(resolution, target)
        # One who falls lets go of the weapon that was to be enchanted, and a natural weapon fares no better.
        if payload.effect and takes_hold(payload, target) and not (done.felled and payload.effect.on_weapon):
            effect = effect_of(payload, source)
            effects.bestow(resolution, target, effect if payload.rounds else replace(effect, zone=zone))
    return Delivered(done, False)


def deliver_to_all(
    resolution: Resolution,
    source: Creature,
    victims: Iterable[Creature],
    payload: Payload,
    part: Part | None = None,
) -> list[Delivered]:
    """As an area does: its damage is rolled once, even if nobody is there."""
    rolled = (
        roll_named(resolution, source, payload.damage, Purpose.DAMAGE, payload.name)
        if payload.damage
        else None
    )
    return [deliver(resolution, source, victim, payload, part, rolled) for victim in victims]


def set_off(resolution: Resolution, bearer: Creature, rider: Rider, target: Creature) -> Delivered | None:
    """None if the target has fallen, or it would change nothing."""
    # A poison's damage is its poisoner's doing.
    source = resolution.state.creatures[rider.caster] if rider.caster and target is bearer else bearer
    if not target.conscious or changes_nothing(rider.payload, source, target):
        return None
    resolution.emit(TraitActed(bearer.id, rider.trait, target.id))
    return deliver(resolution, source, target, rider.payload)


def spread(resolution: Resolution, bearer: Creature, rider: Rider) -> None:
    """Set off a payload that falls on the bearer's allies, or on those around it."""
    state, clause = resolution.state, rider.clause
    reached = areas.reached_from(state, bearer, clause.shape, clause.range)
    victims = [it for it in reached if not changes_nothing(rider.payload, bearer, it)]
    squares = areas.squares_around(state, bearer, clause.range) if clause.shape == "around" else ()
    # One that acts every turn, and changes nothing, would only fill the log.
    if victims or (squares and clause.on == "fall"):
        resolution.emit(TraitSpread(bearer.id, rider.trait, squares))
        deliver_to_all(resolution, bearer, victims, rider.payload)
