"""One page of the rulebook, set as widgets."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.content.rulebook.page import (
    Block,
    Diagram,
    Facts,
    Heading,
    Line,
    Page,
    Paragraph,
    Ruling,
    Scores,
    Table,
    plain,
)
from game.ui.art import theme
from game.ui.art.text import Face
from game.ui.art.theme import Colour
from game.ui.widgets import (
    Box,
    Column,
    Divider,
    GridLayout,
    Icon,
    Label,
    Row,
    Span,
    Text,
    Widget,
    caption,
    plates,
)

_PX = 17
_SQUARE = 27
_LABEL = 150
_STYLES: dict[str, tuple[Colour | None, Face | None]] = {
    "": (None, None),
    "strong": (theme.WHITE, "bold"),
    "em": (theme.GOLD, None),
    "code": (theme.DAMAGE, None),
    "aside": (theme.SECONDARY, None),
}
_SIGNS = {
    "A": ("ui/player", theme.ALLY),
    "o": ("ui/player", theme.ENEMY),
    "x": ("conditions/threatened", theme.ENEMY),
    "+": ("conditions/flanking", theme.GOLD),
    "*": ("conditions/critical", theme.DAMAGE),
    ">": ("commands/move", theme.GOLD),
    "#": ("ui/grid", theme.SECONDARY),
}
_RULING = plates.Plate(theme.rgb("#23223a"), theme.rgb("#1b1b2d"), theme.rgb("#463d63"), 8)


@dataclass
class PageLayout:
    book: Mapping[str, Page]
    turn_to: Callable[[str], object]
    sought: Sequence[str] = ()
    """The beginnings of words to pick out."""

    def page(self, page: Page) -> Widget:
        return Column([self._block(block) for block in page.blocks], gap=12, padding=(0, 0, 8, 8))

    def _block(self, block: Block) -> Widget:
        match block:
            case Paragraph(line, bullet=True):
                dot = Label("•", _PX, theme.GOLD, width=22, align="centre")
                return Row([dot, self._text(line, _PX)], gap=2, align="start")
            case Paragraph(line):
                return self._text(line, _PX)
            case Heading(words):
                return Box(caption(words, colour=theme.GOLD), padding=(0, 6, 0, 0))
            case Facts(rows):
                return Column([self._fact(*row) for row in rows], gap=6)
            case Scores(scores):
                return GridLayout([_score(*score) for score in scores], columns=len(scores), gap=6)
            case Table():
                return self._table(block)
            case Diagram(rows):
                return Column([Row(list(map(_square, row)), gap=2, justify="centre") for row in rows], gap=2)
            case Ruling(blocks):
                mark = caption("Ruling", colour=theme.REACTION)
                mark.tip = "The game's own decision, where its source rules are silent."
                return Box(Column([mark, *map(self._block, blocks)], gap=10), _RULING, padding=(18, 14))

    def _fact(self, label: Line, words: Line) -> Widget:
        name = Text(list(self._spans(label)), 16, theme.SECONDARY, width=_LABEL)
        text = self._text(words, 16)
        text.grow = 1
        return Row([name, text], gap=10, align="start")

    def _table(self, table: Table) -> Widget:
        shares = [
            max(len(plain(cell)) + 4 for cell in cells) ** 0.7 for cells in zip(*table.rows, strict=True)
        ]
        heads = [Text(plain(cell), 14, theme.SECONDARY, "bold") for cell in table.rows[0]]
        rows: list[Widget] = []
        for cells in [heads, *([self._text(cell, 15) for cell in row] for row in table.rows[1:])]:
            for cell, share in zip(cells, shares, strict=True):
                cell.grow = share
            rows += [Row(cells, gap=16, align="start"), Divider()]
        return Box(Column(rows[:-1], gap=6), plates.SUNKEN, padding=(14, 10))

    def _text(self, line: Line, px: float) -> Text:
        return Text(list(self._spans(line)), px)

    def _spans(self, line: Line) -> Iterator[Span]:
        pattern = r"\b((?:{})\w*)".format("|".join(map(re.escape, self.sought)) or "(?!)")
        for run in line:
            span = Span(run.words, *_STYLES[run.style])
            if run.link in self.book:
                go, tip = partial(self.turn_to, run.link), self.book[run.link].summary
                span = replace(span, colour=theme.ALLY, on_click=go, tip=tip)
            for index, words in enumerate(re.split(pattern, run.words, flags=re.IGNORECASE)):
                found = replace(span, colour=theme.PROVOCATION, face="bold")
                yield replace(found if index % 2 else span, words=words)


def _score(name: str, value: str) -> Widget:
    parts = [Label(name, 13, theme.SECONDARY), Label(value, 24, face="title")]
    return Box(Column(parts, gap=0, align="centre"), plates.SUNKEN, padding=(4, 6))


def _square(sign: str) -> Widget:
    if sign == " ":
        return Widget(width=_SQUARE / 2)
    if sign not in _SIGNS:
        return Box(Widget(), plates.flat(theme.RAISED, 2), width=_SQUARE, height=_SQUARE)
    icon, colour = _SIGNS[sign]
    plate = plates.tinted(colour, strong=sign in "Ao")
    return Box(Icon(icon, 18, colour), replace(plate, cut=2), padding=0, width=_SQUARE, height=_SQUARE)
