"""What the built game runs: `fivefoot`, with a message box for whatever no console would show."""

import atexit
import io
import multiprocessing
import sys
from contextlib import suppress

from game.cli import main

_MOST_LINES = 40


def launch() -> None:
    multiprocessing.freeze_support()
    if _has_no_console():
        sys.stderr = said = io.StringIO()
        sys.stdout = sys.stdout or said
        # By then Python has written its own last words, such as a traceback.
        atexit.register(_show, said)
    main(prog_name="fivefoot")


def _has_no_console() -> bool:
    """Windows gives a windowed program no streams. Other desktops give it ones that nobody reads."""
    typed_a_command = any(word in main.commands for word in sys.argv[1:2])
    return sys.stderr is None or not (typed_a_command or sys.stderr.isatty())


def _show(said: io.StringIO) -> None:
    if words := said.getvalue().strip():
        # Imported late, so that the workers of `simulate` start without it.
        import pygame

        if sys.__stderr__:
            print(words, file=sys.__stderr__, flush=True)
        lines = words.encode(errors="replace").decode().splitlines()
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = ["..."]
        # The fault may be that there is no display.
        with suppress(pygame.error):
            pygame.display.message_box("Five-Foot Step", "\n".join(lines))


if __name__ == "__main__":
    launch()
