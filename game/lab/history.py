"""A setup and its steps, played out. The lab plays all of it again whenever anything changes."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from game.drills.notation import usual_answer
from game.drills.running import put_next
from game.engine.battle import Battle, answers_to
from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.events import Entry, Settled
from game.engine.queries.moments import Moment, moments
from game.engine.questions import Answer, Question
from game.engine.state import State
from game.lab.dice import Forced, LabDice, Rolled


@dataclass(frozen=True)
class Edit:
    label: str
    change: Callable[[State], None]
    """Changes the state in place, or raises a `Refusal`."""


class Answered(NamedTuple):
    who: str
    answer: Answer
    at: int = 0


@dataclass(frozen=True)
class LabStep:
    """A command with its dice and answers, an edit, or (in a drill) neither."""

    by: str | None = None
    command: Command | None = None
    edit: Edit | None = None
    dice: tuple[Rolled, ...] = ()
    answers: tuple[Answered, ...] = ()
    next: str | None = None
    """For `End`: who is moved up to go next."""
    asks: bool = False
    """It stops at a question that `answers` leaves open, where another step takes the usual answer."""
    number: int = 0
    """Its place in the drill that it came from."""


@dataclass
class Played:
    """A step as it went this time. Its entries are `log`, from entry `start` of the timeline."""

    step: LabStep
    start: int
    before: State
    log: list[Entry]
    refusal: Refusal | None = None
    asked: list[Question] = field(default_factory=list)
    question: Question | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.log)

    @cached_property
    def moments(self) -> list[Moment]:
        return moments(self.log, unfinished=self.question is not None)


class History:
    def __init__(
        self,
        setup: State,
        steps: Sequence[LabStep],
        seed: int,
        forced: Sequence[Forced] = (),
        forced_from: int = 0,
        initiative: Sequence[Rolled] = (),
    ) -> None:
        self.log: list[Entry] = []
        self.played: list[Played] = []
        self._battle: Battle | None = None
        self._dice = LabDice(seed, forced, forced_from, lambda: len(self.log) + self._logged())
        self._dice.recorded = list(initiative)
        self.start = Battle(setup, self._dice, snapshots=False).state
        for step in steps:
            if not self.question:
                self.played.append(self._play(step, self.state_at(len(self.log))))
                self.log += self.played[-1].log

    @property
    def unused(self) -> tuple[Forced, ...]:
        return tuple(self._dice.forced)

    @property
    def question(self) -> Question | None:
        return self.played[-1].question if self.played else None

    def state_at(self, cursor: int) -> State:
        return self.log[cursor - 1].state if cursor else self.start

    def step_at(self, cursor: int) -> Played | None:
        """The step that the last entry before `cursor` belongs to."""
        return self.played[bisect_left(self.played, cursor, key=lambda it: it.end)] if cursor else None

    def _logged(self) -> int:
        return len(self._battle.log) if self._battle else 0

    def _play(self, step: LabStep, before: State) -> Played:
        played = Played(step, len(self.log), before, [Entry(Settled(), 0, before)])
        try:
            if step.edit:
                after = before.copy()
                step.edit.change(after)
                played.log = [Entry(Settled(), 0, after)]
            elif step.command:
                self._command(played, step.command)
        except Refusal as refusal:
            played.refusal = refusal
        return played

    def _command(self, played: Played, command: Command) -> None:
        step, dice = played.step, self._dice
        self._battle = battle = Battle(played.before, dice)
        dice.recorded, dice.rolled = list(step.dice), []
        if refusal := battle.refusal(command, step.by):
            raise refusal
        put_next(battle.state, step.next)
        battle.send(command, step.by)
        left, given = [(who, answer) for who, answer, _ in step.answers], []
        while (question := battle.question) and (left or not step.asks):
            answer = usual_answer(question, left)
            if answer not in answers_to(question):
                answer = usual_answer(question, [])
            played.asked.append(question)
            given.append(Answered(question.who, answer, played.start + len(battle.log)))
            battle.answer(answer)
        played.log, played.question = battle.log, battle.question
        # Dice that a question has put off are kept, so that going back and on again never rerolls.
        kept = dice.rolled + [die._replace(at=played.end) for die in dice.recorded if battle.question]
        asks = battle.question is not None
        by = step.by or played.before.turn.who
        played.step = replace(step, by=by, dice=tuple(kept), answers=tuple(given), asks=asks)
