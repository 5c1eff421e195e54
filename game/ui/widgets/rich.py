"""Wrapped text made of styled parts. Parts are values: nothing a player names is ever read as markup."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from pygame import FRect

from game.ui.art import icons, theme
from game.ui.art.text import Face
from game.ui.art.theme import Colour
from game.ui.widgets.base import Align, Extent, Tip, Widget, aligned
from game.ui.widgets.scene import Callback, Scene, Spot
from game.ui.widgets.wrapping import SLACK, Shape, TextLine, wrap


@dataclass(frozen=True)
class Span:
    """Words in their own colour or face. With `on_click` they are a link."""

    words: str
    colour: Colour | None = None
    face: Face | None = None
    on_click: Callback | None = None
    tip: Tip = None


@dataclass(frozen=True)
class Glyph:
    """An icon among words."""

    name: str
    colour: Colour = theme.TEXT


@dataclass(frozen=True)
class DieGlyph:
    sides: int
    value: int
    colour: Colour = theme.TEXT


TextPart = str | Span | Glyph | DieGlyph
_DIE_EMS = 1.75
_GLYPH_EMS = 1.1


def strong(words: object, colour: Colour = theme.TEXT) -> Span:
    return Span(str(words), colour, "bold")


def plain(parts: Sequence[TextPart]) -> str:
    """What the parts read as, with each die in square brackets."""
    return "".join(
        part if isinstance(part, str) else part.words if isinstance(part, Span) else f"[{part.value}]"
        for part in parts
        if not isinstance(part, Glyph)
    )


@dataclass(eq=False)
class Text(Widget):
    parts: str | Sequence[TextPart]
    px: float = 15
    colour: Colour = theme.TEXT
    face: Face = "sans"
    _: KW_ONLY
    align: Align = "start"
    _wrapped: dict[float, list[TextLine]] = field(default_factory=dict, init=False, repr=False)
    shrinks = True

    @property
    def _parts(self) -> Sequence[TextPart]:
        return [self.parts] if isinstance(self.parts, str) else self.parts

    def _lines(self, room: float) -> list[TextLine]:
        if room not in self._wrapped:
            # Layout mostly asks again for just the room that an earlier answer needed.
            for had, lines in self._wrapped.items():
                if had > room and max([line.width for line in lines]) <= room + SLACK:
                    return lines
            self._wrapped[room] = self._wrap(room)
        return self._wrapped[room]

    def _wrap(self, room: float) -> list[TextLine]:
        return wrap(tuple([self._shape(part) for part in self._parts]), self.px, room)

    def _shape(self, part: TextPart) -> Shape:
        if isinstance(part, str):
            return part, self.face
        if isinstance(part, Span):
            return part.words, part.face or self.face
        return _DIE_EMS if isinstance(part, DieGlyph) else _GLYPH_EMS

    def measure(self, room: float) -> Extent:
        lines = self._lines(room)
        return max([line.width for line in lines]), sum([line.height for line in lines])

    def paint(self, scene: Scene, rect: FRect) -> None:
        y, parts = rect.y, self._parts
        for line in self._lines(rect.w):
            x, _ = aligned(self.align, rect.x, rect.w, line.width)
            for run in line.runs:
                self._paint_run(scene, parts[run.part], run.words, FRect(x, y, run.width, line.height))
                x += run.width
            y += line.height
        scene.says(plain(parts), rect)

    def _paint_run(self, scene: Scene, part: TextPart, words: str, rect: FRect) -> None:
        if isinstance(part, str):
            scene.write(words, self.px, self.colour, self.face, rect.x, rect.centery)
        elif isinstance(part, DieGlyph):
            scene.centre(icons.die(part.sides, part.value, round(rect.w * scene.scale), part.colour), rect)
        elif isinstance(part, Glyph):
            scene.icon(part.name, part.colour, rect)
        else:
            colour = part.colour or self.colour
            if part.on_click or part.tip:
                name = scene.add(Spot(part.words, tip=part.tip, click=part.on_click), rect)
                if part.on_click:
                    over = name in scene.memory.hovered
                    colour = theme.mix(colour, theme.WHITE, 0.5) if over else colour
                    underline = FRect(rect.x, rect.centery + self.px * 0.52, rect.w, 1)
                    scene.fill(colour if over else theme.mix(colour, theme.PANEL_TOP, 0.65), underline)
            scene.write(words, self.px, colour, part.face or self.face, rect.x, rect.centery)
