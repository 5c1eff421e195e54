"""The small buttons in the battle screen's top right corner."""

from collections.abc import Callable
from functools import partial

from game.ui import hud
from game.ui.controls.turn_driver import Flow
from game.ui.screens.battle.menus import BattleMenu, StancesScreen
from game.ui.screens.rulebook import open_rule
from game.ui.widgets import Button, Column, Row, Widget


def toolbar(screen: Flow) -> Widget:
    app, match, lesson = screen.app, screen.match, screen.why_unavailable
    waiting = (
        "The choice in gold is the one that the computer would make."
        if screen.prompt
        else "Wait for your turn."
    )
    not_now = None if screen.controls else waiting
    secrets = "The lab would show both sides' secrets." if screen.secretive else None

    def open_lab() -> None:
        from game.ui.screens.lab import lab_on_copy

        lab_on_copy(app, match)

    def toggle_threats() -> None:
        screen.shows_threats = not screen.shows_threats

    def button(label: str, icon: str, key: str, act: Callable[[], object], why: str | None = None) -> Widget:
        lit = act is toggle_threats and screen.shows_threats
        return Button(label, act, icon=icon, kind="icon", hotkey=key, disabled=why, selected=lit)

    buttons = [
        button("Undo", "ui/undo", "u", screen.undo, lesson or match.why_no_undo or None),
        button("Hint", "ui/help", "h", screen.hint, lesson or not_now),
        button("Threatened squares", "ui/eye", "t", toggle_threats),
        button("Stances", "defences/reaction", "k", lambda: app.push(StancesScreen(app, match)), lesson),
        button("Lab", "ui/lab", "f2", open_lab, lesson or secrets),
        button("Rulebook", "ui/rules", "", partial(open_rule, app)),
        button("Menu", "ui/menu", "", lambda: app.push(BattleMenu(screen))),
    ]
    legend = hud.legend() if screen.controls and screen.shows_threats else None
    return Column([Row(buttons, gap=6), legend], gap=6, align="end")
