"""Files that a player makes to send to somebody."""

from collections.abc import Callable

from game.formats.files import FileError, data_folder, unused_path, write_atomically
from game.ui.shell.screen import Host


def save_to_send(app: Host, what: str, title: str, suffix: str, content: Callable[[], bytes]) -> None:
    """Write a new file named after `title`, and say where it is or why it is not."""
    try:
        path = unused_path(data_folder() / "sent", title, suffix)
        write_atomically(path, content())
    except FileError as error:
        app.message(f"The {what} was not saved", f"{error}.")
    else:
        app.notify(f"The {what} is saved as {path}")
