"""The lab's two dialogs: the list of drills to open, and Save as test."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from game import tiled
from game.content.rulebook import pages
from game.engine.checks import Refusal
from game.formats.files import FileError
from game.lab import LabSession, saving
from game.lab.keeping import SUFFIX
from game.lab.library import library
from game.ui.art import theme
from game.ui.screens.lab import gallery
from game.ui.shell.dialogs import dialog
from game.ui.shell.file_chooser import FileChooser, close_and_open
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Box,
    Button,
    Clickable,
    Column,
    Dropdown,
    Label,
    Option,
    Panel,
    Row,
    Scroll,
    Spacer,
    Span,
    Text,
    TextField,
    Widget,
    caption,
    heading,
    plates,
)
from game.ui.words.phrasing import counted

_FIRST_TO_BUILD = {"Your maps": 0, "Your scenes": 1, "Maps": 2}


def map_chooser(app: Host, choose: Callable[[Path], object]) -> Screen:
    return FileChooser(
        app,
        "A picture, or a Tiled or Universal VTT map",
        lambda it: tiled.is_picture(it) or tiled.is_map(it),
        choose,
    )


def _opens_in_lab(path: Path) -> bool:
    return tiled.is_picture(path) or tiled.is_map(path) or path.suffix.lower() in (".toml", ".json", SUFFIX)


class LoadDialog(Screen):
    """`choose` gets a file, or None for an empty board. With a `rule`, its drills are listed alone."""

    overlay = True

    def __init__(
        self, app: Host, choose: Callable[[Path | None], object], rule: str = "", *, maps_first: bool = False
    ) -> None:
        super().__init__(app)
        self._choose, self._listed = choose, library()
        if maps_first:
            self._listed.sort(key=lambda it: _FIRST_TO_BUILD.get(it.group, len(_FIRST_TO_BUILD)))
        self._rule = rule if any(it.rule == rule for it in self._listed) else ""
        self._search = "" if self._rule else rule

    def build(self) -> Widget:
        found = [it for it in self._listed if it.matches(self._search) and self._rule in ("", it.rule)]
        rows: list[Widget] = []
        for group, together in groupby(found, lambda it: it.group):
            rows.append(Box(caption(group, colour=theme.GOLD), padding=(0, 6, 0, 2)))
            for it in together:
                line = Row([Label(it.title, 16, grow=1), Label(it.note or it.rule, 13, theme.SECONDARY)])
                rows.append(
                    Clickable(
                        line, partial(self._open, it.path), plate=None, padding=(8, 5), key=it.path.stem
                    )
                )
        search = TextField(
            self._search,
            partial(setattr, self, "_search"),
            placeholder="Search the titles of scenes, drills, maps and saves",
            icon="ui/search",
            on_submit=partial(self._open, found[0].path) if found else None,
            autofocus=True,
            key="search",
            grow=1,
        )
        everything = Button("Every rule", partial(setattr, self, "_rule", "")) if self._rule else None
        parts = [
            heading(
                f"Drills for {self._rule}" if self._rule else "Load",
                Label(f"{len(found)} found", 14, theme.SECONDARY),
            ),
            Row([search, everything]),
            Scroll(
                Column(rows or [Text("Nothing matches.", 16, theme.SECONDARY)], gap=0),
                key=f"found {self._search}",
            ),
            Row(
                [
                    Button("Empty board", partial(self._open, None)),
                    Button("Open a file…", self._browse, icon="ui/open"),
                    Button(gallery.TITLE, lambda: self.app.replace(gallery.Gallery(self.app, self._choose))),
                    Spacer(),
                    Button("Close", self.app.pop, hotkey="esc"),
                ]
            ),
        ]
        return Anchor(Panel(Column(parts, gap=12), padding=(24, 20), width=820, height=self.room[1] - 120))

    def _browse(self) -> None:
        self.app.replace(FileChooser(self.app, "Open a file", _opens_in_lab, self._choose))

    def _open(self, path: Path | None) -> None:
        close_and_open(self, partial(self._choose, path))


class SaveAsTestDialog(Screen):
    overlay = True

    def __init__(self, app: Host, session: LabSession) -> None:
        super().__init__(app)
        self._session, self._title, self._rule = session, session.title, saving.likely_rule(session)

    def build(self) -> Widget:
        session, steps = self._session, saving.steps_to_save(self._session)
        since = "the scene as last edited" if steps and steps[0].start else "the setup"
        waiting = " The action that waits for an answer is left out." if session.history.question else ""
        title = TextField(
            self._title,
            partial(setattr, self, "_title"),
            placeholder="What does it show?",
            on_submit=self._save,
            autofocus=True,
            key="title",
            grow=1,
        )
        rules = sorted((Option(id, id) for id in pages()), key=lambda option: option.label)
        rule = Dropdown(
            rules,
            self._rule,
            partial(setattr, self, "_rule"),
            key="rule",
            width=200,
            tip="The rule it is about",
        )
        head, start, rest = saving.drill_text(session, self._title, self._rule).partition('map = """\n')
        picture, end, tail = rest.partition('"""')
        text = Text([head + start, Span(picture, face="fixed"), end + tail], 13, theme.SECONDARY)
        about = Text(
            f"The drill holds {since} and {counted(len(steps), 'step')}, with dice and results.{waiting}"
        )
        body = Column(
            [
                Row([title, rule]),
                about,
                Box(Scroll(text, most=self.room[1] - 400), plates.SUNKEN, padding=12),
            ],
            gap=12,
        )
        buttons = [Button("Cancel", self.app.pop, hotkey="esc"), Button("Save", self._save, kind="primary")]
        return dialog("Save as test", body, buttons, 820)

    def _save(self) -> None:
        title = self._title.strip() or "Untitled"
        try:
            path = saving.save_drill(self._session, title, self._rule)
        except (Refusal, FileError) as error:
            self.app.message(
                "The drill was not saved", error.reason if isinstance(error, Refusal) else str(error)
            )
            return
        self._session.redesign(merge=True, title=title)
        self.app.pop()
        self.app.message(
            "Saved, and it passes",
            f"{path}\n\nIt is under Load from now on, and “fivefoot check FILE” runs it.",
        )
