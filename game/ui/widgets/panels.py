"""Panels, and the headings that go in them."""

from dataclasses import KW_ONLY, dataclass

from pygame import FRect

from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import plates
from game.ui.widgets.base import Padding, Widget
from game.ui.widgets.labels import Divider, Icon, Label
from game.ui.widgets.layout import Box, Column, Row
from game.ui.widgets.plates import Plate
from game.ui.widgets.scene import Scene, Spot


@dataclass(eq=False)
class Panel(Box):
    """A box that hides the board from the pointer. It has brass corners, unless given another plate."""

    plate: Plate | None = plates.BRASS
    _: KW_ONLY
    padding: Padding = (16, 14)
    adds_spot = True

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.add(Spot(key=self.key, tip=self.tip, solid=True), rect)
        scene.covered.append(scene.pixels(rect).clip(scene.clip))
        super().paint(scene, rect)


def card(child: Widget, accent: Colour = theme.TEXT, width: float | None = None) -> Panel:
    """A light panel to float over the board."""
    return Panel(child, plates.framed(accent), padding=(14, 10), width=width)


def heading(title: str, *extras: Widget | None, icon: str = "", colour: Colour = theme.GOLD) -> Widget:
    """A panel's title over a rule, with `extras` at the right."""
    mark, name = Icon(icon, 22, colour) if icon else None, Label(title, 20, face="title")
    return Column([Row([mark, name, Row(extras, justify="end", grow=1)]), Divider()])


def caption(title: str, *marks: Widget, colour: Colour = theme.SECONDARY) -> Widget:
    """Small capitals that run into a rule, after any `marks`."""
    return Row(
        [Row(marks, gap=0) if marks else None, Label(title, 12, colour, "caps"), Divider(grow=1)], gap=6
    )
