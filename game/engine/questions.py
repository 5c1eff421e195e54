"""The choices that stop a command part-way. Each carries its own odds."""

from dataclasses import dataclass
from typing import Literal

from game.engine.checks import Check
from game.engine.events import Defence, Provocation
from game.engine.grid import Path
from game.engine.sheet import Part
from game.engine.traits import Payload, Trait


@dataclass(frozen=True)
class RiderOdds:
    trait: Trait
    payload: Payload
    chance: float
    """That the attack sets it off, it has its whole effect, and its target is still up."""


@dataclass(frozen=True)
class Odds:
    hit: float
    """Criticals included."""
    critical: float
    damage: float
    """The mean, with misses and with whatever rides on a hit."""
    drops: float
    """The chance to fell the target."""
    riders: tuple[RiderOdds, ...] = ()


@dataclass(frozen=True)
class Answer:
    choice: Literal["attack", "pass", "take"] | Defence
    path: Path = ()
    """Where a Dodge & Roll goes."""


@dataclass(frozen=True)
class OpportunityQuestion:
    """Answered with `attack` or `pass`."""

    who: str
    target: str
    provocation: Provocation
    odds: Odds
    halts: bool = False
    """Damage from it would end the target's movement."""


@dataclass(frozen=True)
class DefenceOption:
    defence: Defence
    check: Check
    chance: float
    stops: float
    """The mean damage that a success prevents."""
    drops: float
    """The chance of being felled by this blow, having chosen this defence."""

    @property
    def saves(self) -> float:
        return self.chance * self.stops


@dataclass(frozen=True)
class ReactionQuestion:
    """Answered with one of the defences, or `take`."""

    who: str
    attacker: str
    total: int
    """The attack roll, which a defence must match."""
    critical: bool
    damage: float
    """The mean, if the hit is taken."""
    drops: float
    options: tuple[DefenceOption, ...]
    paths: tuple[Path, ...]
    """Every way to roll."""
    wounds: Part | None = None
    """What it wounds, if it deals damage."""
    riders: tuple[RiderOdds, ...] = ()
    """If the hit is taken."""
    protects: str | None = None
    """The ally who was hit, if `who` is asked to block for it. The damage is then the ally's."""
    missed: bool = False
    """The attack has missed, and Dodge & Roll is on offer only as a way to move."""
    more_to_come: bool = False
    """It is the first blow of a full attack."""


Question = OpportunityQuestion | ReactionQuestion


def plain_answer(question: Question) -> Answer:
    """To attack, or to take the hit."""
    return Answer("attack" if isinstance(question, OpportunityQuestion) else "take")
