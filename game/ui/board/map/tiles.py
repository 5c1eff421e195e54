"""Opens a map's pictures and cuts, flips and tints its tiles as Tiled does."""

import io
from functools import lru_cache
from weakref import WeakValueDictionary

import pygame
from pygame import Surface

from game.formats.files import FileError
from game.tiled import pictures
from game.tiled.limits import Allowance
from game.tiled.model import WHITE, Cell, Colour, Picture, Tile, TiledMap
from game.ui.art.sprites import full_colour

_SMALL_FILE = 2 * 2**20


class TileImages:
    """One map's pictures, each opened once. One that cannot be used raises FileError."""

    def __init__(self, tiled_map: TiledMap) -> None:
        self._path = tiled_map.path
        self._allowance = Allowance(tiled_map.path)
        self._pictures: dict[Picture, Surface] = {}
        self._tiles: dict[Tile, Surface] = {}
        self._cells: dict[tuple[Cell, Colour], Surface] = {}

    def picture(self, picture: Picture) -> Surface:
        if picture not in self._pictures:
            data = pictures.content(picture)
            width, height = pictures.measure(picture, data)
            self._allowance.spend("pixels of pictures", width * height)
            # The rules lab dresses its map afresh at each stroke, in the same tileset.
            decode = (
                _decode_again if len(data) < _SMALL_FILE and width * height < _SMALL_FILE else _decode_shared
            )
            try:
                self._pictures[picture] = decode(data, picture.transparent)
            except pygame.error as error:
                raise pictures.unreadable(picture) from error
        return self._pictures[picture]

    def tile(self, tile: Tile) -> Surface:
        if tile not in self._tiles:
            picture = self.picture(tile.picture)
            area = _area(tile, picture).clip(picture.get_rect())
            if not area or (tile.crop is None and area.size != tile.tileset.tile_size):
                raise FileError(
                    self._path,
                    f"tile {tile.id} of tileset {tile.tileset.name!r} lies outside {tile.picture.path.name}; "
                    "erase it in Tiled, or restore the picture",
                )
            self._tiles[tile] = picture.subsurface(area)
        return self._tiles[tile]

    def cell(self, cell: Cell, tint: Colour) -> Surface:
        if (cell, tint) not in self._cells:
            image = self.tile(cell.tile)
            changed = tinted(_flipped(image, cell), tint)
            self._cells[cell, tint] = image if changed is image else self.counted(changed)
        return self._cells[cell, tint]

    def counted(self, image: Surface) -> Surface:
        """Counts a changed copy of a picture towards the map's limit."""
        self._allowance.spend("pixels of pictures", image.width * image.height)
        return image


def _flipped(image: Surface, cell: Cell) -> Surface:
    if cell.flip_diagonal:
        image = pygame.transform.flip(pygame.transform.rotate(image, 90), False, True)
    return pygame.transform.flip(image, cell.flip_x, cell.flip_y) if cell.flip_x or cell.flip_y else image


def tinted(image: Surface, tint: Colour) -> Surface:
    if tint == WHITE:
        return image
    # Tiled multiplies the tint with the picture as it would look on white, then restores the alpha.
    result = Surface(image.size, pygame.SRCALPHA)
    result.fill(WHITE)
    result.blit(image)
    alpha = Surface(image.size, pygame.SRCALPHA)
    alpha.fill((255, 255, 255, 0))
    alpha.blit(image, special_flags=pygame.BLEND_RGBA_MAX)
    result.blit(alpha, special_flags=pygame.BLEND_RGBA_MULT)
    result.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return result


def _area(tile: Tile, picture: Surface) -> pygame.Rect:
    if tile.crop is not None:
        x, y, width, height = tile.crop
        return pygame.Rect(x, y, width or picture.width, height or picture.height)
    # The real picture decides the columns, since the size that the tileset states may be stale.
    (width, height), margin, spacing = tile.tileset.tile_size, tile.tileset.margin, tile.tileset.spacing
    row, column = divmod(tile.id, max(1, (picture.width - margin + spacing) // (width + spacing)))
    top = min(picture.height, margin + row * (height + spacing))
    return pygame.Rect(margin + column * (width + spacing), top, width, height)


def _decode(data: bytes, transparent: Colour | None) -> Surface:
    result = full_colour(pygame.image.load(io.BytesIO(data)))
    if transparent:
        pygame.transform.threshold(
            result, result.copy(), transparent, (0, 0, 0, 0), (0, 0, 0, 0), inverse_set=True
        )
    return result


_decode_again = lru_cache(maxsize=4)(_decode)
_in_use = WeakValueDictionary[tuple[bytes, Colour | None], Surface]()


def _decode_shared(data: bytes, transparent: Colour | None) -> Surface:
    """A large picture is kept only while some map shows it."""
    if (image := _in_use.get((data, transparent))) is None:
        _in_use[data, transparent] = image = _decode(data, transparent)
    return image
