"""Changes the art of a draft: its tiles if they are the game's, and on any map its props and light."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from game.engine.grid import Grid, Square, Terrain
from game.tiled import autotile, gids, portable, writer
from game.tiled.autotile import LAYERS, TILESETS
from game.tiled.documents import locate
from game.tiled.draft import Draft, Source, set_property
from game.tiled.limits import Allowance
from game.tiled.model import word
from game.tiled.nodes import Node
from game.tiled.normalise import MAX_TILE_ID
from game.tiled.writer import Marker


@dataclass(frozen=True)
class Look:
    """What no rule reads."""

    tileset: str = TILESETS[0]
    ambient: str = ""
    """The colour of unlit ground, if it is not to stay as it was."""
    props: frozenset[tuple[Square, str]] = field(default_factory=frozenset)
    """By the class of their tiles, over what was there. An empty one clears its square."""
    road: frozenset[Square] = field(default_factory=frozenset)
    draws_walls: bool = True


def blank(grid: Grid, tileset: str) -> Element:
    tiles = autotile.lay_tiles(grid, tileset)
    return writer.document((grid.width, grid.height), portable.source(tileset), tiles)


def is_ours(source: Source) -> bool:
    """Whether it is laid out as the game's maps are, so that its tiles can follow its terrain."""
    root = source.root
    square = root.get("tilewidth") == root.get("tileheight") == str(writer.TILE)
    finite = root.get("infinite", "0") == "0"
    return (
        square and finite and _our_tileset(root, source) is not None and len(_our_layers(root)) == len(LAYERS)
    )


def look_of(source: Source) -> Look:
    tileset, ours = _our_tileset(source.root, source), is_ours(source)
    road = autotile.road_among(_tiles(source.root, source)["roads"] if ours else {})
    # Thin walls that are painted over somebody's art are traced from it.
    stated = (
        ours or not source.map.has_art or source.map.grid.thin_walls or "draw_walls" in source.map.properties
    )
    draws_walls = bool(stated) and source.map.draws_walls
    return Look(TILESETS[0] if tileset is None else _name(tileset), road=road, draws_walls=draws_walls)


def redraw(draft: Draft, grid: Grid, look: Look) -> None:
    root, source, was = draft.root, draft.source, draft.source.map.grid
    resized = (grid.width, grid.height) != (was.width, was.height)
    if resized:
        root.attrib.update(width=str(grid.width), height=str(grid.height))
    if (tileset := _our_tileset(root, source)) is not None and _name(tileset) != look.tileset:
        tileset.set("source", portable.source(look.tileset))
    if look.ambient:
        set_property(root, "ambient", look.ambient)
    if grid.thin_walls and look.draws_walls != source.map.draws_walls:
        set_property(root, "draw_walls", look.draws_walls)
    # An obstacle's prop and its terrain go together.
    props = {
        square: prop
        for square, prop in look.props
        if square in grid and autotile.is_obstacle(prop) == (grid[square] == Terrain.OBSTACLE)
    }
    _remove_placed(draft, {square for square, _ in look.props})
    if not is_ours(source):
        _place(draft, {square: prop for square, prop in props.items() if prop}, look)
        return
    tiles = _tiles(root, source)
    before = {name: dict(layer) for name, layer in tiles.items()}
    changed = repainted(was, grid) | source.map.doorways - grid.door_squares
    autotile.retouch(tiles, grid, changed, look.tileset)
    autotile.furnish(tiles, grid, props, look.road)
    for name, layer in _our_layers(root).items():
        if tiles[name] != before[name] or resized:
            writer.fill_layer(layer, (grid.width, grid.height), tiles[name], _first_gid(root, source))


def repainted(was: Grid, grid: Grid) -> set[Square]:
    """The squares whose terrain differs, or that only one of the two has."""
    return {
        (x, y)
        for y in range(max(was.height, grid.height))
        if was.rows[y : y + 1] != grid.rows[y : y + 1]
        for x in range(max(was.width, grid.width))
        if was[x, y] != grid[x, y] or ((x, y) in was) != ((x, y) in grid)
    }


def _remove_placed(draft: Draft, squares: Collection[Square]) -> None:
    for thing in draft.source.map.objects:
        tile = thing.sprite.cell.tile if thing.sprite else None
        if (
            tile
            and tile.tileset.name in TILESETS
            and thing.role in ("prop", *autotile.PROPS)
            and thing.shape.square() in squares
        ):
            draft.remove(thing)


def _place(draft: Draft, props: Mapping[Square, str], look: Look) -> None:
    """As objects, which can be any size."""
    root, source = draft.root, draft.source
    if props and _our_tileset(root, source) is None:
        others = root.findall("tileset")
        first = max((int(float(it.attrib["firstgid"])) + MAX_TILE_ID for it in others), default=1)
        tileset = Element("tileset", firstgid=str(first), source=portable.source(look.tileset))
        root.insert(list(root).index(others[-1]) + 1 if others else 0, tileset)
        if not (source.map.ambient or look.ambient):
            # The tileset's own gloom must not fall on somebody's picture.
            set_property(root, "ambient", "none")
    first = _first_gid(root, source) if props else 0
    draft.add(
        [Marker("prop", at, gid=first + autotile.tile_of(it)) for at, it in sorted(props.items())], "props"
    )


def _name(tileset: Element) -> str:
    return PurePosixPath(word(tileset.get("source")).replace("\\", "/")).name.removesuffix(".tsx")


def _our_tileset(root: Element, source: Source) -> Element | None:
    """Somebody else's may be called forest.tsx too."""
    named = (it for it in root.findall("tileset") if _name(it) in TILESETS)
    return next((it for it in named if autotile.is_alike(locate(source.map.path, it.attrib["source"]))), None)


def _first_gid(root: Element, source: Source) -> int:
    tileset = _our_tileset(root, source)
    assert tileset is not None
    return int(float(tileset.attrib["firstgid"]))


def _our_layers(root: Element) -> dict[str, Element]:
    still = (it for it in root.findall("layer") if not (it.get("offsetx") or it.get("offsety")))
    return {it.attrib["name"]: it for it in still if it.get("name") in LAYERS}


def _tiles(root: Element, source: Source) -> writer.Tiles:
    """A flipped tile, or another tileset's, has an id that is none of ours, and goes back as it came."""
    path, first = source.map.path, _first_gid(root, source)
    return {
        name: {
            (x, y): gid - first
            for block in gids.blocks(Node(layer, path, "", Allowance(path)), infinite=False)
            for x, y, gid in block.placed()
        }
        for name, layer in _our_layers(root).items()
    }
