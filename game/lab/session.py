"""What the lab has open: a history, a place in it, and the dice that are waiting."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.drills import Drill, DrillRun, Finding
from game.drills.steps import Answered, Edit, EditGroup, Played, Step
from game.engine.battle import refusal
from game.engine.commands import Command, End
from game.engine.events import Entry, Settled
from game.engine.queries import what_if
from game.engine.questions import Answer, Question
from game.engine.state import State, Turn
from game.lab.design import Design
from game.lab.dice import MOST_FORCED, Forced, LabDice
from game.lab.history import History


class _Snapshot(NamedTuple):
    history: History
    cursor: int
    findings: list[Finding]
    design: Design


class LabSession:
    """`cursor` is how many entries of the timeline have happened. Everything is done at the cursor."""

    def __init__(
        self, setup: State, title: str = "", seed: int | None = None, design: Design | None = None
    ) -> None:
        self.design, self.rule = design or Design(title), ""
        self.asks = True
        """Whether a new command stops at each question."""
        self.cursor = 0
        self.posed = False
        """Whether it was opened to ask about its last step, and stands just before it."""
        self.forced: tuple[Forced, ...] = ()
        self.findings: list[Finding] = []
        """What an open drill expected. They lapse once anything is changed."""
        self._seed = secrets.randbits(64) if seed is None else seed
        self._forcing: tuple[int, History | None, tuple[Forced, ...]] = 0, None, ()
        self._earlier: list[_Snapshot] = []
        self._undone: list[_Snapshot] = []
        self.history = History.of(replace(setup, on_map=False, objectives=()), (), LabDice(self._seed))

    @classmethod
    def of_drill(cls, drill: Drill) -> "LabSession":
        session, run = cls(drill.setup, drill.title), DrillRun(drill)
        while not run.finished:
            run.advance()
        session.history = History(run.player)
        session.rule, session.findings = drill.rule, run.findings
        return session

    @property
    def title(self) -> str:
        return self.design.title

    @property
    def log(self) -> list[Entry]:
        return self.history.log

    @property
    def state(self) -> State:
        return self.history.state_at(self.cursor)

    @property
    def under_way(self) -> bool:
        """Whether the battle has gone on from its start."""
        acted = any(
            it.step.command and not it.refusal and it.start < self.cursor for it in self.history.played
        )
        return acted or self.state.round > 1

    @property
    def question(self) -> Question | None:
        return self.history.question if self.cursor == len(self.log) else None

    @property
    def current(self) -> Played | None:
        return self.history.step_at(self.cursor)

    @property
    def between_steps(self) -> bool:
        return not (it := self.current) or (self.cursor == it.end and not it.question)

    @property
    def stops(self) -> list[int]:
        """The places worth stopping at: after each entry that tells of something, and after each step."""
        ends = {it.end for it in self.history.played}
        quiet = {i for i, entry in enumerate(self.log) if isinstance(entry.event, Settled)}
        starts = {it.start for it in self.history.played}
        return [i for i in range(len(self.log) + 1) if i not in quiet or i in ends or i in starts]

    def as_turn_of(self, who: str) -> State:
        """The state, as it would be if the turn were handed to `who`."""
        state = self.state
        return state if who == state.turn.who else what_if.turn_handed_to(state, who)

    def send(self, command: Command, by: str) -> None:
        """Hand the turn to `by` if need be, and act. What lay after the cursor is dropped."""
        steps, state = self._steps()[: self._done()], self.position
        setup = self.history.start
        if by != state.turn.who and refusal(state, command, by):
            if refused := refusal(handed := self.as_turn_of(by), command, by):
                raise refused
            # An untouched scene simply begins with this creature, unless its turn would undo how it was set.
            renews = replace(handed.creatures[by], turns=0) != replace(state.creatures[by], turns=0)
            if steps or renews or state.turn != Turn(state.turn.who) or state.active.prepared:
                follows = (*state.order, *state.order)[state.order.index(state.turn.who) + 1] == by
                steps.append(Step(state.turn.who, End(), next=None if follows else by))
            else:
                setup = handed
                setup.order = (by, *(id for id in setup.order if id != by))
        self._replay(setup, [*steps, Step(by, command, asks=self.asks)])
        self.cursor = len(self.log)

    def answer(self, answer: Answer) -> None:
        *steps, last = self._steps()
        assert self.question
        answers = (*last.answers, Answered(self.question.who, answer))
        self._replay(self.history.start, [*steps, replace(last, answers=answers)], merge=True)
        self.cursor = len(self.log)

    def edit(self, edit: Edit, *, merge: bool = False) -> None:
        """Change the scene before the step under way. Later steps are played again with their own dice.

        With `merge`, one undo takes back this and the edit before, as for the letters of a name.
        """
        done, steps, state = self._done(), self._steps(), self.position.copy()
        edit.change(state)
        gone = self.position.creatures.keys() - state.creatures.keys()
        if not done:
            self._replay(state, steps, merge=merge)
            self.cursor = 0
        else:
            if earlier := steps[done - 1].edit:
                done -= 1
                steps[done] = Step(edit=EditGroup((*earlier.edits, edit)))
            else:
                steps.insert(done, Step(edit=EditGroup((edit,))))
            self._replay(self.history.start, steps, merge=merge)
            self.cursor = self.history.played[done].end
        # Its id may be given to somebody else.
        kept = tuple(it for it in self.design.objectives if it.kind != "slay" or it.target not in gone)
        self.redesign(merge=True, objectives=kept)

    def redesign(self, *, merge: bool = False, **changes: Any) -> None:
        """Change fields of the design, which has no place on the timeline."""
        if (design := replace(self.design, **changes)) != self.design:
            self._remember(merge=merge)
            self.design = design

    def force(self, dice: Iterable[Forced]) -> None:
        """Add dice for the next rolls after the cursor, in the place of any that were rolled there."""
        cursor, history, earlier = self._forcing
        same_place = cursor == self.cursor and history is self.history
        wanted = (*(earlier if same_place else self.forced), *dice)[:MOST_FORCED]
        self.forced = wanted
        if self.cursor < len(self.log):
            self._replay(self.history.start, self._steps())
        self._forcing = self.cursor, self.history, wanted

    def unforce(self, index: int) -> None:
        self.forced, self._forcing = self.forced[:index] + self.forced[index + 1 :], (0, None, ())

    def choose_again(self) -> None:
        """Drop what lies after the cursor, so that the step under way asks its next question afresh."""
        steps = self._steps()[: self._done()]
        if not self.between_steps:
            step = self._steps()[len(steps)]
            answers = tuple(answer for answer in step.answers if answer.at < self.cursor)
            steps.append(replace(step, answers=answers, asks=True))
        self._replay(self.history.start, steps)
        self.cursor = len(self.log)

    def reset(self) -> None:
        """Back to the setup, with nothing done."""
        self.cursor, self.forced = 0, ()
        self._replay(self.history.start, [])

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        self._undone.append(self._snapshot)
        self.history, self.cursor, self.findings, self.design = self._earlier.pop()

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        self._earlier.append(self._snapshot)
        self.history, self.cursor, self.findings, self.design = self._undone.pop()

    @property
    def _snapshot(self) -> _Snapshot:
        return _Snapshot(self.history, self.cursor, self.findings, self.design)

    def _remember(self, *, merge: bool) -> None:
        self._undone.clear()
        if not merge:
            self._earlier.append(self._snapshot)

    def _steps(self) -> list[Step]:
        return [played.step for played in self.history.played]

    def _done(self) -> int:
        """How many steps are wholly before the cursor."""
        return sum(it.end <= self.cursor and not it.question for it in self.history.played)

    @property
    def position(self) -> State:
        """The state at the cursor, or before the step that is under way there."""
        return self.state if self.between_steps or not self.current else self.current.before

    def _replay(self, setup: State, steps: Sequence[Step], *, merge: bool = False) -> None:
        self._remember(merge=merge)
        self._seed += 1
        dice = LabDice(self._seed, self.forced, self.cursor)
        self.history = History.of(setup, steps, dice)
        self.forced, self.findings = tuple(dice.forced), []
        self.cursor = min(self.cursor, len(self.log))
