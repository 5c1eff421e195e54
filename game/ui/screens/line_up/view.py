"""A picture under a grid, which can be panned and zoomed."""

from math import ceil, floor, log2

import pygame
from PIL.Image import Image
from pygame import FRect, Rect, Surface, Vector2

from game.tiled.alignment import Alignment
from game.ui.art import theme

ZOOM_STEP = 1.4
_SMALLEST_COPY = 512
_MOST_ZOOM = 12
_LINE = (*theme.ALLY, 215)
_LINE_SHADOW = (*theme.INK, 110)


class PictureView:
    def __init__(self, image: Image) -> None:
        self.size = image.size
        self._copies: list[Surface] = []
        """Each half the size of the last, so that no frame scales many more pixels than it shows."""
        while not self._copies or max(self._copies[-1].size) > _SMALLEST_COPY:
            image = image.reduce(2) if self._copies else image
            self._copies.append(copy := Surface(image.size, depth=32))
            copy.fill(theme.INK)
            copy.blit(
                pygame.image.frombuffer(image.tobytes(), image.size, "RGB" if image.mode == "RGB" else "RGBA")
            )
        self.frame = Rect(0, 0, 1, 1)
        self._closeness = 1.0
        """How many times larger it is than when it all fits."""
        self._centre = Vector2(self.size) / 2
        self._shown: tuple[object, Surface] = None, Surface((0, 0))

    @property
    def _fitting(self) -> float:
        return 0.94 * min(self.frame.width / self.size[0], self.frame.height / self.size[1])

    @property
    def zoom(self) -> float:
        """Pixels of the window to one of the picture."""
        return self._fitting * self._closeness

    def on_picture(self, pixel: tuple[int, int]) -> Vector2:
        return self._centre + (Vector2(pixel) - self.frame.center) / self.zoom

    def on_screen(self, point: Vector2 | tuple[float, float]) -> Vector2:
        return (Vector2(point) - self._centre) * self.zoom + self.frame.center

    def fit(self) -> None:
        self._closeness, self._centre = 1, Vector2(self.size) / 2

    def magnify(self, factor: float, pixel: tuple[int, int] | None = None) -> None:
        """What is under `pixel` stays there."""
        pixel = pixel or self.frame.center
        before = self.on_picture(pixel)
        self._closeness = max(1, min(_MOST_ZOOM / self._fitting, self._closeness * factor))
        self.pan(self.on_picture(pixel) - before)

    def pan(self, by: Vector2) -> None:
        """Slides the picture by so many of its own pixels."""
        x, y = self._centre - by
        self._centre = Vector2(max(0, min(self.size[0], x)), max(0, min(self.size[1], y)))

    def draw(self, surface: Surface, frame: Rect, alignment: Alignment) -> None:
        self.frame = frame.copy()
        inputs = tuple(frame), tuple(self._centre), self.zoom
        if self._shown[0] != inputs:
            self._shown = inputs, self._scaled()
        surface.blit(self._shown[1], frame)
        self._draw_grid(surface, alignment)

    def _scaled(self) -> Surface:
        shown = Surface(self.frame.size, depth=32)
        shown.fill(theme.BACKDROP)
        level = max(0, min(len(self._copies) - 1, floor(-log2(self.zoom))))
        copy, step = self._copies[level], 2**level
        (left, top), (right, bottom) = (
            self.on_picture(it) / step for it in (self.frame.topleft, self.frame.bottomright)
        )
        part = Rect(floor(left), floor(top), ceil(right - left) + 1, ceil(bottom - top) + 1).clip(
            copy.get_rect()
        )
        start, end = (round(self.on_screen(Vector2(it) * step)) for it in (part.topleft, part.bottomright))
        # Smooth enlarging would shift the picture's lines by up to one of its pixels.
        scale = pygame.transform.scale if self.zoom > 1 else pygame.transform.smoothscale
        shown.blit(scale(copy.subsurface(part), end - start), start - self.frame.topleft)
        return shown

    def _draw_grid(self, surface: Surface, alignment: Alignment) -> None:
        (across, down), side = alignment.squares, Vector2(alignment.square) * self.zoom
        whole = FRect(self.on_screen(alignment.origin), (across * side.x, down * side.y))
        seen = Rect(whole.inflate(2, 2).clip(self.frame))
        upright, level = Surface((3, seen.height), pygame.SRCALPHA), Surface((seen.width, 3), pygame.SRCALPHA)
        for line, core in (upright, (1, 0, 1, seen.height)), (level, (0, 1, seen.width, 1)):
            line.fill(_LINE_SHADOW)
            line.fill(_LINE, core)
        surface.fblits([(upright, (round(whole.x + n * side.x) - 1, seen.y)) for n in range(across + 1)])
        surface.fblits([(level, (seen.x, round(whole.y + n * side.y) - 1)) for n in range(down + 1)])
