"""Any picture of a player's, made into one that a figure can have."""

import io
import struct
from pathlib import Path

import imagesize
import pygame
from pygame import Surface

from game.formats.files import FileError, read_bytes
from game.ui.art import theme
from game.ui.art.figures import full_colour, read_picture

MAX_PIXELS = 64_000_000
_SIDE, _RIM = 512, 14
_TURNS = {3: 180, 4: 180, 5: 270, 6: 270, 7: 90, 8: 90}
"""By the orientation that a camera notes in a photograph. The other four are mirrored too."""
_MIRRORED = 2, 4, 5, 7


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
    raw = read_bytes(path)
    try:
        about = imagesize.get_info(io.BytesIO(raw), dpi=False, colors=False, channels=False)
        if min(about.width, about.height) < 1:
            raise ValueError
        if about.width * about.height > MAX_PIXELS:
            raise FileError(path, f"is over the limit of {MAX_PIXELS // 10**6} megapixels; scale it down")
        image = pygame.image.load(io.BytesIO(raw))
    except (ValueError, SyntaxError, struct.error, pygame.error) as error:
        raise FileError(
            path, "is not a picture that the game can read; use PNG, JPEG, WebP or SVG"
        ) from error
    scale = min(1, _SIDE / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image = pygame.transform.rotate(
        pygame.transform.smoothscale(full_colour(image), size), _TURNS.get(about.rotation, 0)
    )
    return pygame.transform.flip(image, about.rotation in _MIRRORED, False)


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
