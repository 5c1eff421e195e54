"""A Tiled file to a `TiledMap`: normalised, parsed by pytmx, then given its terrain."""

from bisect import bisect_right
from dataclasses import replace
from math import cos, radians, sin, tau
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import pytmx

from game.formats.files import FileError
from game.tiled import pictures, uvtt
from game.tiled.documents import read_document
from game.tiled.doors import DoorReader
from game.tiled.library import is_picture, is_uvtt
from game.tiled.model import (
    Cell,
    Colour,
    Layer,
    MapObject,
    Sprite,
    Tile,
    TiledMap,
    Tileset,
    parse_colour,
    word,
)
from game.tiled.nodes import Node
from game.tiled.normalise import Extras, Normalised
from game.tiled.shapes import Point, Shape
from game.tiled.terrain import TERRAINS, TerrainReader

_BOX = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
_ELLIPSE = tuple((0.5 + cos(tau * i / 32) / 2, 0.5 + sin(tau * i / 32) / 2) for i in range(32))


def load(path: Path) -> TiledMap:
    """Read a map, or raise FileError. Its pictures are opened only when it is drawn."""
    if is_picture(path):
        raise FileError(path, "is a picture, not a map; drop it on the window, or use `fivefoot import`")
    if is_uvtt(path):
        return read_tree(uvtt.embedded(*uvtt.read(path)), path)
    return read_tree(read_document(path, "map"), path)


def read_tree(source: Element, path: Path) -> TiledMap:
    """Read a map's XML as though it were the file at `path`."""
    return _Reader(Normalised(source, path)).read()


class _Reader:
    def __init__(self, normal: Normalised) -> None:
        self._normal = normal
        self._tmx = tmx = pytmx.TiledMap(invert_y=False)
        tmx.parse_xml(normal.root)
        self._sources = sorted(tmx.tilesets, key=lambda tileset: tileset.firstgid)
        self._first_gids = [source.firstgid for source in self._sources]
        self._tilesets = [self._tileset(source) for source in self._sources]
        self._described = {tmx.tiledgidmap[gid]: facts for gid, facts in tmx.tile_properties.items()}
        self._flips = {gid: flips for known in tmx.gidmap.values() for gid, flips in known}
        self._tiles: dict[int, Tile] = {}
        self._cells: dict[int, Cell | None] = {0: None}

    def read(self) -> TiledMap:
        tmx, normal = self._tmx, self._normal
        layers = tuple(
            self._layer(layer) for layer in sorted(tmx.layers, key=lambda layer: int(layer.extras_index))
        )
        self._animate()
        tile_size = tmx.tilewidth, tmx.tileheight
        layers, ignored = self._without_namesakes(layers)
        terrain_reader = TerrainReader(layers, (tmx.width, tmx.height), tile_size, normal.allowance)
        doors = [thing for layer in layers for thing in layer.objects if thing.role == "door"]
        door_reader = DoorReader(terrain_reader.grid, terrain_reader.thin_walls, doors, normal.allowance)
        shown = [tile.picture for tile in self._tiles.values()] + [layer.picture for layer in layers]
        return TiledMap(
            path=normal.files[0],
            files=tuple(dict.fromkeys(normal.files + [picture.path for picture in shown if picture])),
            grid=door_reader.grid,
            tile_size=tile_size,
            render_order=tmx.renderorder,
            properties=self._extras(tmx).properties,
            ambient=self._ambient(),
            layers=layers,
            assumptions=(*terrain_reader.assumptions, *ignored, *door_reader.assumptions),
            problems=(*terrain_reader.problems, *door_reader.problems),
            doorways=frozenset(door_reader.doorways),
            origin=normal.origin,
            barriers=door_reader.barriers,
            walled_rim=door_reader.rim,
        )

    def _without_namesakes(self, layers: tuple[Layer, ...]) -> tuple[tuple[Layer, ...], list[str]]:
        """Another game's doors and zones, and a zone that only marks terrain, become plain objects."""
        things = [thing for layer in layers for thing in layer.objects]
        owners = [it.properties for kind in (layers, things, self._tiles.values()) for it in kind]
        ours = any(word(owner.get("terrain")) in TERRAINS for owner in owners) or any(
            it.role in ("creature", "deploy", "zone") and it.properties.keys() & {"kind", "team"}
            for it in things
        )

        def plain(thing: MapObject, layer: Layer) -> MapObject:
            given = {key for key, value in (layer.properties | thing.properties).items() if value}
            marks_terrain = thing.role == "zone" and "terrain" in given and "kind" not in given
            foreign = thing.role in ("door", "zone") and not ours
            ignored = word(thing.properties.get("fivefoot")) == "ignore"
            return replace(thing, role="") if marks_terrain or foreign or ignored else thing

        notes = [
            f"objects of class {role} are ignored, as the map names no terrain, kind or team"
            for role in ("door", "zone")
            if not ours and any(thing.role == role for thing in things)
        ]
        return tuple(replace(it, objects=tuple(plain(o, it) for o in it.objects)) for it in layers), notes

    def _extras(self, element: Any) -> Extras:
        return self._normal.extras[int(element.extras_index)]

    def _ambient(self) -> Colour | None:
        used = {tile.tileset for tile in self._tiles.values()}
        owners = [self._extras(self._tmx).properties] + [t.properties for t in self._tilesets if t in used]
        if word(owners[0].get("ambient")) == "none":
            return None
        colours = (parse_colour(owner.get(key)) for owner in owners for key in ("ambient", "ambient light"))
        # Tiled's default for a colour is a clear black.
        return next((colour for colour in colours if colour and colour[3]), None)

    def _tileset(self, source: Any) -> Tileset:
        extras = self._extras(source)
        align = extras.node.text("objectalignment", "unspecified").replace("unspecified", "bottomleft")
        return Tileset(
            name=source.name,
            tile_size=(source.tilewidth, source.tileheight),
            margin=source.margin,
            spacing=source.spacing,
            offset=extras.offset,
            anchor=(
                0 if "left" in align else 1 if "right" in align else 0.5,
                0 if "top" in align else 1 if "bottom" in align else 0.5,
            ),
            fits_grid=extras.node.text("tilerendersize") == "grid",
            keeps_aspect=extras.node.text("fillmode") == "preserve-aspect-fit",
            properties=extras.properties,
        )

    def _tile(self, gid: int, user: Node) -> Tile:
        if gid not in self._tiles:
            index = bisect_right(self._first_gids, gid) - 1
            own = (
                self._normal.extras[int(self._described[gid]["extras_index"])]
                if gid in self._described
                else None
            )
            sheet = self._extras(self._sources[index]).picture if index >= 0 else None
            picture = sheet or (own and own.picture)
            if index < 0 or not picture:
                raise user.error(f"tile {gid} is in none of the map's tilesets; erase it or add its tileset")
            crop = None
            if own and not sheet:
                x, y, width, height = (own.node.whole(key, 0, 0) for key in ("x", "y", "width", "height"))
                crop = x, y, width, height
            self._tiles[gid] = Tile(
                self._tilesets[index],
                gid - self._first_gids[index],
                picture,
                crop,
                role=own.node.role() if own else "",
                properties=own.properties if own else {},
                has_collision_shape=bool(own and own.node.element.findall("objectgroup/object")),
            )
        return self._tiles[gid]

    def _animate(self) -> None:
        for gid, tile in list(self._tiles.items()):
            if facts := self._described.get(gid):
                node = self._normal.extras[int(facts["extras_index"])].node
                tile.frames = [
                    (self._tile(self._tmx.tiledgidmap[f.gid], node), f.duration) for f in facts["frames"]
                ]

    def _cell(self, number: int, user: Node) -> Cell | None:
        """The cell for one of pytmx's own numbers, each of which stands for a tile and its flips."""
        if number not in self._cells:
            flips = map(bool, self._flips[number] or (0, 0, 0))
            self._cells[number] = Cell(self._tile(self._tmx.tiledgidmap[number], user), *flips)
        return self._cells[number]

    def _layer(self, source: Any) -> Layer:
        extras, tmx = self._extras(source), self._tmx
        node, (x, y) = extras.node, extras.offset
        # pytmx leaves these two as text on an image layer.
        visible, opacity = bool(int(source.visible)), float(source.opacity)
        layer = Layer(
            source.name,
            visible,
            opacity,
            extras.tint,
            extras.offset,
            extras.properties,
            role=word(node.text("class")),
        )
        offset = x - self._normal.origin[0] * tmx.tilewidth, y - self._normal.origin[1] * tmx.tileheight
        if isinstance(source, pytmx.TiledTileLayer):
            cells = {number: self._cell(number, node) for number in set().union(*source.data)}
            layer = replace(layer, cells=[[cells[number] for number in row] for row in source.data])
            shows = any(cells.values())
        elif isinstance(source, pytmx.TiledImageLayer):
            repeats = node.flag("repeatx"), node.flag("repeaty")
            layer = replace(layer, offset=offset, picture=extras.picture, repeats=repeats)
            shows = extras.picture is not None
        else:
            things = sorted(source, key=lambda thing: thing.y) if source.draworder == "topdown" else source
            layer = replace(layer, objects=tuple(self._object(thing, offset) for thing in things))
            shows = any(thing.sprite for thing in layer.objects)
        if shows and visible and node.text("mode", "normal") != "normal":
            raise node.error(f"the blend mode {node.text('mode')[:20]!r} is not supported; set it to Normal")
        return layer

    def _object(self, source: Any, offset: Point) -> MapObject:
        extras, tmx = self._extras(source), self._tmx
        cell = self._cell(source.gid, extras.node)
        width, height = (0, 0) if extras.node.child("point") else (source.width, source.height)
        pivot_x, pivot_y = source.x + offset[0], source.y + offset[1]
        turn_x, turn_y = cos(radians(source.rotation)), sin(radians(source.rotation))

        def placed(x: float, y: float) -> Point:
            return pivot_x + x * turn_x - y * turn_y, pivot_y + x * turn_y + y * turn_x

        role, properties, sprite, (left, top) = source.type, extras.properties, None, (0.0, 0.0)
        if cell:
            tile, tileset = cell.tile, cell.tile.tileset
            role, properties = role or tile.role, tile.properties | properties
            natural = pictures.tile_size(tile)
            width, height = width or natural[0], height or natural[1]
            left, top = -tileset.anchor[0] * width, -tileset.anchor[1] * height
            if source.visible:
                centre = placed(
                    left + width / 2 + tileset.offset[0] * width / natural[0],
                    top + height / 2 + tileset.offset[1] * height / natural[1],
                )
                opacity = extras.node.number("opacity", 1, 0, 1)
                sprite = Sprite(cell, centre, (abs(width), abs(height)), source.rotation, opacity)
        if hasattr(source, "points"):
            outline = [placed(x - source.x, y - source.y) for x, y in source.points]
        else:
            unit = _ELLIPSE if extras.node.child("ellipse") else _BOX
            outline = [placed(left + x * width, top + y * height) for x, y in unit]
        # Rounding keeps a turned object's edge from slipping into the next square.
        points = tuple((round(x / tmx.tilewidth, 6), round(y / tmx.tileheight, 6)) for x, y in outline)
        return MapObject(source.id, source.name, role, properties, Shape(points, source.closed), sprite)
