"""Dresses bare terrain in one of the game's tilesets."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element

from game.engine.grid import DIRECTIONS, MAX_SIDE, Grid, Square, Terrain
from game.formats.files import MAPS
from game.tiled import writer
from game.tiled.documents import read_document
from game.tiled.model import Cell, Layer, TiledMap, Tileset
from game.tiled.reader import read_tree

TILESETS = ("mine", "forest", "crypt")
LAYERS = ("ground", "pits", "walls", "roads", "props")
LIGHTS = ("torch", "glow", "fire", "shrine")
PROPS = (
    *LIGHTS,
    *("crate", "crates", "barrel", "cart", "stores", "chest", "table", "logs", "tent", "barricade"),
    *("boulder", "stump", "statue", "tomb"),
    *("banner", "beam-west", "beam", "beam-east", "stairs", "bedroll"),
    *("bones", "pebbles", "plants", "puddle", "cobweb"),
)
"""By the class of their tiles: lights, obstacles, and what is only seen."""

# The three tilesets number their tiles alike.
_FLOORS = (0, 1, 2, 3, 4) * 3 + (5, 6, 7)
_WORN_FLOORS = (8, 9, 10, 11, 0, 1, 2, 3)
_RUBBLE = (12, 13, 14, 15)
_REEDS = (14, 15)
_OBSTACLES = {"mine": (160, 161, 162, 166), "forest": (165, 166, 171), "crypt": (162, 164, 170)}
_ROAD = 144
"""To this is added 1 if it goes north, 2 east, 4 south and 8 west."""
_STRAIGHT_ROADS = {5: (149, 204, 205, 206, 207), 10: (154, 200, 201, 202, 203)}
_TORCH, _GLOW = 176, 179
_LITTER = (184, 185, 186)


@dataclass(frozen=True)
class Furnishing:
    """What is on a map besides its terrain."""

    props: Mapping[Square, str]
    """Each by the class of its tile. Every obstacle needs one."""
    road: frozenset[Square] = frozenset()
    planks: frozenset[Square] = frozenset()
    """Floor that is laid over a pit."""
    wet: frozenset[Square] = frozenset()
    """Difficult ground that is drawn as reeds."""
    variant: int = 0
    """Another number gives other flagstones."""


@lru_cache(maxsize=4)
def dress(grid: Grid, tileset: str = "mine") -> TiledMap:
    """A drawable map of `grid`. A square's look depends only on its place and its neighbours."""
    # The rules put wall beyond the edge, so show it there.
    border = 1 if max(grid.width, grid.height) + 2 <= MAX_SIDE else 0
    ring, side = ("#" * (grid.width + 2),) * border, "#" * border
    walled = Grid((*ring, *(side + row + side for row in grid.rows), *ring))
    root = writer.document(
        (walled.width, walled.height), f"tilesets/{tileset}.tsx", lay_tiles(walled, tileset)
    )
    dressed = read_tree(root, MAPS / f"{tileset}.tmx")
    layers = tuple(replace(layer, offset=(-border * writer.TILE,) * 2) for layer in dressed.layers)
    return replace(dressed, files=dressed.files[1:], grid=grid, layers=layers)


def tileset_of(tiled_map: TiledMap | None) -> str:
    """The one of the game's tilesets that a map is drawn in, or else the first."""
    cells = (cell for layer in tiled_map.layers for row in layer.cells for cell in row) if tiled_map else ()
    names = (cell.tile.tileset.name for cell in cells if cell)
    return next((name for name in names if name in TILESETS), TILESETS[0])


def extend(tiled_map: TiledMap, margin: int) -> TiledMap:
    """The same map with its rock, water and roads carried on for `margin` squares past its edge."""
    layers = []
    for layer in tiled_map.layers:
        if layer.cells:
            x, y = (
                shift - margin * side for shift, side in zip(layer.offset, tiled_map.tile_size, strict=True)
            )
            layer = replace(layer, offset=(x, y), cells=_extended(layer, margin))
        layers.append(layer)
    return replace(tiled_map, layers=tuple(layers))


def _extended(layer: Layer, margin: int) -> list[list[Cell | None]]:
    width, height = len(layer.cells[0]), len(layer.cells)
    joined: dict[tuple[Tileset, int], Cell] = {}

    def nearest(x: int, y: int) -> Cell | None:
        return layer.cells[min(max(y, 0), height - 1)][min(max(x, 0), width - 1)]

    def beyond(x: int, y: int) -> Cell | None:
        cell = nearest(x, y)
        if (
            cell is None
            or "light" in cell.tile.properties
            or cell.tile.properties.get("terrain") == "obstacle"
        ):
            return None
        tile = cell.tile
        if (
            tile.tileset.name not in TILESETS
            or "mask" not in tile.properties
            or (tile.role, 0) not in _by_mask()
        ):
            return cell
        # Repeating a wall's rim would draw stripes, so choose the tile that joins its new neighbours.
        around = [nearest(x + dx, y + dy) for dx, dy in DIRECTIONS.values()]
        mask = _mask([other is not None and other.tile.role == tile.role for other in around])
        number = pick(_by_mask()[tile.role, mask], (x, y), tile.role)
        return joined.setdefault((tile.tileset, number), Cell(replace(tile, id=number), False, False, False))

    return [
        [
            layer.cells[y][x] if 0 <= x < width and 0 <= y < height else beyond(x, y)
            for x in range(-margin, width + margin)
        ]
        for y in range(-margin, height + margin)
    ]


def lay_tiles(grid: Grid, tileset: str, furnishing: Furnishing | None = None) -> writer.Tiles:
    """With no `furnishing` it has no roads, and each square chooses its own prop."""
    tiles: writer.Tiles = {name: {} for name in LAYERS}
    given = furnishing or Furnishing({})
    joined = {"pit": grid.pits | given.planks, "wall": grid.walls - grid.closed_doors}
    for square in grid.around((0, 0), max(grid.width, grid.height)):
        terrain, (x, y) = grid[square], square
        by_wall = any(grid[x + dx, y + dy] == Terrain.WALL for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)))
        rough = _REEDS if square in given.wet else _RUBBLE
        ground = rough if terrain == Terrain.DIFFICULT else _WORN_FLOORS if by_wall else _FLOORS
        tiles["ground"][square] = pick(ground, square, f"ground{given.variant or ''}")
        for kind, squares in joined.items():
            if square in squares:
                tiles[f"{kind}s"][square] = pick(_joining(grid, square, kind, squares), square, kind)
        if square in given.road:
            tiles["roads"][square] = _road(grid, square, given.road)
        if square in given.planks:
            # A crypt's carpet goes on across the flagstones of a bridge.
            if tileset == "crypt" and square in given.road:
                tiles["props"][square] = tiles["roads"][square]
            tiles["roads"][square] = _plank(grid, square, tileset, given)
        if square in given.props:
            tiles["props"][square] = _by_role()[given.props[square]]
        elif not furnishing and (prop := _prop(grid, square, tileset, by_wall)) is not None:
            tiles["props"][square] = prop
    return tiles


def retouch(tiles: writer.Tiles, grid: Grid, changed: Collection[Square], tileset: str) -> None:
    """Lay these squares afresh, and join the walls and water round them. The rest stays as it is."""
    fresh = lay_tiles(grid, tileset) if changed else {}
    for name, layer in fresh.items():
        for square in changed:
            tiles[name].pop(square, None)
            if square in layer:
                tiles[name][square] = layer[square]
    near = {it for square in changed for it in grid.around(square, 1)}
    for kind in "pit", "wall":
        layer = tiles[f"{kind}s"]
        for square in near.intersection(layer):
            if layer[square] not in (fitting := _joining(grid, square, kind, layer)):
                layer[square] = pick(fitting, square, kind)


def furnish(tiles: writer.Tiles, grid: Grid, props: Mapping[Square, str], road: frozenset[Square]) -> None:
    """An empty prop clears its square. Bridges stay, and the road runs onto them."""
    for square, prop in props.items():
        tiles["props"].pop(square, None)
        if prop:
            tiles["props"][square] = tile_of(prop)
    layer = tiles["roads"]
    laid = road_among(layer)
    bridges = layer.keys() - laid
    wanted = {it for it in road - bridges if it in laid or grid[it] not in (Terrain.WALL, Terrain.PIT)}
    for square in {it for at in laid ^ wanted for it in grid.around(at, 1)} - bridges:
        layer.pop(square, None)
        if square in wanted:
            layer[square] = _road(grid, square, wanted | bridges)


def road_among(layer: Mapping[Square, int]) -> frozenset[Square]:
    roads = {int(tile.attrib["id"]) for tile in _tiles() if tile.attrib["type"] == "road"}
    return frozenset(square for square, id in layer.items() if id in roads)


def tile_of(prop: str) -> int:
    return _by_role()[prop]


@cache
def is_obstacle(prop: str) -> bool:
    alike = (tile for tile in _tiles() if tile.attrib["type"] == prop)
    return any(tile.findall("properties/property[@value='obstacle']") for tile in alike)


@lru_cache(maxsize=16)
def is_alike(tileset: Path) -> bool:
    """Whether a tileset numbers its tiles as the game's do."""
    tiles = read_document(tileset, "tileset").findall("tile")
    roles = {(tile.get("id"), tile.get("type") or tile.get("class")) for tile in tiles}
    return roles >= {(tile.get("id"), tile.get("type")) for tile in _tiles()}


def pick(choices: Sequence[int], square: Square, purpose: str) -> int:
    """A choice that looks random, and is always the same for a square."""
    digest = hashlib.blake2s(f"{purpose}{square}".encode(), digest_size=4).digest()
    return choices[int.from_bytes(digest) % len(choices)]


def _prop(grid: Grid, square: Square, tileset: str, by_wall: bool) -> int | None:
    terrain, (x, y) = grid[square], square
    if terrain == Terrain.OBSTACLE:
        return pick(_OBSTACLES[tileset], square, "obstacle")
    if terrain == Terrain.WALL and grid[x, y + 1] != Terrain.WALL:
        if (x + 2 * y) % 5 == 2:
            return _GLOW if grid[x, y + 1] == Terrain.PIT else _TORCH
    elif terrain == Terrain.FLOOR and by_wall and pick(range(14), square, "littered") == 0:
        return pick(_LITTER, square, "litter")
    return None


def _plank(grid: Grid, square: Square, tileset: str, furnishing: Furnishing) -> int:
    """A bridge with its rails where it is one square wide, and otherwise a deck."""
    x, y = square
    across, down = ((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))
    # A mine's bridges carry the cart track.
    on_track = tileset == "mine" and square in furnishing.road
    for ends, sides, names in (
        (across, down, ("west", "ew", "east")),
        (down, across, ("north", "ns", "south")),
    ):
        narrow = tileset != "mine" and grid.pits.issuperset(sides)
        if narrow or (on_track and furnishing.road.issuperset(ends)):
            first, last = (end not in furnishing.planks for end in ends)
            return _by_role()[f"bridge-{names[1 - first + last]}"]
    return _by_role()["deck-ns" if grid.pits.issuperset(across) else "deck-ew"]


def _road(grid: Grid, square: Square, road: Collection[Square]) -> int:
    """One that comes straight to the map's edge goes on past it."""
    sides = [(square[0] + dx, square[1] + dy) for dx, dy in map(DIRECTIONS.__getitem__, "nesw")]
    ways = sum(1 << i for i, it in enumerate(sides) if (it if it in grid else sides[i - 2]) in road)
    return pick(_STRAIGHT_ROADS.get(ways, (_ROAD + ways,)), square, "road")


def _joining(grid: Grid, square: Square, kind: str, alike: Collection[Square]) -> list[int]:
    around = [(square[0] + dx, square[1] + dy) for dx, dy in DIRECTIONS.values()]
    return _by_mask()[kind, _mask([other in alike or other not in grid for other in around])]


def _mask(like: list[bool]) -> int:
    """One bit for each like neighbour, clockwise from north. A corner counts only with both its sides."""
    return sum(1 << i for i in range(8) if like[i] and (i % 2 == 0 or (like[i - 1] and like[(i + 1) % 8])))


@cache
def _by_mask() -> dict[tuple[str, int], list[int]]:
    found: dict[tuple[str, int], list[int]] = {}
    for tile in _tiles():
        for mask in tile.findall("properties/property[@name='mask']"):
            found.setdefault((tile.attrib["type"], int(mask.attrib["value"])), []).append(
                int(tile.attrib["id"])
            )
    return found


@cache
def _by_role() -> dict[str, int]:
    return {tile.attrib["type"]: int(tile.attrib["id"]) for tile in _tiles()}


@cache
def _tiles() -> list[Element]:
    return read_document(MAPS / "tilesets" / "mine.tsx", "tileset").findall("tile")
