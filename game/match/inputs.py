"""What the players of a match have sent and said."""

from dataclasses import dataclass

from game.engine.commands import Command
from game.engine.questions import Answer
from game.engine.rulings import Ruling
from game.match.real_dice import Throw


@dataclass(frozen=True)
class Note:
    """A remark by a creature's player, which belongs just before log entry `at`."""

    at: int
    who: str
    text: str


@dataclass(frozen=True)
class Opening(Ruling):
    """The first input of a battle whose start stopped for real dice, which holds them."""


@dataclass(frozen=True)
class Input:
    """A command or a ruling with its answers so far, and the log's length and the dice's state before it."""

    by: str
    """Nobody, for a ruling."""
    command: Command | Ruling
    at: int
    dice: int
    answers: tuple[Answer, ...] = ()
    throws: tuple[Throw, ...] = ()
    """Each of its rolls so far, in a match with a game master."""
