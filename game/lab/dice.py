"""The lab's dice: those forced, then those rolled the last time round, then chance."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.dice import SeededDice

MOST_FORCED = 40


@dataclass(frozen=True)
class Forced:
    """A face for the next die that fits. With no `sides`, that is the next die that has such a face."""

    face: int
    sides: int | None = None
    relative: bool = False
    """The face counts from the lowest roll that succeeds."""
    name: str = ""

    def fits(self, sides: int, need: int | None) -> bool:
        if self.relative:
            return sides == self.sides and need is not None
        return sides == self.sides or (self.sides is None and self.face <= sides)


PRESETS = (
    Forced(20, 20, name="Natural 20"),
    Forced(1, 20, name="Natural 1"),
    Forced(0, 20, True, "Just hits"),
    Forced(-1, 20, True, "Just misses"),
)


def typed(words: str) -> list[Forced]:
    """Dice written as `17 d8=6`. Raises ValueError."""
    forced = []
    for word in re.sub(r"\s*=\s*", "=", words.lower()).replace(",", " ").split():
        match = re.fullmatch(r"(?:1?d([0-9]{1,3})=)?([0-9]{1,3})", word)
        if not match or not 1 <= int(match[2]) <= int(match[1] or 100) <= 100:
            raise ValueError(f"{word[:20]} is not a roll. Type faces, such as 17 5, or dice, such as d8=6.")
        forced.append(Forced(int(match[2]), int(match[1]) if match[1] else None))
    return forced


class Rolled(NamedTuple):
    sides: int
    face: int
    purpose: str = ""
    at: int = 0
    """The entry of the timeline that tells of it."""


class LabDice:
    """`forced` dice are used from entry `forced_from` of the timeline on; `now` says how long it is."""

    def __init__(self, seed: int, forced: Sequence[Forced], forced_from: int, now: Callable[[], int]) -> None:
        self.forced = list(forced)
        self.recorded: list[Rolled] = []
        self.rolled: list[Rolled] = []
        self._chance, self._forced_from, self._now = SeededDice(seed), forced_from, now
        self._last: tuple[object, Forced | None] = None, None

    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        face, now = self._chance.roll(sides), self._now()
        if again := next((die for die in self.recorded if die.sides == sides), None):
            self.recorded.remove(again)
            face = again.face
        # "Just hits" has to hold for both dice of a roll with Advantage or Disadvantage.
        check, forced = self._last
        if check != (sides, purpose, need, now) or not (forced and forced.name and need is not None):
            forced = next(
                (it for it in self.forced if now >= self._forced_from and it.fits(sides, need)), None
            )
            if forced:
                self.forced.remove(forced)
        self._last = (sides, purpose, need, now), forced
        if forced:
            face = min(sides, max(1, forced.face + (need or 0) * forced.relative))
        self.rolled.append(Rolled(sides, face, purpose, now))
        return face
