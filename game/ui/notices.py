"""Brief messages that appear under the top of the window and go by themselves."""

from dataclasses import dataclass

from pygame import Rect

from game.ui.theme import Colour
from game.ui.widgets import Anchor, Column, Icon, Row, Text, card
from game.ui.widgets.scene import Memory, Scene

_MOST = 3
_SECONDS_A_LETTER = 0.05


@dataclass
class _Notice:
    words: str
    icon: str
    colour: Colour
    seconds: float


class Notices:
    def __init__(self) -> None:
        self.showing: list[_Notice] = []
        self._scene: Scene | None = None

    def add(self, words: str, icon: str, colour: Colour) -> None:
        others = [notice for notice in self.showing if notice.words != words]
        self.showing = [*others, _Notice(words, icon, colour, 2 + len(words) * _SECONDS_A_LETTER)][-_MOST:]
        self._scene = None

    def update(self, seconds: float) -> None:
        for notice in self.showing:
            notice.seconds -= seconds
        if any(notice.seconds <= 0 for notice in self.showing):
            self.showing = [notice for notice in self.showing if notice.seconds > 0]
            self._scene = None

    def scene(self, scale: float, window: Rect) -> Scene:
        if self._scene is None or (self._scene.scale, self._scene.window) != (scale, window):
            self._scene = Scene(Memory(), scale, window)
            cards = [
                card(
                    Row([Icon(notice.icon, 20, notice.colour), Text(notice.words, 16)], gap=10), notice.colour
                )
                for notice in self.showing
            ]
            column = Column(cards, align="centre", width=640)
            Anchor(column, "centre", "start", (0, 104)).show(self._scene, self._scene.units(window))
        return self._scene
