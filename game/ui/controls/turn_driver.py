"""Who acts next in a battle, once the animation has caught up. `BattleScreen` gives it a face."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from game import ai
from game.engine.checks import Refusal
from game.engine.commands import Command, End, Prepare
from game.engine.queries.previews import Preview, preview
from game.engine.queries.rehearsal import Exposure
from game.engine.questions import Answer, OpportunityQuestion, Question
from game.engine.state import State
from game.formats.files import FileError
from game.match import saves
from game.match.match import Match, Side, Stance
from game.ui.board.map.scenery import Scenery
from game.ui.board.view import Board
from game.ui.controls.controls import Controls
from game.ui.controls.prompts import Prompt
from game.ui.controls.tools.confirming import ConfirmTool
from game.ui.shell.screen import Screen
from game.ui.widgets.rich import plain
from game.ui.words import phrasing

if TYPE_CHECKING:
    from game.ui.shell.app import App

_SLICE_SECONDS = 0.008


class Flow(Screen):
    recorded = True
    """Whether the battle is autosaved, and has undo, hints, a briefing and the lab."""

    def __init__(self, app: "App", match: Match) -> None:
        super().__init__(app)
        self.match = match
        shown = len(match.log) if match.inputs or match.question else 0
        self.board = Board(Scenery(match.scenery()), match.state if shown else match.log[0].state, shown)
        self.controls: Controls | None = None
        """Set while a person must give a command."""
        self.prompt: Prompt | None = None
        """Set while a person must answer."""
        self.hurrying = False
        self.over = False
        self.shows_threats = True
        self._thinking: ai.Thinking | None = None
        self._rest: tuple[tuple[Command, ...], Sequence[Exposure], int] = ((), (), 0)
        """The rest of a clicked plan, what it was shown to provoke, and the turn that it belongs to."""
        self._unsaved = False
        self.board.playback.follow(match.log)

    @property
    def known(self) -> State:
        """The battle, less whatever is a secret from anyone at the screen."""
        return self.match.state.seen_by(self.match.known_to())

    @property
    def why_unavailable(self) -> str | None:
        return None if self.recorded else "Not in a lesson."

    @property
    def secretive(self) -> bool:
        return self.match.secrecy and len(self.match.human_teams) > 1

    @property
    def busy(self) -> bool:
        waiting = self.controls or self.prompt or self.over
        return self.board.animating or not waiting or self._thinking is not None

    @property
    def ambient(self) -> bool:
        return self.board.ambient

    def update(self, seconds: float) -> None:
        playback, settings = self.board.playback, self.app.settings
        own = self.match.human_of(playback.view.turn.who)
        playback.speed = settings.own_speed if own else settings.others_speed
        playback.animator.reduced_motion = settings.reduced_motion
        if self.hurrying and playback.busy:
            playback.skip()
            # With nobody to hand over to, skipping would otherwise run to the battle's end.
            self.hurrying = bool(self.match.humans)
            self.invalidate()
        if self.board.advance(1000 * seconds):
            self.invalidate()
        if self.controls and self._thinking and (decision := self._think()):
            self._show_hint(self.controls, decision)
        elif not (playback.busy or self.controls or self.prompt or self.over):
            self._go_on()
            self.invalidate()

    def send(self, command: Command, by: str | None = None) -> None:
        """A person's command."""
        self.match.send(command, by)
        self.moved_on()

    def answer(self, answer: Answer) -> None:
        """A person's answer."""
        self.match.answer(answer)
        self.moved_on()

    def play_computer(self) -> None:
        """Do a slice of the computer's thinking, and act if that settles it."""
        match, who = self.match, self.match.battle.waiting_for or ""
        if match.question:
            match.answer_for_bot(match.question)
        else:
            self._thinking = self._thinking or ai.think(match.ai_of(who), match.state)
            if not (decision := self._think()):
                return
            match.send_for_bot(decision)
        self.moved_on()

    def finish(self) -> None:
        """The battle is over, and its last blow has been shown."""

    def hand_to(self, person: str) -> None:
        """`person` is about to be given the controls."""

    def moved_on(self) -> None:
        """The match has changed."""
        self.controls = self.prompt = self._thinking = None
        self.board.playback.follow(self.match.log)
        self.invalidate()
        self.autosave()

    def autosave(self) -> None:
        try:
            if self.recorded and self.match.humans and self.app.autosaves:
                saves.autosave(self.match)
            self._unsaved = False
        except FileError as error:
            if not self._unsaved:
                self.app.refuse(f"{error}. The battle goes on, but is not being saved.")
            self._unsaved = True

    def undo(self) -> None:
        if reason := self.why_unavailable or self.match.why_no_undo:
            self.app.refuse(reason)
            return
        self.match.undo()
        self._rest = ((), (), 0)
        self.board.playback.jump(self.match.state, len(self.match.log))
        self.moved_on()

    def hint(self) -> None:
        self._thinking = ai.think(ai.BEST, self.known)

    def carry_out(self, commands: Sequence[Command], shown: Sequence[Exposure]) -> None:
        """Send the first command, and the rest as long as they provoke nothing that was not shown."""
        sent = len(self.match.inputs)
        self.send(commands[0])
        if len(self.match.inputs) > sent:
            self._rest = tuple(commands[1:]), shown, self._turn_number()

    def _turn_number(self) -> int:
        return sum(creature.turns for creature in self.match.state.creatures.values())

    def _go_on(self) -> None:
        match, who = self.match, self.match.battle.waiting_for
        if who is None:
            self.over, self.hurrying = True, False
            self.finish()
        elif not (person := match.human_of(who)):
            try:
                self.play_computer()
            except FileError as error:
                self._thinking = None
                match.sides[match.state.creatures[who].team] = Side(ai.BEST)
                self.app.message("That bot has failed", f"{error}\n\nThe {ai.BEST} takes its place.")
        elif match.question:
            self._ask(match.question, person)
        elif not self._go_on_with_plan():
            self.hurrying = False
            called = not match.secrecy and len(match.humans) > 1
            self.controls = Controls(self.app, self.board, self.known, self.carry_out, allow_called=called)
            self.hand_to(person)

    def _go_on_with_plan(self) -> bool:
        (commands, shown, turn), self._rest = self._rest, ((), (), 0)
        if not commands or turn != self._turn_number():
            return False
        with suppress(Refusal):
            expected = {(it.enemy, it.provocation) for it in shown}
            if all((it.enemy, it.provocation) in expected for it in preview(self.known, commands).exposures):
                self.carry_out(commands, shown)
                return True
        self.app.notify("Things have changed, so the rest of that plan was not carried out.")
        return False

    def _ask(self, question: Question, person: str) -> None:
        stance, automatic = self.match.stance_on(question), ai.automatic(question)
        if stance == "ask" and automatic.choice != "take":
            self.hurrying = False
            name = person if len(self.match.humans) > 1 else ""
            self.prompt = Prompt(self.known, question, self.answer, partial(self._set_stance, question), name)
            self.board.camera.show([self.prompt.other.at, self.prompt.who.at])
        else:
            self.match.answer(ai.never(question) if stance == "never" else automatic)
            self.moved_on()

    def _set_stance(self, question: Question, stance: Stance) -> None:
        change: dict[str, Any] = {
            "opportunity" if isinstance(question, OpportunityQuestion) else "reaction": stance
        }
        self.match.stances[question.who] = replace(self.match.stances_of(question.who), **change)
        self.moved_on()

    def _think(self) -> ai.Decision | None:
        assert self._thinking
        until = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < until:
                next(self._thinking)
        except StopIteration as done:
            self._thinking = None
            decision: ai.Decision = done.value
            return decision
        return None

    def _show_hint(self, controls: Controls, decision: ai.Decision) -> None:
        self.invalidate()
        state, command = controls.state, decision.command
        if self.secretive and isinstance(command, Prepare):
            self.app.notify(f"The {ai.BEST} would prepare an action.")
            return
        words = plain(phrasing.imperative(state, state.active, command))
        plan = Preview((command,), ()) if isinstance(command, End) else preview(state, [command])
        # For the log's sake a reason begins with the move, which the hint has just named.
        why = re.sub(r"^\w+ to \w+, (.)", lambda rest: rest[1].upper(), decision.reason)
        controls.choose(ConfirmTool(controls, plan, f"The {ai.BEST} would {words}.", why))
