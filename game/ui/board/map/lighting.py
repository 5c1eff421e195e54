"""A map's light, baked once at low resolution and enlarged over each chunk of scenery."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import floor, hypot

import pygame
from pygame import Rect, Surface

from game.engine.grid import Terrain
from game.tiled.model import Colour, Tile, TiledMap, parse_colour, word
from game.ui.art.theme import INK
from game.ui.board.map.painter import Painter

OUTSKIRTS = 4
"""How many squares of scenery are shown beyond the edge of the map."""
_DEFAULT_RADIUS, _MOST_RADIUS = 4.0, 12.0
_SHADOW = (120, 114, 150)
_GLOW_ALPHA, _GLOW_RADIUS = 150, 0.36
# How much ink covers each ring of squares beyond the map. Open ground is dimmed at once, so that
# nobody takes it for somewhere to walk.
_FADE_PAST_WALL = (40, 130, 215, 255)
_FADE_PAST_GROUND = (170, 215, 245, 255)


def light_of(tile: Tile | None) -> Colour | None:
    return parse_colour(tile.properties["light"]) if tile and "light" in tile.properties else None


class Lighting:
    def __init__(self, tiled_map: TiledMap, painter: Painter) -> None:
        self._map, grid = tiled_map, tiled_map.grid
        self._squares = grid.width + 2 * OUTSKIRTS, grid.height + 2 * OUTSKIRTS
        self._detail = min(16, max(4, 800 // max(self._squares)))
        """Pixels of light to a square."""
        self._size = self._squares[0] * self._detail, self._squares[1] * self._detail
        self._veil = self._bake_veil()
        self._light: Surface | None = None
        self._glow: Surface | None = None
        lights = list(self._lights(painter))
        if lights:
            self._glow = Surface(self._size, depth=32)
            for colour, radius, x, y in lights:
                # Squaring deepens the hue, which the brightest light would otherwise bleach.
                red, green, blue = (channel**2 // 255 for channel in colour[:3])
                self._add(
                    self._glow,
                    (red, green, blue, _GLOW_ALPHA * colour[3] // 255),
                    radius * _GLOW_RADIUS,
                    x,
                    y,
                )
        if tiled_map.ambient:
            self._light = Surface(self._size, depth=32)
            self._light.fill(tiled_map.ambient[:3])
            for colour, radius, x, y in lights:
                # A light on a wall starts at the wall's foot.
                drop = 0.5 if grid[floor(x), floor(y)] == Terrain.WALL else 0
                self._add(self._light, colour, radius, x, y + drop)
            self._light.blit(self._bake_shadows(), special_flags=pygame.BLEND_RGB_MULT)

    def shine(self, chunk: Surface, squares: Rect) -> None:
        """Lights a picture of these squares."""
        for layer, blend in ((self._light, pygame.BLEND_RGB_MULT), (self._glow, pygame.BLEND_RGB_ADD)):
            if layer:
                chunk.blit(self._enlarged(layer, squares, chunk), special_flags=blend)

    def fade(self, chunk: Surface, squares: Rect) -> None:
        """Sinks what lies beyond the map into ink."""
        if not Rect(1, 1, self._map.grid.width - 2, self._map.grid.height - 2).contains(squares):
            chunk.blit(self._enlarged(self._veil, squares, chunk))

    def _enlarged(self, layer: Surface, squares: Rect, chunk: Surface) -> Surface:
        x, y, width, height = (n * self._detail for n in squares.move(OUTSKIRTS, OUTSKIRTS))
        # Enlarging runs from the first pixel to the last, so one more makes neighbouring chunks meet.
        part = Rect(x, y, width + 1, height + 1).clip(layer.get_rect())
        return pygame.transform.smoothscale(layer.subsurface(part), chunk.size)

    def _lights(self, painter: Painter) -> Iterator[tuple[Colour, float, float, float]]:
        """The colour of each light, then its radius and place in squares."""
        (width, height), grid = self._map.tile_size, self._map.grid
        if any(map(light_of, painter.tiles)):
            for stamp in painter.stamps(
                Rect(-width, -height, (grid.width + 2) * width, (grid.height + 2) * height)
            ):
                if stamp.tile and (colour := light_of(stamp.tile)):
                    left, top, across, down = stamp.frames[0].box
                    x, y = (stamp.x + left + across / 2) / width, (stamp.y + top + down / 2) / height
                    yield colour, _radius(stamp.tile), x, y

    def _add(self, layer: Surface, colour: Colour, radius: float, x: float, y: float) -> None:
        pool = _pool(colour, round(radius * self._detail))
        centre = (x + OUTSKIRTS) * self._detail, (y + OUTSKIRTS) * self._detail
        layer.blit(pool, pool.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)

    def _bake_shadows(self) -> Surface:
        grid = self._map.grid
        walls = Surface(self._squares, pygame.SRCALPHA)
        walls.fill((255, 255, 255, 255))
        walls.fill((0, 0, 0, 0), (OUTSKIRTS, OUTSKIRTS, grid.width, grid.height))
        for x, y in grid.walls:
            walls.set_at((x + OUTSKIRTS, y + OUTSKIRTS), (255, 255, 255, 255))
        walls = pygame.transform.scale(walls, self._size)
        cast = walls.copy()
        cast.fill(_SHADOW, special_flags=pygame.BLEND_RGB_MULT)
        shadows = Surface(self._size, depth=32)
        shadows.fill((255, 255, 255))
        shadows.blit(cast, (self._detail // 8, self._detail // 4))
        shadows = pygame.transform.box_blur(shadows, max(1, self._detail // 5))
        shadows.blit(walls)
        return shadows

    def _bake_veil(self) -> Surface:
        grid = self._map.grid
        veil = Surface(self._squares, pygame.SRCALPHA)
        veil.fill((*INK, 0))
        for y in range(-OUTSKIRTS, grid.height + OUTSKIRTS):
            for x in range(-OUTSKIRTS, grid.width + OUTSKIRTS):
                if (x, y) not in grid:
                    edge = min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)
                    ring = min(OUTSKIRTS, round(hypot(x - edge[0], y - edge[1])))
                    walled = self._is_walled or edge in grid.walls
                    fade = _FADE_PAST_WALL if walled else _FADE_PAST_GROUND
                    veil.set_at((x + OUTSKIRTS, y + OUTSKIRTS), (*INK, fade[ring - 1]))
        veil = pygame.transform.box_blur(pygame.transform.scale(veil, self._size), self._detail // 2)
        # Blurring rounds down, which would leave the rim a shade off the ink around it.
        veil.fill((*INK, 0), special_flags=pygame.BLEND_RGB_MAX)
        return veil

    @cached_property
    def _is_walled(self) -> bool:
        """Whether the map has scenery of its own beyond its squares, as a dressed one does."""
        return any(len(layer.cells) > self._map.grid.height for layer in self._map.layers)


def _radius(tile: Tile) -> float:
    try:
        radius = float(word(tile.properties.get("radius")))
    except ValueError:
        return _DEFAULT_RADIUS
    return min(radius, _MOST_RADIUS) if radius > 0 else 0


@lru_cache(maxsize=32)
def _pool(colour: Colour, radius: int) -> Surface:
    pool = Surface((2 * radius, 2 * radius), depth=32)
    for ring in range(radius, 0, -1):
        strength = (1 - ring / radius) ** 1.5 * colour[3] / 255
        pygame.draw.circle(
            pool, [round(channel * strength) for channel in colour[:3]], (radius, radius), ring
        )
    return pool
