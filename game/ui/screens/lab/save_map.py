"""The dialog of Save as map."""

from functools import partial
from pathlib import Path

from game.formats.files import FileError, maps_folder
from game.lab import map_saving
from game.lab.map_creatures import losses
from game.tiled import library
from game.ui.art import theme
from game.ui.screens.lab.controller import LabController
from game.ui.shell.dialogs import Message, dialog, field
from game.ui.shell.screen import Screen
from game.ui.widgets import Button, Column, Text, TextField, Widget


def _own_file(lab: LabController) -> Path | None:
    """Where it was last saved, or the player's own map that it began as, unless it has a new title."""
    if lab.keeper.saved or not (original := lab.original):
        return lab.keeper.saved
    is_own = maps_folder() in original.path.parents and map_saving.is_replaceable(original.path)
    return original.path if is_own and original.design.title == lab.session.title else None


class SaveAsMapDialog(Screen):
    overlay = True

    def __init__(self, lab: LabController) -> None:
        super().__init__(lab.app)
        self._lab, self._scene, saved = lab, lab.scene, _own_file(lab)
        self._name = saved.stem if saved else map_saving.free_name(lab.session.title or "encounter")
        folder, own = saved.parent if saved else maps_folder(), maps_folder()
        self._folder = (
            "" if folder == own else str(folder.relative_to(own) if own in folder.parents else folder)
        )
        self._lost = losses(self._scene.state, under_way=lab.session.under_way)
        self._problems = map_saving.findings(self._scene).problems

    def build(self) -> Widget:
        name = TextField(
            self._name,
            partial(setattr, self, "_name"),
            on_submit=self._save,
            autofocus=True,
            longest=60,
            key="file",
        )
        folder = TextField(
            self._folder,
            partial(setattr, self, "_folder"),
            on_submit=self._save,
            longest=1000,
            placeholder="Your maps folder",
            key="folder",
        )
        lost = f"A map holds the position, and leaves out {'; '.join(self._lost)}."
        unplayable = f"It can be saved, but not yet played. {' '.join(self._problems[:3])}"
        rows = [
            field("Name", name),
            field("Folder", folder),
            Text(
                f"It is a Tiled map. The skirmish builder lists those in {maps_folder()}.",
                14,
                theme.SECONDARY,
            ),
            Text(lost, 14, theme.PROVOCATION) if self._lost else None,
            Text(unplayable, 14, theme.PROVOCATION) if self._problems else None,
        ]
        original = self._scene.original
        replace = None
        if original and map_saving.is_replaceable(original.path) and original.path != _own_file(self._lab):
            replace = Button(
                "Replace the original", partial(self._ask, original.path), tip=str(original.path)
            )
        buttons = [
            replace,
            Button("Cancel", self.app.pop, hotkey="esc"),
            Button("Save", self._save, kind="primary"),
        ]
        return dialog("Save as map", Column(rows, gap=10), buttons, 720)

    def _save(self) -> None:
        typed, saved = self._folder.strip().strip('"'), _own_file(self._lab)
        try:
            folder = maps_folder() / Path(typed).expanduser()
            same = saved and (saved.parent, saved.stem) == (folder, self._name)
            path = saved if saved and same else map_saving.place_for(self._scene, folder, self._name)
            if path.exists() and not map_saving.is_replaceable(path):
                self.app.message("Choose another place", f"{path} is one of the game's own files.")
            elif path.exists() and not self._lab.keeper.wrote(path):
                self._ask(path)
            else:
                self._write(path)
        except (FileError, OSError, RuntimeError) as error:
            self.app.message("The map was not saved", str(error))

    def _ask(self, path: Path) -> None:
        words = f"{path} is there already. What it holds now would be gone."
        self.app.push(Message(self.app, "Replace that map?", words, ("Replace", partial(self._write, path))))

    def _write(self, path: Path) -> None:
        again = path == _own_file(self._lab)
        try:
            differing = map_saving.save_map(self._scene, path)
        except FileError as error:
            self.app.message("The map was not saved", str(error))
            return
        self._lab.keeper.note_saved(path)
        self.app.pop()
        if again and not differing:
            self.app.notify(f"Saved {path.name}.")
            return
        listed = path.resolve() in {it.resolve() for it in library.available().values()}
        lines = [
            str(path),
            "The skirmish builder lists it, and Load opens it again."
            if listed
            else "The skirmish builder does not list it. Drop it on the window to play it.",
            *(f"{it} was there already and differs. It was left as it is." for it in differing),
        ]
        self.app.message("Saved", "\n\n".join(lines))
