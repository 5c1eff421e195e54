"""Everything that can be known about a creature, on one card."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from game.content.descriptions import signed
from game.content.loading import shipped_catalogue
from game.content.orders import describe_orders
from game.engine.checks import Check, total
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import Grid
from game.engine.rules import defence, orders, rolls, strike, threat, zones
from game.engine.state import State
from game.engine.traits import Save
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.board.pieces.status import AT_ZERO_ICON, at_zero
from game.ui.hud.card import health
from game.ui.hud.layout import SIDE
from game.ui.hud.portrait import Portrait
from game.ui.hud.trait_rows import trait_lists
from game.ui.widgets import (
    Box,
    Column,
    Divider,
    Icon,
    Label,
    Row,
    Span,
    Text,
    TextPart,
    Widget,
    card,
    plates,
    strong,
)
from game.ui.words import body, phrasing
from game.ui.words.field_lines import arrival, zone_lines
from game.ui.words.phrasing import counted, number, spaced

_TALLEST = 645
_FIRST_DROPPED = (
    ("Pack", "Hands", "Casting", "Speed"),
    ("Slots", "Spells", "Saves", "Defences", "Unspent"),
    ("Advances",),
)
_LONGEST_NOTE = 240


def creature_sheet(
    state: State, creature: Creature, known: Collection[str] = (), most: float = _TALLEST
) -> Widget:
    """It says less until it is at most so tall. A prepared action is spelt out only for the `known` teams."""
    sheet = creature.sheet
    about = ", ".join(filter(None, (sheet.role, sheet.size.title(), f"{creature.team} team")))
    head = [Label(creature.name, 20, face="title"), Label(about, 13, theme.SECONDARY), health(creature, 15)]
    facts: dict[str, Widget] = {
        label: Row(
            [Label(label, 13, theme.SECONDARY, width=62), Text(parts, 14, grow=1)], gap=4, align="start"
        )
        for label, parts in _facts(state, creature)
        if parts
    }
    conditions = [
        Row([Icon(icon, 18, colour), Text([strong(title, colour), *rest], 14, grow=1)], gap=6, align="start")
        for icon, colour, title, rest in _conditions(state, creature, known)
    ]
    top = Row([Portrait(creature, width=62, height=62), Column(head, gap=0, grow=1)], gap=10)
    has_traits = (creature.alive or creature.absent) and creature.held_traits()
    note = Text(sheet.note[:_LONGEST_NOTE], 15, theme.TEXT, "bold") if sheet.note else None
    idea = Box(note, plates.tinted(theme.GOLD), padding=(9, 5)) if note else Divider()
    traits: list[Widget | None] = [*trait_lists(state, creature)] if has_traits else [None]
    for rows in _ever_shorter([top, idea, *conditions], traits, facts, affected=bool(creature.effects)):
        whole = card(Column(rows, gap=5, key="sheet"), theme.team_colour(creature.team), SIDE)
        if whole.size(SIDE)[1] <= most:
            break
    return whole


def sheet_alone(creature: Creature, most: float = _TALLEST) -> Widget:
    """Of one that is in no battle."""
    state = State(Grid(("." * creature.span,) * creature.span), {creature.id: creature})
    return creature_sheet(state, creature, most=most)


def _ever_shorter(
    head: list[Widget], traits: list[Widget | None], facts: dict[str, Widget], *, affected: bool
) -> Iterator[list[Widget | None]]:
    """The lesser numbers go first, then what the traits do, and then whatever is last.

    For one `affected` by something that will pass, its name matters more than the creature's idea.
    """
    rule = Divider() if len(head) > 2 or traits[0] else None
    for dropped in (), *_FIRST_DROPPED:
        facts = {label: row for label, row in facts.items() if label not in dropped}
        yield [*head, traits[0], rule, *facts.values()]
    for shorter in traits:
        yield [*head, shorter, rule, *facts.values()]
    rows = [*head, traits[-1], facts.get("Attacks")]
    if affected:
        yield from (rows, rows[:-1])
        rows = [rows[0], *rows[2:]]
    yield from (rows[:count] for count in range(len(rows), 0, -1))


def _aside(words: str) -> Span:
    return Span(words, theme.SECONDARY)


def _listed(lists: Sequence[Sequence[TextPart]], between: str = ", ") -> list[TextPart]:
    return [part for parts in lists for part in (between, *parts)][1:]


def _check(check: Check, label: str = "") -> list[TextPart]:
    if check.fails:
        return [_aside(f"{label or check.name} fails")]
    edge = {1: " (Advantage)", 0: "", -1: " (Disadvantage)"}[check.edge]
    return [f"{label or check.name} ", strong(signed(check.bonus)), Span(edge, theme.PROVOCATION)]


def attack_line(creature: Creature, item: Item) -> list[TextPart]:
    """Such as `Rapier +7, 1d8+4, threat 18+`."""
    assert item.weapon
    notes = [f"threat {item.weapon.threat}+"] if item.weapon.threat < 20 else []
    if item.is_ranged:
        notes.append(f"{'thrown, ' if item.is_thrown else ''}range {item.weapon.increment}")
        if not item.loaded:
            notes.append("unloaded")
    elif (reach := threat.reach(creature, item))[-1] > 1:
        notes.append("reach " + "–".join(map(str, dict.fromkeys((max(1, reach[0]), reach[-1])))))
    check = strike.attack_check(creature, item, strike.attack_bonus(creature, item))
    damage = strong(strike.weapon_damage(creature, item)[0], theme.DAMAGE)
    return [*_check(check, item.name), ", ", damage, _aside("".join(f", {note}" for note in notes))]


def _items(items: Sequence[Item]) -> str:
    names = Counter(
        f"{item.name} ({counted(item.uses, 'use')})" if item.uses else item.name for item in items
    )
    return ", ".join(phrasing.times(name, count) for name, count in names.items())


def _advance_name(id: str) -> str:
    """A sheet keeps only the id, which has to do for an advance that a player wrote."""
    known = shipped_catalogue().advances
    return known[id].name if id in known else phrasing.capitalised(spaced(id))


def _facts(state: State, creature: Creature) -> Iterator[tuple[str, Sequence[TextPart]]]:
    sheet, armour = creature.sheet, strike.armour_class(creature)
    touch = number(total(strike.armour_class(creature, touch=True)))
    yield (
        "AC",
        [strong(number(total(armour))), _aside(f"  {phrasing.armour_sum(armour)}; touch\u00a0{touch}")],
    )
    yield (
        "Speed",
        [strong(creature.speed), _aside("  slowed by armour or a burden" if creature.burdened else "")],
    )
    yield "Reach", [strong(creature.reach), _aside(" squares")] if creature.reach > 1 else []
    yield "Attacks", _listed([attack_line(creature, item) for item in creature.weapons or [UNARMED]], "\n")
    if state.switches.active_defence:
        checks = defence.block_check(creature), defence.dodge_check(creature), defence.parry_check(creature)
        power = f", Power {defence.parrying_power(creature)}" if checks[2] else ""
        yield "Defences", [*_listed([_check(check) for check in checks if check]), _aside(power)]
    if creature.conscious:
        yield "Saves", _listed([_check(rolls.saving_throw(creature, save)) for save in get_args(Save)])
        left = (
            [strong("Reaction", theme.REACTION)]
            if defence.can_react(creature) and state.switches.active_defence
            else []
        )
        if creature.can_act and (count := creature.opportunities):
            left.append(strong(f"{counted(count, 'attack')} of opportunity", theme.PROVOCATION))
        yield (
            "Unspent",
            _listed([[part] for part in left])
            or [_aside("nothing until its turn" if creature.can_act else "nothing while it cannot act")],
        )
    yield "Hands", [_items([item for item in creature.hands if not item.is_natural]) or _aside("empty")]
    yield "Pack", [_items(creature.pack)] if creature.pack else []
    yield "Advances", [", ".join(map(_advance_name, sheet.advances))] if sheet.advances else []
    if caster := sheet.caster:
        slots = zip(creature.slots, caster.slots, strict=False)
        levels = [[_aside(f"level {n} "), strong(f"{a}/{b}")] for n, (a, b) in enumerate(slots, 1) if a or b]
        yield (
            "Casting",
            [f"Caster level {caster.level}, Casting Limit ", strong(number(creature.casting_limit))],
        )
        yield "Slots", _listed(levels)
        yield "Spells", [", ".join(spell.name for spell in caster.spells)]


def _orders_in_words(state: State, creature: Creature) -> str:
    """What is left of them."""
    told, ward = creature.orders, orders.ward_of(state, creature)
    if told.do == "guard" and state.round and not (ward or creature.waiting):
        return ""
    left = told if creature.waiting else replace(told, wait=None)
    return describe_orders(left, ward.name if ward else "") if creature.conscious else ""


def _conditions(
    state: State, creature: Creature, known: Collection[str]
) -> Iterator[tuple[str, Colour, str, Sequence[TextPart]]]:
    if creature.absent:
        yield "ui/next", theme.GOLD, "On its way", [f": {arrival(creature)}"]
        return
    if not creature.alive:
        yield "conditions/dead", theme.SECONDARY, creature.conditions[0].title(), []
        return
    if told := _orders_in_words(state, creature):
        yield "ui/pause" if creature.waiting else "ui/computer", theme.GOLD, told, []
    if blow := creature.wind_up:
        yield (
            "ui/warning",
            theme.ENEMY,
            f"Winding up {blow.trait.name}",
            [": it lands as its next turn starts."],
        )
    for patch in {patch.zone: patch for patch in zones.under(state, creature.squares)}.values():
        yield (
            "ui/warning",
            theme.PROVOCATION,
            f"In {patch.zone.name.lower()}",
            [f": {' '.join(zone_lines(state, patch))}"],
        )
    if creature.prepared:
        plan = creature.prepared.plan if creature.team in known else None
        words = phrasing.plan(state, creature, plan) if plan else ["the plan is secret."]
        yield "commands/prepare", theme.REACTION, "Prepared", [": ", *words]
    dying, aid = f"dies at {number(-creature.sheet.stamina)} HP", creature.aided + creature.aid_coming
    strain, amber, green = creature.weavestrain, theme.PROVOCATION, theme.SUCCESS
    simple = (
        (creature.bleeding, "conditions/bleeding", theme.ENEMY, "Bleeding", dying),
        (at_zero(creature), AT_ZERO_ICON, theme.ENEMY, "At 0 HP", "it fights on, and any damage fells it"),
        (
            creature.hp < 0 and creature.stable,
            "conditions/stable",
            green,
            "Stable",
            "unconscious until healed",
        ),
        (creature.conscious and creature.prone, "conditions/prone", amber, "Prone", body.when_prone()),
        (creature.full_defence, "commands/full-defence", green, "Full defence", phrasing.FULL_DEFENCE),
        (
            creature.defensive,
            "commands/fight-defensively",
            green,
            "Fighting defensively",
            phrasing.DEFENSIVELY,
        ),
        (creature.charged, "commands/charge", amber, "Charged", phrasing.CHARGED),
        (aid, "commands/aid", green, "Aided", f"+{rolls.AID_BONUS} on " + ", ".join(aid)),
        (
            strain,
            "conditions/weavestrain",
            theme.REACTION,
            f"Weavestrain {strain}",
            "it lowers the Casting Limit",
        ),
    )
    yield from (
        (icon, colour, title, [f": {words}"]) for holds, icon, colour, title, words in simple if holds
    )
    for part in creature.wounded:
        yield f"conditions/{part}", amber, f"Wounded {spaced(part)}", [f": {body.when_wounded(part)}"]
    for part in creature.disabled:
        yield f"conditions/{part}", theme.ENEMY, f"Disabled {spaced(part)}", [f": {body.when_disabled(part)}"]
