"""Dice whose faces are written down beforehand, in a drill, a lesson or the lab, or typed at the table."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.engine.dice import MAX_SIDES, SeededDice


class Rolled(NamedTuple):
    sides: int
    face: int
    purpose: str = ""
    at: int = 0
    """The entry of the timeline that tells of it."""

    def __str__(self) -> str:
        return f"d{self.sides}={self.face}"


class NotADie(ValueError):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word


def parse_dice(text: str, *, need_sides: bool) -> list[tuple[int | None, int]]:
    """The sides and the face of each die in `d20=17 d8=6`, or in `17 6`. Raises `NotADie`."""
    dice = []
    for word in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
        match = re.fullmatch(r"(?:1?d([0-9]{1,3})=)?([0-9]{1,3})", word)
        if not match or (need_sides and not match[1]):
            raise NotADie(word)
        if not 1 <= int(match[2]) <= int(match[1] or MAX_SIDES) <= MAX_SIDES:
            raise NotADie(word)
        dice.append((int(match[1]) if match[1] else None, int(match[2])))
    return dice


class ScriptedDice(SeededDice):
    """Each roll uses up the first die in `left` that has its sides. With none there, it is left to chance."""

    def __init__(self, seed: int = 0, script: Iterable[Rolled] = ()) -> None:
        super().__init__(seed)
        self.now: Callable[[], int] = lambda: 0
        """How long the timeline is."""
        self.load(script)

    def load(self, script: Iterable[Rolled]) -> None:
        self.left = list(script)
        self.rolled: list[Rolled] = []
        self.unscripted: list[Rolled] = []

    def roll(self, sides: int, purpose: str = "", need: int | None = None) -> int:
        die = Rolled(sides, super().roll(sides), purpose, self.now())
        if scripted := next((it for it in self.left if it.sides == sides), None):
            self.left.remove(scripted)
            die = die._replace(face=scripted.face)
        else:
            self.unscripted.append(die)
        self.rolled.append(die)
        return die.face
