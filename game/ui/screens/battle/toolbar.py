"""The small buttons in the battle screen's top right corner."""

from game.lab.opening import copy_of
from game.ui import hud
from game.ui.controls.turn_driver import TurnDriver
from game.ui.screens.battle.menus import BattleMenu, StancesScreen
from game.ui.widgets import Button, Column, Row, Widget
from game.ui.widgets.scene import Callback


def toolbar(turns: TurnDriver, shows_threats: bool, toggle_threats: Callback) -> Widget:
    app, match, lesson = turns.app, turns.match, turns.why_unavailable
    waiting = (
        "The choice in gold is the one that the computer would make."
        if turns.prompt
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

    buttons = [
        button("Undo", "ui/undo", "u", turns.undo, lesson or match.why_no_undo or None),
        button("Hint", "ui/help", "h", turns.hint, lesson or not_now),
        button("Threatened squares", "ui/eye", "t", toggle_threats, lit=shows_threats),
        button("Stances", "defences/reaction", "k", lambda: app.push(StancesScreen(app, match)), lesson),
        button("Lab", "ui/lab", "f2", open_lab, lesson or secrets),
        button("Rulebook", "ui/rules", "", app.routes.open_rule),
        button("Menu", "ui/menu", "", lambda: app.push(BattleMenu(turns))),
    ]
    legend = hud.legend() if turns.controls and shows_threats else None
    return Column([Row(buttons, gap=6), legend], gap=6, align="end")
