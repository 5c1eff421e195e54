"""The buttons that call a prepared action whose condition is in free text."""

from collections.abc import Callable
from functools import partial

from game.engine.battle import refusal
from game.engine.commands import Call
from game.engine.state import State
from game.ui.art import theme
from game.ui.controls.calls import CalledPlan, called_plans, hidden_plans
from game.ui.controls.turn_driver import TurnDriver
from game.ui.screens.battle.menus import HandOver
from game.ui.shell.dialogs import dialog
from game.ui.shell.screen import Screen
from game.ui.widgets import Button, Column, Dropdown, Label, Option, Panel, Row, Text, Widget, Wrap, plates
from game.ui.words import phrasing

_Send = Callable[[Call, str], object]


def call_buttons(turns: TurnDriver, known: State) -> Widget | None:
    game_master = turns.match.game_master
    buttons = [
        _call(known, it, partial(_send, turns), choice=game_master)
        for it in called_plans(known, known.creatures.values(), apt=game_master)
        if it.armed
    ]
    if game_master and hidden_plans(turns.match, known):
        look = partial(_look_at_secrets, turns)
        buttons.append(Button("Call a secret plan", look, icon="ui/lock", colour=theme.REACTION))
    return Wrap(buttons, justify="end") if buttons else None


def call_stop(turns: TurnDriver, known: State) -> Widget:
    """For the foot, while the computer waits for the game master's word."""
    top = [
        Label("Is a prepared action called?", 20, theme.REACTION, "title"),
        Text([phrasing.name(known.active), " is about to act."], 15, theme.SECONDARY, grow=1),
    ]
    onwards = [
        Button("Stop asking", partial(turns.go_on, for_good=True), tip="Until another is prepared.", px=14),
        Button("Go on", turns.go_on, kind="primary", hotkey="space"),
    ]
    rows = [Row([*top, *onwards], gap=12), call_buttons(turns, known)]
    return Panel(Column(rows, gap=10), plates.framed(theme.REACTION), padding=(14, 10))


def _send(turns: TurnDriver, call: Call, by: str) -> None:
    """In the seat the buttons stay up while a ruling is being shown, so the battle may have moved on."""
    if refused := turns.match.battle.refusal(call, by):
        turns.app.refuse(refused)
    else:
        turns.send(call, by)


def _call(state: State, plan: CalledPlan, send: _Send, *, choice: bool) -> Widget:
    """With a `choice`, one that needs a subject can be called on anyone."""
    owner, target = plan.owner, state.creatures.get(plan.call.target or "")
    on_whom = f", on {target.name}" if target and choice else ""
    button = Button(
        f"Call for {owner.name}: {plan.text[:40] or 'now'}{on_whom}",
        partial(send, plan.call, owner.id),
        icon="commands/prepare",
        colour=theme.REACTION,
        disabled=plan.refusal,
        key=f"call {owner.id}",
    )
    if not (target and choice):
        return button
    others = [
        Option(it.id, it.name, refusal(state, Call(it.id), owner.id))
        for it in state.in_order()
        if it.alive and it.id != owner.id
    ]
    others.sort(key=lambda it: it.disabled is not None)
    whom = Dropdown(
        others, "", lambda id: send(Call(id), owner.id), placeholder="On another", key=f"call {owner.id} on"
    )
    return Row([button, whom], gap=3)


def _look_at_secrets(turns: TurnDriver) -> None:
    app, words = turns.app, "The game master is about to read the secret plans that wait for a call."
    look = partial(app.push, _SecretCalls(turns))
    app.push(HandOver(app, "Everyone else, look away", words, "I am the game master", look))


class _SecretCalls(Screen):
    overlay = True

    def __init__(self, turns: TurnDriver) -> None:
        super().__init__(turns.app)
        self._turns = turns

    def build(self) -> Widget:
        state = self._turns.match.state
        plans = [it for it in called_plans(state, state.in_order(), apt=True) if it.armed]
        rows = [Row([_call(state, it, self._send, choice=True)]) for it in plans]
        body = Column(rows or [Text("No plan is waiting for a call.", 16, theme.SECONDARY)])
        return dialog("Secret plans", body, [Button("Done", self._close, kind="primary", hotkey="esc")], 820)

    def _close(self) -> None:
        self.app.replace(HandOver.all_clear(self.app))

    def _send(self, call: Call, by: str) -> None:
        self._close()
        _send(self._turns, call, by)
