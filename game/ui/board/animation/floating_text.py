"""Numbers, words and dice that rise over a figure's head."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.ui.art import icons, text, theme
from game.ui.art.theme import Colour

FLOAT_MS, SETTLE_MS = 1000, 300
READ_MS = 400
_DIE_PX = 36

FloatingPicture = Callable[[float, float], Surface]
"""Given the interface scale and progress from 0 to 1. It is never larger than at 1."""


@dataclass(frozen=True)
class FloatingText:
    over: Vector2
    """In squares."""
    picture: FloatingPicture
    read_ms: float = READ_MS
    """After this long it gives way to a newer text."""


def words(wording: str, colour: Colour, px: int, icon: str) -> FloatingPicture:
    return lambda scale, t: _words(wording, round(px * scale * min(1, 0.6 + 5 * t)), colour, icon)


def die(natural: int, total: str, colour: Colour) -> FloatingPicture:
    """A d20 that tumbles, settles on its number and takes the colour of the outcome."""

    def picture(scale: float, t: float) -> Surface:
        left, px = 1 - t * FLOAT_MS / SETTLE_MS, round(_DIE_PX * scale)
        settled = _settled(natural, total, px, colour)
        if left <= 0:
            return settled
        face = _cased("dice/d20", icons.die(20, (natural + 7 * int(left * 6 + 1)) % 20 + 1, px), px // 24)
        turned = pygame.transform.rotozoom(face, 400 * left * left, 1)
        image = Surface(settled.size, pygame.SRCALPHA)
        image.blit(turned, turned.get_rect(center=(face.width // 2, image.height // 2)))
        return image

    return picture


def _side_by_side(left: Surface, right: Surface) -> Surface:
    image = Surface((left.width + right.width, max(left.height, right.height)), pygame.SRCALPHA)
    image.blit(left, (0, (image.height - left.height) // 2))
    image.blit(right, (left.width, (image.height - right.height) // 2))
    return image


def _cased(name: str, picture: Surface, thickness: int) -> Surface:
    """An icon's picture over an ink outline of its shape."""
    image = Surface(picture.get_rect().inflate(2 * thickness, 2 * thickness).size, pygame.SRCALPHA)
    casing = icons.icon(name, picture.width, theme.INK)
    image.fblits([(casing, (x * thickness, y * thickness)) for x in range(3) for y in range(3)])
    image.blit(picture, (thickness, thickness))
    return image


@lru_cache(maxsize=128)
def _words(wording: str, px: int, colour: Colour, icon: str) -> Surface:
    image = text.outlined(wording, px, colour, "title")
    if icon:
        image = _side_by_side(_cased(icon, icons.icon(icon, px, colour), max(1, round(px / 12))), image)
    return image.subsurface(image.get_bounding_rect())


@lru_cache(maxsize=32)
def _settled(natural: int, total: str, px: int, colour: Colour) -> Surface:
    face = _cased("dice/d20", icons.die(20, natural, px, colour), px // 24)
    return _side_by_side(face, text.outlined(total, px * 0.42, colour))
