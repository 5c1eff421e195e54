"""d20 rolls, and the named reasons behind every number and verdict."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, ParamSpec

from game.engine.dice import Formula

P = ParamSpec("P")


class Modifier(NamedTuple):
    value: int
    label: str
    rule: str


class NamedDice(NamedTuple):
    formula: Formula
    label: str
    rule: str


class Reason(NamedTuple):
    text: str
    rule: str


class Refusal(Exception):
    """A command or an answer that the rules do not allow. Nothing has changed."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


def objection(check: Callable[P, object], *args: P.args, **more: P.kwargs) -> Refusal | None:
    """What a check refuses with, if it does."""
    try:
        check(*args, **more)
    except Refusal as refused:
        return refused
    return None


def named(*modifiers: Modifier) -> tuple[Modifier, ...]:
    """The modifiers that change anything."""
    return tuple([modifier for modifier in modifiers if modifier.value])


def total(modifiers: tuple[Modifier, ...]) -> int:
    value = 0
    for modifier in modifiers:
        value += modifier.value
    return value


@dataclass(frozen=True)
class Check:
    """A d20 roll that has not been made yet."""

    name: str
    modifiers: tuple[Modifier, ...] = ()
    advantage: tuple[Reason, ...] = ()
    disadvantage: tuple[Reason, ...] = ()
    fails: Reason | None = None
    """Why it fails with no roll, if it does."""
    is_attack: bool = False
    """A natural 20 always succeeds and a natural 1 always fails."""

    @property
    def bonus(self) -> int:
        return total(self.modifiers)

    @property
    def edge(self) -> int:
        """1 with Advantage, −1 with Disadvantage, 0 with neither or both."""
        if self.advantage:
            return 0 if self.disadvantage else 1
        return -1 if self.disadvantage else 0

    @property
    def numbers(self) -> tuple[int, int]:
        """Its bonus and its edge, which are all that the odds of one that is rolled depend on."""
        return self.bonus, self.edge

    @classmethod
    def of_numbers(cls, bonus: int, edge: int) -> "Check":
        advantage, disadvantage = ((Reason("", "checks"),) if edge == it else () for it in (1, -1))
        return cls("", (Modifier(bonus, "", "checks"),), advantage, disadvantage)

    def need(self, against: int) -> int:
        """The lowest natural roll that succeeds; 21 if none does."""
        if self.fails:
            return 21
        need = against - self.bonus
        return min(20, max(2, need)) if self.is_attack else min(21, max(1, need))

    def at_least(self, face: int) -> float:
        """The chance that the natural roll is `face` or higher."""
        single = (21 - face) / 20
        edge = self.edge
        return single if edge == 0 else 1 - (1 - single) ** 2 if edge > 0 else single**2

    def chance(self, against: int) -> float:
        return self.at_least(self.need(against))


@dataclass(frozen=True)
class RollCall:
    """The dice that a creature is about to roll together."""

    who: str
    purpose: str
    sides: tuple[int, ...]
    """Of each die."""
    bonus: int = 0
    check: Check | None = None
    against: int = 0
    """The check's AC or DC. Initiative has none."""
    at_most: int | None = None
    """The highest face that succeeds, where low is good."""

    @property
    def dice(self) -> Formula:
        return Formula(self.sides)

    @property
    def need(self) -> int | None:
        """The lowest face that succeeds, if it is a check against anything."""
        return self.check.need(self.against) if self.check and self.against else None


@dataclass(frozen=True)
class Roll:
    """A check that has been made. An automatic failure has no dice and a natural roll of 0."""

    check: Check
    dice: tuple[int, ...]
    natural: int
    against: int
    success: bool

    @property
    def total(self) -> int:
        return self.natural + self.check.bonus


@dataclass(frozen=True)
class DiceRoll:
    """Damage or healing that has been rolled."""

    dice: tuple[tuple[int, int], ...]
    """The sides and the face of each die. Of a typed total, one die has it all and the rest have 0."""
    modifiers: tuple[Modifier, ...]
    total: int
    sources: tuple[str, ...] = ()
    """If a trait added dice: its name for each of those, and "" for each other die."""
