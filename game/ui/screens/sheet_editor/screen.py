"""The sheet editor's screen."""

from collections.abc import Callable
from functools import partial

import tomlkit

from game.content import Catalogue
from game.formats.files import data_folder, write_atomically
from game.formats.schema import slug
from game.ui.shell.dialogs import dialog, field
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Button, TextField, Widget


class SheetEditorScreen(Screen):
    def __init__(
        self, app: Host, catalogue: Catalogue, kind: str | None, on_saved: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self._catalogue, self._like, self._on_saved, self._name = catalogue, kind, on_saved, ""

    def build(self) -> Widget:
        name = TextField(self._name, partial(setattr, self, "_name"), key="creature name", longest=60)
        save = Button("Save", self._save, kind="primary", key="save creature")
        cancel = Button("Cancel", self.app.pop, hotkey="esc", key="leave creature")
        return dialog("New creature", field("Name", name), [cancel, save])

    def _save(self) -> None:
        kind = slug("".join(letter if letter.isalnum() else " " for letter in self._name))
        if not kind or kind in self._catalogue.entries:
            self.app.refuse("Give it a name of its own.")
            return
        keys = {"name": self._name} | ({"like": self._like} if self._like else {})
        text = tomlkit.dumps({"creatures": {kind: keys}})
        write_atomically(data_folder() / "content" / f"creature-{kind}.toml", text.encode())
        self.app.pop()
        self._on_saved(kind)
