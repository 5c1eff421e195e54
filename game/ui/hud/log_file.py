"""Saving a battle's log as text."""

from collections.abc import Collection

from game.match.match import Match
from game.ui.shell.screen import Host
from game.ui.shell.sent_files import save_to_send
from game.ui.words.log_text import log_text


def save_log(app: Host, match: Match, known: Collection[str] | None = None) -> None:
    """It tells the plans of the `known` teams: by default, those that the battle's own screen tells."""
    text = log_text(match, match.known_to() if known is None else known)
    save_to_send(app, "log", f"{match.title or 'Battle'} log", ".txt", text.encode)
