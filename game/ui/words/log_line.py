"""One line of the log."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine import events as ev
from game.engine.checks import DiceRoll, Modifier, Roll
from game.engine.commands import Concede
from game.engine.events import Entry
from game.engine.grid import square_name
from game.engine.state import State
from game.engine.traits import Trait
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import DieGlyph, Glyph, Span, TextPart, strong
from game.ui.words import phrasing
from game.ui.words.phrasing import counted, name, number, signed, spaced
from game.ui.words.traits import trait_colour, trait_title


class Detail(NamedTuple):
    """One reason behind a roll. Without a `value` it heads those that follow."""

    value: str
    label: str
    rule: str


@dataclass(frozen=True)
class LogLine:
    parts: Sequence[TextPart]
    details: Sequence[Detail] = ()
    opens: Colour | None = None
    """Set on a line that begins an action or an interrupt."""


def quiet(words: str) -> Span:
    return Span(words, theme.SECONDARY)


