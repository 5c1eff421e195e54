"""In words, what a choice in camp would do to a hero."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import get_args

from game.campaign.progress import awake
from game.content.descriptions import describe_casting, describe_item, describe_leavings, signed
from game.engine.checks import total
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.rules import defence, rolls, spells, strike
from game.engine.traits import Save
from game.ui.art import theme
from game.ui.hud.sheet import attack_line
from game.ui.widgets import Column, Label, Row, Text, TextPart, Widget, strong
from game.ui.words.phrasing import counted, number, spaced
from game.ui.words.traits import trait_title, what_it_does


def span(one: int, other: int) -> str:
    return number(one) if one == other else f"{number(min(one, other))} to {number(max(one, other))}"


def changes(before: Creature, after: Creature, worst: Creature | None = None) -> list[Sequence[TextPart]]:
    """`after` is as things would be with the best of luck."""
    return list(_changes(before, after, worst or after))


def _changes(before: Creature, after: Creature, worst: Creature) -> Iterator[Sequence[TextPart]]:
    def figure(
        label: str, old: int, new: int, *, less_is_better: bool = False, shown: Callable[[int], str] = number
    ) -> Iterator[Sequence[TextPart]]:
        if old != new:
            colour = theme.SUCCESS if (new < old) == less_is_better else theme.PROVOCATION
            yield [f"{label} {shown(old)} → ", strong(shown(new), colour)]

    if {after.hp, worst.hp} != {before.hp}:
        colour = theme.SUCCESS if worst.hp >= before.hp else theme.PROVOCATION
        yield [f"HP {number(before.hp)} → ", strong(span(worst.hp, after.hp), colour)]
    yield from figure("max HP", before.sheet.max_hp, after.sheet.max_hp)
    if after.conscious and not before.conscious:
        yield [strong("wakes" if worst.conscious else "may wake", theme.SUCCESS)]
    for part in before.wounded + before.disabled:
        if part not in after.wounded + after.disabled:
            sure = part not in worst.wounded + worst.disabled
            yield [f"{spaced(part)} ", strong("mended" if sure else "perhaps mended", theme.SUCCESS)]
    for level, (old, new) in enumerate(zip_longest(before.slots, after.slots, fillvalue=0), 1):
        yield from figure(f"level {level} slots", old, new)
    yield from figure("Weavestrain", before.weavestrain, after.weavestrain, less_is_better=True)
    before, after = awake(before), awake(after)
    yield from figure("AC", total(strike.armour_class(before)), total(strike.armour_class(after)))
    yield from figure("Speed", before.speed, after.speed)
    # What a mended part gives back is told with the wound.
    if (before.wounded, before.disabled) == (after.wounded, after.disabled):
        old_checks = _checks(before)
        for name, bonus in _checks(after).items():
            yield from figure(name, old_checks.get(name, bonus), bonus, shown=signed)
    if after.held_weapon != before.held_weapon:
        yield attack_line(after, after.held_weapon) if after.held_weapon else ["no weapon in hand"]
    elif (held := after.held_weapon) and after.sheet != before.sheet:
        was, now = (strike.weapon_damage(it, held)[0] for it in (before, after))
        if was != now:
            yield [f"damage {was} → ", strong(now, theme.DAMAGE)]


def _checks(hero: Creature) -> dict[str, int]:
    """The bonus of each that it can make."""
    checks = [defence.block_check(hero), defence.dodge_check(hero), defence.parry_check(hero)]
    checks += [*(rolls.saving_throw(hero, save) for save in get_args(Save)), rolls.initiative_check(hero)]
    found = {it.name: it.bonus for it in checks if it and not it.fails}
    if held := hero.held_weapon:
        found[held.name] = strike.attack_check(hero, held, strike.attack_bonus(hero, held)).bonus
    return found


def listed(rows: Sequence[tuple[str, list[Sequence[TextPart]]]]) -> Widget:
    """Each name with its changes on one line. Those with none are left out."""
    lines = [
        Row([Label(name, 15, theme.ALLY, "bold", width=66), Text(joined(found), 15, grow=1)], align="start")
        for name, found in rows
        if found
    ]
    return Column(lines, gap=2)


def joined(found: list[Sequence[TextPart]]) -> list[TextPart]:
    return [part for parts in found for part in (", ", *parts)][1:]


def about(item: Item, holder: Creature | None) -> Sequence[TextPart]:
    parts = list(_use_of(item, holder))
    for trait in item.traits:
        parts += ["\n", *trait_title(trait), f": {what_it_does(trait) or trait.text}"]
        parts += [f" {line}" for it in trait.payloads for line in describe_leavings(it)]
    return parts


def _use_of(item: Item, holder: Creature | None) -> Sequence[TextPart]:
    if item.weapon:
        near = "" if item.weapon.reach or item.weapon.increment else ", to adjacent foes"
        return [
            f"{describe_item(item)}{near}.",
            *(["\n", *attack_line(awake(holder), item)] if holder else []),
        ]
    if item.shield:
        return [f"{signed(item.shield.ac)} AC and {signed(item.shield.blocking)} to block, while in hand."]
    if item.potion:
        return [f"Heals its drinker for {item.potion}."]
    if item.scroll:
        return [" ".join(describe_casting(spells.from_a_scroll(item.scroll))), " Anyone can read it, once."]
    if item.uses:
        return [f"Takes away a wound without fail. {counted(item.uses, 'use')} left."]
    return ["Heavy: it slows whoever carries it." if item.heavy else "It fills a hand, and no more."]
