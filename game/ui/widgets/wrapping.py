"""Breaks text into lines. It knows only the parts' shapes, so one answer serves every rebuild."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from game.ui.art import text
from game.ui.art.text import Face

Shape = tuple[str, Face] | float
"""Words in a face, or the side of a square picture in ems."""
SLACK = 0.05


@dataclass
class TextRun:
    part: int
    """The place of its shape."""
    words: str
    width: float


@dataclass
class TextLine:
    height: float
    runs: list[TextRun] = field(default_factory=list)
    width: float = 0


def _pieces(shapes: Sequence[Shape], px: float, room: float) -> Iterator[TextRun]:
    for part, shape in enumerate(shapes):
        if not isinstance(shape, tuple):
            yield TextRun(part, "", px * shape)
            continue
        words, face = shape
        for word in re.findall(r"\n| +|[^ \n]+", words):
            if (width := text.width(word, px, face)) <= room + SLACK:
                yield TextRun(part, word, width)
            else:
                yield from (TextRun(part, letter, text.width(letter, px, face)) for letter in word)


def _words(pieces: Iterator[TextRun], room: float) -> Iterator[tuple[list[TextRun], float]]:
    """Pieces that stay on one line, such as a name and the comma after it, with their width."""
    word, width = list[TextRun](), 0.0
    for piece in pieces:
        if word and (width + piece.width > room + SLACK or piece.words.isspace() or word[-1].words.isspace()):
            yield word, width
            word, width = [], 0
        word.append(piece)
        width += piece.width
    if word:
        yield word, width


@lru_cache(maxsize=1000)
def wrap(shapes: tuple[Shape, ...], px: float, room: float) -> list[TextLine]:
    """Shared: do not change it."""
    height = px * 1.36
    lines, used = [TextLine(height)], 0.0
    for word, width in _words(_pieces(shapes, px, room), room):
        blank = word[0].words.isspace()
        if word[0].words == "\n" or (used and not blank and used + width > room + SLACK):
            lines.append(TextLine(height))
            used = 0
        line = lines[-1]
        for run in word if word[0].words != "\n" else ():
            used += run.width
            if line.runs and line.runs[-1].part == run.part:
                line.runs[-1].words += run.words
                line.runs[-1].width += run.width
            else:
                line.runs.append(run)
            if not run.words:
                line.height = max(line.height, run.width)
        if not blank:
            line.width = used
    return lines
