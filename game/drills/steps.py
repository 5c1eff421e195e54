"""Steps, and playing them one after another. Drills and the lab's timeline are both made of these."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from game.engine.battle import Battle, answers_to
from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.events import Entry, Settled
from game.engine.queries.moments import Moment, moments
from game.engine.questions import Answer, OpportunityQuestion, Question, plain_answer
from game.engine.scripted_dice import Rolled, ScriptedDice
from game.engine.state import State


@dataclass(frozen=True)
class Edit:
    """What a game master does to the scene."""

    label: str
    change: Callable[[State], None]
    """Changes the state in place, or raises a `Refusal`."""


@dataclass(frozen=True)
class EditGroup:
    """Edits made one after another, which the timeline shows as one."""

    edits: tuple[Edit, ...]

    @property
    def label(self) -> str:
        labels = {edit.label for edit in self.edits}
        return labels.pop() if len(labels) == 1 else "Changes"


class Answered(NamedTuple):
    who: str
    answer: Answer
    at: int = 0


@dataclass(frozen=True)
class Step:
    """A command with its dice and answers, or edits, or neither where a drill only checks."""

    by: str | None = None
    command: Command | None = None
    edit: EditGroup | None = None
    dice: tuple[Rolled, ...] = ()
    answers: tuple[Answered, ...] = ()
    next: str | None = None
    """For `End`: who is moved up to go next."""
    asks: bool = False
    """It stops at a question that `answers` leaves open, where another step takes the plain answer."""
    number: int = 0
    """Its place in the drill that it came from."""


class WrongAnswer(NamedTuple):
    """One that was not on offer, so that the plain answer was given in its place."""

    question: Question
    answer: Answer
    at: int


@dataclass
class Played:
    """A step as it went this time. Its entries are `log`, from entry `start` of the timeline."""

    step: Step
    """With the dice that were really rolled and the answers that were really given."""
    start: int
    before: State
    log: list[Entry]
    refusal: Refusal | None = None
    asked: list[Question] = field(default_factory=list)
    question: Question | None = None
    wrong_answers: list[WrongAnswer] = field(default_factory=list)
    unused_answers: list[Answered] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.start + len(self.log)

    @property
    def after(self) -> State:
        return self.log[-1].state

    @property
    def has_actor(self) -> bool:
        """A step may outlast the creature that took it."""
        return (self.step.by or self.before.turn.who) in self.before.creatures

    @cached_property
    def moments(self) -> list[Moment]:
        return moments(self.log, unfinished=self.question is not None)


class StepPlayer:
    """Nothing stops it: a missing die is left to chance, and a refused step changes nothing."""

    def __init__(self, setup: State, dice: ScriptedDice) -> None:
        self.dice = dice
        self.battle = Battle(setup, dice)
        """An edit replaces it."""
        self.start = self.battle.state.copy()
        self.played: list[Played] = []

    def play(self, step: Step) -> Played:
        start, before = (self.played[-1].end, self.played[-1].after) if self.played else (0, self.start)
        played = Played(step, start, before, [Entry(Settled(), 0, before)], unused_answers=list(step.answers))
        self.dice.load(step.dice)
        try:
            if step.edit:
                self._edit(played, step.edit)
            elif step.command:
                self._command(played, step.command)
        except Refusal as refusal:
            played.refusal = refusal
        self.played.append(played)
        return played

    def _edit(self, played: Played, group: EditGroup) -> None:
        after = played.before.copy()
        for edit in group.edits:
            edit.change(after)
        played.log = [Entry(Settled(), 0, after)]
        self.battle = Battle(after, self.dice)

    def _command(self, played: Played, command: Command) -> None:
        step, battle, dice, logged = played.step, self.battle, self.dice, len(self.battle.log)
        if refusal := battle.refusal(command, step.by):
            raise refusal
        dice.now = lambda: played.start + len(battle.log) - logged
        _put_next(battle.state, step.next)
        battle.send(command, step.by)
        given = []
        while (question := battle.question) and (played.unused_answers or not step.asks):
            answer = _next_answer(question, played.unused_answers)
            if answer not in answers_to(question):
                played.wrong_answers.append(WrongAnswer(question, answer, dice.now()))
                answer = plain_answer(question)
            played.asked.append(question)
            given.append(Answered(question.who, answer, dice.now()))
            battle.answer(answer)
        played.log, played.question = battle.log[logged:], battle.question
        kept = list(dice.rolled)
        if battle.question:
            # Dice that a question has put off are kept, so that going back and on again never rerolls.
            kept += [die._replace(at=played.end) for die in dice.left]
        by = step.by or played.before.turn.who
        asks = battle.question is not None
        played.step = replace(step, by=by, dice=tuple(kept), answers=tuple(given), asks=asks)


def _put_next(state: State, who: str | None) -> None:
    """Move someone up to just after the creature whose turn it is, as only a game master can."""
    if who in state.order and who != state.turn.who:
        others = [id for id in state.order if id != who]
        others.insert(others.index(state.turn.who) + 1, who)
        state.order = tuple(others)


def _next_answer(question: Question, answers: list[Answered]) -> Answer:
    """The first of `answers`, which it uses up, if that fits; otherwise to attack, or to take the hit."""
    if answers and answers[0].who == question.who:
        about_striking = answers[0].answer.choice in ("attack", "pass")
        if about_striking == isinstance(question, OpportunityQuestion):
            return answers.pop(0).answer
    return plain_answer(question)
