"""Any picture of a player's, made into one that a figure can have."""

import io
from pathlib import Path

import pygame
from pygame import Surface

from game.formats.files import FileError
from game.tiled.backdrops import Backdrop
from game.ui.art import theme
from game.ui.art.figures import full_colour, read_picture

_SIDE, _RIM = 512, 14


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
