"""What happens when the game itself is at fault: the player's work is saved, and a report is written."""

import platform
import traceback
from datetime import datetime
from importlib.metadata import version

from game.formats.files import FileError, data_folder, unused_path, write_atomically
from game.match import saves
from game.match.match import Match
from game.ui.shell.app import App
from game.ui.shell.dialogs import Message


def run_guarded(app: App) -> None:
    try:
        app.run()
    except Exception as error:  # noqa: BLE001 (the one place where any fault is caught, to be reported)
        # The report comes first, since saving may meet the same fault.
        report = _report(error)
        words = "".join([_rescue(app), *(screen.on_crash() for screen in app.screens), report])
        try:
            # The screens are dropped without being closed, since any of them may be what failed.
            app.screens = []
            app.push(Message(app, "The game has crashed", words))
            app.run()
        finally:
            raise SystemExit(f"The game has crashed. {words}") from error


def _rescue(app: App) -> str:
    matches = [match for screen in app.screens if isinstance(match := getattr(screen, "match", None), Match)]
    if not matches:
        return ""
    try:
        matches[-1].recover()
        return f"Your battle is saved in {saves.autosave(matches[-1])}, and Continue goes back to it.\n"
    except FileError as error:
        return f"Your battle could not be saved again ({error}). Continue opens its last autosave.\n"


def _report(error: Exception) -> str:
    trace = "".join(traceback.format_exception(error))
    python = f"Python {platform.python_version()}, {platform.platform()}"
    about = f"Five-Foot Step {version('five-foot-step')}, {python}"
    path = unused_path(data_folder() / "crashes", f"{datetime.now():%Y-%m-%d %H%M%S}", ".txt")
    try:
        write_atomically(path, f"{about}\n\n{trace}".encode(errors="replace"))
    except FileError as failure:
        return f"No report could be kept ({failure}), so here it is:\n{trace}"
    return f"A report is in {path}."
