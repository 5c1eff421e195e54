"""A prompt's answers side by side. One is in gold, and Enter takes it."""

from dataclasses import dataclass
from functools import cached_property

from pygame import FRect

from game.ui.widgets import Clickable, Row, Widget
from game.ui.widgets.base import Extent
from game.ui.widgets.scene import Scene, Spot


class _Shortcut(Spot):
    """A second key for something, which Tab passes over."""

    focusable = False


@dataclass(eq=False)
class AnswerRow(Widget):
    """The gold starts on the answer whose key is `advised`, and Tab moves it.

    If it is `modal`, nothing else may keep the focus, since Enter would go to that.
    """

    answers: list[Clickable]
    advised: str
    modal: bool = False

    @cached_property
    def _row(self) -> Widget:
        return Row(self.answers, gap=6, align="fill")

    def measure(self, room: float) -> Extent:
        return self._row.size(room)

    def paint(self, scene: Scene, rect: FRect) -> None:
        focus = scene.memory.focus
        focused = next((it.key for it in self.answers if f"/{it.key}#" in focus), "")
        if self.modal and not focused:
            scene.memory.focus = ""
        gold = next(it for it in self.answers if it.key == (focused or self.advised))
        for it in self.answers:
            it.selected = it is gold
        first = len(scene.spots)
        self._row.show(scene, rect)
        for spot in scene.spots[first:]:
            spot.current = spot.key == gold.key
        scene.add(_Shortcut(hotkey="enter", click=gold.on_click), FRect())
