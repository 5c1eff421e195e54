"""Lets nothing but a lesson's script move its battle on."""

from game.ai import Decision
from game.engine.commands import Command
from game.engine.questions import Answer
from game.lessons import Lesson, LessonRun
from game.ui.art import sound
from game.ui.controls.policy import BattlePolicy
from game.ui.controls.thinker import Thinker


class LessonPolicy(BattlePolicy):
    scripted = True

    def __init__(self, lesson: Lesson) -> None:
        self.run = LessonRun(lesson)
        self.wrong_move = False
        """Whether the pupil's last try was not the script's."""
        super().__init__(self.run.match)
        self.match.summary = lesson.summary

    @property
    def waits_for_next(self) -> bool:
        beat = self.run.beat
        return beat is None or bool(beat.say and not self.run.wanted)

    @property
    def paused(self) -> bool:
        """The foes wait while there is something to read."""
        who = self.match.battle.waiting_for
        return self.waits_for_next and not (who and self.match.human_of(who))

    def send(self, command: Command, by: str | None) -> None:
        self._try(command)

    def answer(self, answer: Answer) -> None:
        self._try(answer)

    def play_computer(self, thinker: Thinker[Decision]) -> bool:
        self.advance()
        return True

    def advance(self) -> None:
        self.wrong_move = False
        self.run.advance()

    def _try(self, move: Command | Answer) -> None:
        if self.run.accepts(move):
            self.advance()
        else:
            self.wrong_move = True
            sound.play("refuse")
