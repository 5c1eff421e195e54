"""What the campaign's and the tutorial's pages share: a map behind them, a banner and a list of files."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Surface

from game import tiled
from game.engine.creature import Creature
from game.formats.files import FileError
from game.tiled import TiledMap
from game.ui.art import figures, theme
from game.ui.board.map.scenery import Scenery
from game.ui.widgets import (
    Box,
    Column,
    Icon,
    Label,
    PictureBox,
    Row,
    Stack,
    Text,
    Widget,
    plates,
)

T = TypeVar("T")
_SHADES = (34, 32, 46), (104, 100, 122)


class Backdrop:
    """A map, darkened, filling the window behind a screen's panels."""

    def __init__(self, tiled_map: TiledMap | None) -> None:
        self._scenery = tiled_map and Scenery(tiled_map)
        self._picture = lru_cache(maxsize=1)(self._draw)

    @classmethod
    def of(cls, path: Path | None) -> "Backdrop":
        """Plain black if the map cannot be drawn. That is reported when it is to be fought on."""
        with suppress(FileError):
            return cls(tiled.load(path) if path else None)
        return cls(None)

    def behind(self, *rows: Widget | None) -> Widget:
        return Stack([PictureBox(self._picture), Column(rows, gap=14, padding=(28, 18, 28, 22))])

    def lit(self, size: tuple[int, int]) -> Surface:
        """The middle of the map, before it is darkened."""
        picture = Surface(size, depth=32)
        if self._scenery:
            grid = self._scenery.map.grid
            square = min(160, max(size[0] // grid.width, size[1] // grid.height) + 1)
            origin = (size[0] - square * grid.width) // 2, (size[1] - square * grid.height) // 2
            self._scenery.draw(picture, origin, square, 0)
        return picture

    def _draw(self, size: tuple[int, int]) -> Surface:
        picture, shade = self.lit(size), Surface((4, 4), depth=32)
        shade.fill(_SHADES[0])
        shade.fill(_SHADES[1], (1, 1, 2, 2))
        picture.blit(pygame.transform.smoothscale(shade, size), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return picture


def banner(over: str, title: str, *extras: Widget | None) -> Widget:
    words = Column([Label(over, 12, theme.GOLD, "caps"), Label(title, 32, face="title")], gap=0, grow=1)
    return Row([words, *extras], gap=10)


def miniature(creature: Creature, side: float) -> Widget:
    doll = figures.doll_of(creature)
    return PictureBox(lambda size: figures.miniature(doll, min(size)), width=side, height=side)


def load_each(paths: Sequence[Path], load: Callable[[Path], T]) -> dict[Path, T | FileError]:
    """What each file holds, or why it cannot be used."""
    found: dict[Path, T | FileError] = {}
    for path in paths:
        try:
            found[path] = load(path)
        except FileError as error:
            found[path] = error
    return found


def unreadable(error: FileError) -> Widget:
    words = Text(str(error), 14, theme.SECONDARY, grow=1)
    return Box(Row([Icon("ui/warning", 22, theme.PROVOCATION), words], gap=12), plates.DIMMED, padding=12)
