"""What a creature's traits, conditions and gear add to a number, and what they set off."""

from collections.abc import Set
from typing import NamedTuple

from game.engine.checks import Modifier, Reason, Refusal
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.rules.space import steps_between
from game.engine.state import State
from game.engine.traits import Ban, DamageKind, Fact, Occasion, Payload, SetOff, Stat, Trait


class Rider(NamedTuple):
    """A payload that a trait is about to set off."""

    trait: Trait
    clause: SetOff
    caster: str | None = None
    """Who gave the trait, if it is held for a time."""

    @property
    def payload(self) -> Payload:
        return self.clause.payload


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
    found = [
        Rider(trait, clause, effect.caster if effect else None)
        for trait, effect in creature.held_traits(attacking=occasion == "hit", weapon=weapon)
        for clause in trait.sets_off
        if clause.on == occasion and clause.holds(creature.sheet.facts | facts)
    ]
    return tuple(sorted(found, key=lambda it: (it.clause.shape == "around", it.payload.precedence)))


def is_stopped_by(creature: Creature, kind: DamageKind) -> bool:
    """Whether taking such damage keeps one of its traits from acting as its next turn starts."""
    return any(kind in rider.clause.stopped_by for rider in riders(creature, "turn-start"))


def auras(state: State, attacker: Creature) -> tuple[Modifier, ...]:
    """What allies near it add to its attack rolls. Each trait counts once, however many have it."""
    found = {
        trait.id: Modifier(trait.aura.attack, trait.name, trait.id)
        for ally in state.creatures.values()
        if ally.team == attacker.team and ally.id != attacker.id
        for trait in ally.traits_about("aura")
        if trait.aura and ally.conscious and steps_between(ally, attacker) <= trait.aura.steps
    }
    return tuple(found.values())


def ban_reason(creature: Creature, ban: Ban) -> Reason | None:
    trait = creature.forbidden(ban)
    return Reason(trait.name, trait.id) if trait else None


def ban_refusal(creature: Creature, ban: Ban, doing: str) -> Refusal | None:
    trait = creature.forbidden(ban)
    if trait is None:
        return None
    return Refusal(
        "condition" if trait.is_condition else "trait", f"{creature.name} cannot {doing}: {trait.name}."
    )
