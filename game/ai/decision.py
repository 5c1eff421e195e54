"""What a bot hands back."""

from collections.abc import Generator
from typing import NamedTuple

from game.engine.commands import Command


class MoveReason(str):
    """A reason that begins by naming a move, as the log wants it. `purpose` is the rest, for a hint."""

    purpose: str


class Decision(NamedTuple):
    command: Command
    reason: str = ""
    """One line for the log or a hint. It is empty where there is nothing to explain."""


Thinking = Generator[None, None, Decision]
