"""Floor to draw where a door was put on a wall's tile."""

from dataclasses import replace

from game.engine.grid import Square, Terrain
from game.tiled.model import Layer, TiledMap
from game.tiled.shapes import whole_squares


def with_doorways(tiled_map: TiledMap) -> TiledMap:
    """Each such square takes the tiles of the nearest floor, in the layers where it has any of its own."""
    grid, sources = tiled_map.grid, {}
    for x, y in tiled_map.doorways:
        floor = [
            it for it in grid.around((x, y), 2) if grid[it] == Terrain.FLOOR and it not in tiled_map.doorways
        ]
        if floor:
            sources[x, y] = min(floor, key=lambda it: abs(it[0] - x) + abs(it[1] - y))
    layers = (_patched(it, sources, tiled_map) if it.cells else it for it in tiled_map.layers)
    return replace(tiled_map, layers=tuple(layers)) if sources else tiled_map


def _patched(layer: Layer, sources: dict[Square, Square], tiled_map: TiledMap) -> Layer:
    left, top = whole_squares(layer.offset, tiled_map.tile_size)
    cells = [list(row) for row in layer.cells]
    lowest = layer is next(it for it in tiled_map.layers if it.cells)
    for pair in sources.items():
        (x, y), (from_x, from_y) = places = [(x - left, y - top) for x, y in pair]
        if all(place in tiled_map.grid for place in places) and (cells[y][x] or lowest):
            cells[y][x] = cells[from_y][from_x]
    return replace(layer, cells=cells)
