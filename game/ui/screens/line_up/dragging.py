"""Moving and stretching the grid with the mouse."""

from dataclasses import replace
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.tiled.alignment import Alignment
from game.ui.art import theme
from game.ui.screens.line_up.view import ZOOM_STEP, PictureView

_PIN = 13


class _Grip(NamedTuple):
    steps: Vector2
    """How many squares the corner that is held is from the pin."""
    taken_at: Vector2
    grid: Alignment


class GridDragger:
    """The pin is the alignment's `corner`. Dragging it moves the grid, and any other corner stretches it."""

    def __init__(self, view: PictureView, alignment: Alignment) -> None:
        self._view, self._scale = view, 1.0
        self._pointer: tuple[int, int] | None = None
        self._grip: _Grip | None = None
        self._panning = False
        self.start_from(alignment)

    def start_from(self, alignment: Alignment) -> None:
        """With the pin a little way in, since a picture's rim seldom shows its squares."""
        x, y = (count // 4 * side for count, side in zip(alignment.squares, alignment.square, strict=True))
        self.alignment = replace(alignment, corner=(x, y))

    def handle(self, event: pygame.Event) -> None:
        view = self._view
        if event.type == pygame.MOUSEWHEEL:
            view.magnify(ZOOM_STEP**event.y, self._pointer)
            return
        before, self._pointer, point = self._pointer, event.pos, view.on_picture(event.pos)
        if event.type == pygame.MOUSEMOTION:
            if self._panning and before:
                view.pan(point - view.on_picture(before))
            elif self._grip:
                self._drag(self._grip, point - self._grip.taken_at)
        elif event.button != pygame.BUTTON_LEFT:
            self._panning = event.type == pygame.MOUSEBUTTONDOWN
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._grip = _Grip(self._corner_near(event.pos), point, self.alignment)
        else:
            self._grip = None

    def leave(self) -> None:
        self._pointer = None

    def nudge(self, way: tuple[int, int]) -> None:
        self._move_pin(Vector2(way) * min(1, 1 / self._view.zoom) + self.alignment.corner)

    def draw(self, scale: float, surface: Surface, frame: Rect) -> None:
        self._scale = scale
        self._view.draw(surface, frame, self.alignment)
        pin = Vector2(self.alignment.corner)
        rings = [(pin, theme.GOLD, _PIN * scale)]
        if steps := self._grip.steps if self._grip else self._pointer and self._corner_near(self._pointer):
            rings.append((pin + _arm(steps, self.alignment), theme.WHITE, 0.7 * _PIN * scale))
        for point, colour, size in rings:
            centre, thickness = self._view.on_screen(point), max(2, round(size / 3))
            pygame.draw.aacircle(surface, theme.INK, centre, size + 2, thickness + 4)
            pygame.draw.aacircle(surface, colour, centre, size, thickness)

    def _corner_near(self, pixel: tuple[int, int]) -> Vector2:
        pin, (width, height) = self.alignment.corner, self.alignment.square
        if self._view.on_screen(pin).distance_to(pixel) <= (_PIN + 4) * self._scale:
            return Vector2()
        x, y = self._view.on_picture(pixel) - pin
        return Vector2(round(x / width), round(y / height))

    def _drag(self, grip: _Grip, moved: Vector2) -> None:
        if arm := _arm(grip.steps, grip.grid):
            width, height = Vector2(grip.grid.square) * max(0.01, 1 + moved.dot(arm) / arm.length_squared())
            self._change(replace(grip.grid, square=(width, height)))
        else:
            self._move_pin(moved + grip.grid.corner)

    def _move_pin(self, to: Vector2) -> None:
        width, height = self._view.size
        self._change(replace(self.alignment, corner=(max(0, min(width, to.x)), max(0, min(height, to.y)))))

    def _change(self, alignment: Alignment) -> None:
        if not alignment.problem:
            self.alignment = alignment


def _arm(steps: Vector2, alignment: Alignment) -> Vector2:
    return steps.elementwise() * Vector2(alignment.square)
