"""The list of saved battles, to load or to replay. Over a battle, it saves that one too."""

from datetime import datetime
from functools import partial
from pathlib import Path

from game.campaign import saves as journeys
from game.content.descriptions import in_words
from game.formats.files import FileError
from game.match import records, saves
from game.match.match import Match
from game.match.records import Summary
from game.ui.art import theme
from game.ui.shell.dialogs import Message, dialog
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Box, Button, Column, Icon, Label, Row, Text, TextField, Widget, plates
from game.ui.words.ruling_lines import MARK


class SavesScreen(Screen):
    overlay = True

    def __init__(self, app: Host, match: Match | None = None) -> None:
        super().__init__(app)
        self._match = match
        self._name = f"{match.title} round {match.state.round}".strip() if match else ""
        self._read_folder()

    def build(self) -> Widget:
        rows = [self._row(*save) for save in self._saves]
        empty = Text("Nothing is saved yet. Every battle saves itself as you play.", 16, theme.SECONDARY)
        body = Column([self._saver() if self._match else None, *(rows or [empty])])
        place = Label(str(saves.folder()), 13, theme.FAINT, grow=1)
        return dialog("Saved battles", body, [place, Button("Close", self.app.pop, hotkey="esc")], 860)

    def on_file(self, path: Path) -> bool:
        if is_record := records.is_record(path):
            self._open(path, replay=False)
        return is_record

    def _read_folder(self) -> None:
        self._saves: list[tuple[Path, float, Summary | FileError]] = []
        for path, time in saves.newest_first():
            try:
                self._saves.append((path, time, records.summary(path)))
            except FileError as error:
                self._saves.append((path, time, error))
        self._terms = {path: _terms(it) for path, _, it in self._saves if isinstance(it, Summary)}

    def _saver(self) -> Widget:
        rename = partial(setattr, self, "_name")
        name = TextField(self._name, rename, on_submit=self._save, autofocus=True, key="name", grow=1)
        return Row([name, Button("Save", self._save, kind="primary", icon="ui/save")], padding=(0, 0, 0, 8))

    def _row(self, path: Path, time: float, found: Summary | FileError) -> Widget:
        when = f"{datetime.fromtimestamp(time):%d %b %Y, %H:%M}"
        kind = "Autosave" if saves.is_automatic(path) else path.stem
        buttons: list[Widget]
        if isinstance(found, FileError):
            icon, title, buttons = Icon("ui/warning", 24, theme.PROVOCATION), path.name, []
            about = f"This file {found.cause}."
        else:
            icon = Icon("ui/victory" if found.outcome else "ui/save", 24, theme.GOLD)
            title, about = saves.branch_title(found.title or "Battle", found.branch), _progress(found)
            if not saves.is_automatic(path):
                title, kind = path.stem.replace("-", " ").capitalize(), title
            mode, over = self._terms[path]
            kind = f"{mode} · {kind}" if mode else kind
            buttons = [
                Button(
                    "Load", partial(self._open, path, replay=False), disabled=over, key=f"load {path.stem}"
                ),
                Button("Replay", partial(self._open, path, replay=True), key=f"replay {path.stem}"),
            ]
        heading = Row(
            [Label(title, 18, face="title"), Label(f"{kind} · {when}", 13, theme.SECONDARY)], gap=12
        )
        words = Column([heading, Text(about, 14, theme.SECONDARY)], gap=2, grow=1)
        delete = Button("Delete", partial(self._ask_to_delete, path), icon="ui/delete", kind="icon")
        return Box(Row([icon, words, *buttons, delete], gap=10), plates.INSET, padding=(12, 8))

    def _save(self) -> None:
        assert self._match
        try:
            self.app.notify(f"Saved as {saves.save(self._match, self._name).name}.")
        except FileError as error:
            self.app.message("The battle was not saved", str(error))
        else:
            self.app.pop()

    def _open(self, path: Path, *, replay: bool) -> None:
        try:
            match = records.load(path)
            if replay or match.state.outcome:
                self.app.routes.open_replay(match)
            else:
                self.app.routes.open_battle(match)
        except FileError as error:
            self.app.message("That battle cannot be opened", str(error))

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                self.app.refuse(f"{path} cannot be deleted: {error.strerror}.")
            self._read_folder()

        self.app.push(
            Message(self.app, "Delete this save?", f"{path.name} will be gone.", ("Delete", delete))
        )


def _terms(save: Summary) -> tuple[str, str | None]:
    """The way to play that it belongs to, and why it cannot be loaded, if it cannot."""
    progress = journeys.progress_of(save)
    mode = (
        "Descent"
        if progress and progress.run
        else "Campaign"
        if save.journey
        else MARK
        if save.game_master
        else ""
    )
    if save.outcome:
        return mode, "This battle is over. Replay it, and take over where you like."
    if journeys.is_left_behind(save):
        return mode, "A run cannot go back to an earlier save. Replay it, and take over for practice."
    return mode, None


def _progress(save: Summary) -> str:
    sides = " against ".join(in_words(side.humans) or f"the {side.ai}" for side in save.sides.values())
    winner = save.outcome and (f"{save.outcome.winner.title()} won" if save.outcome.winner else "Drawn")
    return f"{winner + ' in round' if winner else 'Round'} {save.round} · {sides[:1].upper()}{sides[1:]}"
