"""The rulebook's contents: a tab for each part, and chapters that fold."""

from collections.abc import Callable
from functools import partial

from game.content.rulebook import Book
from game.content.rulebook.page import PARTS, Page
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.spell import Spell
from game.engine.traits import Zone
from game.ui.art import figures, theme
from game.ui.board.pieces.features import zone_frames
from game.ui.controls.spellbook import spell_icon
from game.ui.widgets import Clickable, Column, Icon, Label, PictureBox, Row, Scroll, TileButton, Widget

_ICONS = dict(zip(PARTS, ("ui/rules", "ui/player", "commands/cast", "ui/star", "ui/pack"), strict=True))
_ROW = 29
_SHORT = 32
"""A part of no more pages than this starts with every chapter unfolded."""


def picture(page: Page, side: float) -> Widget | None:
    match page.picture:
        case Creature() as creature:
            doll = figures.doll_of(creature)
            if side < _ROW:
                return PictureBox(partial(figures.portrait, doll), width=side, height=side)
            return PictureBox(lambda size: figures.miniature(doll, size[1]), width=side, height=side)
        case Item() as item:
            name = figures.picture_of(item)
            return PictureBox(lambda size: figures.item_picture(name, size[1]), width=side, height=side)
        case Spell() as spell:
            return Icon(spell_icon(spell), side, theme.REACTION)
        case Zone() as zone:
            return PictureBox(lambda size: zone_frames(zone, size[1])[0], width=side, height=side)
        case icon:
            return Icon(icon, side, theme.GOLD) if icon else None


def entry(page: Page, chosen: Page, turn_to: Callable[[str], object], note: str = "") -> Widget:
    selected = page.id == chosen.id
    label = Label(page.title, 15, face="bold" if selected else "sans", grow=1)
    row = Row([picture(page, 21), label, Label(note, 13, theme.SECONDARY) if note else None], gap=8)
    go = partial(turn_to, page.id)
    return Clickable(row, go, plate=None, selected=selected, padding=(10, 0), height=_ROW)


class Contents:
    def __init__(self, book: Book, turn_to: Callable[[str], object]) -> None:
        self._parts, self._turn_to = book.contents, turn_to
        self._unfolded = {
            (part, chapter)
            for part, chapters in self._parts.items()
            for chapter in chapters
            if sum(map(len, chapters.values())) <= _SHORT
        }
        self._last_read = {part: next(iter(chapters.values()))[0] for part, chapters in self._parts.items()}
        self._jumps = 0

    def reveal(self, page: Page) -> None:
        """Unfold the page's chapter, unless it is listed in one that is unfolded, and scroll to it."""
        chapters = [name for name, members in self._parts[page.part].items() if page in members]
        if not any((page.part, chapter) in self._unfolded for chapter in chapters):
            self._unfolded.add((page.part, chapters[0]))
        self._jumps += 1

    def tabs(self, page: Page, open_part: Callable[[str], object]) -> Widget:
        self._last_read[page.part] = page
        tabs = [
            TileButton(
                part,
                partial(open_part, self._last_read[part].id),
                icon=_ICONS[part],
                selected=part == page.part,
                key=f"part {part}",
                width=None,
                height=60,
                grow=len(part) + 4,
            )
            for part in self._parts
        ]
        return Row(tabs, gap=4)

    def chapters(self, page: Page, room: float) -> Widget:
        rows: list[Widget] = []
        places = []
        for chapter, members in self._parts[page.part].items():
            rows.append(self._chapter(page.part, chapter, len(members)))
            if (page.part, chapter) in self._unfolded:
                if page in members:
                    places.append(len(rows) + members.index(page))
                rows += [entry(member, page, self._turn_to) for member in members]
        start = min(places, default=0) * _ROW - room / 3
        return Scroll(Column(rows, gap=0), key=f"contents {self._jumps}", start=start)

    def _chapter(self, part: str, chapter: str, count: int) -> Widget:
        key = part, chapter
        arrow = Icon("ui/down" if key in self._unfolded else "ui/right", 13, theme.GOLD)
        title = Label(chapter, 12, theme.GOLD, "caps", grow=1)
        row = Row([arrow, title, Label(str(count), 13, theme.SECONDARY)], gap=6)
        fold = partial(self._unfolded.symmetric_difference_update, [key])
        return Clickable(row, fold, plate=None, padding=(2, 0, 10, 0), height=_ROW, key=f"chapter {chapter}")
