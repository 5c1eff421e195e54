"""Keeps a battle's autosave up to date, and tells the player if it cannot."""

from game.campaign.saves import is_awaited
from game.formats.files import FileError
from game.match import saves
from game.match.match import Match
from game.ui.shell.screen import Host


class Autosaver:
    def __init__(self, app: Host, match: Match) -> None:
        self._app, self._match = app, match
        self._failing = False

    def save(self) -> None:
        app, match, id = self._app, self._match, self._match.id
        try:
            if (match.humans or match.game_master) and app.autosaves:
                saves.autosave(match, is_awaited)
            self._failing = False
        except FileError as error:
            if not self._failing:
                app.refuse(f"{error}. The battle goes on, but is not being saved.")
            self._failing = True
        if match.id != id:
            app.notify(
                f"This battle's autosave went another way, and is kept. This is branch {match.branch}."
            )
