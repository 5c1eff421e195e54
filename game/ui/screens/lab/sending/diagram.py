"""What is sent. The picture, the animation and the text all show this, so they say the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pygame import Rect

from game.engine.events import Entry
from game.engine.state import State
from game.lab.scene import Scene
from game.ui.board.overlay.marks import Overlay
from game.ui.widgets import TextPart


class Line(NamedTuple):
    kind: Literal["answer", "question", "plain", "aside"]
    parts: Sequence[TextPart]
    indent: int = 0


@dataclass(frozen=True, eq=False)
class Exhibit:
    """One panel: a position, what is done in it, and what the rules say."""

    heading: Sequence[TextPart]
    state: State
    """Before the action."""
    overlay: Overlay
    squares: Rect
    """The part of the map that is shown."""
    lines: list[Line]
    log: Sequence[Entry] = ()
    """What an animation acts out."""
    earlier: Sequence[Line] = ()
    """What led to this, since the panel before."""


class Quotation(NamedTuple):
    title: str
    words: str


@dataclass(frozen=True, eq=False)
class Diagram:
    title: str
    scene: Scene
    exhibits: list[Exhibit]
    rules: list[Quotation]
    notes: list[str]
    """Such as the switches that are not the usual."""
    compares: bool = False
    """Its exhibits are one question under several rules, and not steps in turn."""
