"""Spell effects. A spell's shape picks the movement and its look the material, so any spell has one."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from game.ui.art import theme
from game.ui.art.sprites import AnchoredImage
from game.ui.art.theme import Colour, rgb
from game.ui.board.animation.animator import VisualEffect
from game.ui.board.animation.motions import arc, ease_out, towards
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen, ellipse, polygon, star

_MAX_MOTES = 170


@dataclass(frozen=True)
class SpellStyle:
    bright: Colour
    colour: Colour
    mote: str
    """The outline of one particle."""
    rise: float
    """How far particles drift up, in squares."""
    jagged: float = 0


_FLAME = "M2,-19Q3,-9 9,-3Q14,9 0,12Q-13,10 -10,-1Q-8,-5 -6,-9Q-5,-5 -3,-5Q-4,-13 2,-19Z"
_SHARD = polygon((0, -18), (7, -4), (4, 11), (0, 15), (-6, 5), (-6, -6))
_WISP = "M9,-16Q-2,-13 5,-5Q14,5 3,12Q-11,14 -11,1Q-10,-15 9,-16Z"
_SPARK = polygon((6, -19), (-10, 3), (-1, 3), (-6, 19), (10, -4), (1, -4))
_DROP = "M0,-15Q11,1 9,6Q7,13 0,13Q-7,13 -9,6Q-11,1 0,-15Z"
_ROCK = polygon((-4, -12), (8, -10), (13, 1), (6, 11), (-8, 10), (-13, -2))
STYLES = {
    "fire": SpellStyle(rgb("#ffe9a0"), rgb("#ff7a26"), _FLAME, 0.5),
    "frost": SpellStyle(rgb("#f0fcff"), rgb("#6fd0ff"), _SHARD, -0.1),
    "force": SpellStyle(rgb("#f6ecff"), rgb("#a98bff"), star(4, 16, 5), 0),
    "light": SpellStyle(rgb("#fffdf0"), rgb("#ffd968"), star(8, 15, 5), 0.4),
    "shadow": SpellStyle(rgb("#2a1740"), rgb("#8a4fc2"), _WISP, 0.35, 0.07),
    "storm": SpellStyle(rgb("#ffffff"), rgb("#8fb8ff"), _SPARK, 0, 0.2),
    "poison": SpellStyle(rgb("#d8ffd0"), rgb("#3fa45b"), _DROP, -0.35, 0.04),
    "acid": SpellStyle(rgb("#efffb0"), rgb("#8fd130"), _DROP, -0.35, 0.04),
    "earth": SpellStyle(rgb("#d9bf98"), rgb("#96704a"), _ROCK, -0.3),
    "mind": SpellStyle(rgb("#ffe6f6"), rgb("#ff7ac8"), ellipse((0, 0), 14, 8), 0.2),
}


def gather(at: Vector2, style: SpellStyle) -> VisualEffect:
    """Power drawn in to the caster's hand."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        _shine(surface, camera, style, at, 0.4 + 0.6 * t, t)
        for i in range(8):
            _mote(
                surface,
                camera,
                style,
                at + Vector2(0.9 * (1 - t * t), 0).rotate(45 * i + 140 * t),
                0.9 * arc(t),
            )

    return effect


def beam(start: Vector2, end: Vector2, style: SpellStyle) -> VisualEffect:
    count, across = max(4, round(start.distance_to(end) * 3)), towards(start, end).rotate(90)

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        chance, head, strength = random.Random(int(t * 9)), start.lerp(end, min(1, t * 4)), min(1, 3 - 3 * t)
        wobble = [style.jagged * chance.uniform(-1, 1) for _ in range(count + 1)]
        wobble[0] = wobble[-1] = 0
        points = [start.lerp(head, i / count) + across * aside for i, aside in enumerate(wobble)]
        for point in points[::2]:
            _shine(surface, camera, style, point, 0.6, 0.6 * strength)
        for colour, width in (theme.INK, 0.075), (style.colour, 0.055), (style.bright, 0.025):
            half = across * width * strength
            for a, b in pairwise(points):
                corners = [camera.to_screen(corner) for corner in (a + half, b + half, b - half, a - half)]
                pygame.draw.polygon(surface, colour, corners)
                pygame.draw.aalines(surface, colour, True, corners)
        for i, point in enumerate(points[1::2]):
            _mote(surface, camera, style, point + across * 0.4 * t * math.sin(i * 2.4), 0.9 * arc(t), i * 60)

    return effect


def dart(start: Vector2, end: Vector2, style: SpellStyle, bow: float, size: float = 1) -> VisualEffect:
    """A comet that swings `bow` squares out from the straight line."""
    across = towards(start, end).rotate(-90 if end.x >= start.x else 90)
    spacing = 0.14 * size / max(1, start.distance_to(end))

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        for i in range(8, -1, -1):
            if (then := t - i * spacing) >= 0:
                point = start.lerp(end, then) + across * bow * arc(then)
                _shine(surface, camera, style, point, 0.55 * size, 0.4 - i / 24)
                _mote(surface, camera, style, point, size * (1.1 - i / 10), 500 * then)

    return effect


def blast(source: Vector2, reached: Sequence[Vector2], style: SpellStyle) -> VisualEffect:
    """Particles that pour from a point over an area, which glows as they land: a cone or a burst."""
    chance = random.Random(len(reached))
    motes = [
        (
            reached[i * 7 % len(reached) if len(reached) > _MAX_MOTES else i % len(reached)]
            + Vector2(chance.uniform(-0.42, 0.42), chance.uniform(-0.42, 0.42)),
            chance.uniform(0, 0.4),
            chance.uniform(1.0, 2.4),
            chance.uniform(-30, 30),
        )
        for i in range(min(_MAX_MOTES, 9 * len(reached)))
    ]

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        for point in reached[:: 1 + len(reached) // 60]:
            _shine(surface, camera, style, source.lerp(point, ease_out(min(1, 2 * t))), 1.3, 0.8 * arc(t))
        for goal, delay, size, angle in motes:
            if 0 < (age := (t - delay) / 0.6) < 1:
                point = source.lerp(goal, ease_out(min(1, age * 1.4))) - (0, style.rise * age**3)
                _mote(surface, camera, style, point, size * arc(age**0.8), angle)

    return effect


def shock(at: Vector2, radius: float, style: SpellStyle) -> VisualEffect:
    """A flash, and a ring that races out from it."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        _shine(surface, camera, style, at, min(2.5, radius), 1 - t)
        reach, width = radius * ease_out(t) * camera.square_px, round(0.3 * (1 - t) * camera.square_px)
        if t < 0.7:
            pygame.draw.aacircle(surface, style.colour, camera.to_screen(at), reach, 1 + width)
            pygame.draw.aacircle(surface, style.bright, camera.to_screen(at), reach, 1 + width // 3)

    return effect


def aura(feet: Vector2, span: int, style: SpellStyle) -> VisualEffect:
    """Particles that wind up round a figure."""

    def effect(surface: Surface, camera: Camera, t: float) -> None:
        _shine(surface, camera, style, feet - (0, 0.35 * span), 1.1 * span, arc(t))
        for i in range(14):
            if 0 < (age := (t - i * 0.03) / 0.6) < 1:
                round_it = Vector2(0.55, 0).rotate(i * 137 + age * 200)
                point = feet + Vector2(round_it.x, round_it.y * 0.4 - age * 1.05) * span
                _mote(surface, camera, style, point, 1.15 * arc(age))

    return effect


def _mote(
    surface: Surface, camera: Camera, style: SpellStyle, at: Vector2, size: float, angle: float = 0
) -> None:
    if px := round(size * 6) * camera.square_px // 6:
        _mote_sprite(style, px, round(angle / 30) % 12 * 30).draw(surface, camera.to_screen(at))


def _shine(
    surface: Surface, camera: Camera, style: SpellStyle, at: Vector2, radius: float, strength: float
) -> None:
    if (level := round(strength * 8)) > 0:
        image = glow(
            theme.mix((0, 0, 0), style.colour, level / 12), round(radius * 4) * camera.square_px // 4
        )
        surface.blit(image, image.get_rect(center=camera.to_screen(at)), special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=256)
def _mote_sprite(style: SpellStyle, px: int, angle: int) -> AnchoredImage:
    outer = (
        Pen().fill(style.mote, style.colour).line(style.mote, theme.mix(style.colour, theme.INK, 0.6), 1.6)
    )
    image = outer.sprite(px, margin=21).image
    core = Pen().fill(style.mote, style.bright).sprite(px * 0.55, margin=21)
    core.draw(image, image.get_rect().center)
    image = pygame.transform.rotozoom(image, angle, 1)
    return AnchoredImage(image, (-image.width // 2, -image.height // 2))


@lru_cache(maxsize=40)
def glow(colour: Colour, radius_px: int) -> Surface:
    """A soft pool of light, to be added to what is under it."""
    small = Surface((48, 48), depth=32)
    for radius in range(23, 0, -1):
        pygame.draw.circle(small, theme.mix((0, 0, 0), colour, (1 - radius / 24) ** 1.6), (24, 24), radius)
    return pygame.transform.smoothscale(small, (2 * radius_px, 2 * radius_px))
