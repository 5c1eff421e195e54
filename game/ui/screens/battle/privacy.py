"""Having the others look away while a secret action is prepared."""

from collections.abc import Callable

from game.ui.controls.cursor import Cursor
from game.ui.screens.battle.menus import HandOver
from game.ui.shell.screen import Host


class Privacy:
    def __init__(self, app: Host, cursor: Cursor) -> None:
        self._app, self._cursor = app, cursor
        self._restore_view: Callable[[], object] = lambda: None

    def begin(self, person: str, choose: Callable[[], object]) -> None:
        self._restore_view = self._cursor.board.camera.bookmark()
        words = f"{person} is about to prepare an action in secret."
        self._app.push(HandOver(self._app, "Everyone else, look away", words, f"I am {person}", choose))

    def end(self) -> None:
        # Where the camera was left could hint at the plan.
        self._restore_view()
        self._cursor.leave()
        self._app.push(HandOver.all_clear(self._app))
