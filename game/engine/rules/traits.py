"""What a creature's traits, conditions and gear add to a number, and what they set off."""

from collections.abc import Set
from typing import NamedTuple

from game.engine.checks import Modifier, Reason, Refusal
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.traits import Ban, Fact, Occasion, Payload, Stat, Trait


class Rider(NamedTuple):
    """A payload that a trait is about to set off."""

    trait: Trait
    payload: Payload
    caster: str | None = None
    """Who gave the trait, if it is held for a time."""


def modifiers(
    creature: Creature, stat: Stat, facts: Set[Fact] = frozenset(), weapon: Item | None = None
) -> list[Modifier]:
    """`facts` are those of the attack in question, if there is one, and `weapon` what it is made with."""
    added = creature.additions(stat, facts, weapon)
    return [Modifier(it.formula.bonus, it.label, it.rule) for it in added] if added else []


def riders(
    creature: Creature, occasion: Occasion, facts: Set[Fact] = frozenset(), weapon: Item | None = None
) -> tuple[Rider, ...]:
    if occasion not in creature.sheet.subjects and creature.has_only_sheet_traits:
        return ()
    return tuple(
        Rider(trait, clause.payload, effect.caster if effect else None)
        for trait, effect in creature.held_traits(attacking=occasion == "hit", weapon=weapon)
        for clause in trait.sets_off
        if clause.on == occasion and clause.holds(creature.sheet.facts | facts)
    )


def ban_reason(creature: Creature, ban: Ban) -> Reason | None:
    trait = creature.forbidden(ban)
    return Reason(trait.name, trait.id) if trait else None


def ban_refusal(creature: Creature, ban: Ban, doing: str) -> Refusal | None:
    trait = creature.forbidden(ban)
    return Refusal("condition", f"{creature.name} cannot {doing}: {trait.name}.") if trait else None
