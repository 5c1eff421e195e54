"""Dice with little luck in them, so that fewer battles tell two players apart. They are only for fitting."""

from collections import Counter
from random import Random

from game.engine.dice import SeededDice

_GOLDEN = 0.6180339887498949


class EvenDice(SeededDice):
    """Each side's rolls for each purpose are spread evenly over the faces, and are the same in a rematch."""

    def __init__(self, seed):
        super().__init__(0)
        self._seed, self._rolled, self.match = seed, Counter(), None

    def roll(self, sides, purpose, need):
        key = self.match.state.active.team if self.match else "", sides, str(purpose)
        self._rolled[key] += 1
        return 1 + int(sides * ((Random(f"{self._seed} {key}").random() + _GOLDEN * self._rolled[key]) % 1))
