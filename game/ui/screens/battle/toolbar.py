"""The small buttons in the battle screen's top right corner."""

from functools import partial
from typing import Literal

from game.lab.opening import copy_of
from game.match.undoing import why_no_undo
from game.ui import hud
from game.ui.art import theme
from game.ui.controls.turn_driver import TurnDriver
from game.ui.screens.battle.menus import BattleMenu, StancesScreen
from game.ui.screens.battle.seat.panels import KEY
from game.ui.widgets import Button, Column, Row, Widget
from game.ui.widgets.scene import Callback
from game.ui.words.ruling_lines import ICON

Layer = Literal["threats", "danger"]


def toolbar(turns: TurnDriver, layers: set[Layer], *, marks_danger: bool) -> Widget:
    """Its switches change `layers`. The legend is of danger while the board `marks_danger`."""
    app, match = turns.app, turns.match
    waiting = (
        "The choice in gold is the one that the computer would make."
        if turns.prompt
        else "Leave the game master's seat first."
        if turns.seated
        else "Wait for your turn."
    )
    not_now = None if turns.controls else waiting
    secrets = "The lab would show both sides' secrets." if turns.secretive else None

    def open_lab() -> None:
        app.routes.open_lab(copy_of(match))

    def button(
        label: str, icon: str, key: str, act: Callback, why: str | None = None, *, lit: bool = False
    ) -> Widget:
        return Button(label, act, icon=icon, kind="icon", hotkey=key, disabled=why, selected=lit)

    def switch(label: str, icon: str, key: str, layer: Layer) -> Widget:
        return button(
            label, icon, key, partial(layers.symmetric_difference_update, {layer}), lit=layer in layers
        )

    seat = Button(
        "The game master's seat",
        turns.leave_seat if turns.seated else turns.take_seat,
        icon=ICON,
        kind="icon",
        hotkey=KEY,
        selected=turns.seated,
        colour=theme.GOLD,
        disabled="The battle is over. Undo takes its end back." if turns.over else None,
        key="seat",
    )
    not_in_lessons = [
        button("Undo", "ui/undo", "u", turns.undo, why_no_undo(match) or None),
        button("Hint", "ui/help", "h", turns.hint, not_now),
        button("Stances", "defences/reaction", "k", lambda: app.push(StancesScreen(app, match))),
        button("Lab", "ui/lab", "f2", open_lab, secrets),
    ]
    buttons = [
        seat if match.game_master else None,
        *([] if turns.policy.scripted else not_in_lessons),
        switch("Threatened squares", "ui/eye", "t", "threats"),
        switch("Danger: where every enemy could attack next turn", "ui/warning", "y", "danger"),
        button("Rulebook", "ui/rules", "", app.routes.open_rule),
        button("Menu", "ui/menu", "", lambda: app.push(BattleMenu(turns))),
    ]
    legend = hud.legend(danger=marks_danger) if marks_danger or (turns.controls and layers) else None
    return Column([Row(buttons, gap=3), legend], gap=6, align="end")
