"""What a creature's traits make of the damage that reaches it."""

from collections.abc import Set
from typing import NamedTuple

from game.engine.checks import Reason
from game.engine.creature import Creature
from game.engine.traits import DamageKind, Fact, Payload

_HALVES = {"none": 0, "half": 1, "all": 2, "double": 4}


class Resisted(NamedTuple):
    halves: int = 2
    """How many halves of the damage are taken."""
    less: int = 0
    reasons: tuple[Reason, ...] = ()
    saved: bool = False
    """A save has halved it first."""

    def of(self, damage: int) -> int:
        return max(0, (damage // 2 if self.saved else damage) * self.halves // 2 - self.less)


UNRESISTED = Resisted()


def against(creature: Creature, kind: DamageKind | None, facts: Set[Fact] = frozenset()) -> Resisted:
    """`facts` are those of the attack, if it is one. Only the best of each sort of resistance counts."""
    traits = creature.traits_about("resists")
    if not traits:
        return UNRESISTED
    found = [
        (trait, it)
        for trait in traits
        for it in trait.resists
        if (not it.to or kind in it.to) and it.holds(creature.sheet.facts | facts)
    ]
    return Resisted(
        min([_HALVES[it.takes] for _, it in found if it.takes != "all"], default=2),
        max([it.less for _, it in found], default=0),
        tuple(dict.fromkeys(Reason(trait.name, trait.id) for trait, _ in found)),
    )


def against_payload(creature: Creature, payload: Payload, *, saved: bool) -> Resisted:
    """With what the save does."""
    if saved and not payload.half:
        return Resisted(0)
    if saved and payload.save == "reflex" and (evading := creature.traits_about("half-damage")):
        return Resisted(0, 0, (Reason(evading[0].name, evading[0].id),))
    return against(creature, payload.look)._replace(saved=saved)


def is_immune(creature: Creature, condition: str) -> bool:
    return creature.has_traits and any(condition in trait.immune_to for trait, _ in creature.held_traits())
