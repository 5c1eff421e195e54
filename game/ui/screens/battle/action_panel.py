"""The foot of the battle screen: who must act, and whatever they can do just now."""

from functools import partial

from game.engine.commands import End
from game.engine.state import State
from game.ui.controls import action_bar
from game.ui.controls.bar_actions import BarAction, actions_of
from game.ui.controls.controls import Controls
from game.ui.controls.turn_driver import TurnDriver
from game.ui.hud import card
from game.ui.hud.layout import EDGE, GAP
from game.ui.screens.battle.calling import call_buttons, call_stop
from game.ui.screens.battle.seat.panels import SeatPanels
from game.ui.shell.screen import Screen
from game.ui.widgets import Anchor, Button, Column, Row, Stack, Widget
from game.ui.widgets.base import Memo
from game.ui.widgets.scene import Callback

_END, _FOOT, _TALLEST_KEPT_FOOT = 112, 142, 180


class ActionPanel:
    def __init__(self, screen: Screen, turns: TurnDriver, seat: SeatPanels, show_result: Callback) -> None:
        self._seat = seat
        self._called: tuple[State | None, Widget | None] = None, None
        self._screen, self._turns, self._show_result = screen, turns, show_result
        self._actions: list[BarAction] = []
        """The last bar shown, which stays, dimmed, while the player's own action is played out."""
        self._height: float = _FOOT
        self._compact = False
        """Whether the bar had to be low, to leave the board its room."""
        self._tool_parts: tuple[object, tuple[Widget | None, Widget | None]] = None, (None, None)

    def choices(self) -> Widget | None:
        """What is too tall for the foot, and goes in the side column."""
        if not (controls := self._turns.controls):
            return None
        if controls.tool.name != "more" or self._compact:
            return self._parts_of(controls)[1]
        return self._screen.memo(
            "drawer", (controls, controls.tool), partial(action_bar.drawer, self._actions)
        )

    def foot(self, view: State, briefing: Widget | None) -> Widget:
        if briefing:
            return Stack([briefing], height=self._height)
        controls, across = self._turns.controls, self._screen.room[0] - 2 * EDGE - card.WIDTH - GAP
        actions = self._what_can_be_done(view, across)
        wanted = actions.size(across)[1]
        # Keep the room that a prompt or the bar took, or the board would change size from turn to turn.
        # The room that a tool took could give a secret plan away.
        if wanted <= _TALLEST_KEPT_FOOT and not (controls and not controls.idle) and not self._turns.seated:
            self._height = max(self._height, wanted)
        parts = [self._card(view), Anchor(actions, "fill", "end", grow=1)]
        return Row(parts, gap=GAP, align="end", height=max(wanted, self._height))

    def _card(self, view: State) -> Widget:
        match, asking = self._turns.match, self._turns.prompt or self._turns.roll
        who = asking.who if asking else self._seat.subject(view) or view.active
        person = match.human_of(who.id) if len(match.humans) > 1 else who.taken_by
        build = partial(card.creature_card, view, who, person, self._screen.app.routes.open_rule)
        return self._screen.memo("card", (who, view.turn), build)

    def _what_can_be_done(self, view: State, across: float) -> Widget:
        turns, controls = self._turns, self._turns.controls
        if turns.paused:
            return Widget()
        if turns.prompt:
            return turns.prompt.panel()
        if turns.roll:
            return turns.roll.panel()
        if turns.seated:
            return Column([self._calls(view), self._seat.foot(view)], gap=4)
        if turns.calling:
            return self._screen.memo("calling", [view], partial(call_stop, turns, view))
        if turns.over:
            return Row(
                [Button("The result", self._show_result, kind="primary", hotkey="enter")], justify="end"
            )
        if controls is None:
            # The dimmed bar's keys would take the digits of a roll that is typed early.
            keeps_bar = self._actions and not (self._compact or turns.match.real_dice)
            if keeps_bar and turns.match.human_of(view.turn.who):
                return self._screen.memo("waiting", [self._actions], self._waiting)
            return Widget()
        panel = self._parts_of(controls)[0]
        if panel and controls.tool.hides_bar:
            return panel
        inputs, above = (controls, controls.tool.name), panel or self._calls(controls.state)
        bar = self._screen.memo("bar", inputs, partial(self._bar, controls))
        self._compact = bool(above) or bar.size(across)[1] > card.HEIGHT
        if self._compact:
            bar = self._screen.memo("low bar", inputs, partial(action_bar.compact_action_bar, controls))
        return Column([above, bar], gap=4)

    def _parts_of(self, controls: Controls) -> tuple[Widget | None, Widget | None]:
        """Its tool's panel and choices."""
        if (inputs := (controls, controls.changes)) != self._tool_parts[0]:
            panel, choices = controls.tool.panel(), controls.tool.choices()
            self._tool_parts = inputs, (panel and Memo("tool", panel), choices and Memo("choices", choices))
        return self._tool_parts[1]

    def _waiting(self) -> Widget:
        dimmed = action_bar.action_bar(self._actions, "Wait, or click the board to skip.")
        return Row([dimmed, Widget(width=_END)], gap=GAP, align="fill")

    def _bar(self, controls: Controls) -> Widget:
        self._actions = actions_of(controls)
        end = action_bar.end_button(controls.state, partial(self._turns.carry_out, [End()], ()), _END)
        return Row([action_bar.action_bar(self._actions), end], gap=GAP, align="fill")

    def _calls(self, known: State) -> Widget | None:
        if known is not self._called[0]:
            self._called = known, call_buttons(self._turns, known)
        return self._called[1]
