"""Paints any part of a map's layers, unlit, at any scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.tiled.model import ROLES, Cell, Layer, Sprite, Tile, TiledMap
from game.tiled.shapes import Point
from game.ui.board.map.scaling import Scaler
from game.ui.board.map.tiles import TileImages, tinted

_LEAST_REPEAT = 256
_MOST_TURNED = 1024


class PlacedImage(NamedTuple):
    """A picture, or an animation's pictures, and where it goes in the map's pixels."""

    frames: tuple["_Frame", ...]
    x: float
    y: float
    opacity: float
    tile: Tile | None

    def showing(self, time_ms: int) -> int:
        """Which frame shows."""
        left = time_ms % (sum(frame.duration for frame in self.frames) or 1)
        for index, frame in enumerate(self.frames):
            if left < frame.duration:
                return index
            left -= frame.duration
        return 0


@dataclass(frozen=True, eq=False)
class _Frame:
    image: Surface
    box: tuple[float, float, float, float]
    """Relative to the stamp's position."""
    duration: int = 0


class Painter:
    def __init__(self, tiled_map: TiledMap, *, plain: bool = False) -> None:
        """`plain` leaves tile objects out. Raises FileError if a picture cannot be used."""
        self._map, self._tiles = tiled_map, TileImages(tiled_map)
        self._scaler = Scaler(pixel_art=max(tiled_map.tile_size) <= 48)
        self._layers = [layer for layer in tiled_map.layers if layer.visible]
        self._cells = {
            layer: {cell: self._cell_frames(cell, layer) for cell in set().union(*layer.cells) if cell}
            for layer in self._layers
        }
        self._reach = {layer: self._overhang(layer) for layer in self._layers}
        self._backdrops = {layer: self._backdrop(layer) for layer in self._layers}
        self._sprites = {layer: [] if plain else self._object_stamps(layer) for layer in self._layers}

    @property
    def tiles(self) -> set[Tile]:
        """Every tile that shows."""
        cells = {cell.tile for known in self._cells.values() for cell in known}
        return cells | {stamp.tile for found in self._sprites.values() for _, stamp in found if stamp.tile}

    def stamps(self, area: Rect) -> Iterator[PlacedImage]:
        """What may show in `area` of the map's pixels, in order."""
        for layer in self._layers:
            yield from self._tile_stamps(layer, area)
            if backdrop := self._backdrops[layer]:
                xs = _repeats(layer.offset[0], backdrop.image.width, layer.repeats[0], area.left, area.right)
                ys = _repeats(layer.offset[1], backdrop.image.height, layer.repeats[1], area.top, area.bottom)
                yield from (PlacedImage((backdrop,), x, y, layer.opacity, None) for y in ys for x in xs)
            yield from (stamp for bounds, stamp in self._sprites[layer] if bounds.colliderect(area))

    def paint(
        self, surface: Surface, stamp: PlacedImage, corner: tuple[int, int], scale: Point, time_ms: int
    ) -> None:
        """`corner` is the scaled position of the surface's top left."""
        frame = stamp.frames[stamp.showing(time_ms) if len(stamp.frames) > 1 else 0]
        x, y, width, height = frame.box
        left, top = floor((stamp.x + x) * scale[0] + 0.5), floor((stamp.y + y) * scale[1] + 0.5)
        box = left - corner[0], top - corner[1], round(width * scale[0]), round(height * scale[1])
        self._scaler.blit(surface, frame.image, box, 255 * int(256 * stamp.opacity) >> 8)

    def _tile_stamps(self, layer: Layer, area: Rect) -> Iterator[PlacedImage]:
        if not self._cells[layer]:
            return
        (width, height), (x, y), reach = self._map.tile_size, layer.offset, self._reach[layer]
        columns = _within(area.left - x - reach, area.right - x + reach, width, len(layer.cells[0]))
        rows = _within(area.top - y - reach, area.bottom - y + reach, height, len(layer.cells))
        for row in reversed(rows) if self._map.render_order.endswith("up") else rows:
            for column in reversed(columns) if self._map.render_order.startswith("left") else columns:
                if cell := layer.cells[row][column]:
                    frames = self._cells[layer][cell]
                    yield PlacedImage(frames, x + column * width, y + row * height, layer.opacity, cell.tile)

    def _cell_frames(self, cell: Cell, layer: Layer) -> tuple[_Frame, ...]:
        tileset, frames = cell.tile.tileset, []
        size = self._map.tile_size if tileset.fits_grid else self._tiles.tile(cell.tile).size
        for tile, duration in cell.tile.frames or [(cell.tile, 0)]:
            natural = self._tiles.tile(tile).size
            width, height = _fitted(natural, size, tileset.keeps_aspect)
            # A tile stands on the bottom left corner of its square, whichever way it is turned.
            outer, inner = size, (width, height)
            if cell.flip_diagonal:
                outer, inner = outer[::-1], inner[::-1]
            x = tileset.offset[0] * width / natural[0] + (outer[0] - inner[0]) / 2
            y = tileset.offset[1] * height / natural[1] + self._map.tile_size[1] - (outer[1] + inner[1]) / 2
            frames.append(
                _Frame(self._tiles.cell(cell._replace(tile=tile), layer.tint), (x, y, *inner), duration)
            )
        return tuple(frames)

    def _overhang(self, layer: Layer) -> float:
        """How far any of a layer's tiles reaches beyond its square."""
        width, height = self._map.tile_size
        boxes = (frame.box for frames in self._cells[layer].values() for frame in frames)
        return max((max(0, -x, -y, x + w - width, y + h - height) for x, y, w, h in boxes), default=0)

    def _backdrop(self, layer: Layer) -> _Frame | None:
        if layer.picture is None:
            return None
        image = tinted(self._tiles.picture(layer.picture), layer.tint)
        # A tiny repeating picture is first repeated into a larger one, to save a blit for each copy.
        across = ceil(_LEAST_REPEAT / image.width) if layer.repeats[0] else 1
        down = ceil(_LEAST_REPEAT / image.height) if layer.repeats[1] else 1
        if across * down > 1:
            block = Surface((image.width * across, image.height * down), pygame.SRCALPHA)
            block.fblits(
                [(image, (x * image.width, y * image.height)) for x in range(across) for y in range(down)]
            )
            image = block
        return _Frame(image, (0, 0, *image.size))

    def _object_stamps(self, layer: Layer) -> list[tuple[Rect, PlacedImage]]:
        found = []
        for thing in layer.objects:
            if (sprite := thing.sprite) and thing.role not in ROLES:
                tile = sprite.cell.tile
                frames = tuple(
                    self._sprite_frame(sprite, layer, *frame) for frame in tile.frames or [(tile, 0)]
                )
                stamp = PlacedImage(frames, *sprite.centre, layer.opacity * sprite.opacity, tile)
                found.append((Rect(frames[0].box).move(sprite.centre).inflate(4, 4), stamp))
        return found

    def _sprite_frame(self, sprite: Sprite, layer: Layer, tile: Tile, duration: int) -> _Frame:
        image = self._tiles.cell(sprite.cell._replace(tile=tile), layer.tint)
        width, height = _fitted(image.size, sprite.size, tile.tileset.keeps_aspect)
        if sprite.rotation % 360:
            shrink = max(1, width / _MOST_TURNED, height / _MOST_TURNED)
            upright = self._scaler.resize(image, (ceil(width / shrink), ceil(height / shrink)))
            image = self._tiles.counted(pygame.transform.rotate(upright, -sprite.rotation))
            width, height = image.width * shrink, image.height * shrink
        return _Frame(image, (-width / 2, -height / 2, width, height), duration)


def _fitted(natural: Point, size: Point, keeps_aspect: bool) -> Point:
    scale = min(size[0] / natural[0], size[1] / natural[1])
    return (natural[0] * scale, natural[1] * scale) if keeps_aspect else size


def _repeats(start: float, size: int, repeats: bool, low: int, high: int) -> list[float]:
    if not repeats:
        return [start]
    return [start + n * size for n in range(floor((low - start) / size), ceil((high - start) / size))]


def _within(low: float, high: float, size: int, count: int) -> range:
    return range(max(0, floor(low / size)), min(count, ceil(high / size)))
