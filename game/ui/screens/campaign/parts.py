"""Widgets that several of the campaign's screens show."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Surface

from game.campaign.progress import Journey
from game.scenario.stories import paragraphs
from game.ui.art import figures, theme
from game.ui.widgets import (
    Box,
    Column,
    Divider,
    Icon,
    Label,
    Option,
    PictureBox,
    Row,
    Text,
    Widget,
    choices,
    plates,
)


def prose(words: str, px: float = 19) -> Widget:
    return Column([Text(paragraph, px, face="serif") for paragraph in paragraphs(words)], gap=px * 0.7)


def item_picture(name: str, side: float) -> Widget:
    return PictureBox(partial(_item_picture, name), width=side, height=side)


def _item_picture(name: str, size: tuple[int, int]) -> Surface:
    return figures.item_picture(name, min(size))


def progress_marks(journey: Journey) -> Widget:
    """A mark for each battle: won, next, or still to come."""
    won, count = journey.progress.won, len(journey.campaign.chapters)
    marks: list[Widget] = []
    shown: Sequence[int] = range(max(0, min(won - 4, count - 8)), count)[:8]
    for index in shown:
        if index < won:
            face: Widget = Icon("ui/yes", 16, theme.INK)
        else:
            colour = theme.TEXT if index == won else theme.FAINT
            face = Label(str(index + 1), 15, colour, "bold", align="centre")
        plate = plates.GILT if index < won else plates.tinted(theme.GOLD, strong=True)
        marks.append(Divider(theme.GOLD if index <= won else theme.LINE, width=18, height=2))
        marks.append(Box(face, plates.DIMMED if index > won else plate, padding=0, width=30, height=30))
    return Row(marks[1:], gap=3, padding=(14, 0), tip=f"{min(won, count)} of {count} battles won")


def difficulty_picker(foes: str, on_change: Callable[[str], object]) -> Widget:
    levels = [
        Option("recruit", "Recruits", tip="Easier: they go straight for you, and take needless risks."),
        Option("veteran", "Veterans", tip="They flank, focus, and make you pay for every mistake."),
        Option("master", "Masters", tip="Veterans who weigh more plans, and look a round ahead."),
    ]
    return Row([Label("Foes", 15, theme.SECONDARY), choices(levels, foes, on_change)], gap=10)
