"""Things to click."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Literal

from pygame import FRect

from game.engine.checks import Refusal
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import plates
from game.ui.widgets.base import Align, Extent, Padding, Widget, inside
from game.ui.widgets.labels import Icon, KeyCap, Label
from game.ui.widgets.layout import Box, Column, Row
from game.ui.widgets.plates import Plate
from game.ui.widgets.scene import Callback, Pixel, Scene, Spot

_PALE_GOLD = theme.rgb("#ffe6a6")


@dataclass(eq=False, kw_only=True)
class Control(Widget):
    """`disabled` is the reason why it cannot be used: its tooltip shows that, and so does a click."""

    disabled: str | Refusal | None = None
    hotkey: str = ""
    on_hover: Callable[[bool], object] | None = None
    adds_spot = True

    @cached_property
    def content(self) -> Widget:
        return self.compose()

    def compose(self) -> Widget:
        """What is drawn on it."""
        raise NotImplementedError

    def measure(self, room: float) -> Extent:
        return self.content.size(room)

    def offer(self, scene: Scene, rect: FRect, spot: Spot, plate: Plate | None) -> None:
        """Add the spot, and the plate as it looks under the pointer just now."""
        spot.key, spot.tip, spot.hover = self.key, self.tip, self.on_hover
        spot.disabled, spot.hotkey, spot.solid = self.disabled, self.hotkey, plate is not None
        name = scene.add(spot, rect)
        if self.disabled:
            plate = plate and plates.DIMMED
        elif name in scene.memory.hovered and spot.focusable:
            plate = (plate or Plate(None, None, None, 4)).lit(0.02 if name == scene.memory.pressed else 0.08)
        if plate:
            scene.plate(plate, rect)


@dataclass(eq=False)
class Clickable(Control):
    """Any widget as a button, such as a row of a list.

    With `cargo` it can be dragged to whatever has an `on_drop(cargo, pixel)`.
    """

    child: Widget
    on_click: Callback | None = None
    _: KW_ONLY
    plate: Plate | None = plates.INSET
    selected: bool = False
    padding: Padding = 8
    cargo: object = None
    on_drop: Callable[[Any, Pixel], object] | None = None

    def compose(self) -> Widget:
        return Box(self.child, padding=self.padding)

    def paint(self, scene: Scene, rect: FRect) -> None:
        spot = Spot(click=self.on_click, drop=self.on_drop)
        if self.cargo is not None:
            spot.cargo = self.cargo, self.child
        self.offer(scene, rect, spot, plates.tinted(theme.GOLD, strong=True) if self.selected else self.plate)
        self.content.show(scene, rect)


@dataclass(eq=False)
class Button(Control):
    """`primary` is the gold one. An `icon` button shows its label only in its tooltip."""

    label: str
    on_click: Callback
    _: KW_ONLY
    icon: str = ""
    kind: Literal["plain", "primary", "icon"] = "plain"
    selected: bool = False
    colour: Colour | None = None
    px: float = 15
    align: Align = "centre"

    @property
    def _ink(self) -> Colour:
        if self.disabled:
            return theme.FAINT
        return theme.INK if self.kind == "primary" else _PALE_GOLD if self.selected else theme.TEXT

    def compose(self) -> Widget:
        tint = self._ink if self.disabled or self.kind == "primary" else self.colour or self._ink
        if self.kind == "icon":
            return Box(Icon(self.icon, self.px + 5, tint), padding=self.px * 0.6)
        if self.kind == "primary":
            label = Label(self.label, self.px + 3, self._ink, "title")
        else:
            label = Label(self.label, self.px, self._ink, "bold")
        label.grow = 1 if self.align == "start" else 0
        mark = Icon(self.icon, self.px + 4, tint) if self.icon else None
        parts = [mark, label, KeyCap(self.hotkey) if self.hotkey else None]
        padding = (self.px, self.px * 0.6 - (2 if self.kind == "primary" else 0))
        return Row(parts, gap=self.px * 0.65, justify=self.align, padding=padding)

    def paint(self, scene: Scene, rect: FRect) -> None:
        if self.selected:
            plate = plates.tinted(self.colour or theme.GOLD, strong=True)
        else:
            plate = plates.GILT if self.kind == "primary" else plates.RAISED
        spot = Spot(self.label, click=self.on_click)
        self.offer(scene, rect, spot, plate)
        if self.kind == "icon" and not spot.tip:
            spot.tip = f"{self.label} ({self.hotkey.title()})" if self.hotkey else self.label
        self.content.show(scene, rect)


@dataclass(eq=False)
class TileButton(Control):
    """An action on the action bar: an icon over a label, with its hotkey and any `marks` in the corners."""

    label: str
    on_click: Callback
    _: KW_ONLY
    icon: str
    colour: Colour = theme.TEXT
    marks: Sequence[tuple[str, Colour]] = ()
    selected: bool = False
    width: float | None = 68
    height: float | None = 70

    def compose(self) -> Widget:
        override = theme.FAINT if self.disabled else _PALE_GOLD if self.selected else None
        label = Label(self.label, 13, override or theme.TEXT, "bold")
        parts = [Icon(self.icon, 28, override or self.colour), label]
        return Column(parts, gap=6, align="centre", justify="end", padding=(2, 4))

    def paint(self, scene: Scene, rect: FRect) -> None:
        plate = plates.tinted(theme.GOLD, strong=True) if self.selected else plates.RAISED
        self.offer(scene, rect, Spot(self.label, click=self.on_click), plate)
        self.content.show(scene, rect)
        colour = theme.FAINT if self.disabled else theme.SECONDARY
        scene.write(self.hotkey.title(), 12, colour, "bold", rect.x + 6, rect.y + 12)
        for place, (mark, tint) in enumerate(reversed(self.marks)):
            corner = FRect(rect.right - 16 - 9 * place, rect.y + 5, 12, 12)
            scene.icon(mark, theme.FAINT if self.disabled else tint, corner)


@dataclass(eq=False)
class Checkbox(Control):
    label: str
    checked: bool
    on_change: Callable[[bool], object]

    def compose(self) -> Widget:
        label = Label(self.label, colour=theme.FAINT if self.disabled else theme.TEXT)
        return Row([label, KeyCap(self.hotkey) if self.hotkey else None], padding=(30, 4, 6, 4))

    def paint(self, scene: Scene, rect: FRect) -> None:
        self.offer(scene, rect, Spot(self.label, click=lambda: self.on_change(not self.checked)), None)
        box = FRect(rect.x + 3, rect.centery - 9, 18, 18)
        ticked = (
            plates.flat(theme.FAINT, 3) if self.disabled else Plate(theme.GOLD, theme.GOLD, _PALE_GOLD, 3)
        )
        scene.plate(ticked if self.checked else Plate(theme.INK, theme.INK, theme.FAINT, 3), box)
        if self.checked:
            scene.icon("ui/yes", theme.INK, inside(box, 1))
        self.content.show(scene, rect)
