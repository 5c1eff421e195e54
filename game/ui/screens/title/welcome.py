"""The first launch's offer of the tutorial."""

from game.ui.shell.dialogs import dialog
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Button, Text, Widget

_OFFERED = "tutorial offered"


def offer_tutorial(app: Host) -> None:
    """Only the first time that the game is run."""
    if not app.settings.remembered.get(_OFFERED):
        app.remember(_OFFERED, True)
        app.push(WelcomeDialog(app))


class WelcomeDialog(Screen):
    overlay = True

    def build(self) -> Widget:
        words = (
            "Seven short lessons teach the game by playing it, in about ten minutes. They assume nothing, "
            "and they are on the title screen whenever you want them."
        )
        buttons = [
            Button("Not now", self.app.pop, hotkey="esc"),
            Button("Teach me", self._accept, kind="primary", hotkey="enter"),
        ]
        return dialog("New to Five-Foot Step?", Text(words, 17), buttons)

    def _accept(self) -> None:
        self.app.pop()
        self.app.routes.open_lessons(begin=True)
