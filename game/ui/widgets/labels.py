"""Small things that only show something."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from pygame import FRect, Surface

from game.ui.art import text, theme
from game.ui.art.text import Face
from game.ui.art.theme import Colour
from game.ui.widgets import plates
from game.ui.widgets.base import Align, Extent, Widget, aligned, inside
from game.ui.widgets.scene import Scene, Spot

EMPTY = theme.rgb("#3a3852")


@dataclass(eq=False)
class Label(Widget):
    """One line. If it does not fit it ends in an ellipsis, and its tooltip has the rest."""

    words: str
    px: float = 15
    colour: Colour = theme.TEXT
    face: Face = "sans"
    _: KW_ONLY
    align: Align = "start"
    shrinks = True

    def measure(self, room: float) -> Extent:
        return min(room, text.width(self.words, self.px, self.face)), self.px * text.LINE_HEIGHT

    def paint(self, scene: Scene, rect: FRect) -> None:
        words = text.shortened(self.words, rect.w, self.px, self.face)
        x, _ = aligned(self.align, rect.x, rect.w, text.width(words, self.px, self.face))
        scene.write(words, self.px, self.colour, self.face, x, rect.centery)
        scene.says(self.words, rect)
        if words != self.words and not self.tip:
            scene.add(Spot(self.words, tip=self.words), rect)


@dataclass(eq=False)
class Icon(Widget):
    name: str
    px: float = 20
    colour: Colour = theme.TEXT

    def measure(self, room: float) -> Extent:
        return self.px, self.px

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.icon(self.name, self.colour, FRect(0, 0, self.px, self.px).move_to(center=rect.center))


@dataclass(eq=False)
class PictureBox(Widget):
    """Centres whatever `source` draws for its size in pixels, so that it is sharp. `source` should cache."""

    source: Callable[[tuple[int, int]], Surface]

    def paint(self, scene: Scene, rect: FRect) -> None:
        if scene.pixels(rect).colliderect(scene.clip):
            size = max(1, round(rect.w * scene.scale)), max(1, round(rect.h * scene.scale))
            scene.centre(self.source(size), rect)


@dataclass(eq=False)
class KeyCap(Widget):
    """The name of a key, such as `space` or `ctrl+z`."""

    hotkey: str

    def measure(self, room: float) -> Extent:
        return max(18, text.width(self.hotkey.title(), 12, "bold") + 11), 18

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.plate(plates.Plate(theme.PANEL_TOP, theme.INK, theme.FAINT, 3), rect)
        name = self.hotkey.title()
        x = rect.centerx - text.width(name, 12, "bold") / 2
        scene.write(name, 12, theme.mix(theme.SECONDARY, theme.TEXT, 0.5), "bold", x, rect.centery)


@dataclass(eq=False)
class Segments(Widget):
    """A bar with a block for each colour."""

    colours: Sequence[Colour]
    gap: float = 2

    def measure(self, room: float) -> Extent:
        return 0, 9

    def paint(self, scene: Scene, rect: FRect) -> None:
        whole, gap = scene.pixels(rect), max(1, round(self.gap * scene.scale))
        for index, colour in enumerate(self.colours):
            left, right = ((whole.w + gap) * edge // len(self.colours) for edge in (index, index + 1))
            scene.fill(colour, scene.units(FRect(whole.x + left, whole.y, right - left - gap, whole.h)))


@dataclass(eq=False)
class Bar(Widget):
    """`value` out of `most`: a block for each point where they can be told apart, else one strip."""

    value: float
    most: int
    colour: Colour = theme.ALLY

    def measure(self, room: float) -> Extent:
        return 0, 12

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.fill(theme.INK, rect)
        rect = inside(rect, 1)
        if self.most and rect.h > 6 and rect.w / self.most >= 5:
            colours = [self.colour if point < self.value else EMPTY for point in range(self.most)]
            Segments(colours, 1).paint(scene, rect)
            return
        scene.fill(EMPTY, rect)
        if self.value > 0 and self.most:
            scene.fill(self.colour, FRect(rect.topleft, (rect.w * min(1, self.value / self.most), rect.h)))


@dataclass(eq=False)
class Divider(Widget):
    """A rule: level in a column, or upright in a row if given a `width`."""

    colour: Colour = theme.LINE

    def measure(self, room: float) -> Extent:
        return 0, 1

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.fill(self.colour, rect)
