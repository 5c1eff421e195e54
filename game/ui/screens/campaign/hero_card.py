"""What a hero is and can do, for those who are choosing."""

from collections.abc import Sequence
from functools import partial

from game.campaign.progress import awake
from game.content.descriptions import describe_casting
from game.engine.checks import total
from game.engine.commands import Cast
from game.engine.creature import Creature
from game.engine.gear import UNARMED
from game.engine.rules import spells, strike
from game.engine.rules.care import SURGERY_RANKS
from game.engine.spell import Spell
from game.ui.art import theme
from game.ui.hud import menu_page
from game.ui.hud.sheet import attack_line
from game.ui.screens.campaign.camp_changes import joined
from game.ui.widgets import Column, Divider, Label, Row, Scroll, Span, Text, TextPart, Widget
from game.ui.words.phrasing import number
from game.ui.words.traits import trait_title, trait_titles, what_it_does


def hero_card(
    hero: Creature,
    mark: Widget | None = None,
    more: Sequence[Widget] = (),
    grow: float = 0,
    *,
    in_full: bool = False,
) -> Widget:
    """`in_full` it says what each trait does."""
    sheet = hero.sheet
    down, hp, hero = not hero.conscious, hero.hp, awake(hero)
    figures = (
        ("HP" if hp == sheet.max_hp else f"of {sheet.max_hp} HP", number(hp)),
        ("AC", total(strike.armour_class(hero))),
        ("Speed", hero.speed),
    )
    numbers = [
        Column(
            [Label(str(n), 24, face="title"), Label(name, 12, theme.SECONDARY)],
            gap=0,
            align="centre",
            grow=1,
        )
        for name, n in figures
    ]
    titles = [
        Row([Label(hero.name, 24, face="title", grow=1), mark]),
        Label(sheet.role, 15, theme.SECONDARY),
        Row(numbers, padding=(0, 12, 0, 0)),
    ]
    held = [trait for trait, _ in hero.held_traits()]
    traits = [[*trait_title(it), f": {what_it_does(it)}"] for it in held] if in_full else [trait_titles(held)]
    talents: list[Sequence[TextPart]] = [
        [Span(it.name, tip=partial(_spell_tip, hero, it))] for it in hero.spells
    ]
    if sheet.skills.get("heal", 0) >= SURGERY_RANKS:
        talents.append(["Surgery"])
    things = [item.name for item in hero.hands + hero.pack if item not in hero.weapons]
    lists = [
        Text(sheet.note, 15, theme.TEXT, "bold") if sheet.note else None,
        *(Text(it, 15) for it in traits if it),
        Text(joined(talents), 15, theme.REACTION) if talents else None,
        Text(", ".join(things), 15, theme.SECONDARY),
        *more,
    ]
    rows = [
        Row([menu_page.miniature(hero, 104), Column(titles, gap=0, grow=1)], gap=2),
        Text("Unconscious. AC is shown as when awake.", 14, theme.ENEMY) if down else None,
        Divider(),
        Text(attack_line(hero, next(iter(hero.weapons), UNARMED)), 17),
        Scroll(Column(lists, gap=6), key=f"talents {hero.id}"),
    ]
    return Column(rows, gap=6, grow=grow)


def _spell_tip(hero: Creature, spell: Spell) -> Widget:
    return Text(" ".join(describe_casting(spells.cast_spell_of(hero, Cast(spell.id)))), 14)
