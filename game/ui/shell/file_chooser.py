"""Finding a file with the mouse, for those who would not drop it on the window."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import platformdirs

from game.formats.files import FileError
from game.ui.art import theme
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Clickable,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    heading,
)

_MOST_ROWS = 200
_LAST_FOLDER: WeakKeyDictionary[Host, Path] = WeakKeyDictionary()


class FileChooser(Screen):
    """It lists the files that are `wanted`. `choose` gets one once it has closed, and may raise FileError."""

    overlay = True

    def __init__(
        self, app: Host, title: str, wanted: Callable[[Path], bool], choose: Callable[[Path], object]
    ) -> None:
        super().__init__(app)
        self._title, self._wanted, self._choose = title, wanted, choose
        places = {
            "Home": Path.home(),
            "Desktop": platformdirs.user_desktop_path(),
            "Documents": platformdirs.user_documents_path(),
            "Downloads": platformdirs.user_downloads_path(),
            "Pictures": platformdirs.user_pictures_path(),
        }
        self._places = {name: path for name, path in places.items() if _is_folder(path)}
        self._enter(_LAST_FOLDER.get(app) or Path.home())

    def on_file(self, path: Path) -> bool:
        self._take(path)
        return True

    def build(self) -> Widget:
        typed = self._typed.strip().strip('"')
        found = [it for it in self._entries if typed.casefold() in it.name.casefold()]
        is_path = Path(typed).name != typed
        search = TextField(
            self._typed,
            partial(setattr, self, "_typed"),
            placeholder="Search this folder, or paste a path",
            icon="ui/search",
            on_submit=partial(self._submit, typed, None if is_path else next(iter(found), None)),
            autofocus=True,
            longest=1000,
            key=f"search {self._folder}",
        )
        if is_path:
            note = "Press Enter to open that path."
        elif len(found) > _MOST_ROWS:
            note = f"And {len(found) - _MOST_ROWS} more. Type a part of the name."
        else:
            note = "" if found else self._problem or "There is nothing here to open."
        rows = [*map(self._row, found[:_MOST_ROWS]), Text(note, 16, theme.SECONDARY) if note else None]
        above = self._folder.parent
        top = "No folder holds this one." if above == self._folder else None
        up = Button("Up", partial(self._enter, above), icon="ui/up", px=14, disabled=top)
        places = [Button(name, partial(self._enter, path), px=14) for name, path in self._places.items()]
        parts = [
            heading(self._title),
            Row([up, Label(str(self._folder), 15, theme.SECONDARY, grow=1)]),
            search,
            Scroll(Column(rows, gap=0), key=f"found {self._folder} {typed}"),
            Row([Row(places, gap=6, grow=1), Button("Cancel", self.app.pop, hotkey="esc")]),
        ]
        return Anchor(Panel(Column(parts, gap=12), padding=(24, 20), width=820, height=self.room[1] - 120))

    def _row(self, path: Path) -> Widget:
        icon, colour = ("ui/open", theme.SECONDARY) if self._entries[path] else ("ui/map", theme.GOLD)
        line = Row([Icon(icon, 18, colour), Label(path.name, 16, grow=1)])
        return Clickable(line, partial(self._take, path), plate=None, padding=(8, 5), key=f"file {path.name}")

    def _enter(self, folder: Path) -> None:
        self._folder, self._typed, self._problem = folder, "", ""
        _LAST_FOLDER[self.app] = folder
        try:
            inside = [(it, _is_folder(it)) for it in folder.iterdir() if not it.name.startswith(".")]
        except OSError as error:
            inside, self._problem = [], f"This folder cannot be read: {error.strerror}."
        inside.sort(key=lambda it: (not it[1], it[0].name.casefold()))
        self._entries = {path: is_folder for path, is_folder in inside if is_folder or self._wanted(path)}
        """Whether each is a folder."""

    def _submit(self, typed: str, first: Path | None) -> None:
        # pathlib's own raises for the home of an unknown user.
        named = Path(os.path.normpath(self._folder / os.path.expanduser(typed)))  # noqa: PTH111
        if typed:
            self._take(first if first and not os.path.lexists(named) else named)

    def _take(self, path: Path) -> None:
        if _is_folder(path):
            self._enter(path)
        elif not os.path.lexists(path):
            self.app.refuse(f"There is no {path}.")
        else:
            _LAST_FOLDER[self.app] = path.parent
            close_and_open(self, partial(self._choose, path))


def close_and_open(chooser: Screen, open_chosen: Callable[[], object]) -> None:
    """If the file cannot be opened, the chooser comes back under a message that says why."""
    app = chooser.app
    app.pop()
    try:
        open_chosen()
    except FileError as error:
        app.push(chooser)
        app.message("That file cannot be opened", str(error))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (pathlib can raise)
