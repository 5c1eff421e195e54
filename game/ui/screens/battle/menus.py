"""The screens that interrupt a battle: its menu, the stances, the controls and the hot-seat hand-over."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.campaign import saves
from game.engine.commands import Concede
from game.engine.creature import Creature
from game.match.match import Match, Stance
from game.ui.art import theme
from game.ui.controls.prompts import stance_buttons
from game.ui.controls.turn_driver import TurnDriver
from game.ui.hud import Portrait
from game.ui.hud.log_file import save_log
from game.ui.shell.dialogs import Message, dialog
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Anchor, Button, Column, Icon, Label, Row, Text, Widget

_CHOOSER = 400
_CONTROLS = (
    ("Click", "Go to a square, attack an enemy, or skip an animation"),
    ("Right-click", "Set or remove a waypoint, or on yourself, attack without moving; otherwise cancel"),
    ("Right-drag, wheel", "Pan and zoom; so do Shift with the arrows, + and −. Home shows the whole map"),
    ("Arrows, Enter", "Move the cursor and click. Shift+Enter sets a waypoint"),
    ("Enter, at a prompt", "Take the answer in gold"),
    ("N", "Point at the next target"),
    ("Tab", "Go through the buttons; Esc returns to the board"),
    ("Space, Backspace", "End the turn; skip the computer's"),
    ("U, H", "Undo, and a hint"),
    ("L, T, Y", "Show or hide the log, the threatened squares, and where enemies could attack next"),
    ("F1, F2", "The rulebook, and the lab on a copy of this battle"),
)


class BattleMenu(Screen):
    overlay = True

    def __init__(self, turns: TurnDriver) -> None:
        super().__init__(turns.app)
        self._turns = turns
        progress = saves.progress_of(turns.match)
        self._in_a_run = bool(progress and progress.run)

    def build(self) -> Widget:
        app, turns = self.app, self._turns
        match = turns.match

        def entry(label: str, icon: str, action: Callable[[], object], disabled: str | None = None) -> Widget:
            return Button(label, action, icon=icon, align="start", px=16, disabled=disabled)

        def opens(label: str, icon: str, show: Callable[[], object], disabled: str | None = None) -> Widget:
            def leave_for_it() -> None:
                app.pop()
                show()

            return entry(label, icon, leave_for_it, disabled)

        in_lesson = turns.why_unavailable
        nobody = None if any(map(match.human_of, match.state.creatures)) else "The computer plays every side."
        entries = [
            Text("A run is saved after every command, and there is no going back.", 15, theme.SECONDARY)
            if self._in_a_run
            else opens("Save or load", "ui/save", partial(app.routes.open_saves, match), in_lesson),
            opens(
                "Stances",
                "defences/reaction",
                lambda: app.push(StancesScreen(app, match)),
                in_lesson or nobody,
            ),
            entry("Save log", "ui/log", partial(save_log, app, match)),
            opens("Controls", "ui/help", lambda: app.push(ControlsScreen(app))),
            entry("Rulebook", "ui/rules", app.routes.open_rule),
            opens("Settings", "ui/settings", app.routes.open_settings),
            entry("Concede", "commands/pass", self._concede, in_lesson or nobody or self._why_not_concede()),
            entry("Back to building", "ui/edit", app.routes.build_encounter)
            if app.routes.is_being_built(match)
            else entry("Edit this map", "ui/edit", partial(app.routes.build_encounter, match.map))
            if match.map and not (match.journey or in_lesson)
            else None,
            entry("Quit to the title", "ui/home", app.routes.open_title),
        ]
        resume = Button("Resume", app.pop, kind="primary", hotkey="esc")
        return dialog(match.title or "Battle", Column(entries, gap=6), [resume], 360)

    def _why_not_concede(self) -> str | None:
        refused = self._turns.match.battle.refusal(Concede())
        return refused.reason if refused else None if self._turns.controls else "Concede on your own turn."

    def _concede(self) -> None:
        words = f"The {self._turns.match.state.active.team} team gives up the battle."
        if self._in_a_run:
            words = "That is a defeat, and a defeat ends the run. To stop for now, quit to the title instead."
        self.app.replace(
            Message(self.app, "Concede?", words, ("Concede", partial(self._turns.send, Concede())))
        )


class StancesScreen(Screen):
    overlay = True

    def __init__(self, app: Host, match: Match) -> None:
        super().__init__(app)
        self._match = match

    def build(self) -> Widget:
        people = [
            it for it in self._match.state.creatures.values() if self._match.human_of(it.id) and it.alive
        ]
        words = (
            "Automatic answers as the computer would, but never rolls away or tries a hopeless defence. "
            "“When it matters” does the same, but asks you if the choice is a real one: a blow that could "
            "fell, a Reaction worth saving, or an attack of opportunity that has a price."
        )
        titles = [
            Label(title, 12, theme.SECONDARY, "caps", width=_CHOOSER)
            for title in ("Reactions", "Attacks of opportunity")
        ]
        rows = [
            Text(words, 15, theme.SECONDARY),
            Row([Widget(width=190), *titles], gap=16),
            self._row("Everyone", people) if len(people) > 1 else None,
            *(self._row(it.name, [it]) for it in people),
        ]
        done = Button("Done", self.app.pop, kind="primary", hotkey="esc")
        return dialog("Stances", Column(rows, gap=8), [done], 290 + 2 * _CHOOSER)

    def _row(self, name: str, creatures: list[Creature]) -> Widget:
        match, only = self._match, creatures[0] if len(creatures) == 1 else None

        def chooser(kind: str) -> Widget:
            def change(stance: Stance) -> None:
                changes: dict[str, Any] = {kind: stance}
                match.stances.update({it.id: replace(match.stances_of(it.id), **changes) for it in creatures})

            first, *others = {getattr(match.stances_of(it.id), kind) for it in creatures}
            key = f"{only.id if only else name} {kind}"
            return Row(stance_buttons(None if others else first, change, 14), gap=6, width=_CHOOSER, key=key)

        face = Portrait(only, width=36, height=36) if only else Widget(width=36, height=36)
        owner = Label(match.human_of(only.id), 13, theme.SECONDARY) if only and match.humans[1:] else None
        who = Row([face, Column([Label(name, 16, face="bold"), owner], gap=0)], width=190)
        return Row([who, chooser("reaction"), chooser("opportunity")], gap=16)


class ControlsScreen(Screen):
    overlay = True

    def build(self) -> Widget:
        rows = [
            Row([Label(keys, 15, theme.GOLD, "bold", width=150), Text(words, grow=1)], align="start")
            for keys, words in _CONTROLS
        ]
        return dialog(
            "Controls", Column(rows), [Button("Done", self.app.pop, kind="primary", hotkey="esc")], 640
        )


class HandOver(Screen):
    """Covers the whole window while the other players look away, or until they may look again."""

    def __init__(
        self, app: Host, title: str, words: str, label: str, then: Callable[[], object] | None = None
    ) -> None:
        super().__init__(app)
        self._title, self._words, self._label, self._then = title, words, label, then

    @classmethod
    def all_clear(cls, app: Host) -> "HandOver":
        return cls(app, "Everyone may look again", "The secret is safe.", "Back to the battle")

    def build(self) -> Widget:
        back = Button("Never mind", self.app.pop, hotkey="esc") if self._then else None
        parts = [
            Icon("ui/lock" if self._then else "ui/eye", 72, theme.REACTION),
            Label(self._title, 34, face="title"),
            Text(self._words, 18, theme.SECONDARY, align="centre"),
            Row(
                [back, Button(self._label, self._go, kind="primary", hotkey="enter", key="hand-over")], gap=12
            ),
        ]
        return Anchor(Column(parts, gap=18, align="centre", width=720))

    def _go(self) -> None:
        self.app.pop()
        if self._then:
            self._then()
