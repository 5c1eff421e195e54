"""An advance as it is shown: on its card, in a tooltip, and among those that a hero has."""

from functools import partial

from game.content import Catalogue
from game.content.advances import Advance, is_for, what_it_gives
from game.engine.creature import Creature
from game.ui.art import theme
from game.ui.screens.campaign.camp_changes import joined
from game.ui.screens.campaign.parts import emblem, offer_card
from game.ui.widgets import Column, Icon, Label, Row, Span, Text, TextPart, Widget, strong
from game.ui.words.traits import trait_title, what_it_does, with_icon


def advance_icon(advance: Advance, px: float) -> Widget:
    return Icon(advance.icon, px, theme.REACTION)


def advance_card(catalogue: Catalogue, advance: Advance, hero: Creature | None = None) -> Widget:
    """With the `hero` who is choosing, it says how it fits that hero's build."""
    over = "A pact" if advance.pact else f"{advance.path} build" if advance.path else "Any build"
    lines = what_it_gives(advance)
    gives = [
        Row([Icon("ui/right", 14, theme.GOLD, height=25), Text(line, 19, grow=1)], gap=6, align="start")
        for line in lines
    ]
    rows = [
        Text(advance.text, 17, theme.SECONDARY, "serif", align="centre") if advance.text else None,
        *gives,
    ]
    for condition in dict.fromkeys(it for trait in advance.traits for it in trait.gives):
        if not any(line.startswith(f"{condition.name}:") for line in lines):
            rows.append(Text([*trait_title(condition), f": {what_it_does(condition)}"], 15, theme.SECONDARY))
    if hero:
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
            Text([strong(f"{label} ", colour), *_named(found)], 15, theme.SECONDARY)
            for label, colour, found in notes
            if found
        ]
    return offer_card(emblem(advance.icon, theme.REACTION), over, advance.name, rows)


def _named(advances: list[Advance]) -> list[TextPart]:
    return joined([[Span(it.name, tip=partial(advance_tip, it))] for it in advances])


def advance_tip(advance: Advance) -> Widget:
    title = Text(with_icon(advance.icon, advance.name, theme.REACTION), 15)
    return Column([title, *(Text(line, 14) for line in what_it_gives(advance))], gap=3)


def advances_taken(catalogue: Catalogue, hero: Creature) -> list[Widget]:
    taken = [catalogue.advances[id] for id in hero.sheet.advances if id in catalogue.advances]
    return [
        Row(
            [
                advance_icon(it, 20),
                Label(it.name, 16, face="bold", grow=1),
                Label("Pact" if it.pact else it.path, 14, theme.GOLD),
            ],
            tip=partial(advance_tip, it),
        )
        for it in taken
    ]
