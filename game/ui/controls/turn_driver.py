"""Who acts next in a battle, once the animation has caught up."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from game.engine.commands import Command, End
from game.engine.queries.rehearsal import Exposure
from game.engine.questions import Answer, Question
from game.engine.rulings import Ruling
from game.engine.state import State
from game.match import saves
from game.match.match import Match
from game.match.undoing import undo, why_no_undo
from game.ui.board.map.scenery import Scenery
from game.ui.board.view import Board
from game.ui.controls.asking import ask
from game.ui.controls.autosaver import Autosaver
from game.ui.controls.calls import CallStop
from game.ui.controls.computer import Computer
from game.ui.controls.controls import Controls
from game.ui.controls.hints import Hints
from game.ui.controls.plan_queue import ClickedPlan, PlanQueue
from game.ui.controls.policy import BattlePolicy
from game.ui.controls.prompts import Prompt
from game.ui.controls.roll_prompt import RollPrompt
from game.ui.controls.turn_ender import TurnEnder
from game.ui.shell.screen import Host

_TAKING_IN_SECONDS = 0.35


class TurnListener(Protocol):
    def invalidate(self) -> None: ...

    def on_turn(self, person: str, controls: Controls) -> None:
        """`person` is being given the controls."""

    def on_seat(self, who: str) -> None:
        """The game master has taken the seat, in that creature's turn."""

    def on_command(self, command: Command | Ruling) -> None:
        """The controls have sent a command, or the seat a ruling."""

    def on_battle_over(self) -> None:
        """Its last blow has been shown."""


class TurnDriver:
    def __init__(self, app: Host, match: Match, policy: BattlePolicy, listener: TurnListener) -> None:
        self.app, self.match, self.policy, self._listener = app, match, policy, listener
        shown = 0 if match.is_new and not match.question else len(match.log)
        first = match.free_of_orders(match.log[0].state if match.log and not shown else self._as_logged)
        self.board = Board(Scenery(match.scenery()), first, shown)
        self.controls: Controls | None = None
        """Set while a person must give a command."""
        self.prompt: Prompt | None = None
        """Set while a person must answer."""
        self.roll: RollPrompt | None = None
        """Set while a person must say what their real dice show."""
        self.seated = False
        """The game master has taken the seat, and nobody is asked for a command."""
        self.calling = False
        """The computer waits, in case a prepared action is to be called."""
        self.hurrying = False
        self.over = False
        self._computer = Computer(app, policy)
        self._hints = Hints(secretive=self.secretive)
        self._queue = PlanQueue(app.notify)
        self._ender = TurnEnder(match)
        self._call_stop = CallStop(match)
        self._autosaver = Autosaver(app, match)
        self._turn: object = None
        self._taking_in = 0.0
        self.board.playback.viewed = match.free_of_orders
        self._catch_up()
        saves.take_up(match, match.inputs)

    @property
    def known(self) -> State:
        """The battle, less whatever is a secret from anyone at the screen."""
        return self.match.state.seen_by(self.match.known_to())

    @property
    def _as_logged(self) -> State:
        """While dice are awaited, the live state may be ahead of the log."""
        match = self.match
        return match.log[-1].state if match.roll_wanted and match.log else match.state

    @property
    def waits(self) -> bool:
        """Whether nothing more will happen until a person does something."""
        held = self.seated and not (self.match.interrupted or self.match.state.outcome)
        return bool(
            self.controls or self.prompt or self.roll or self.calling or held or self.over or self.paused
        )

    @property
    def why_unavailable(self) -> str | None:
        """Why there is no undo, hint, saving or lab, if there is none."""
        return "Not in a lesson." if self.policy.scripted else None

    @property
    def secretive(self) -> bool:
        return self.match.secrecy and len(self.match.human_teams) > 1

    @property
    def paused(self) -> bool:
        return self.policy.paused and not self.board.playback.busy

    @property
    def taking_in(self) -> bool:
        """Whether a person's turn is so new that a click, or Space, was meant for what went before."""
        return self._taking_in > 0

    @property
    def busy(self) -> bool:
        if self.board.animating or self._computer.thinker.active or self._hints.thinking:
            return True
        if self._ender.counting or self.taking_in:
            return True
        return not self.waits

    def update(self, seconds: float) -> None:
        playback, settings = self.board.playback, self.app.settings
        own = self.match.human_of(playback.view.turn.who)
        self.board.set_pace(settings.own_speed if own else settings.others_speed, settings.reduced_motion)
        if self.policy.scripted and not playback.busy:
            # Skipping one animation must not skip what follows the next words.
            self.hurrying = False
        if self.hurrying and playback.busy:
            playback.skip()
            # With nobody to hand over to, skipping would otherwise run to the battle's end.
            self.hurrying = bool(self.match.humans)
            self._listener.invalidate()
        if self.board.advance(1000 * seconds):
            self._listener.invalidate()
        self._ender.update(seconds)
        self._taking_in -= seconds
        if self._hints.update(self.controls):
            self._listener.invalidate()
        elif not (playback.busy or self.waits):
            self._go_on()
            self._listener.invalidate()
        if settings.turns_end_themselves and not self.policy.scripted:
            self._end_spent_turn()

    def _end_spent_turn(self) -> None:
        if self.controls and self.controls.idle and self._ender.is_due(self.controls.state):
            self.send(End())
            self._ender.ended()

    def send(self, command: Command, by: str | None = None) -> None:
        """A person's command."""
        self.policy.send(command, by)
        self._ender.acted()
        self.moved_on()

    def answer(self, answer: Answer) -> None:
        """A person's answer."""
        self.policy.answer(answer)
        self.moved_on()

    def take_seat(self) -> None:
        self.seated, self.hurrying, self.calling, self.controls = True, False, False, None
        self._computer.thinker.stop()
        self._ender.hold()
        self._listener.on_seat(self.match.state.turn.who)

    def leave_seat(self) -> None:
        self.seated = False
        self.go_on()

    def go_on(self, *, for_good: bool = False) -> None:
        """No prepared action is called now, or `for_good`."""
        self._call_stop.go_on(for_good=for_good)
        self.moved_on()

    def rule(self, ruling: Ruling) -> None:
        """Raises a `Refusal`."""
        self.match.rule(ruling)
        self._queue.clear()
        self._hints.forget()
        self._listener.on_command(ruling)
        self.moved_on()

    def set_real_dice(self, people: Iterable[str]) -> None:
        self.match.set_real_dice(people)
        self.moved_on()

    def _give_roll(self, typed: str | None) -> None:
        self.match.give_roll(typed)
        self.moved_on()

    def ask_for_roll(self) -> None:
        """If the match is waiting for one, ask now, skipping whatever has yet to be shown."""
        match = self.match
        if (call := match.roll_wanted) and not self.roll:
            if self.board.playback.busy:
                self.board.playback.skip()
            self.roll, self.hurrying = (
                RollPrompt(self.known, call, match.human_of(call.who), self._give_roll),
                False,
            )
            self.board.camera.show(self.roll.who.squares)
            self._listener.invalidate()

    def moved_on(self) -> None:
        """The match has changed."""
        self.controls = self.prompt = self.roll = None
        self.calling = self.over = False
        self._computer.thinker.stop()
        self._catch_up()
        self._listener.invalidate()
        self.autosave()

    def _catch_up(self) -> None:
        if not self.seated:
            self._computer.pass_over_waiters()
        self.board.playback.follow(self.match.log)

    def autosave(self) -> None:
        if not self.policy.scripted:
            self._autosaver.save()

    def undo(self) -> None:
        if reason := self.why_unavailable or why_no_undo(self.match):
            self.app.refuse(reason)
            return
        inputs = list(self.match.inputs)
        undo(self.match)
        undone = next(iter(inputs[len(self.match.inputs) :]), None)
        if undone and isinstance(undone.command, Ruling) and not self.seated:
            # Or the computer would play on before another ruling could be made.
            self.take_seat()
        elif undone and self._ender.sent(undone) and not why_no_undo(self.match):
            # The player never asked for that ending, so it goes with the command that led to it.
            undo(self.match)
        self._ender.hold()
        self._queue.clear()
        self._hints.forget()
        self._call_stop = CallStop(self.match)
        self.board.playback.jump(self._as_logged, len(self.match.log))
        self.moved_on()

    def hint(self) -> None:
        if self.controls:
            self._hints.ask(self.controls, self.match.free_of_orders(self.known))

    def carry_out(self, commands: Sequence[Command], shown: Sequence[Exposure]) -> None:
        """Send the first command, and the rest as long as they provoke nothing that was not shown."""
        by = self.match.state.turn.who
        if isinstance(commands[0], End) and self._ender.guarding:
            self._ender.hold()
            self.app.notify(f"The last turn ended itself. End {self.match.state.active.name}'s too?")
            return
        if isinstance(commands[0], End) and self.taking_in:
            return
        self.send(commands[0])
        if not self.policy.scripted:
            self._queue.hold(ClickedPlan(tuple(commands), shown), by, self.match.state)
        self._listener.on_command(commands[0])

    def _go_on(self) -> None:
        match, who, playback = self.match, self.match.battle.waiting_for, self.board.playback
        if match.roll_wanted:
            self.ask_for_roll()
        elif who is None:
            self.over, self.hurrying, self.seated = True, False, False
            self._listener.on_battle_over()
        elif match.ai_of(who) and self._computer.between_commands and self._call_stop.is_due():
            self.calling, self.hurrying = True, False
        elif not (person := match.human_of(who)):
            if self._computer.play(who):
                self.moved_on()
        elif match.question:
            self._ask(match.question)
        elif rest := self._queue.take(self.known):
            self.carry_out(*rest)
        elif playback.animator.walking_ms > 1000 * _TAKING_IN_SECONDS * playback.speed:
            # Everyone must be seen where they are by the time that a click counts.
            if self.hurrying:
                playback.skip()
        else:
            if (turn := (who, match.state.active.turns)) != self._turn:
                self._turn, self._taking_in = turn, _TAKING_IN_SECONDS
            called = match.allows_calls
            self.controls = Controls(self.app, self.board, self.known, self.carry_out, allow_called=called)
            self._listener.on_turn(person, self.controls)
            self._hints.go_on(self.controls, match.free_of_orders(self.known))
            if self.controls:
                self.hurrying = False

    def _ask(self, question: Question) -> None:
        if self.policy.scripted:
            self.prompt = Prompt(self.known, question, self.answer)
        elif isinstance(asked := ask(self.match, self.known, question, self.answer, self.moved_on), Prompt):
            self.prompt, self.hurrying = asked, False
            self.board.camera.show([asked.other.at, asked.who.at])
        else:
            self.match.answer(asked)
            self.moved_on()
