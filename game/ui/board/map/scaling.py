"""Draws pictures at other sizes, keeping the results within a bound on memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from math import ceil, floor
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

_MOST_WHOLE = 1024
"""A picture scaled to more than this a side is scaled in the part that shows, and not kept."""


class SurfaceCache:
    """Forgets the least recently used surfaces once they hold more than `pixels`."""

    def __init__(self, pixels: int) -> None:
        self.limit = pixels
        self.held = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._surfaces

    def get(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        if key in self._surfaces:
            self._surfaces.move_to_end(key)
            return self._surfaces[key]
        self._surfaces[key] = surface = make()
        self.held += surface.width * surface.height
        while self.held > self.limit:
            _, old = self._surfaces.popitem(last=False)
            self.held -= old.width * old.height
        return surface


class Scaler:
    def __init__(self, pixel_art: bool) -> None:
        self._pixel_art = pixel_art
        self._scaled = SurfaceCache(8_000_000)

    def resize(self, image: Surface, size: tuple[int, int]) -> Surface:
        if size[0] <= image.width and size[1] <= image.height:
            return pygame.transform.smoothscale(image, size)
        if self._pixel_art:
            return pygame.transform.scale(image, size)
        return _sharpened(pygame.transform.smoothscale(image, size), round(size[0] / image.width))

    def blit(self, surface: Surface, image: Surface, box: tuple[int, int, int, int], alpha: int) -> None:
        x, y, width, height = box
        if min(width, height) < 1 or x >= surface.width or y >= surface.height or x <= -width or y <= -height:
            return
        while max(image.size) > _MOST_WHOLE and image.width >= 2 * width and image.height >= 2 * height:
            image = _halved(image)
        if (width, height) == image.size:
            scaled = image
        elif max(width, height) <= _MOST_WHOLE:
            scaled = self._scaled.get((image, width, height), lambda: self.resize(image, (width, height)))
        else:
            left, across, x, width = _showing(image.width, x, width, surface.width)
            top, down, y, height = _showing(image.height, y, height, surface.height)
            scaled = self.resize(image.subsurface(left, top, across, down), (width, height))
        scaled.set_alpha(alpha)
        surface.blit(scaled, (x, y))
        scaled.set_alpha(255)


_halves = WeakKeyDictionary[Surface, Surface]()


def _halved(image: Surface) -> Surface:
    """Or each step of a zoom would read every pixel of a large picture."""
    if image not in _halves:
        _halves[image] = pygame.transform.smoothscale(image, (image.width // 2, image.height // 2))
    return _halves[image]


def _showing(source: int, start: int, length: int, room: int) -> tuple[int, int, int, int]:
    """Along one axis: the start and length of the part of a picture that shows, then of where it goes."""
    scale = length / source
    first = max(0, floor(-start / scale) - 2)
    last = min(source, ceil((room - start) / scale) + 2)
    low = max(-_MOST_WHOLE, start + round(first * scale))
    high = min(room + _MOST_WHOLE, start + round(last * scale))
    return first, last - first, low, max(1, high - low)


def _sharpened(image: Surface, radius: int) -> Surface:
    """An unsharp mask, which gives enlarged ink lines their edge back."""
    blurred = pygame.transform.box_blur(image, min(max(radius, 1), 3))
    lighter = image.copy()
    lighter.blit(blurred, special_flags=pygame.BLEND_RGB_SUB)
    blurred.blit(image, special_flags=pygame.BLEND_RGB_SUB)
    image.blit(lighter, special_flags=pygame.BLEND_RGB_ADD)
    image.blit(blurred, special_flags=pygame.BLEND_RGB_SUB)
    return image
