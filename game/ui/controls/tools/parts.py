"""Choosing a body part."""

from collections.abc import Callable, Sequence
from functools import partial

from game.content.descriptions import signed
from game.engine.rules.strike import aiming
from game.engine.sheet import PARTS, Part
from game.ui.art import theme
from game.ui.widgets import Button, Column, Label, Row, Text, Widget, strong
from game.ui.words import body


def part_name(part: Part) -> str:
    return part.replace("-", " ").capitalize()


def _effects(part: Part) -> Text:
    wounded, disabled = body.when_wounded(part), body.when_disabled(part)
    once, twice = strong("Wounded: ", theme.PROVOCATION), strong("Twice: ", theme.ENEMY)
    return Text([once, f"{wounded}.  ", twice, f"{disabled}."], 14, theme.SECONDARY)


def part_picker(
    chosen: Part | None,
    on_change: Callable[[Part | None], object],
    *,
    aimed: bool = False,
    title: str = "Aim at",
    parts: Sequence[Part] = PARTS,
) -> Widget:
    """For an `aimed` strike, it shows each penalty and lets the player aim at nothing."""

    def button(part: Part) -> Widget:
        label = f"{part_name(part)} {signed(aiming(part).value)}" if aimed else part_name(part)
        return Button(
            label,
            partial(on_change, part),
            icon=f"conditions/{part}",
            selected=part == chosen,
            px=13,
            key=part,
            tip=_effects(part),
        )

    anywhere = Button("Anywhere", partial(on_change, None), selected=not chosen, px=13) if aimed else None
    row = Row([Label(title, 12, theme.SECONDARY, "caps"), anywhere, *map(button, parts)], gap=6)
    # Panels grow upwards, so with the words on top the buttons stay under the pointer.
    return Column([_effects(chosen) if chosen else None, row], gap=6)
