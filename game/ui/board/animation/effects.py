"""Blows and missiles. Positions are in squares."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.engine.grid import Square
from game.ui.art import figures, icons, theme
from game.ui.art.sprites import AnchoredImage
from game.ui.art.theme import Colour
from game.ui.board.animation.animator import VisualEffect
from game.ui.board.animation.motions import arc, ease_out
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen, arrowhead, ellipse, polygon, polyline, star

_STEEL, _WOOD = theme.rgb("#d5dbe8"), theme.rgb("#b98a55")
_BLOOD = theme.rgb("#8c1420")


def missile(start: Vector2, end: Vector2, kind: str) -> VisualEffect:
    """An `arrow` or a `stone` on a curve, or a flat `bolt`."""
    height = 0 if kind == "bolt" else min(0.7, 0.08 * start.distance_to(end))

    def at(t: float) -> Vector2:
        return start.lerp(end, max(0, min(1, t))) - (0, height * arc(t))

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        angle = round((at(t + 0.02) - at(t - 0.02)).as_polar()[1] / 3) * 3
        _missile(kind, angle, camera.square_px).draw(surface, camera.to_screen(at(t)))

    return effect


def tossed(start: Vector2, end: Vector2, picture: str, turns: int) -> VisualEffect:
    """An item through the air, end over end."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        item = figures.item_picture(picture, round(camera.square_px * 0.7))
        image = pygame.transform.rotozoom(item, 360 * turns * t * (-1 if end.x >= start.x else 1), 1)
        surface.blit(image, image.get_rect(center=camera.to_screen(start.lerp(end, t) - (0, 0.45 * arc(t)))))

    return effect


def fading(squares: Sequence[Square], picture: Callable[[int], Surface]) -> VisualEffect:
    """A last look at what has gone from some squares. `picture` is given a square's size."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        sprite = AnchoredImage(picture(camera.square_px), (0, 0))
        for square in squares:
            sprite.draw(surface, camera.to_screen(square), 0.9 * (1 - t * t))

    return effect


def dust(start: Vector2, end: Vector2) -> VisualEffect:
    """Puffs along a skid."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        for i in range(5):
            if 0 < (age := (t - i * 0.08) / 0.68) < 1:
                at = camera.to_screen(start.lerp(end, i / 5) + Vector2(0, 0.06 * (i % 2) - 0.2 * age))
                _puff(round(8 + 10 * age), camera.square_px).draw(surface, at, 1 - age)

    return effect


@lru_cache(maxsize=32)
def _puff(radius: int, square_px: int) -> AnchoredImage:
    return Pen().fill(ellipse((0, 0), radius), theme.TEXT, 0.7).sprite(square_px, margin=radius + 1)


def slash(at: Vector2, heading: Vector2) -> VisualEffect:
    """The sweep of a blade."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        angle = round(heading.as_polar()[1] / 15) * 15 + (int(t * 5) - 2) * (16 if heading.x >= 0 else -16)
        _crescent(angle, camera.square_px).draw(surface, camera.to_screen(at - heading * 0.45), 2 - 2 * t)

    return effect


def impact(at: Vector2, colour: Colour, size: float = 1) -> VisualEffect:
    def effect(surface: Surface, camera: Camera, t: float) -> None:
        burst = _burst(colour, int(t * 5), round(camera.square_px * size))
        burst.draw(surface, camera.to_screen(at), 3 - 3 * t)

    return effect


def crossed_cuts(at: Vector2) -> VisualEffect:
    """The mark of a critical hit: two long cuts, one after the other."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        for angle, delay in (40, 0), (140, 0.14):
            if t >= delay:
                length = min(120, 60 + 30 * int((t - delay) * 20))
                _cut(angle, length, camera.square_px).draw(surface, camera.to_screen(at), 3 - 3 * t)

    return effect


def stain(at: Vector2, span: int) -> VisualEffect:
    """A dark pool that spreads under the slain, and fades."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        radius = 30 + 8 * round(5 * ease_out(min(1, 2 * t)))
        _pool(radius, camera.square_px * span).draw(surface, camera.to_screen(at), 2.5 - 2.5 * t)

    return effect


def departing(at: Vector2) -> VisualEffect:
    """A pale skull that rises from the slain."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        skull = icons.icon("conditions/dead", round(camera.square_px * 0.7), theme.WHITE)
        sprite = AnchoredImage(skull, (-skull.width // 2, -skull.height // 2))
        sprite.draw(surface, camera.to_screen(at + Vector2(0, 0.3 - 0.5 * ease_out(t))), 0.9 * arc(t**0.6))

    return effect


@lru_cache(maxsize=16)
def _cut(angle: int, length: int, square_px: int) -> AnchoredImage:
    def blade(along: float, across: float) -> str:
        corners = (-along, 0), (0, -across), (along, 0), (0, across)
        return polygon(*(Vector2(corner).rotate(angle) for corner in corners))

    pen = Pen().fill(blade(length, 9), theme.GOLD, cased=True).fill(blade(length * 0.8, 4), theme.WHITE)
    return pen.sprite(square_px, margin=length)


@lru_cache(maxsize=16)
def _pool(radius: int, square_px: int) -> AnchoredImage:
    return (
        Pen().fill(ellipse((0, 0), radius, radius * 0.45), _BLOOD, 0.8).sprite(square_px, margin=radius + 1)
    )


@lru_cache(maxsize=128)
def _missile(kind: str, angle: int, square_px: int) -> AnchoredImage:
    def turned(*points: tuple[float, float]) -> list[Vector2]:
        return [Vector2(point).rotate(angle) for point in points]

    pen = Pen().fill(polygon(*turned((0, -4), (0, 4), (-95, 0))), theme.WHITE, 0.3)
    if kind == "stone":
        pen.fill(ellipse((0, 0), 6.5), theme.SECONDARY, cased=True)
    else:
        tail = -48 if kind == "arrow" else -32
        feathers = turned((tail + 12, 0), (tail, -6), (tail + 3, 0), (tail, 6))
        pen.line(polyline(*turned((tail + 4, 0), (0, 0))), _WOOD, 3, cased=True)
        pen.fill(polygon(*feathers), theme.TEXT, cased=True)
        tip = Vector2(10, 0).rotate(angle)
        pen.fill(arrowhead(tip, tip, 12), _STEEL, cased=True)
    return pen.sprite(square_px, turned((10, 0), (-95, 0)), 12)


@lru_cache(maxsize=64)
def _crescent(angle: int, square_px: int) -> AnchoredImage:
    outer = [Vector2(58, 0).rotate(angle + turn) for turn in range(-50, 51, 10)]
    inner = [Vector2(58 - 15 * arc(i / 10), 0).rotate(angle + 50 - 10 * i) for i in range(11)]
    return Pen().fill(polygon(*outer, *inner), theme.WHITE, 0.9).sprite(square_px, outer, 16)


@lru_cache(maxsize=64)
def _burst(colour: Colour, frame: int, square_px: int) -> AnchoredImage:
    pen, reach = Pen(), 22 + 7 * frame
    if frame < 3:
        pen.fill(star(7, reach + 6, 12 - frame), colour, cased=True).fill(star(7, 16, 6), theme.WHITE)
    for angle in range(10, 360, 52):
        ray = Vector2(1, 0).rotate(angle)
        pen.line(polyline(ray * reach, ray * (reach + 10)), colour, 3.5 - frame / 2, cased=True)
    return pen.sprite(square_px, margin=reach + 16)
