"""An advance as it is shown: on its card, in a tooltip, and among those that a hero has."""

from functools import partial

from game.content import Catalogue
from game.content.advance_words import what_it_costs, what_it_gives
from game.content.advances import Advance, advanced, is_for
from game.engine.creature import Creature
from game.ui.art import theme
from game.ui.screens.campaign.camp_changes import changes, joined
from game.ui.screens.campaign.parts import emblem, offer_card
from game.ui.widgets import (
    Box,
    Column,
    Icon,
    Label,
    Row,
    Span,
    Text,
    TextPart,
    Widget,
    caption,
    plates,
    strong,
)
from game.ui.words.traits import trait_title, what_it_does, with_icon


def advance_icon(advance: Advance, px: float) -> Widget:
    return Icon(advance.icon, px, theme.REACTION)


def advance_card(catalogue: Catalogue, advance: Advance, hero: Creature | None = None) -> Widget:
    """With the `hero` who is choosing, it says how it fits that hero's build."""
    over = "A pact" if advance.pact else f"{advance.path} build" if advance.path else "Any build"
    lines, price = what_it_gives(advance, hero), what_it_costs(advance)
    gives = [
        Row([Icon("ui/right", 14, theme.GOLD, height=23), Text(line, 17, grow=1)], gap=6, align="start")
        for line in lines
    ]
    rows: list[Widget | None] = [
        Text(advance.text, 17, theme.SECONDARY, "serif", align="centre") if advance.text else None,
        *gives,
    ]
    for condition in dict.fromkeys(it for trait in advance.traits for it in trait.gives):
        if not any(line.startswith(f"{condition.name}:") for line in lines):
            rows.append(Text([*trait_title(condition), f": {what_it_does(condition)}"], 15, theme.SECONDARY))
    if price:
        rows.append(Box(Text(_price(price), 17), plates.tinted(theme.ENEMY), padding=(10, 6)))
    if hero:
        rows.append(_before_and_after(hero, advance))
        others = [it for it in catalogue.advances.values() if is_for(catalogue, it, hero.sheet.kind)]
        taken = hero.sheet.advances
        notes = (
            (
                "Builds on",
                theme.SUCCESS,
                [it for it in others if it.id in taken and it.path == advance.path != ""],
            ),
            ("Leads to", theme.ALLY, [it for it in others if advance.id in it.needs]),
            (
                "Rules out",
                theme.PROVOCATION,
                [it for it in others if it.id in advance.excludes or advance.id in it.excludes],
            ),
        )
        rows += [
            Text([strong(f"{label} ", colour), *_named(found, hero)], 15, theme.SECONDARY)
            for label, colour, found in notes
            if found
        ]
    return offer_card(emblem(advance.icon, theme.REACTION), over, advance.name, rows)


def _price(lines: list[str]) -> list[TextPart]:
    return [strong("Price: ", theme.ENEMY), " ".join(lines)]


def _before_and_after(hero: Creature, advance: Advance) -> Widget | None:
    # Its hit points rise with their maximum, which says it once.
    after = advanced(hero, advance).changed(hp=hero.hp)
    if not (found := changes(hero, after)):
        return None
    rows = [caption(f"For {hero.name}", colour=theme.ALLY), *(Text(it, 16) for it in found)]
    return Box(Column(rows, gap=1), plates.INSET, padding=(10, 6))


def _named(advances: list[Advance], hero: Creature) -> list[TextPart]:
    return joined([[Span(it.name, tip=partial(advance_tip, it, hero))] for it in advances])


def advance_tip(advance: Advance, hero: Creature | None = None) -> Widget:
    title = Text(with_icon(advance.icon, advance.name, theme.REACTION), 15)
    gives, price = (Text(line, 14) for line in what_it_gives(advance, hero)), what_it_costs(advance)
    return Column([title, *gives, Text(_price(price), 14) if price else None], gap=3)


def advances_taken(catalogue: Catalogue, hero: Creature, *, paths: bool = True) -> list[Widget]:
    taken = [catalogue.advances[id] for id in hero.sheet.advances if id in catalogue.advances]
    return [
        Row(
            [
                advance_icon(it, 20),
                Label(it.name, 15, face="bold", grow=1),
                Label("Pact" if it.pact else it.path, 14, theme.GOLD) if paths else None,
            ],
            tip=partial(advance_tip, it, hero),
        )
        for it in taken
    ]
