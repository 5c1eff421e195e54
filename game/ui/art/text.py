"""Evenly spaced text at any size, in the game's two typefaces."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Literal

import font_source_sans_pro
import font_source_serif_pro
import pygame

from game.ui.art import theme
from game.ui.art.theme import Colour

Face = Literal["sans", "bold", "caps", "fixed", "serif", "title"]
"""`caps` is bold, upper case and widely spaced; `fixed` keeps columns; `title` is the bold serif."""

_SANS = Path(font_source_sans_pro.font_directory)
_SERIF = Path(font_source_serif_pro.font_directory)
_FILES: dict[Face, Path] = {
    "sans": _SANS / "SourceSansPro-Regular.otf",
    "bold": _SANS / "SourceSansPro-Semibold.otf",
    "caps": _SANS / "SourceSansPro-Bold.otf",
    "fixed": _SANS / "SourceSansPro-Regular.otf",
    "serif": _SERIF / "SourceSerifPro-Regular.otf",
    "title": _SERIF / "SourceSerifPro-Bold.otf",
}

LINE_HEIGHT = 1.3
BASELINE = 0.98
_MEASURING_SIZE = 200
# Glyphs sit on whole pixels, so small text is set at least this large and then shrunk.
_SETTING_SIZE = 56
# In ems. The typefaces' own space is so narrow that small words run together.
_SPACE, _TRACKING, _CELL = 0.26, 0.11, 0.8


@lru_cache(maxsize=64)
def _font(face: Face, px: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_FILES[face], px)


def _pieces(text: str, face: Face) -> list[str]:
    """Word by word, so that a line is exactly as wide as the pieces that wrapping adds up."""
    printable = (
        text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)
    )
    if face in ("caps", "fixed"):
        return list(printable.upper() if face == "caps" else printable)
    return re.findall(" |[^ ]+", printable)


@lru_cache(maxsize=3000)
def _advance(piece: str, face: Face, px: int) -> float:
    if face == "fixed":
        return px * _CELL
    tracking = _TRACKING if face == "caps" else 0
    if piece == " ":
        return px * (_SPACE + tracking)
    return _font(face, px).size(piece)[0] + px * tracking


@lru_cache(maxsize=3000)
def _ems(text: str, face: Face) -> float:
    return sum(_advance(piece, face, _MEASURING_SIZE) for piece in _pieces(text, face)) / _MEASURING_SIZE


def width(text: str, px: float, face: Face = "sans") -> float:
    """How wide `render` makes the text. It is proportional to `px`, so a layout holds at every scale."""
    return _ems(text, face) * px


def shortened(text: str, room: float, px: float, face: Face = "sans") -> str:
    """The text, or as much of it as fits in `room` with an ellipsis."""
    if width(text, px, face) <= room + 0.5:
        return text
    kept = text[: max(0, int(room / px * 5))]
    while kept and width(kept + "…", px, face) > room:
        kept = kept[:-1]
    return kept.rstrip() + "…"


@lru_cache(maxsize=1000)
def render(text: str, px: float, colour: Colour = theme.TEXT, face: Face = "sans") -> pygame.Surface:
    """One line, `LINE_HEIGHT * px` tall, with its baseline at `BASELINE * px`. Shared: do not draw on it."""
    size = max(1, round(width(text, px, face))), max(1, round(px * LINE_HEIGHT))
    factor = max(1, min(4, round(_SETTING_SIZE / max(px, 1) + 0.5)))
    set_px = max(1, round(px * factor))
    pieces = _pieces(text, face)
    advances = [_advance(piece, face, set_px) for piece in pieces]
    wide = pygame.Surface((max(1, round(sum(advances))), size[1]), pygame.SRCALPHA)
    wide.fill((*colour, 0))
    x = 0.0
    for piece, advance in zip(pieces, advances, strict=True):
        if piece != " " and (run := _wide_piece(piece, px, factor, colour, face)):
            wide.blit(run, (round(x + (advance - run.width) / 2), 0), special_flags=pygame.BLEND_RGBA_MAX)
        x += advance
    return pygame.transform.smoothscale(wide, size)


@lru_cache(maxsize=1000)
def _wide_piece(piece: str, px: float, factor: int, colour: Colour, face: Face) -> pygame.Surface | None:
    """Shrunk to a line's height but still `factor` times too wide, so that it can begin between pixels."""
    font, height = _font(face, max(1, round(px * factor))), max(1, round(px * LINE_HEIGHT))
    if not font.size(piece)[0]:
        return None
    run = font.render(piece, True, colour)
    large = pygame.Surface((run.width, height * factor), pygame.SRCALPHA)
    large.fill((*colour, 0))
    top = round(px * BASELINE) * factor - font.get_ascent()
    large.blit(run, (0, top), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(large, (run.width, height))


@lru_cache(maxsize=250)
def outlined(text: str, px: float, colour: Colour = theme.TEXT, face: Face = "bold") -> pygame.Surface:
    """Text in an ink casing, to be read over the map."""
    reach = max(1, round(px / 12))
    casing = render(text, px, theme.INK, face)
    result = pygame.Surface(casing.get_rect().inflate(2 * reach, 2 * reach).size, pygame.SRCALPHA)
    for x in (0, reach, 2 * reach):
        for y in (0, reach, 2 * reach):
            result.blit(casing, (x, y))
    result.blit(render(text, px, colour, face), (reach, reach))
    return result
