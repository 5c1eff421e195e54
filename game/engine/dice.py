"""Dice: where rolls come from, and formulas such as 2d6+1."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Protocol

MAX_DICE = 100
MAX_SIDES = 100
MAX_TOTAL = 600
"""The most that one lot of dice may show. Exact odds cost the square of it."""
_MASK = 2**64 - 1


class Purpose(StrEnum):
    """The purposes of a roll that loaded dice tell apart. Any other roll gives the name of its check."""

    ATTACK = "Attack"
    DAMAGE = "Damage"
    HEALING = "Healing"


class Dice(Protocol):
    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        """One die. `need` is the lowest face that succeeds, where there is one."""


class SeededDice:
    """SplitMix64, chosen because its whole state is one integer."""

    def __init__(self, state: int) -> None:
        self.state = state & _MASK

    def roll(self, sides: int, purpose: str = "", need: int | None = None) -> int:
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return (mixed ^ mixed >> 31) % sides + 1


@dataclass(frozen=True)
class Formula:
    dice: tuple[int, ...] = ()
    """The sides of each die."""
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Formula":
        packed = re.sub(r"\s*([-+])\s*", r"\1", text.strip().lower().replace("−", "-").replace("–", "-"))
        term = r"(\d{0,6}d\d{1,6}|\d{1,4})"
        if not re.fullmatch(rf"{term}(\+{term}|-\d{{1,4}})*", packed):
            raise ValueError(f"{text!r} is not dice; write them like 1d8 + 2")
        dice: list[int] = []
        bonus = 0
        for part in re.findall(r"-?[^-+]+", packed):
            count, is_die, sides = part.partition("d")
            if not is_die:
                bonus += int(part)
            elif len(dice) + int(count or 1) <= MAX_DICE and 1 <= int(sides) <= MAX_SIDES:
                dice += [int(sides)] * int(count or 1)
            else:
                raise ValueError(f"{text!r} is past the limit of {MAX_DICE} dice of 1 to {MAX_SIDES} sides")
        if sum(dice) > MAX_TOTAL:
            raise ValueError(f"{text!r} can roll more than the limit of {MAX_TOTAL}; use fewer dice")
        return cls(tuple(dice), bonus)

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.dice + other.dice, self.bonus + other.bonus)

    def __mul__(self, times: int) -> "Formula":
        return Formula(self.dice * times, self.bonus * times)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for sides, count in Counter(self.dice).items())
        return f"{dice}{self.bonus:+}" if dice and self.bonus else dice or str(self.bonus)

    @property
    def most(self) -> int:
        return sum(self.dice) + self.bonus

    @property
    def mean(self) -> float:
        return (sum(self.dice) + len(self.dice)) / 2 + self.bonus


NOTHING = Formula()

Spread = tuple[tuple[int, float], ...]
"""Each possible total with its chance."""


@lru_cache(maxsize=1024)
def damage_spread(formula: Formula, times: int = 1) -> Spread:
    """The sum of `times` damage rolls, each of which is at least 1."""
    totals: Spread = ((formula.bonus, 1.0),)
    for sides in formula.dice:
        totals = _sum(totals, tuple((face, 1 / sides) for face in range(1, sides + 1)))
    once = tuple((max(1, total), chance) for total, chance in totals)
    result: Spread = ((0, 1.0),)
    for _ in range(times):
        result = _sum(result, once)
    return result


def _sum(first: Spread, second: Spread) -> Spread:
    totals: dict[int, float] = {}
    for a, p in first:
        for b, q in second:
            totals[a + b] = totals.get(a + b, 0.0) + p * q
    return tuple(totals.items())
