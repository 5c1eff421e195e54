"""A window onto something tall."""

from dataclasses import KW_ONLY, dataclass

from pygame import FRect, Rect

from game.ui.art import theme
from game.ui.widgets import plates
from game.ui.widgets.base import Extent, Widget
from game.ui.widgets.scene import Pixel, Scene, Spot

_GUTTER = 12
_NOTCH = 60


@dataclass(eq=False)
class Scroll(Widget):
    """As tall as its child, up to `most` or the room it is given.

    With `stick_to_end` it follows new rows until the player scrolls away. It opens `start` units down.
    A new `key` starts it afresh.
    """

    child: Widget
    _: KW_ONLY
    most: float = 10_000
    stick_to_end: bool = False
    start: float = 0
    grow: float = 1
    adds_spot = True
    shrinks = True

    def measure(self, room: float) -> Extent:
        width, height = self.child.size(max(0, room - _GUTTER))
        return width + _GUTTER, min(height, self.most)

    def paint(self, scene: Scene, rect: FRect) -> None:
        memory, name = scene.memory, scene.name(self.key or "scroll")
        width = max(0, rect.w - _GUTTER)
        height = self.child.size(width)[1]
        limit = height - rect.h
        if limit < 0.5:
            self.child.show(scene, rect)
            return
        offset = max(0, min(limit, memory.values.get(name, limit if self.stick_to_end else self.start)))
        if self.stick_to_end and offset == limit:
            # Its content may have shrunk to here.
            memory.values.pop(name, None)

        def move_to(target: float) -> None:
            nonlocal offset
            offset = max(0, min(limit, target))
            memory.keep(name, float("inf") if self.stick_to_end and offset == limit else offset)

        def reveal(pixels: Rect) -> None:
            wanted = scene.units(pixels).inflate(0, 8)
            move_to(offset + min(0, wanted.top - rect.top) + max(0, wanted.bottom - rect.bottom))

        scene.add(Spot(key=self.key, id=name, wheel=lambda notches: move_to(offset - notches * _NOTCH)), rect)
        first = len(scene.spots)
        with scene.clipped(rect.inflate(8, 0)):
            top = rect.y - round(offset * scene.scale) / scene.scale
            self.child.show(scene, FRect(rect.x, top, width, height))
        for spot in scene.spots[first:]:
            spot.reveal = reveal

        length = min(rect.h / 2, 28) + max(0, rect.h * rect.h / height - 28)
        travel = max(1, rect.h - length)
        thumb = FRect(rect.right - 5, rect.y + travel * offset / limit, 5, length)

        def slide(point: Pixel, pressed: bool) -> None:
            y = point[1] / scene.scale
            if pressed:
                memory.keep("grip", y - thumb.y if thumb.top <= y <= thumb.bottom else length / 2)
            move_to((y - memory.values["grip"] - rect.y) / travel * limit)

        bar = scene.add(Spot("scroll bar", slide=slide), FRect(rect.right - 9, rect.y, 14, rect.h))
        scene.fill(theme.BACKDROP, FRect(thumb.x, rect.y, thumb.w, rect.h))
        held = bar in memory.hovered or bar == memory.pressed
        scene.plate(plates.flat(theme.GOLD if held else theme.FAINT, 2), thumb)
