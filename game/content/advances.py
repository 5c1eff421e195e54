"""Which advances a hero may take, and what each gives, in words."""

from collections.abc import Iterator

from game.content.catalogue import Catalogue, check_sheet
from game.content.descriptions import STATS, describe, describe_item, describe_zone, signed
from game.content.growth import Advance, Number, advanced
from game.engine.creature import Creature
from game.engine.traits import Clause, Fact, Trait
from game.formats.schema import SchemaError

__all__ = ["Advance", "advanced", "is_for", "open_to", "what_it_gives"]

_NUMBERS: dict[Number, str] = {
    "base_attack": "to attack rolls",
    "natural_armour": "to AC",
    "speed": "to Speed",
    "initiative": "to initiative",
}
_ARMOURS: set[Fact] = {"light-armour", "medium-armour", "heavy-armour"}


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
    line: list[str] = []
    while kind and kind not in line:
        line.append(kind)
        kind = catalogue.entries[kind].like if kind in catalogue.entries else ""
    return not advance.heroes or any(it in line for it in advance.heroes)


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


def what_it_gives(advance: Advance) -> list[str]:
    """Short sentences for its card, the hit points last."""
    lines = [line for trait in advance.traits for line in _with_what_it_leaves(trait)]
    lines += [
        f"Learns {spell.name}, a level {spell.level} spell. {spell.text}".strip() for spell in advance.spells
    ]
    lines += [
        f"{signed(more)} level {level} slot{'s' * (more > 1)}."
        for level, more in enumerate(advance.slots, 1)
        if more
    ]
    if advance.caster_level:
        lines.append(f"{signed(advance.caster_level)} to caster level.")
    items = advance.hands + advance.pack
    for item in dict.fromkeys(items):
        count = f" ×{items.count(item)}" if items.count(item) > 1 else ""
        lines.append(f"{item.name}{count}: {describe_item(item)}.")
        lines += [line for trait in item.traits for line in _with_what_it_leaves(trait)]
    if armour := advance.armour:
        lines.append(f"Wears {armour.name.lower()}: {armour.weight} armour, {signed(armour.ac)} to AC.")
        lines += [line for trait in armour.traits for line in describe(trait)]
    if numbers := ", ".join(_numbers(advance)):
        lines.append(f"{numbers}.")
    return lines


def _with_what_it_leaves(trait: Trait) -> list[str]:
    """A condition or a zone means nothing by its name alone."""
    lines = describe(trait)
    for it in trait.payloads:
        if it.zone:
            lines.append(f"{it.zone.name}: {' '.join(describe_zone(it.zone))}")
        if it.effect:
            lines.append(f"{it.effect.name}: {' '.join(describe(it.effect, str(it.power)))}")
    return lines


def _numbers(advance: Advance) -> Iterator[str]:
    for name, more in advance.numbers.items():
        if name != "max_hp":
            yield f"{signed(more)} {_NUMBERS.get(name, name.title())}"
    yield from (f"{signed(more)} to {STATS[save]}" for save, more in advance.saves.items())
    yield from (f"{signed(more)} to {skill.title()}" for skill, more in advance.skills.items())
    if advance.hp:
        yield f"{signed(advance.hp)} max HP"
