"""Which advances a hero may take."""

from typing import get_args

from game.content.catalogue import Catalogue, check_sheet
from game.content.growth import Advance, advanced
from game.engine.creature import Creature
from game.engine.traits import BearerFact, Clause, Fact, Trait
from game.formats.schema import SchemaError

__all__ = ["Advance", "advanced", "is_for", "open_to"]

_ARMOURS: set[Fact] = set(get_args(BearerFact))


def open_to(catalogue: Catalogue, hero: Creature, *, pacts: bool = False) -> list[Advance]:
    """What it could take next, in the order written: the pacts, or else all but the pacts."""
    taken = set(hero.sheet.advances)
    barred = taken.union(*(it.excludes for it in catalogue.advances.values() if it.id in taken))
    return [
        it
        for it in catalogue.advances.values()
        if it.pact == pacts
        and it.id not in barred
        and taken.issuperset(it.needs)
        and taken.isdisjoint(it.excludes)
        and is_for(catalogue, it, hero.sheet.kind)
        and _suits(it, hero)
    ]


def is_for(catalogue: Catalogue, advance: Advance, kind: str) -> bool:
    return not advance.heroes or any(it in advance.heroes for it in catalogue.lineage(kind))


def _suits(advance: Advance, hero: Creature) -> bool:
    """It gives something new that the hero could use, and its price can be paid."""
    sheet, after = hero.sheet, advanced(hero, advance)
    if (advance.is_magic and not sheet.caster) or sheet.max_hp + advance.hp < 1 or not after.alive:
        return False
    try:
        check_sheet(after.sheet, after.hands + after.pack)
    except SchemaError:
        return False
    known = {it.id for it in sheet.all_traits}
    new_traits = [it for it in advance.traits if it.id not in known]
    if advance.traits:
        return any(_could_use(after, it) for it in new_traits) or _gives_more(advance, hero)
    return _gives_more(advance, hero) or not (advance.spells or advance.armour)


def _gives_more(advance: Advance, hero: Creature) -> bool:
    """Besides traits and numbers, which only round an advance off when it has more to it."""
    known = {it.id for it in hero.spells}
    return bool(
        any(it.id not in known for it in advance.spells)
        or any(advance.slots)
        or advance.caster_level
        or advance.hands + advance.pack
        or advance.armour not in (None, hero.sheet.armour)
    )


def _could_use(hero: Creature, trait: Trait) -> bool:
    """Whether any clause could ever apply, with what the hero wears and carries."""
    items = hero.hands + hero.pack
    shoots = bool(hero.spells) or any(it.weapon and (it.is_ranged or it.weapon.thrown) for it in items)
    never = (_ARMOURS - hero.sheet.facts) | (set() if shoots else {"ranged"})
    idle = set() if shoots else {"into-melee", "shooting-provokes"}
    idle |= set() if hero.spells else {"casting-provokes", "cast-defensively", "concentration"}
    idle |= set() if any(it.shield for it in items) else {"guard", "block"}

    def could_hold(clause: Clause) -> bool:
        return never.isdisjoint(clause.when) and not (clause.when_any and never.issuperset(clause.when_any))

    return bool(
        trait.power
        or trait.aura
        or trait.immune_to
        or not idle.issuperset(trait.waives + trait.allows)
        or any(could_hold(it) and not idle.issuperset(it.to) for it in trait.adds)
        or any(map(could_hold, (*trait.resists, *trait.sets_off)))
    )
