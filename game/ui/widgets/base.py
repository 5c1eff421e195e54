"""The widget itself, and the few that hold no look of their own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeAlias

import pygame
from pygame import FRect

from game.ui.widgets.scene import Callback, Drawing, Pixel, Scene, Spot

Extent = tuple[float, float]
Align = Literal["start", "centre", "end", "fill"]
Padding = float | tuple[float, float] | tuple[float, float, float, float]
"""All round; or across and down; or left, top, right and bottom."""
Tip: TypeAlias = "str | Widget | Callable[[], Widget] | None"

_SHARE = {"start": 0, "centre": 0.5, "end": 1, "fill": 0}


def aligned(align: Align, start: float, room: float, length: float) -> tuple[float, float]:
    """Where something `length` long begins in `room`, and how long it is there."""
    length = room if align == "fill" else min(length, room)
    return start + (room - length) * _SHARE[align], length


def edges(padding: Padding) -> tuple[float, float, float, float]:
    if not isinstance(padding, tuple):
        return padding, padding, padding, padding
    return (*padding, *padding) if len(padding) == 2 else padding


def inside(rect: FRect, padding: Padding) -> FRect:
    left, top, right, bottom = edges(padding)
    return FRect(rect.x + left, rect.y + top, max(0, rect.w - left - right), max(0, rect.h - top - bottom))


@dataclass(eq=False, kw_only=True)
class Widget:
    """A description of part of a screen, in design units. It is not changed once built.

    `key` names it for tests, and keeps its focus, scroll and caret through rebuilds. `grow` is its share
    of the room that a row or column has left.
    """

    key: str = ""
    width: float | None = None
    height: float | None = None
    grow: float = 0
    tip: Tip = None
    _sizes: dict[float, Extent] = field(default_factory=dict, init=False, repr=False)

    shrinks: ClassVar[bool] = False
    """It gives up width in a crowded row."""
    adds_spot: ClassVar[bool] = False

    def size(self, room: float) -> Extent:
        """The size it would like, given `room` across."""
        if room not in self._sizes:
            width, height = self.measure(room if self.width is None else min(room, self.width))
            self._sizes[room] = (
                width if self.width is None else self.width,
                height if self.height is None else self.height,
            )
        return self._sizes[room]

    def show(self, scene: Scene, rect: FRect) -> None:
        if (self.tip or self.key) and not self.adds_spot:
            scene.add(Spot(key=self.key, tip=self.tip), rect)
        self.paint(scene, rect)

    def measure(self, room: float) -> Extent:
        return 0, 0

    def paint(self, scene: Scene, rect: FRect) -> None:
        """Add its pictures and spots to the scene."""


@dataclass(eq=False, kw_only=True)
class Spacer(Widget):
    """Takes up what is left of a row or column."""

    grow: float = 1


@dataclass(eq=False)
class Canvas(Widget):
    """A region drawn afresh each frame by `draw(surface, rect)`, clipped to it, in window pixels.

    `on_event` gets the mouse events that no panel took, and all of them while a button pressed here is
    down. If it returns true the screen is rebuilt.
    """

    draw: Drawing
    on_event: Callable[[pygame.Event], object] | None = None
    on_leave: Callback | None = None
    on_drop: Callable[[Any, Pixel], object] | None = None
    opaque: bool = False
    """Whether it paints every one of its pixels, which spares drawing what lies beneath."""
    adds_spot = True

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.live(self.draw, rect, opaque=self.opaque)
        spot = Spot("canvas", self.key, self.tip, raw=self.on_event, drop=self.on_drop)
        if on_leave := self.on_leave:
            spot.hover = lambda over: over or on_leave()
        spot.solid = self.on_event is not None
        scene.add(spot, rect)


class Memo(Widget):
    """Keeps what its child painted for as long as it stays put and untouched. See `Screen.memo`."""

    def __init__(self, name: str, child: Widget) -> None:
        super().__init__(width=child.width, height=child.height, grow=child.grow)
        self._name, self._child = name, child
        self._painted: Scene | None = None
        self._ids: set[str] = set()
        self._stamp: object = None

    def measure(self, room: float) -> Extent:
        return self._child.size(room)

    def paint(self, scene: Scene, rect: FRect) -> None:
        if self._painted is None or self._painted.moving or self._stamp != self._paint_inputs(scene, rect):
            self._painted = Scene(scene.memory, scene.scale, scene.window, self._name)
            self._painted.clip = scene.clip
            self._child.show(self._painted, rect)
            self._ids = {spot.id for spot in self._painted.spots}
            self._stamp = self._paint_inputs(scene, rect)
        scene.include(self._painted)

    def _paint_inputs(self, scene: Scene, rect: FRect) -> object:
        memory, ids = scene.memory, self._ids
        touched = ids & memory.hovered, ids & {memory.focus}, ids & {memory.pressed}
        return tuple(rect), tuple(scene.clip), scene.scale, memory.revision, touched
