"""The classic arguments, each as a picture over its question."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from pygame import Surface, draw
from pygame.transform import smoothscale

from game.engine.queries.previews import path_of
from game.lab.library import LibraryEntry, arguments
from game.lab.opening import open_file
from game.tiled.autotile import dress
from game.ui.art import theme
from game.ui.board.map_picture import map_picture
from game.ui.shell.file_chooser import close_and_open
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Clickable,
    Column,
    GridLayout,
    Panel,
    PictureBox,
    Row,
    Scroll,
    Text,
    Widget,
    heading,
)

TITLE = "Classic arguments"
_SQUARE_PX = 48


def gallery_button(app: Host, choose: Callable[[Path], object], *, primary: bool = False) -> Widget:
    return Button(
        TITLE,
        lambda: app.push(Gallery(app, choose)),
        kind="primary" if primary else "plain",
        tip="Ready scenes of what tables argue about.",
        key="gallery",
    )


class Gallery(Screen):
    overlay = True

    def __init__(self, app: Host, choose: Callable[[Path], object]) -> None:
        super().__init__(app)
        self._choose = choose

    def build(self) -> Widget:
        cards = GridLayout([self._card(it) for it in arguments()], columns=4, gap=10)
        advice = (
            "Each opens with its verdict. Then move anyone, flip a switch, or compare it with 3.5 movement."
        )
        foot = Row([Text(advice, 15, theme.SECONDARY, grow=1), Button("Close", self.app.pop, hotkey="esc")])
        body = Column([heading(TITLE), Scroll(cards, key="arguments", most=self.room[1] - 170), foot], gap=10)
        return Anchor(Panel(body, padding=(24, 18), width=min(1120, self.room[0] - 40)))

    def _card(self, it: LibraryEntry) -> Widget:
        picture = PictureBox(partial(_picture, it.path), height=160)
        face = Column([picture, Text(it.title, 15, height=42)], gap=5)
        open_it = partial(close_and_open, self, partial(self._choose, it.path))
        return Clickable(face, open_it, padding=7, key=it.path.stem)


@cache
def _scene(path: Path) -> Surface:
    session = open_file(path).session
    state, asked = session.state, session.history.played[-1].step.command
    picture = map_picture(dress(state.grid), _SQUARE_PX, state)
    for x, y in path_of(asked) if asked else ():
        middle = (x + 0.5) * _SQUARE_PX, (y + 0.5) * _SQUARE_PX
        draw.aacircle(picture, theme.INK, middle, _SQUARE_PX / 6)
        draw.aacircle(picture, theme.MOVEMENT, middle, _SQUARE_PX / 8)
    return picture


def _picture(path: Path, size: tuple[int, int]) -> Surface:
    scene = _scene(path)
    return smoothscale(scene, scene.get_rect().fit((0, 0), size).size)
