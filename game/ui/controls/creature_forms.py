"""The parts of a creature's form that the lab and the game master's seat share."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from game.engine.creature import Creature
from game.engine.rules.rulings import is_modifier
from game.engine.sheet import Part
from game.engine.traits import Trait
from game.ui.art import theme
from game.ui.widgets import Button, Clickable, Dropdown, Icon, Label, Option, Row, Widget
from game.ui.words.phrasing import spaced
from game.ui.words.traits import trait_colour, trait_tip


def field(label: str, control: Widget) -> Widget:
    return Row([Label(label, 14, theme.SECONDARY, grow=1), control], gap=4)


def named(values: Sequence[str]) -> list[Option[Any]]:
    return [Option(value, spaced(value).capitalize()) for value in values]


def menu(
    label: str, options: Sequence[Option[Any]], value: object, choose: Callable[[Any], object], width: float
) -> Widget:
    return field(label, Dropdown(options, value, choose, px=13, width=width, key=label))


def wound_menu(creature: Creature, part: Part, choose: Callable[[Any], object], width: float) -> Widget:
    now = "disabled" if part in creature.disabled else "wounded" if part in creature.wounded else "sound"
    return menu(spaced(part).capitalize(), named(("sound", "wounded", "disabled")), now, choose, width)


def trait_list(
    prompt: str,
    known: Iterable[Trait],
    held: Sequence[Trait],
    set_trait: Callable[[Trait, bool], object],
    open_rule: Callable[[str], object],
    note: Callable[[Trait], str] = lambda trait: "",
) -> list[Widget]:
    """A row for each that is `held`, and a menu of the rest."""
    ids = {trait.id for trait in held}

    def row(trait: Trait) -> Widget:
        icon = Icon(trait.icon, 18, trait_colour(trait, timed=trait.is_condition or is_modifier(trait.id)))
        name = Clickable(
            Row([icon, Label(trait.name, 14), Label(note(trait), 13, theme.SECONDARY, grow=1)], gap=6),
            partial(open_rule, trait.id),
            plate=None,
            padding=3,
            tip=partial(trait_tip, trait),
            grow=1,
        )
        remove = partial(set_trait, trait, False)
        return Row([name, Button(f"Remove {trait.name}", remove, icon="ui/no", kind="icon", px=9)], gap=4)

    options: list[Option[Any]] = [
        Option(trait, trait.name, tip=partial(trait_tip, trait), icon=trait.icon)
        for trait in sorted(known, key=lambda trait: trait.name.casefold())
        if trait.id not in ids
    ]
    rest = Dropdown(options, None, lambda it: set_trait(it, True), px=13, placeholder=prompt, key=prompt)
    return [*map(row, held), rest] if options else [*map(row, held)]
