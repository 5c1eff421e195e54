"""Pictures that stand on a point, and what any picture may need done to it."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2


class AnchoredImage(NamedTuple):
    """A picture, and where its top left corner lies from the point it stands on."""

    image: Surface
    offset: tuple[int, int]

    def placed(self, at: Vector2 | tuple[float, float]) -> "AnchoredImage":
        """The same picture, standing on another point."""
        return AnchoredImage(self.image, (round(at[0]) + self.offset[0], round(at[1]) + self.offset[1]))

    def draw(self, surface: Surface, at: Vector2 | tuple[float, float], opacity: float = 1) -> None:
        if opacity < 1:
            self.image.set_alpha(round(255 * max(0, opacity)))
        surface.blit(self.image, (round(at[0]) + self.offset[0], round(at[1]) + self.offset[1]))
        if opacity < 1:
            self.image.set_alpha(255)


def draw_all(surface: Surface, sprites: Iterable[AnchoredImage], origin: tuple[int, int]) -> None:
    left, top = origin
    surface.fblits([(image, (left + x, top + y)) for image, (x, y) in sprites])


def trimmed(image: Surface, anchor: Vector2) -> AnchoredImage:
    box = image.get_bounding_rect()
    return AnchoredImage(image.subsurface(box).copy(), (box.x - round(anchor.x), box.y - round(anchor.y)))


def full_colour(image: Surface) -> Surface:
    """In the screen's byte order, which blits fastest; and unlike a palette, it scales smoothly."""
    # `convert_alpha` would need a display.
    full = Surface(image.size, pygame.SRCALPHA)
    full.blit(image, (0, 0))
    return full


def fitted(image: Surface, width: float, height: float) -> Surface:
    image = image.subsurface(image.get_bounding_rect())
    scale = min(width / image.width, height / image.height)
    return pygame.transform.smoothscale(
        image, (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    )
