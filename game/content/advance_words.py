"""What an advance gives, and what it costs, in words."""

from collections.abc import Iterator
from dataclasses import replace

from game.content.descriptions import (
    STATS,
    describe,
    describe_casting,
    describe_item,
    describe_leavings,
    signed,
)
from game.content.growth import Advance, Number, advanced
from game.engine.commands import Cast
from game.engine.creature import Creature
from game.engine.rules.spells import cast_spell_of
from game.engine.traits import Trait

_NUMBERS: dict[Number, str] = {
    "base_attack": "to attack rolls",
    "natural_armour": "to AC",
    "speed": "to Speed",
    "initiative": "to initiative",
}


def what_it_gives(advance: Advance, hero: Creature | None = None) -> list[str]:
    """Short sentences, the hit points last.

    For a `hero`, a spell has its numbers. Armour and shields have none, as they replace what it has.
    """
    lines = [line for trait in advance.traits for line in _with_what_it_leaves(_gift_and_price(trait)[0])]
    lines += _magic(advance, hero)
    items = advance.hands + advance.pack
    for item in dict.fromkeys(items):
        count = f" ×{items.count(item)}" if items.count(item) > 1 else ""
        what = "a shield" if hero and item.shield and item in advance.hands else describe_item(item)
        lines.append(f"{item.name}{count}: {what}.")
        lines += [line for trait in item.traits for line in _with_what_it_leaves(trait)]
    if armour := advance.armour:
        worth = "" if hero else f", worth {armour.ac} AC"
        lines.append(f"Changes into {armour.name.lower()}: {armour.weight} armour{worth}.")
        lines += [line for trait in armour.traits for line in describe(trait)]
    return [*dict.fromkeys(lines), *_sentence([words for more, words in _numbers(advance) if more > 0])]


def what_it_costs(advance: Advance) -> list[str]:
    lines = [line for trait in advance.traits for line in describe(_gift_and_price(trait)[1])]
    return lines + _sentence([words for more, words in _numbers(advance) if more < 0])


def _gift_and_price(trait: Trait) -> tuple[Trait, Trait]:
    penalties = tuple(it for it in trait.adds if it.value.bonus < 0 and not it.value.dice)
    weaknesses = tuple(it for it in trait.resists if it.takes == "double")
    gift = replace(
        trait,
        forbids=(),
        adds=tuple(it for it in trait.adds if it not in penalties),
        resists=tuple(it for it in trait.resists if it not in weaknesses),
    )
    return gift, Trait(trait.id, trait.name, adds=penalties, forbids=trait.forbids, resists=weaknesses)


def _magic(advance: Advance, hero: Creature | None) -> Iterator[str]:
    for spell in advance.spells:
        what, leavings = spell.text, list[str]()
        if hero and hero.sheet.caster:
            caster = hero if spell in hero.spells else advanced(hero, advance)
            what, *leavings = describe_casting(cast_spell_of(caster, Cast(spell.id)))
        yield f"Learns {spell.name}, a level {spell.level} spell. {what}".strip()
        yield from leavings
    for level, more in enumerate(advance.slots, 1):
        if more:
            yield f"{signed(more)} level {level} slot{'s' * (more > 1)}."
    if advance.caster_level:
        yield f"{signed(advance.caster_level)} to caster level."


def _with_what_it_leaves(trait: Trait) -> list[str]:
    return describe(trait) + [line for it in trait.payloads for line in describe_leavings(it)]


def _sentence(parts: list[str]) -> list[str]:
    return [f"{', '.join(parts)}."] if parts else []


def _numbers(advance: Advance) -> Iterator[tuple[int, str]]:
    named = [(more, _NUMBERS.get(it, it.title())) for it, more in advance.numbers.items() if it != "max_hp"]
    named += [(more, f"to {STATS[save]}") for save, more in advance.saves.items()]
    named += [(more, f"to {skill.title()}") for skill, more in advance.skills.items()]
    return ((more, f"{signed(more)} {name}") for more, name in [*named, (advance.hp, "max HP")])
