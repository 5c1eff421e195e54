"""The screen on which a picture's grid is lined up, before it becomes a map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game import tiled
from game.formats.files import FileError, maps_folder, unused_path
from game.tiled import library
from game.tiled.alignment import Alignment, guess
from game.tiled.backdrops import Backdrop
from game.ui.art import theme
from game.ui.hud.layout import EDGE, SIDE
from game.ui.screens.line_up.dragging import GridDragger
from game.ui.screens.line_up.view import ZOOM_STEP, PictureView
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Button,
    Canvas,
    Column,
    Label,
    Panel,
    Row,
    Spacer,
    Text,
    TextField,
    Widget,
    caption,
    heading,
)

_HOW = "Drag the gold pin onto a corner of the picture's squares, then drag any other corner to fit."
_MORE = (
    "Stretch from a corner near the pin first, and then from a far one, which is more exact. "
    "The wheel zooms, the right button drags the picture, and WASD nudge the grid."
)
_NUDGES = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}
_ACROSS, _DOWN, _PIXELS = "Squares across", "Squares down", "Pixels to a square"


class LineUpScreen(Screen):
    """`on_done` gets the map that was written."""

    def __init__(self, app: Host, picture: Path, on_done: Callable[[Path], object]) -> None:
        super().__init__(app)
        self._picture, self._on_done = picture, on_done
        self.view = PictureView(Backdrop.read(picture).upright())
        self._guess, self._reason = guess(picture.stem, self.view.size)
        if self._guess.problem:
            raise FileError(picture, f"cannot be made a map: {self._guess.problem}")
        self._dragger = GridDragger(self.view, self._guess)
        self._typed: dict[str, str] = {}
        """What is in the fields that have been typed in since the grid was last dragged."""

    @property
    def alignment(self) -> Alignment:
        return self._dragger.alignment

    def on_file(self, path: Path) -> bool:
        if is_picture := tiled.is_picture(path):
            self.app.replace(LineUpScreen(self.app, path, self._on_done))
        return is_picture

    def build(self) -> Widget:
        canvas = Canvas(
            partial(self._dragger.draw, self.scale),
            self._on_mouse,
            self._dragger.leave,
            opaque=True,
            key="picture",
            grow=1,
        )
        how = Label(_HOW, 18, theme.TEXT, "bold", align="centre", height=34)
        return Row([Column([how, canvas], grow=1), self._panel()], gap=EDGE, padding=EDGE, align="fill")

    def _panel(self) -> Widget:
        (across, down), (width, height) = self.alignment.squares, self.view.size
        values = {_ACROSS: str(across), _DOWN: str(down), _PIXELS: f"{round(self.alignment.square[0], 2):g}"}
        fields = [
            Row(
                [
                    Label(name, grow=1),
                    TextField(value, partial(self._type, name), key=name, longest=7, width=90),
                ]
            )
            for name, value in (values | self._typed).items()
        ]
        problem, first = self._problem(), "{}×{}".format(*self._guess.squares)
        zoom = [
            Button(
                "Zoom out",
                partial(self.view.magnify, 1 / ZOOM_STEP),
                icon="ui/minus",
                kind="icon",
                hotkey="-",
            ),
            Button("Zoom in", partial(self.view.magnify, ZOOM_STEP), icon="ui/plus", kind="icon", hotkey="="),
            Button("Show all", self.view.fit, grow=1),
        ]
        buttons = [
            Button("Back", self.app.pop, hotkey="esc"),
            Button(
                "Use this grid",
                self._finish,
                kind="primary",
                hotkey="enter",
                grow=1,
                disabled=problem or None,
            ),
        ]
        body = [
            heading("Line up the grid"),
            Label(self._picture.name.encode(errors="replace").decode(), 16, face="bold"),
            Text(
                f"{width}×{height} pixels. It began as {first} squares, {self._reason}.", 14, theme.SECONDARY
            ),
            caption("Or type what you know"),
            *fields,
            Text(problem, 14, theme.PROVOCATION) if problem else None,
            Button("Start again", self._start_again),
            caption("Look closer"),
            Row(zoom),
            Text(_MORE, 14, theme.SECONDARY),
            Spacer(),
            Text(
                "Next, paint its walls and place creatures. Your picture is not changed.", 14, theme.SECONDARY
            ),
            Row(buttons),
        ]
        return Panel(Column(body, gap=10), width=SIDE)

    def _start_again(self) -> None:
        self._typed = {}
        self._dragger.start_from(self._guess)

    def _type(self, name: str, text: str) -> None:
        kept = {} if name == _PIXELS else {key: it for key, it in self._typed.items() if key != _PIXELS}
        self._typed = kept | {name: text}
        if (typed := self._as_typed()) and not typed.problem:
            if name == _PIXELS:
                self._dragger.alignment = typed
            else:
                self._dragger.start_from(typed)

    def _as_typed(self) -> Alignment | None:
        """Squares stay square, unless both counts are typed. None if something is not a number."""
        try:
            numbers = {name: float(text.replace(",", ".")) for name, text in self._typed.items()}
        except ValueError:
            return None
        if not all(0.01 <= number <= 100_000 for number in numbers.values()):
            return None
        size = self.view.size
        sides = [size[axis] / numbers[name] for axis, name in enumerate((_ACROSS, _DOWN)) if name in numbers]
        if sides:
            return Alignment(size, (sides[0], sides[-1]))
        return replace(self.alignment, square=(numbers[_PIXELS],) * 2) if numbers else self.alignment

    def _problem(self) -> str:
        typed = self._as_typed()
        problem = typed.problem if typed else "type a number above 0"
        return problem and f"{problem[0].upper()}{problem[1:]}."

    def on_key(self, name: str) -> bool:
        if name in _NUDGES:
            self._dragger.nudge(_NUDGES[name])
            self._typed = {}
        return name in _NUDGES

    def _on_mouse(self, event: pygame.Event) -> bool:
        before = self.alignment
        self._dragger.handle(event)
        if self.alignment != before:
            self._typed = {}
        return True

    def _finish(self) -> None:
        path = unused_path(maps_folder(), self._picture.stem, ".tmx", library.names())
        tiled.import_map(self._picture, path, self.alignment)
        self.app.pop()
        self._on_done(path)
