"""Small anti-aliased drawings, written as SVG paths in hundredths of a square.

Rasterising costs by area, so anything long is stamped from small cached drawings.
"""

import io
import math
from collections.abc import Iterable
from typing import Self

import pygame
from pygame import Vector2

from game.ui.art import theme
from game.ui.art.sprites import AnchoredImage, full_colour
from game.ui.art.theme import Colour

PenPoint = Vector2 | tuple[float, float]
CASING = 2.2


def polyline(*points: PenPoint) -> str:
    return "M" + "L".join(f"{x:.2f},{y:.2f}" for x, y in points)


def polygon(*points: PenPoint) -> str:
    return polyline(*points) + "Z"


def ellipse(centre: PenPoint, across: float, down: float = 0) -> str:
    arc = f"a{across:.2f},{down or across:.2f} 0 1 0 "
    return f"M{centre[0] - across:.2f},{centre[1]:.2f}{arc}{2 * across:.2f},0{arc}{-2 * across:.2f},0Z"


def chamfered(left: float, top: float, right: float, bottom: float, cut: float) -> str:
    return polygon(
        *((left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)),
        *((right - cut, bottom), (left + cut, bottom), (left, bottom - cut), (left, top + cut)),
    )


def star(points: int, outer: float, inner: float) -> str:
    return polygon(
        *(Vector2(0, -inner if i % 2 else -outer).rotate(180 * i / points) for i in range(2 * points))
    )


def arrowhead(tip: Vector2, heading: Vector2, length: float) -> str:
    back = heading.normalize() * -length
    return polygon(tip, tip + back + back.rotate(90) * 0.52, tip + back - back.rotate(90) * 0.52)


def _paint(kind: str, colour: Colour, opacity: float) -> str:
    return f'{kind}="#{bytes(colour).hex()}" {kind}-opacity="{opacity}"'


class Pen:
    """Collects shapes. Ink casings go under all of them, so shapes that touch share one outline."""

    def __init__(self) -> None:
        self._casings: list[str] = []
        self._shapes: list[str] = []

    def fill(self, path: str, colour: Colour, opacity: float = 1, *, cased: bool = False) -> Self:
        self._shapes.append(f'<path d="{path}" {_paint("fill", colour, opacity)}/>')
        if cased:
            self._casings.append(self._stroke(path, theme.INK, 2 * CASING, 1))
        return self

    def line(
        self, path: str, colour: Colour, width: float, opacity: float = 1, *, cased: bool = False
    ) -> Self:
        self._shapes.append(self._stroke(path, colour, width, opacity))
        if cased:
            self._casings.append(self._stroke(path, theme.INK, width + 2 * CASING, 1))
        return self

    def sprite(
        self, square_px: float, around: Iterable[PenPoint] = ((0, 0),), margin: float = 0
    ) -> AnchoredImage:
        """The drawing within `margin` of the box round some points, anchored at its origin."""
        unit = square_px / 100
        xs, ys = zip(*((x, y) for x, y in around), strict=True)
        left, top = (math.floor(round((min(axis) - margin) * unit, 3)) for axis in (xs, ys))
        right, bottom = (math.ceil(round((max(axis) + margin) * unit, 3)) for axis in (xs, ys))
        svg = (
            f'<svg width="{max(1, right - left)}" height="{max(1, bottom - top)}">'
            f'<g transform="translate({-left} {-top}) scale({unit})" stroke-linejoin="round" '
            f'stroke-linecap="round">{"".join(self._casings + self._shapes)}</g></svg>'
        )
        return AnchoredImage(
            full_colour(pygame.image.load(io.BytesIO(svg.encode()), "drawing.svg")), (left, top)
        )

    @staticmethod
    def _stroke(path: str, colour: Colour, width: float, opacity: float) -> str:
        return f'<path d="{path}" fill="none" {_paint("stroke", colour, opacity)} stroke-width="{width}"/>'
