"""The bestiary. Every number is asked of the engine."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import get_args

from game.content.descriptions import signed
from game.content.orders import describe_orders
from game.content.rulebook.links import link, rule
from game.content.rulebook.page import (
    CREATURES,
    Block,
    Heading,
    Line,
    Page,
    Run,
    Scores,
    Table,
    facts,
    line,
    listed,
    motto,
)
from game.content.rulebook.trait_pages import trait_row
from game.engine.checks import total
from game.engine.commands import Cast
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Armour, Item
from game.engine.rules import defence, manoeuvres, rolls, spells, strike, threat
from game.engine.traits import Ability, Save


def creature_page(id: str, creature: Creature, chapter: str, points: int = 0) -> Page:
    """Of a creature that is fresh from its sheet."""
    sheet = creature.sheet
    about = ", ".join(filter(None, (sheet.role, sheet.size.title(), f"{points} points" if points else "")))
    blocks: list[Block] = [*motto(sheet.note), Scores(tuple(_scores(creature))), _attacks(creature)]
    if traits := facts(_traits(creature)):
        blocks += [Heading("Traits"), *traits]
    if sheet.caster:
        blocks += [Heading("Spells"), *facts(_casting(creature))]
    blocks += [Heading("Stat block"), *facts(_particulars(creature))]
    keywords = f"{sheet.role} {chapter}"
    return Page(id, creature.name, chapter, keywords, blocks, creature, CREATURES, "creature", subtitle=about)


def _scores(creature: Creature) -> Iterator[tuple[str, str]]:
    yield "HP", str(creature.sheet.max_hp)
    yield "AC", str(total(strike.armour_class(creature)))
    yield "Touch AC", str(total(strike.armour_class(creature, touch=True)))
    yield "Speed", str(creature.speed)
    yield "Initiative", signed(rolls.initiative_check(creature).bonus)
    for save in get_args(Save):
        check = rolls.saving_throw(creature, save)
        yield check.name, "fails" if check.fails else signed(check.bonus)


def _attacks(creature: Creature) -> Table:
    stowed = [item for item in creature.pack if item.weapon]
    stowed += [item.in_flight for item in stowed if item.weapon and item.weapon.thrown]
    heads = tuple(map(line, ("Attack", "To hit", "Damage", "Critical", "Squares")))
    weapons = dict.fromkeys([*(creature.weapons or [UNARMED]), *stowed])
    return Table((heads, *(_attack(creature, item) for item in weapons)))


def _attack(creature: Creature, item: Item) -> tuple[Line, ...]:
    assert item.weapon
    name = rule(item.name, "attack") if item is UNARMED else link(item)
    is_stowed = item is not UNARMED and item not in creature.weapons
    if item.is_ranged:
        squares = f"{'thrown' if item.is_thrown else 'range'} {item.weapon.increment}"
    else:
        reach = threat.reach(creature, item)
        squares = "reach " + " to ".join(map(str, dict.fromkeys((max(1, reach[0]), reach[-1]))))
    return (
        line(name, Run(" (in its pack)", "aside") if is_stowed else ""),
        line(Run(signed(total(strike.attack_bonus(creature, item))), "strong")),
        line(Run(str(strike.weapon_damage(creature, item).formula).replace("-", "−"), "code")),
        line(f"{item.weapon.threat}+" if item.weapon.threat < 20 else "20"),
        line(squares),
    )


def _traits(creature: Creature) -> Iterator[tuple[Run, Line]]:
    sheet = creature.sheet
    yield from map(trait_row, sheet.traits)
    owned: list[Item | Armour | None] = [*dict.fromkeys(sheet.hands + sheet.pack), sheet.armour]
    for gear in filter(None, owned):
        for name, words in map(trait_row, gear.traits):
            yield name, line(Run(f"{gear.name}: ", "aside"), *words)


def _casting(creature: Creature) -> Iterator[tuple[str, Line]]:
    caster = creature.sheet.caster
    assert caster
    limit = rule("Casting Limit", "weavestrain")
    yield (
        "Caster",
        line(f"Level {caster.level}, by {caster.ability.title()}; ", limit, f" {creature.casting_limit}"),
    )
    for level, group in groupby(sorted(caster.spells, key=lambda it: it.level), lambda it: it.level):
        known = list(group)
        slots = sum(caster.slots[level - 1 : level])
        uses = f"{slots} slot{'s' * (slots != 1)}" if level else "at will"
        if any(spell.save for spell in known):
            uses += f", DC {spells.cast_spell_of(creature, Cast(known[0].id)).save_dc}"
        names = listed(map(link, known))
        yield f"Level {level}" if level else "Cantrips", line(*names, Run(f" ({uses})", "aside"))


def _particulars(creature: Creature) -> Iterator[tuple[str | Run, Line]]:
    sheet = creature.sheet
    if orders := describe_orders(sheet.orders):
        yield "Orders", line(orders, Run(" (when the computer plays it)", "aside"))
    yield "Abilities", line(", ".join(f"{it.title()} {getattr(sheet, it)}" for it in get_args(Ability)))
    yield "Base attack", line(signed(sheet.base_attack))
    contest = manoeuvres.contest_in(creature, creature, "shove", flanking=False)
    odds = f"{signed(contest.check.bonus)} to shove or trip; DC {contest.dc} against it"
    yield rule("Manoeuvres", "manoeuvre"), line(odds)
    base, *others = strike.armour_class(creature)
    yield "AC", line(", ".join([str(base.value), *(f"{signed(it.value)} {it.label}" for it in others)]))
    checks = defence.block_check(creature), defence.dodge_check(creature), defence.parry_check(creature)
    defences = ", ".join(f"{check.name} {signed(check.bonus)}" for check in checks if check)
    yield "Defences", line(defences, f" (Power {defence.parrying_power(creature)})" if checks[2] else "")
    yield (
        "Ranks",
        line(", ".join(f"{skill.title()} {ranks}" for skill, ranks in sheet.skills.items() if ranks)),
    )
    yield "Wears", line(link(sheet.armour)) if sheet.armour else ()
    yield "Holds", _items(item for item in sheet.hands if not item.is_natural)
    yield "Pack", _items(sheet.pack)


def _items(items: Iterable[Item]) -> Line:
    counts = Counter(map(link, items))
    return listed(Run(f"{it.words} ×{n}", link=it.link) if n > 1 else it for it, n in counts.items())
