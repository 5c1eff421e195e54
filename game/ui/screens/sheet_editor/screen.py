"""The sheet editor: a form for a creature's stat block, beside the sheet that it comes to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from game.content import Catalogue, shipped_catalogue
from game.content.editing import SheetDraft
from game.content.sheet_file import ChangedOnDisk, SheetFile
from game.engine.creature import Creature
from game.engine.sheet import Sheet
from game.formats.files import FileError, unused_path, write_atomically
from game.tiled import is_picture
from game.ui.art import figures, theme
from game.ui.art.own_pictures import figure_from
from game.ui.hud.layout import SIDE
from game.ui.hud.sheet import sheet_alone
from game.ui.screens.sheet_editor.fields import Fields
from game.ui.screens.sheet_editor.identity import identity
from game.ui.screens.sheet_editor.offers import miniature
from game.ui.screens.sheet_editor.picker import Picker
from game.ui.screens.sheet_editor.statistics import statistics
from game.ui.shell.dialogs import Message
from game.ui.shell.file_chooser import FileChooser
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Button, Clickable, Column, Icon, Label, Panel, Row, Scroll, Text, Widget, plates
from game.ui.widgets.scene import Callback


class SheetEditorScreen(Screen):
    least_room = (1500, 720)

    def __init__(
        self, app: Host, catalogue: Catalogue, kind: str | None, on_saved: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self._file, self._on_saved = SheetFile(catalogue, kind), on_saved
        self.draft = self._file.opened
        self._creature = self.draft.creature or Creature.fresh("", Sheet(), "red", (0, 0))
        """The last that the draft came to."""
        self._earlier: list[SheetDraft] = []
        self._typing = ""
        self._picker: Picker | None = None
        self._dropped: TemporaryDirectory[str] | None = None

    def build(self) -> Widget:
        form = Fields(self.draft, self._change, self._browse)
        self._creature = self.draft.creature or self._creature
        who = Scroll(Column([self._figure(form), identity(form)], gap=10), key="identity")
        how = (
            self._picker.widget(form)
            if self._picker
            else Scroll(statistics(form, self._creature), key="form")
        )
        sheet = sheet_alone(self._creature, self.room[1] - 200)
        columns = [
            Panel(who, width=390),
            Panel(how, grow=1),
            Column([self._price(form), sheet], gap=12, width=SIDE),
        ]
        body = Row(columns, gap=12, align="fill", grow=1)
        return Column([self._bar(), body], gap=12, padding=(16, 12, 16, 16))

    @property
    def unsaved(self) -> str:
        draft, opened = self.draft, self._file.opened
        is_same = draft is opened or (
            not (draft.checked.mistakes or opened.checked.mistakes) and draft.keys == opened.keys
        )
        return "" if is_same else "Your changes to this sheet will be lost."

    def on_file(self, path: Path) -> bool:
        # It joins the player's content only when the creature does.
        self._dropped = self._dropped or TemporaryDirectory(ignore_cleanup_errors=True)
        picture = unused_path(Path(self._dropped.name), "figure", ".png")
        write_atomically(picture, figure_from(path))
        self._change(self.draft.changed("figure", picture))
        self._picker = None
        return True

    def on_close(self) -> None:
        if self._dropped:
            self._dropped.cleanup()

    def _bar(self) -> Widget:
        path, original = self._file.path, self._file.original
        if path:
            title, where = "Edit sheet", f"In {path.name}. Maps call it {original}, whatever its name."
        elif original:
            title, where = "Edit a copy", "The game's own creature stays as it is."
        else:
            title, where = "New creature", ""
        problem, nothing = self._problem, None if self._earlier else "Nothing has been changed."
        parts = [
            Icon("ui/edit", 28, theme.GOLD),
            Label(title, 28, face="title"),
            Label(where, 14, theme.SECONDARY, grow=1, tip=str(path) if path else None),
            Button("Undo", self._undo, icon="ui/undo", kind="icon", hotkey="ctrl+z", disabled=nothing),
            Button("Delete", self._ask_to_delete, icon="ui/delete", key="delete creature") if path else None,
            Button("Save a copy", self._save_copy, icon="ui/copy", disabled=problem) if path else None,
            Button("Replace the original", self._ask_to_replace, disabled=problem)
            if not path and original in self.draft.catalogue.entries
            else None,
            Button("Back", self._leave, hotkey="" if self._picker else "esc", key="leave creature"),
            Button(
                "Save",
                partial(self._save, self.draft),
                kind="primary",
                hotkey="ctrl+s",
                key="save creature",
                disabled=problem,
            ),
        ]
        return Row(parts, gap=12)

    def _figure(self, form: Fields) -> Widget:
        words = Text(
            "Click to choose a figure, or drop a picture on the window.", 14, theme.SECONDARY, grow=1
        )
        content = Row([miniature(figures.doll_of(self._creature), 200), words])
        choose = partial(self._browse, "figure")
        return Column(
            [Clickable(content, choose, plate=plates.SUNKEN, key="creature figure"), form.mistake("figure")]
        )

    def _price(self, form: Fields) -> Widget:
        draft, catalogue = self.draft, self.draft.checked.catalogue
        price, guess = (catalogue.price(draft.kind), catalogue.guess(draft.kind)) if catalogue else (0, 0)
        is_fixed = catalogue and catalogue.entries[draft.kind].points
        words = [
            Label(f"{price} point{'s' * (price != 1)}", 26, theme.GOLD, "title"),
            Label(f"The guess is {guess}." if is_fixed else "Guessed from its sheet.", 14, theme.SECONDARY),
        ]
        own = form.number("Price", "points", guess, "What it costs in an army. Left blank, it is guessed.")
        return Panel(Column([Row([Column(words, gap=0, grow=1), own]), form.mistake("points")]))

    @property
    def _problem(self) -> str | None:
        for key, words in self.draft.checked.mistakes.items():
            return f"{key}: {words}"
        return None if self.draft["name"].strip() else "Give it a name."

    def _change(self, draft: SheetDraft, typing: str = "") -> None:
        """A run of typing in one field is undone as one."""
        if not typing or typing != self._typing:
            self._earlier.append(self.draft)
        self.draft, self._typing = draft, typing

    def _undo(self) -> None:
        self.draft, self._typing = self._earlier.pop(), ""

    def _browse(self, key: str) -> None:
        close = partial(setattr, self, "_picker", None)
        self._picker = Picker(self.draft.catalogue, key, close, self._find_picture)
        self.tree.memory.forget("search")

    def _find_picture(self) -> None:
        def is_figure(path: Path) -> bool:
            return is_picture(path) or path.suffix.lower() == ".svg"

        self.app.push(FileChooser(self.app, "A picture for its figure", is_figure, self.on_file))

    def _ask(self, title: str, body: str, label: str, then: Callback) -> None:
        self.app.push(Message(self.app, title, body, (label, then)))

    def _leave(self) -> None:
        if self.unsaved:
            self._ask("Leave without saving?", self.unsaved, "Leave", self.app.pop)
        else:
            self.app.pop()

    def _save(self, draft: SheetDraft) -> None:
        try:
            kind = self._file.save(draft)
        except ChangedOnDisk as error:
            body = f"{error}. Your changes can be made to the file as it is now, which keeps the others."
            self._ask("The file has changed", body, "Save into it", partial(self._save, draft))
        except FileError as error:
            self.app.message("It cannot be saved", str(error))
        else:
            self._finish(f"{draft['name'].strip()} is saved.")
            self._on_saved(kind)

    def _save_copy(self) -> None:
        self._save(self.draft.as_new())

    def _ask_to_replace(self) -> None:
        draft, kind = self.draft, self._file.original
        name = draft.catalogue.entries[kind].name
        if draft["name"] == self._file.opened["name"]:
            draft = draft.changed("name", name)
        body = (
            f"Every map, army and campaign will have your {name} in place of the game's, until you delete it."
        )
        self._ask(f"Replace {name}?", body, "Replace", partial(self._save, replace(draft, replaces=kind)))

    def _ask_to_delete(self) -> None:
        name, kind = self._file.opened["name"], self._file.original
        after = (
            "The game's own will be back in its place."
            if kind in shipped_catalogue().entries
            else "A map or a campaign that names it will not open without it. Saved battles keep it."
        )
        self._ask(f"Delete {name}?", after, "Delete", partial(self._delete, name))

    def _delete(self, name: str) -> None:
        try:
            self._file.delete()
        except FileError as error:
            self.app.message("It cannot be deleted", str(error))
        else:
            self._finish(f"{name} is deleted.")

    def _finish(self, words: str) -> None:
        self.app.pop()
        self.app.notify(words)
        for screen in list(self.app.screens):
            screen.on_content_changed()
            screen.invalidate()
