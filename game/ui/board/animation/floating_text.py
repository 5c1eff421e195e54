"""Numbers, words and dice that rise over a figure's head."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.art import icons, text, theme
from game.ui.art.figures import AnchoredImage
from game.ui.art.theme import Colour
from game.ui.board.camera import Camera

FLOAT_MS, SETTLE_MS = 1000, 300
_DIE_PX, _DRIFT = 36, 12

FloatingPicture = Callable[[float, float], AnchoredImage]
"""Given the interface scale and progress from 0 to 1; anchored at its middle."""


@dataclass
class FloatingText:
    over: Vector2
    """In squares."""
    picture: FloatingPicture
    lift: float = 0
    """How far earlier notices have pushed it up, in pixels."""

    def draw(self, surface: Surface, camera: Camera, t: float, earlier: list[Rect]) -> Rect:
        sprite, at = self.picture(camera.scale, t), camera.to_screen(self.over)
        in_view = camera.safe.inflate(0, 2 * camera.square_px).collidepoint(at)
        box = Rect(at + sprite.offset, sprite.image.size).move(
            0, -(8 + _DRIFT * t) * camera.scale - self.lift
        )
        while (index := box.collidelist(earlier)) >= 0:
            self.lift += box.bottom - earlier[index].top
            box.bottom = earlier[index].top
        corner = (box.clamp(camera.frame) if in_view else box).topleft
        AnchoredImage(sprite.image, (0, 0)).draw(surface, corner, 5 - 5 * t)
        return box


def words(wording: str, colour: Colour, px: int, icon: str) -> FloatingPicture:
    return lambda scale, t: _words(wording, round(px * scale * min(1, 0.6 + 5 * t)), colour, icon)


def die(natural: int, total: str, colour: Colour) -> FloatingPicture:
    """A d20 that tumbles, settles on its number and takes the colour of the outcome."""

    def picture(scale: float, t: float) -> AnchoredImage:
        left, px = 1 - t * FLOAT_MS / SETTLE_MS, round(_DIE_PX * scale)
        if left <= 0:
            return _settled(natural, total, px, colour)
        face = _cased("dice/d20", icons.die(20, (natural + 7 * int(left * 6 + 1)) % 20 + 1, px), px // 24)
        turned = pygame.transform.rotozoom(face, 400 * left * left, 1)
        return _centred(
            turned.subsurface(face.get_rect(center=turned.get_rect().center).clip(turned.get_rect()))
        )

    return picture


def _centred(image: Surface) -> AnchoredImage:
    return AnchoredImage(image, (-image.width // 2, -image.height // 2))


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
def _words(wording: str, px: int, colour: Colour, icon: str) -> AnchoredImage:
    image = text.outlined(wording, px, colour, "title")
    if icon:
        image = _side_by_side(_cased(icon, icons.icon(icon, px, colour), max(1, round(px / 12))), image)
    return _centred(image.subsurface(image.get_bounding_rect()))


@lru_cache(maxsize=32)
def _settled(natural: int, total: str, px: int, colour: Colour) -> AnchoredImage:
    face = _cased("dice/d20", icons.die(20, natural, px, colour), px // 24)
    return AnchoredImage(_side_by_side(face, text.outlined(total, px * 0.42, colour)), _centred(face).offset)
