"""A player's own pictures: reading one, and making any into one that a figure can have."""

import io
import logging
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import imagesize
import pygame
from pygame import Surface

from game.formats.files import FileError, read_bytes
from game.tiled.backdrops import Backdrop
from game.ui.art import theme
from game.ui.art.sprites import fitted, full_colour

_MAX_BYTES, _MAX_SIDE = 4 * 2**20, 2048
_SIDE, _RIM = 512, 14


@lru_cache(maxsize=32)
def own_picture(name: str) -> Surface | None:
    if not name.lower().endswith((".svg", ".png")):
        return None
    try:
        return read_picture(Path(name))
    except FileError as error:
        # A missing picture must not stop a battle, or a save made on another machine.
        logging.getLogger(__name__).warning("%s. A stand-in is drawn instead.", error)
        return None


def read_picture(path: Path) -> Surface:
    """A player's own SVG or PNG. Raises FileError if it cannot serve."""
    raw = read_bytes(path, _MAX_BYTES)
    try:
        if path.suffix.lower() == ".svg":
            image = pygame.image.load_sized_svg(io.BytesIO(raw), (_SIDE, _SIDE))
        elif max(_png_size(path, raw)) > _MAX_SIDE:
            raise FileError(path, f"is over {_MAX_SIDE} pixels wide or high; scale it down")
        else:
            image = pygame.image.load(io.BytesIO(raw), "picture.png")
    except pygame.error as error:
        raise FileError(path, f"cannot be drawn ({error}); export it again as PNG or SVG") from error
    full = full_colour(image)
    if not full.get_bounding_rect():
        raise FileError(path, "is blank; an SVG must be made of plain shapes, without text or masks")
    return fitted(full, _SIDE, _SIDE)


def _png_size(path: Path, raw: bytes) -> tuple[int, int]:
    # Only PNG is promised, though imagesize would measure other formats too.
    if raw.startswith(b"\x89PNG"):
        with suppress(ValueError):
            width, height = imagesize.get(io.BytesIO(raw))
            if min(width, height) > 0:
                return width, height
    raise FileError(path, "is not a PNG picture; export it again as PNG or SVG")


def figure_from(path: Path) -> bytes:
    """A PNG within the limits. A cut-out keeps its outline, and any other picture becomes a round token."""
    image = read_picture(path) if path.suffix.lower() == ".svg" else _upright(path)
    if not (box := image.get_bounding_rect()):
        raise FileError(path, "is blank; choose another picture")
    image = image.subsurface(box)
    if pygame.mask.from_surface(image).count() == box.w * box.h:
        image = _token(image)
    png = io.BytesIO()
    pygame.image.save(image, png, "figure.png")
    return png.getvalue()


def _upright(path: Path) -> Surface:
    image = Backdrop.read(path).upright()
    image.thumbnail((_SIDE, _SIDE))
    return full_colour(pygame.image.frombytes(image.convert("RGBA").tobytes(), image.size, "RGBA"))


def _token(image: Surface) -> Surface:
    side, middle = min(image.size), (_SIDE / 2, _SIDE / 2)
    # A face is usually above the middle of a tall picture.
    square = image.subsurface((image.width - side) // 2, (image.height - side) // 4, side, side)
    token, mask = (
        pygame.transform.smoothscale(square, (_SIDE, _SIDE)),
        Surface((_SIDE, _SIDE), pygame.SRCALPHA),
    )
    pygame.draw.circle(mask, theme.WHITE, middle, _SIDE / 2 - 2)
    token.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    pygame.draw.circle(token, theme.GOLD, middle, _SIDE / 2, _RIM + 8)
    pygame.draw.circle(token, theme.INK, middle, _SIDE / 2, _RIM - 4)
    return token
