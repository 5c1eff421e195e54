"""Brief messages that go by themselves."""

from dataclasses import dataclass

from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import Anchor, Column, Icon, KeyCap, Label, Row, Text, Widget, card
from game.ui.widgets.scene import Pixel, Scene, WidgetMemory

ASIDE = "aside"
"""The key of the part of a side column that a notice may cover."""
_MOST = 3
_SECONDS_A_LETTER = 0.05
_LONGEST_FRAME = 1
"""A slow job, such as recording a GIF, must not use up the time for reading how it went."""


@dataclass
class _Notice:
    words: str
    icon: str
    colour: Colour
    seconds: float
    rule: str

    def card(self) -> Widget:
        parts = [Icon(self.icon, 20, self.colour), Text(self.words, 16), rule_key() if self.rule else None]
        return card(Row(parts, gap=10, key=self.rule), self.colour)


def rule_key() -> Widget:
    row = Row([KeyCap("f1"), Label("The rule", 13, theme.SECONDARY)], gap=5)
    row.width = row.size(200)[0]
    return row


class Notices:
    def __init__(self) -> None:
        self.showing: list[_Notice] = []
        self._scene: Scene | None = None
        self._placed: object = None

    def add(self, words: str, icon: str, colour: Colour, rule: str = "") -> None:
        others = [notice for notice in self.showing if notice.words != words]
        seconds = (3 if rule else 2) + len(words) * _SECONDS_A_LETTER
        self.showing = [*others, _Notice(words, icon, colour, seconds, rule)][-_MOST:]
        self._scene = None

    @property
    def rule(self) -> str:
        """The rule behind the latest refusal on show."""
        return next((notice.rule for notice in reversed(self.showing) if notice.rule), "")

    def rule_at(self, pixel: Pixel) -> str:
        spots = self._scene.spots if self._scene else ()
        return next((spot.key for spot in spots if spot.key and spot.rect.collidepoint(pixel)), "")

    def clear(self) -> None:
        self.showing, self._scene = [], None

    def update(self, seconds: float) -> None:
        for notice in self.showing:
            notice.seconds -= min(seconds, _LONGEST_FRAME)
        if any(notice.seconds <= 0 for notice in self.showing):
            self.showing = [notice for notice in self.showing if notice.seconds > 0]
            self._scene = None

    def scene(self, over: Scene) -> Scene:
        """Under the cards of the side column if `over` has one, and else near the top of the window."""
        aside = next((spot.rect for spot in over.spots if spot.key == ASIDE), None) if self.showing else None
        placed = over.scale, over.window, aside
        if self._scene is None or self._placed != placed:
            self._scene, self._placed = Scene(WidgetMemory(), over.scale, over.window), placed
            cards = [notice.card() for notice in self.showing]
            if aside:
                column, place = Column(cards), over.units(aside)
                # Tall cards may have left too little room.
                height = column.size(place.w)[1]
                place.top, place.height = min(place.top, place.bottom - height), height
                column.show(self._scene, place)
            else:
                centred = Anchor(Column(cards, align="centre", width=640), "centre", "start", (0, 104))
                centred.show(self._scene, over.units(over.window))
        return self._scene
