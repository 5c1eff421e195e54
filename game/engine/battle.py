"""The one door into the rules, for players, bots, the lab, drills and replays alike."""

from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from game.engine.checks import Refusal, RollCall, objection
from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.dice import Dice, SeededDice
from game.engine.events import Entry, Settled
from game.engine.questions import Answer, OpportunityQuestion, Question, ReactionQuestion
from game.engine.resolve import rulings, turns
from game.engine.resolve.resolution import BeforeRoll, Resolution, RollWanted
from game.engine.rules import actions
from game.engine.rules.rulings import check as check_ruling
from game.engine.rulings import Ruling
from game.engine.state import State
from game.engine.well_formed import well_formed_answer, well_formed_command, well_formed_ruling


class Battle:
    """Commands go in with `send`. While `question` is set, the command waits for `answer`.

    `state` is copied. One in round 0 is started; any other goes on from where it is.
    """

    def __init__(
        self,
        state: State,
        dice: Dice | int = 0,
        *,
        snapshots: bool = True,
        before_roll: BeforeRoll | None = None,
    ) -> None:
        source = SeededDice(dice) if isinstance(dice, int) else dice
        self._resolution = Resolution(state.copy(), source, snapshots, turns.perform)
        self._resolution.before_roll = before_roll
        self._running: Coroutine[Any, Any, None] | None = None
        self.question: Question | None = None
        self.roll_wanted: RollCall | None = None
        """The real dice at which it has stopped for good. Only a match with a game master stops so."""
        self.last_command: Command | None = None
        """As it was accepted, with exactly the types that it declares."""
        if state.round == 0 and state.creatures:
            self._start(turns.begin(self._resolution))

    @property
    def state(self) -> State:
        """The live state, secrets included. Read it, but change it only with commands."""
        return self._resolution.state

    @property
    def log(self) -> list[Entry]:
        return self._resolution.log

    @property
    def dice(self) -> Dice:
        return self._resolution.dice

    @property
    def dice_rolled(self) -> int:
        return self._resolution.dice_rolled

    @property
    def waiting_for(self) -> str | None:
        """The id of the creature that must answer or act next, if the battle goes on."""
        state = self.state
        if self.question:
            return self.question.who
        if self.roll_wanted:
            return self.roll_wanted.who
        return state.turn.who if state.order and not state.outcome and state.active.can_act else None

    def refusal(self, command: Command, by: str | None = None) -> Refusal | None:
        """Why `send` would refuse the command, if it would."""
        return objection(self._admit, command, by)

    def send(self, command: Command, by: str | None = None) -> None:
        """Carry out a command for `by`, by default the creature whose turn it is."""
        actor, self.last_command = self._admit(command, by)
        self._start(turns.command(self._resolution, actor, self.last_command))

    def answer(self, answer: Answer) -> None:
        question = self.question
        if question is None:
            raise Refusal("initiative", "Nothing has been asked.")
        answer = well_formed_answer(answer)
        if not is_offered(question, answer):
            rule = "opportunity" if isinstance(question, OpportunityQuestion) else "reaction"
            raise Refusal("roll" if answer.choice == "roll" else rule, "That answer is not on offer.")
        self._resume(answer)

    def admit_ruling(self, ruling: Ruling) -> Ruling:
        """With exactly the types that it declares, or a `Refusal`."""
        self._check_at_rest()
        checked = well_formed_ruling(ruling)
        check_ruling(self.state, checked)
        rulings.apply(scratch(self.state.copy()), checked)
        return checked

    def rule(self, ruling: Ruling) -> None:
        """Carry out a game master's ruling, between two commands."""
        self._start(rulings.rule(self._resolution, self.admit_ruling(ruling)))

    def _check_at_rest(self) -> None:
        if self.question:
            raise Refusal("initiative", "A question is waiting for its answer.")
        if self.roll_wanted:
            raise Refusal("initiative", "A roll is waiting for its dice.")

    def _admit(self, command: object, by: object) -> tuple[Creature, Command]:
        """Who acts and what it does, or a `Refusal`."""
        self._check_at_rest()
        if by is not None and not isinstance(by, str):
            raise Refusal("initiative", "Name the creature that acts by its id.")
        state, checked = self.state, well_formed_command(command)
        actor = state.creature(by or state.turn.who, "initiative")
        actions.check(state, actor, checked)
        return actor, checked

    def _start(self, rule: Coroutine[Any, Any, None]) -> None:
        self._running = rule
        self._resume(None)

    def _resume(self, answer: Answer | None) -> None:
        assert self._running
        try:
            self.question = self._running.send(answer)
        except StopIteration:
            self.question = self._running = None
        except RollWanted as wanted:
            self.question, self._running, self.roll_wanted = None, None, wanted.call
            return
        if self._resolution.snapshots and self.log and self.log[-1].state != self.state:
            self._resolution.emit(Settled())


def scratch(state: State) -> Resolution:
    """For running one rule on a state, in place, when nobody will read the log."""
    return Resolution(state, SeededDice(0), False, turns.perform)


def refusal(state: State, command: Command, by: str | None = None) -> Refusal | None:
    """Why the rules forbid a command that the game itself has built, if they do. Its types are trusted."""
    return objection(
        lambda: actions.check(state, state.creature(by or state.turn.who, "initiative"), command)
    )


def is_offered(question: Question, answer: Answer) -> bool:
    """Whether it is among `answers_to`, without listing every way to roll."""
    if isinstance(question, ReactionQuestion) and answer.choice != "roll":
        question = replace(question, paths=())
    return answer in answers_to(question)


def answers_to(question: Question) -> list[Answer]:
    if isinstance(question, OpportunityQuestion):
        return [Answer("attack"), Answer("pass")]
    answers = [Answer("take")]
    for option in question.options:
        paths = question.paths if option.defence == "roll" else ()
        answers += [Answer(option.defence, path) for path in paths or [()]]
    return answers
