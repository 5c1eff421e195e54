"""Opens the window, and runs it until the player quits."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame

from game.ui.art import sound
from game.ui.routes import ScreenRoutes
from game.ui.shell import crash
from game.ui.shell.app import DESIGN_SIZE, App
from game.ui.shell.navigation import Routes


class NoDisplayError(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"There is no display to open a window on ({cause}). "
            "`fivefoot simulate MAP` plays battles without one, and `--screenshot OUT.png` draws a screen."
        )


def launch(
    start: Callable[[Routes], object], screenshot: Path | None = None, size: tuple[int, int] | None = None
) -> None:
    """Open the window on the screen that `start` opens. With `screenshot`, only draw it, once it settles."""
    if screenshot:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(str(error)) from error
    unseen = pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER")
    app = App(ScreenRoutes, size or (DESIGN_SIZE if screenshot else None))
    app.autosaves = not (screenshot or unseen)
    try:
        start(app.routes)
        # Only now, so that a file that cannot be opened is named even with no display.
        if unseen:
            raise NoDisplayError("none was found")
        if screenshot:
            app.settle(most_frames=600)
            app.screenshot(screenshot)
        else:
            sound.start()
            crash.run_guarded(app)
    finally:
        app.close()
