"""How a match is moved on. A lesson puts its script in place of this."""

from game import ai
from game.engine.commands import Command
from game.engine.questions import Answer
from game.match.match import Match
from game.ui.controls.thinker import Thinker


class BattlePolicy:
    scripted = False
    """A scripted battle takes one command at a time and asks every question. It is never saved, and has no
    undo, hints, briefing, lab or end screen."""

    def __init__(self, match: Match) -> None:
        self.match = match

    @property
    def paused(self) -> bool:
        """Whether the battle must wait, once its animation has caught up."""
        return False

    def send(self, command: Command, by: str | None) -> None:
        self.match.send(command, by)

    def answer(self, answer: Answer) -> None:
        self.match.answer(answer)

    def play_computer(self, thinker: Thinker[ai.Decision]) -> bool:
        """Do a slice of the computer's thinking, and act if that settles it. Says whether it acted."""
        match = self.match
        if match.question:
            match.answer_for_bot(match.question)
            return True
        if not thinker.active:
            level = match.ai_of(match.battle.waiting_for or "")
            thinker.start(ai.think(level, match.free_of_orders(match.state)))
        if decision := thinker.think():
            match.send_for_bot(decision)
        return decision is not None
