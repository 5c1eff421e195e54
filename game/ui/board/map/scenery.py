"""The lit map, drawn from cached chunks."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import ceil

import pygame
from pygame import Rect, Surface, Vector2

from game.engine.grid import Grid
from game.tiled.autotile import extend
from game.tiled.model import TiledMap
from game.ui.art.theme import INK
from game.ui.board.map.bare import with_ground
from game.ui.board.map.doorways import with_doorways
from game.ui.board.map.lighting import OUTSKIRTS, Lighting, light_of
from game.ui.board.map.painter import Painter, PlacedImage
from game.ui.board.map.scaling import SurfaceCache

_CHUNK_PX = 256
_SCREENS_KEPT = 5
_STEP_PX = 7
"""A pan takes one step in baking ahead for each so many pixels that it moves, which keeps it ahead."""
_MOST_STEPS = 4

_Key = tuple[tuple[int, ...], tuple[int, ...]]
"""A chunk's size, squares and light; and the frame of each animation on it."""


def _chunks_over(pixels: Rect, square_px: int) -> Iterator[Rect]:
    """The squares of each chunk under a part of the map."""
    span = ceil(_CHUNK_PX / max(square_px, 16))
    side = span * square_px
    for row in range(pixels.top // side, ceil(pixels.bottom / side)):
        for column in range(pixels.left // side, ceil(pixels.right / side)):
            yield Rect(column * span, row * span, span, span)


def _blank(squares: Rect, square_px: int) -> Surface:
    chunk = Surface((squares.width * square_px, squares.height * square_px), depth=32)
    chunk.fill(INK)
    return chunk


class Scenery:
    def __init__(self, tiled_map: TiledMap) -> None:
        """Opens the map's pictures, and raises FileError if one cannot be used."""
        self.map = tiled_map
        tiled_map = with_ground(tiled_map)
        self._painter = Painter(extend(with_doorways(tiled_map), OUTSKIRTS))
        used = Counter(sorted(tile.tileset.name for tile in self._painter.tiles))
        self.tileset = max(used, key=used.__getitem__, default="")
        """The name of the one that it draws on most."""
        self._lighting = Lighting(tiled_map, self._painter)
        self._chunks = SurfaceCache(12_000_000)
        self._extent = Rect(0, 0, tiled_map.grid.width, tiled_map.grid.height).inflate((2 * OUTSKIRTS,) * 2)
        self._animations = lru_cache(maxsize=2048)(self._find_animations)
        self._picture, self._seen = Surface((0, 0)), Rect()
        """The last frame, and where it lies in the map's pixels."""
        self._laid: dict[tuple[int, ...], _Key] = {}
        """For each place in it, the key of the chunk that is there."""
        self._latest: dict[tuple[int, ...], _Key] = {}
        """For each key's first half, the whole key that was last used."""
        self._baked = False
        self._ahead: Iterator[bool] = iter(())
        """The baking of a chunk that a pan is coming to."""
        self._relit: list[Rect] = []
        """The squares of each change of light."""
        self.relighting = False
        """Whether the last frame still had some of the old light."""

    def follow(self, grid: Grid) -> None:
        """Let light by as the doors and thin walls of `grid` do."""
        if changed := self._lighting.follow(grid):
            self._relit, self._ahead = self._relit + changed, iter(())

    def draw(self, surface: Surface, origin: tuple[int, int], square_px: int, time_ms: int) -> None:
        """Fills the surface, within its clip. `origin` is where the top left of square 0,0 goes."""
        view = surface.get_clip()
        before, seen = self._seen, view.move(-origin[0], -origin[1])
        self._chunks.limit = max(self._chunks.limit, _SCREENS_KEPT * view.width * view.height)
        if self._picture.size != view.size:
            self._picture, self._laid = Surface(view.size, depth=32), {}
        # Sliding the last frame along is several times cheaper than laying every chunk again.
        self._picture.scroll(before.x - seen.x, before.y - seen.y)
        laid, self._laid, self._seen, self._baked = self._laid, {}, seen, False
        self.relighting = False
        for squares in _chunks_over(seen, square_px):
            shown, place = squares.clip(self._extent), Rect([n * square_px for n in squares])
            spot = square_px, *squares
            key = self._key(shown, square_px, time_ms)
            if self._baked and before != seen and key not in self._chunks:
                # Flames all change at once, and a pan should not wait for them.
                key = self._other_frame(key)
            self._laid[spot] = key
            if spot in laid and before.contains(place.clip(seen)):
                if laid[spot] == key:
                    continue
                if self._baked and shown.collidelist(self._relit) >= 0:
                    # New light is baked one chunk a frame, or a door would make the picture stutter.
                    self._laid[spot], self.relighting = laid[spot], True
                    continue
            if shown != squares:
                self._picture.fill(INK, place.clip(seen).move(-seen.x, -seen.y))
            if shown:
                corner = shown.x * square_px - seen.x, shown.y * square_px - seen.y
                self._picture.blit(self._chunk(key, partial(self._bake, shown, square_px, time_ms)), corner)
        surface.blit(self._picture, view)
        if before.center != seen.center and not laid.keys().isdisjoint(self._laid):
            self._look_ahead(Vector2(seen.center) - before.center, square_px, time_ms)

    def forget(self) -> None:
        """Free the baked pictures now. The collector does not know their size, and may be long in coming."""
        self._chunks, self._picture = SurfaceCache(self._chunks.limit), Surface((0, 0))
        self._ahead = iter(())

    def _look_ahead(self, heading: Vector2, square_px: int, time_ms: int) -> None:
        """A pan bakes a little each frame ahead of itself, or a whole row would fall due at once."""
        for _ in range(0 if self._baked else min(_MOST_STEPS, ceil(heading.length() / _STEP_PX))):
            if not next(self._ahead, False):
                if not (squares := self._missing_ahead(heading, square_px, time_ms)):
                    return
                self._ahead = self._bake_ahead(squares, square_px, time_ms)
                next(self._ahead)

    def _missing_ahead(self, heading: Vector2, square_px: int, time_ms: int) -> Rect | None:
        """The squares of a chunk that a pan is coming to, the nearer first."""
        stride = heading / max(map(abs, heading))
        for lead in _CHUNK_PX / 2, _CHUNK_PX:
            for squares in _chunks_over(self._seen.move(stride * lead), square_px):
                shown = (square_px, *squares) not in self._laid and squares.clip(self._extent)
                if shown and self._other_frame(self._key(shown, square_px, time_ms)) not in self._chunks:
                    return shown
        return None

    def _bake_ahead(self, squares: Rect, square_px: int, time_ms: int) -> Iterator[bool]:
        chunk = _blank(squares, square_px)
        yield from self._baking(chunk, squares, time_ms)
        self._chunk(self._key(squares, square_px, time_ms), lambda: chunk)

    def _key(self, squares: Rect, square_px: int, time_ms: int) -> _Key:
        frames = [stamp.showing(time_ms) for stamp in self._animations(*squares)]
        return (square_px, *squares, len(squares.collidelistall(self._relit))), tuple(frames)

    def _chunk(self, key: _Key, bake: Callable[[], Surface]) -> Surface:
        self._latest[key[0]] = key
        return self._chunks.get(key, bake)

    def _other_frame(self, key: _Key) -> _Key:
        """The same squares in the same light at another moment, if those are baked."""
        latest = self._latest.get(key[0], key)
        return latest if latest in self._chunks else key

    def thumbnail(self, size: tuple[int, int]) -> Surface:
        """The whole map, as large as fits in `size`."""
        squares = Rect(0, 0, self.map.grid.width, self.map.grid.height)
        scale = min(size[0] / squares.width, size[1] / squares.height)
        picture = self._bake(squares, ceil(scale), 0)
        fitted = max(1, round(squares.width * scale)), max(1, round(squares.height * scale))
        return picture if picture.size == fitted else pygame.transform.smoothscale(picture, fitted)

    def _stamps(self, squares: Rect) -> list[PlacedImage]:
        width, height = self.map.tile_size
        area = Rect(squares.x * width, squares.y * height, squares.width * width, squares.height * height)
        return list(self._painter.stamps(area))

    def _find_animations(self, *squares: int) -> list[PlacedImage]:
        """One stamp for each animation on these squares, since like tiles keep step."""
        return list(
            {stamp.tile: stamp for stamp in self._stamps(Rect(squares)) if len(stamp.frames) > 1}.values()
        )

    def _bake(self, squares: Rect, square_px: int, time_ms: int) -> Surface:
        chunk, self._baked = _blank(squares, square_px), True
        for _ in self._baking(chunk, squares, time_ms):
            pass
        return chunk

    def _baking(self, chunk: Surface, squares: Rect, time_ms: int) -> Iterator[bool]:
        """In steps of about equal cost."""
        square_px = chunk.width // squares.width
        corner = squares.x * square_px, squares.y * square_px
        scale = square_px / self.map.tile_size[0], square_px / self.map.tile_size[1]
        stamps = self._stamps(squares)
        yield True
        for stamp in stamps:
            self._painter.paint(chunk, stamp, corner, scale, time_ms)
        yield True
        self._lighting.shine(chunk, squares)
        # What gives light is not itself in shadow. Whatever was drawn over it must stay over it.
        glowing = set()
        for stamp in stamps:
            if light_of(stamp.tile) or (stamp.x, stamp.y) in glowing:
                glowing.add((stamp.x, stamp.y))
                self._painter.paint(chunk, stamp, corner, scale, time_ms)
        self._lighting.fade(chunk, squares)
        yield True
