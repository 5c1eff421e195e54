"""A setup and its steps, played out. The lab plays all of it again whenever anything changes."""

from bisect import bisect_left
from collections.abc import Sequence

from game.drills.steps import Edit, Played, Step, StepPlayer
from game.engine.questions import Question
from game.engine.scripted_dice import ScriptedDice
from game.engine.state import State

__all__ = ["Edit", "History", "Played"]


class History:
    def __init__(self, player: StepPlayer) -> None:
        self.start, self.played = player.start, player.played
        self.log = [entry for played in self.played for entry in played.log]

    @classmethod
    def of(cls, setup: State, steps: Sequence[Step], dice: ScriptedDice) -> "History":
        """As far as the first question that is left open."""
        player = StepPlayer(setup, dice)
        for step in steps:
            if player.play(step).question:
                break
        return cls(player)

    @property
    def question(self) -> Question | None:
        return self.played[-1].question if self.played else None

    def state_at(self, cursor: int) -> State:
        return self.log[cursor - 1].state if cursor else self.start

    def step_at(self, cursor: int) -> Played | None:
        """The step that the last entry before `cursor` belongs to."""
        return self.played[bisect_left(self.played, cursor, key=lambda it: it.end)] if cursor else None
