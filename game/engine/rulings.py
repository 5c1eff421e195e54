"""What a game master can decide in a running battle. None is a `Command`, so no player or bot can send it."""

from dataclasses import dataclass
from typing import Literal

from game.engine.creature import Team
from game.engine.events import Event
from game.engine.grid import Square
from game.engine.sheet import Part, Sheet, Skill
from game.engine.traits import Ability, Save, Trait

GAME_MASTER = "Game master"
"""Who plays a creature that has been taken over, unless a player is named."""

LEAST_HP = -999
MOST_BONUS = 99
"""Either way, for a modifier. It bounds an initiative and a DC too."""
MOST_ROUNDS = 200
MOST_LETTERS = 40

Modified = Literal["attack", "ac", "damage", "saves", "fortitude", "reflex", "will", "checks", "speed"]
Tested = Literal[Ability, Skill, Save]


class Ruling:
    do = "ruling"
    """As `Command.do`, for whatever counts a match's inputs by kind."""


@dataclass(frozen=True)
class SetHp(Ruling):
    who: str
    hp: int


@dataclass(frozen=True)
class MoveCreature(Ruling):
    """It provokes nothing and sets nothing off."""

    who: str
    to: Square


@dataclass(frozen=True)
class AddCreature(Ruling):
    sheet: Sheet
    team: Team
    at: Square
    initiative: int | None = None
    """None to roll it."""


@dataclass(frozen=True)
class RemoveCreature(Ruling):
    """It stays in the state, off the board as one who has `conceded` is, so its id is never used again."""

    who: str


@dataclass(frozen=True)
class SetInitiative(Ruling):
    who: str
    initiative: int


@dataclass(frozen=True)
class SetCondition(Ruling):
    """Gives or ends any trait that is held for a time, a named modifier included."""

    who: str
    trait: Trait
    holds: bool = True
    rounds: int = 0
    """0 for until it is ended."""


@dataclass(frozen=True)
class SetProne(Ruling):
    who: str
    prone: bool = True


@dataclass(frozen=True)
class SetWound(Ruling):
    who: str
    part: Part
    now: Literal["wounded", "disabled", "sound"]


@dataclass(frozen=True)
class AddModifier(Ruling):
    """It takes the place of one of the same name on the same number."""

    who: str
    name: str
    bonus: int
    on: Modified = "attack"
    rounds: int = 0
    """0 for until it is ended."""


@dataclass(frozen=True)
class AskCheck(Ruling):
    """It is rolled and logged. What follows from it is the game master's to say."""

    who: str
    of: Tested
    dc: int


@dataclass(frozen=True)
class SetDoor(Ruling):
    door: Square
    is_open: bool
    beyond: Square | None = None
    """For a door on an edge, the square on its other side."""


@dataclass(frozen=True)
class TakeOver(Ruling):
    who: str
    person: str = GAME_MASTER


@dataclass(frozen=True)
class HandBack(Ruling):
    who: str


RULINGS = tuple(Ruling.__subclasses__())


@dataclass(frozen=True)
class Ruled(Event):
    """Its state has any new HP, initiative, creature, door or player. The rest has its usual events."""

    ruling: Ruling
    who: str | None = None
    """Whom it is about, which for `AddCreature` is the newcomer."""
