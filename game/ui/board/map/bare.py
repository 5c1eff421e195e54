"""Floor and walls to draw for a map that has no art of its own."""

from dataclasses import replace
from functools import cache

from game.tiled.autotile import dress
from game.tiled.model import Cell, Layer, TiledMap


def with_ground(tiled_map: TiledMap) -> TiledMap:
    """Its terrain in the game's tiles, under whatever objects it has."""
    if tiled_map.has_art:
        return tiled_map
    dressed = dress(tiled_map.grid)
    # Its objects are placed in its own pixels, so the tiles are stretched to its squares.
    stretched = cache(lambda tileset: replace(tileset, fits_grid=True, keeps_aspect=False))

    @cache
    def fitted(cell: Cell | None) -> Cell | None:
        return cell and cell._replace(tile=replace(cell.tile, tileset=stretched(cell.tile.tileset)))

    def laid(layer: Layer) -> Layer:
        x, y = (layer.offset[n] * tiled_map.tile_size[n] / dressed.tile_size[n] for n in (0, 1))
        return replace(layer, offset=(x, y), cells=[list(map(fitted, row)) for row in layer.cells])

    layers = *map(laid, dressed.layers), *tiled_map.layers
    return replace(tiled_map, layers=layers, doorways=frozenset())
