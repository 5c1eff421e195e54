"""The lit map, drawn from cached chunks."""

from functools import lru_cache, partial
from math import ceil, inf

import pygame
from pygame import Rect, Surface

from game.tiled.autotile import extend
from game.tiled.model import TiledMap
from game.ui.board.lighting import OUTSKIRTS, Lighting, light_of
from game.ui.board.painter import Painter, Stamp
from game.ui.board.scaling import SurfaceCache
from game.ui.theme import INK

_CHUNK_PX = 256
_SCREENS_KEPT = 5
_LEAST_FRAME_MS = 30


class Scenery:
    def __init__(self, tiled_map: TiledMap) -> None:
        """Opens the map's pictures, and raises FileError if one cannot be used."""
        self.map = tiled_map
        self._painter = Painter(extend(tiled_map, OUTSKIRTS))
        self._lighting = Lighting(tiled_map, self._painter)
        self._chunks = SurfaceCache(12_000_000)
        self._extent = Rect(0, 0, tiled_map.grid.width, tiled_map.grid.height).inflate((2 * OUTSKIRTS,) * 2)
        self._animations = lru_cache(maxsize=2048)(self._find_animations)
        self._showing: list[Stamp] = []

    def draw(self, surface: Surface, origin: tuple[int, int], square_px: int, time_ms: int) -> None:
        """Fills the surface, within its clip. `origin` is where the top left of square 0,0 goes."""
        view, span = surface.get_clip(), ceil(_CHUNK_PX / max(square_px, 16))
        side = span * square_px
        self._chunks.limit = max(self._chunks.limit, _SCREENS_KEPT * view.width * view.height)
        self._showing = []
        for row in range((view.top - origin[1]) // side, ceil((view.bottom - origin[1]) / side)):
            for column in range((view.left - origin[0]) // side, ceil((view.right - origin[0]) / side)):
                squares = Rect(column * span, row * span, span, span)
                shown = squares.clip(self._extent)
                if shown != squares:
                    surface.fill(
                        INK, view.clip(origin[0] + column * side, origin[1] + row * side, side, side)
                    )
                if shown:
                    animations = self._animations(*shown)
                    self._showing += animations
                    key = square_px, column, row, *(stamp.moment(time_ms)[0] for stamp in animations)
                    chunk = self._chunks.get(key, partial(self._bake, shown, square_px, time_ms))
                    surface.blit(chunk, (origin[0] + shown.x * square_px, origin[1] + shown.y * square_px))

    def next_frame_ms(self, time_ms: int) -> int | None:
        """The time at which what was last drawn next changes, or None if nothing in it moves."""
        wait = min((stamp.moment(time_ms)[1] for stamp in self._showing), default=inf)
        return None if wait == inf else time_ms + max(_LEAST_FRAME_MS, int(wait))

    def thumbnail(self, size: tuple[int, int]) -> Surface:
        """The whole map, as large as fits in `size`."""
        squares = Rect(0, 0, self.map.grid.width, self.map.grid.height)
        scale = min(size[0] / squares.width, size[1] / squares.height)
        picture = self._bake(squares, ceil(scale), 0)
        fitted = max(1, round(squares.width * scale)), max(1, round(squares.height * scale))
        return picture if picture.size == fitted else pygame.transform.smoothscale(picture, fitted)

    def _stamps(self, squares: Rect) -> list[Stamp]:
        width, height = self.map.tile_size
        area = Rect(squares.x * width, squares.y * height, squares.width * width, squares.height * height)
        return list(self._painter.stamps(area))

    def _find_animations(self, *squares: int) -> list[Stamp]:
        """One stamp for each animation on these squares, since like tiles keep step."""
        return list(
            {stamp.tile: stamp for stamp in self._stamps(Rect(squares)) if len(stamp.frames) > 1}.values()
        )

    def _bake(self, squares: Rect, square_px: int, time_ms: int) -> Surface:
        chunk = Surface((squares.width * square_px, squares.height * square_px), depth=32)
        chunk.fill(INK)
        corner = squares.x * square_px, squares.y * square_px
        scale = square_px / self.map.tile_size[0], square_px / self.map.tile_size[1]
        stamps = self._stamps(squares)
        for stamp in stamps:
            self._painter.paint(chunk, stamp, corner, scale, time_ms)
        self._lighting.shine(chunk, squares)
        # What gives light is not itself in shadow. Whatever was drawn over it must stay over it.
        glowing = set()
        for stamp in stamps:
            if light_of(stamp.tile) or (stamp.x, stamp.y) in glowing:
                glowing.add((stamp.x, stamp.y))
                self._painter.paint(chunk, stamp, corner, scale, time_ms)
        self._lighting.fade(chunk, squares)
        return chunk
