"""The title screen's picture: two bands face to face, in front of the first map."""

from functools import lru_cache

import pygame
from pygame import Surface

from game import tiled
from game.ui.art import figures, theme
from game.ui.art.figures import Doll
from game.ui.board.animation.magic import glow
from game.ui.board.map.scenery import Scenery

_FIGURES = (
    (Doll("mage", "blue", ("staff",)), -400, -95, 215),
    (Doll("kobold-hexer", "red", ("skull-staff",), "small", True), 400, -105, 215),
    (Doll("arbalist", "blue", ("light-crossbow",)), -230, -140, 195),
    (Doll("kobold-pikeman", "red", ("longspear",), "small", True), 215, -150, 195),
    (Doll("rogue", "blue", ("rapier",)), -385, 170, 235),
    (Doll("kobold-miner", "red", ("pick",), "small", True), 395, 165, 235),
    (Doll("guardian", "blue", ("warhammer", "shield")), -140, 110, 265),
    (Doll("kobold-chief", "red", ("longsword", "buckler"), "small", True), 160, 110, 255),
)
"""From back to front: who, how far across and down from the middle, and at what size of square."""
_FIGURES_WIDTH, _MENU_WIDTH = 1120, 500


@lru_cache(maxsize=1)
def _scenery() -> Scenery:
    return Scenery(tiled.load(tiled.find("bridge")))


def _vignette(size: tuple[int, int], menu: float) -> Surface:
    """Dark behind the menu, which takes that share of the width, and towards the edges."""
    small = Surface((32, 18), depth=32)
    for x in range(small.width):
        for y in range(small.height):
            across = (x / 31 - menu) / (1 - menu) * 2 - 1
            light = max(0.0, 1 - (across / 1.5) ** 2 - ((y - 8.5) / 11) ** 2)
            small.set_at((x, y), theme.mix((34, 32, 48), (205, 198, 215), light))
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int], scale: float) -> Surface:
    (width, height), menu = size, min(_MENU_WIDTH * scale, size[0] / 2)
    scenery, unit = _scenery(), min((width - menu) / _FIGURES_WIDTH, height / 800)
    grid = scenery.map.grid
    # The map is drawn small and enlarged, which puts it out of focus and is quick.
    far = Surface((max(1, width // 3), max(1, height // 3)), depth=32)
    square = max(8, round(max(far.width / grid.width, far.height / grid.height) * 1.15))
    scenery.draw(
        far, ((far.width - grid.width * square) // 2, (far.height - grid.height * square) // 2), square, 0
    )
    far.blit(_vignette(far.size, menu / width), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    x, y = (width + menu) / 2, height * 0.6
    # The floor sinks into shadow under the figures, or they would seem to stand on the river.
    shadow = glow((120, 130, 130), max(2, round(330 * unit)))
    far.blit(shadow, shadow.get_rect(center=(x / 3, y / 3)), special_flags=pygame.BLEND_RGB_SUB)
    warmth = glow((150, 88, 36), max(2, round(300 * unit)))
    far.blit(warmth, warmth.get_rect(center=(x / 3, y / 3)), special_flags=pygame.BLEND_RGB_ADD)
    picture = pygame.transform.smoothscale(pygame.transform.box_blur(far, 1), size)
    for doll, across, down, square_px in _FIGURES:
        px = max(8, round(square_px * unit))
        for sprite in figures.base(doll.team, doll.size, px), figures.figure(doll, px):
            sprite.draw(picture, (x + across * unit, y + down * unit))
    return picture
