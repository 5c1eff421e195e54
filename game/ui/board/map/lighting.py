"""A map's light, baked at low resolution and enlarged over each chunk of scenery."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from math import ceil, floor, hypot
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.engine.grid import Grid, Terrain
from game.tiled.model import Colour, Properties, Tile, TiledMap, parse_colour, word
from game.ui.art.theme import INK
from game.ui.board.map.painter import Painter
from game.ui.board.map.scaling import SurfaceCache
from game.ui.board.map.shadows import reach_of_light

OUTSKIRTS = 4
"""How many squares of scenery are shown beyond the edge of the map."""
_DEFAULT_RADIUS, _MOST_RADIUS = 4.0, 12.0
_MOST_SHADED = 250_000
"""Lights that between them reach more squares than this cast no shadows, or the map would be slow to open."""
_SHADOW = (120, 114, 150)
_GLOW_ALPHA, _GLOW_RADIUS = 150, 0.36
# How much ink covers each ring of squares beyond the map. Open ground is dimmed at once, so that
# nobody takes it for somewhere to walk.
_FADE_PAST_WALL = (40, 130, 215, 255)
_FADE_PAST_GROUND = (170, 215, 245, 255)


def light_of(tile: Tile | None) -> Colour | None:
    return parse_colour(tile.properties["light"]) if tile and "light" in tile.properties else None


class _Light(NamedTuple):
    colour: Colour
    radius: float
    at: Vector2
    """These two in squares."""

    @property
    def squares(self) -> Rect:
        """All that it may fall on."""
        return Rect(floor(self.at.x), floor(self.at.y), 1, 1).inflate((2 * ceil(self.radius + 0.5),) * 2)


class Lighting:
    def __init__(self, tiled_map: TiledMap, painter: Painter) -> None:
        self._map, grid = tiled_map, tiled_map.grid
        self._squares = grid.width + 2 * OUTSKIRTS, grid.height + 2 * OUTSKIRTS
        self._detail = min(16, max(4, 800 // max(self._squares)))
        """Pixels of light to a square."""
        self._size = self._squares[0] * self._detail, self._squares[1] * self._detail
        self._veil = self._bake_veil()
        self._grid = grid
        """As it was last lit, with its doors and thin walls."""
        self._lights = list(self._find_lights(painter))
        self._boxes = [light.squares for light in self._lights]
        self._shaded = sum(box.width * box.height for box in self._boxes) <= _MOST_SHADED
        self._reaches, self._changes = SurfaceCache(3_000_000), Counter[int]()
        """Where each light falls, and how often that has changed."""
        self._glow = Surface(self._size, depth=32) if self._lights else None
        self._light = Surface(self._size, depth=32) if tiled_map.ambient else None
        self._wall_shadows = self._bake_wall_shadows() if tiled_map.ambient else None
        self._bake(Rect((-OUTSKIRTS, -OUTSKIRTS), self._squares))

    def follow(self, grid: Grid) -> list[Rect]:
        """Light the same map with other doors and thin walls. Returns the squares that now look different."""
        old, self._grid = self._grid, grid
        if grid is old or not self._shaded:
            return []
        moved = (old.closed_doors ^ grid.closed_doors).union(
            a for a, _ in old.barred_edges ^ grid.barred_edges
        )
        touched = {n for square in moved for n in Rect(square, (1, 1)).collidelistall(self._boxes)}
        if not touched:
            return []
        self._changes.update(touched)
        first, *others = (self._boxes[n] for n in touched)
        squares = first.unionall(others).clip((-OUTSKIRTS, -OUTSKIRTS), self._squares)
        parts = [it.subsurface(self._pixels(squares)) for it in (self._light, self._glow) if it]
        before = [part.copy() for part in parts]
        self._bake(squares)
        changed = []
        for part, was in zip(parts, before, strict=True):
            same = pygame.mask.from_threshold(part, 0, (1, 1, 1, 255), was)
            same.invert()
            for box in same.get_bounding_rects():
                # A chunk is enlarged from one pixel more than its own.
                left, top, right, bottom = (
                    n // self._detail for n in (box.x - 1, box.y - 1, *box.bottomright)
                )
                changed.append(Rect(left, top, right - left + 1, bottom - top + 1).move(squares.topleft))
        return changed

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
        x, y, width, height = self._pixels(squares)
        # Enlarging runs from the first pixel to the last, so one more makes neighbouring chunks meet.
        part = Rect(x, y, width + 1, height + 1).clip(layer.get_rect())
        return pygame.transform.smoothscale(layer.subsurface(part), chunk.size)

    def _pixels(self, squares: Rect) -> Rect:
        return Rect([n * self._detail for n in squares.move(OUTSKIRTS, OUTSKIRTS)])

    def _find_lights(self, painter: Painter) -> Iterator[_Light]:
        (width, height), grid = self._map.tile_size, self._map.grid
        if any(map(light_of, painter.tiles)):
            for stamp in painter.stamps(
                Rect(-width, -height, (grid.width + 2) * width, (grid.height + 2) * height)
            ):
                if stamp.tile and (colour := light_of(stamp.tile)):
                    left, top, across, down = stamp.frames[0].box
                    x, y = (stamp.x + left + across / 2) / width, (stamp.y + top + down / 2) / height
                    yield _Light(colour, _radius(stamp.tile.properties), Vector2(x, y))
        for layer in self._map.layers:
            for thing in layer.objects if layer.visible else ():
                # A tile object gives its tile's light.
                own = not (thing.sprite and light_of(thing.sprite.cell.tile))
                if own and (colour := parse_colour(thing.properties.get("light"))):
                    x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*thing.shape.points, strict=True))
                    yield _Light(colour, _radius(thing.properties), Vector2(x, y))

    def _bake(self, squares: Rect) -> None:
        pixels, lit, glow = self._pixels(squares), self._light, self._glow
        for layer, dark in (lit, self._map.ambient), (glow, (0, 0, 0)):
            if layer and dark:
                layer.set_clip(pixels)
                layer.fill(dark[:3])
        for n in squares.collidelistall(self._boxes):
            (colour, radius, at), box = self._lights[n], self._boxes[n]
            cast = partial(reach_of_light, self._grid, at, box, self._detail)
            reach = self._reaches.get((n, self._changes[n]), cast) if self._shaded else None
            if glow:
                # Squaring deepens the hue, which the brightest light would otherwise bleach.
                red, green, blue = (channel**2 // 255 for channel in colour[:3])
                hue = red, green, blue, _GLOW_ALPHA * colour[3] // 255
                self._add(glow, _Light(hue, radius * _GLOW_RADIUS, at), reach, box)
            if lit:
                # A light on a wall starts at the wall's foot.
                drop = 0.5 if self._grid[floor(at.x), floor(at.y)] == Terrain.WALL else 0
                self._add(lit, _Light(colour, radius, at + Vector2(0, drop)), reach, box)
        if lit and self._wall_shadows:
            lit.blit(self._wall_shadows, special_flags=pygame.BLEND_RGB_MULT)

    def _add(self, layer: Surface, light: _Light, reach: Surface | None, box: Rect) -> None:
        """`reach` is a mask over the squares of `box`."""
        pool = _pool(light.colour, round(light.radius * self._detail))
        place = pool.get_rect(center=(light.at + Vector2(OUTSKIRTS)) * self._detail)
        if reach:
            pool = pool.copy()
            pool.blit(reach, self._pixels(box).move(-place.x, -place.y), special_flags=pygame.BLEND_RGB_MULT)
        layer.blit(pool, place, special_flags=pygame.BLEND_RGB_ADD)

    def _bake_wall_shadows(self) -> Surface:
        grid = self._map.grid
        walls = Surface(self._squares, pygame.SRCALPHA)
        walls.fill((255, 255, 255, 255))
        walls.fill((0, 0, 0, 0), (OUTSKIRTS, OUTSKIRTS, grid.width, grid.height))
        for x, y in grid.opened.walls:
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
                    walled = self._is_walled or grid[edge] == Terrain.WALL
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


def _radius(properties: Properties) -> float:
    try:
        radius = float(word(properties.get("radius")))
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
