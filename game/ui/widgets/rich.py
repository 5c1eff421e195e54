"""Wrapped text made of styled parts. Parts are values: nothing a player names is ever read as markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field

from pygame import FRect

from game.ui.art import icons, text, theme
from game.ui.art.text import Face
from game.ui.art.theme import Colour
from game.ui.widgets.base import Align, Extent, Tip, Widget, aligned
from game.ui.widgets.scene import Callback, Scene, Spot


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


@dataclass
class _TextRun:
    part: Span | Glyph | DieGlyph
    words: str
    width: float


@dataclass
class _TextLine:
    height: float
    runs: list[_TextRun] = field(default_factory=list)
    width: float = 0


@dataclass(eq=False)
class Text(Widget):
    parts: str | Sequence[TextPart]
    px: float = 15
    colour: Colour = theme.TEXT
    face: Face = "sans"
    _: KW_ONLY
    align: Align = "start"
    _wrapped: dict[float, list[_TextLine]] = field(default_factory=dict, init=False, repr=False)
    shrinks = True

    @property
    def _parts(self) -> Sequence[TextPart]:
        return [self.parts] if isinstance(self.parts, str) else self.parts

    def _pieces(self, room: float) -> Iterator[_TextRun]:
        for part in self._parts:
            if isinstance(part, Glyph | DieGlyph):
                yield _TextRun(part, "", self.px * (_DIE_EMS if isinstance(part, DieGlyph) else _GLYPH_EMS))
                continue
            span = Span(part) if isinstance(part, str) else part
            face = span.face or self.face
            for word in re.findall(r"\n| +|[^ \n]+", span.words):
                whole = text.width(word, self.px, face) <= room + 0.05
                for piece in [word] if whole else word:
                    yield _TextRun(span, piece, text.width(piece, self.px, face))

    def _words(self, room: float) -> Iterator[list[_TextRun]]:
        """Pieces that stay on one line, such as a name and the comma after it."""
        word: list[_TextRun] = []
        for piece in self._pieces(room):
            too_long = sum(run.width for run in word) + piece.width > room + 0.05
            if word and (too_long or piece.words.isspace() or word[-1].words.isspace()):
                yield word
                word = []
            word.append(piece)
        if word:
            yield word

    def _lines(self, room: float) -> list[_TextLine]:
        if room not in self._wrapped:
            # Layout mostly asks again for just the room that an earlier answer needed.
            roomier = (lines for had, lines in self._wrapped.items() if had > room)
            fitting = (lines for lines in roomier if all(line.width <= room + 0.05 for line in lines))
            self._wrapped[room] = next(fitting, []) or self._wrap(room)
        return self._wrapped[room]

    def _wrap(self, room: float) -> list[_TextLine]:
        height = self.px * 1.36
        lines, used = [_TextLine(height)], 0.0
        for word in self._words(room):
            blank = word[0].words.isspace()
            overflows = used and not blank and used + sum(run.width for run in word) > room + 0.05
            if word[0].words == "\n" or overflows:
                lines.append(_TextLine(height))
                used = 0
            line = lines[-1]
            for run in word if word[0].words != "\n" else ():
                used += run.width
                if line.runs and line.runs[-1].part is run.part and run.words:
                    line.runs[-1].words += run.words
                    line.runs[-1].width += run.width
                else:
                    line.runs.append(run)
                if isinstance(run.part, DieGlyph):
                    line.height = self.px * _DIE_EMS
            if not blank:
                line.width = used
        return lines

    def measure(self, room: float) -> Extent:
        lines = self._lines(room)
        return max(line.width for line in lines), sum(line.height for line in lines)

    def paint(self, scene: Scene, rect: FRect) -> None:
        y = rect.y
        for line in self._lines(rect.w):
            x, _ = aligned(self.align, rect.x, rect.w, line.width)
            for run in line.runs:
                self._paint_run(scene, run, FRect(x, y, run.width, line.height))
                x += run.width
            y += line.height
        scene.says(plain(self._parts), rect)

    def _paint_run(self, scene: Scene, run: _TextRun, rect: FRect) -> None:
        part = run.part
        if isinstance(part, DieGlyph):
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
            scene.write(run.words, self.px, colour, part.face or self.face, rect.x, rect.centery)
