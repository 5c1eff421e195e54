"""One line of the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import Span, TextPart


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
