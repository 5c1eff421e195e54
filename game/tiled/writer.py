"""A map on one of the game's tilesets, as the XML that Tiled saves."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from game.engine.grid import Edge, Grid, Square, reading_order
from game.tiled.model import Size
from game.tiled.shapes import Point

TILE = 96
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
Tiles = dict[str, dict[Square, int]]
"""Tile layers by name, from the bottom up: the id of the tile on each square that has one."""


@dataclass(frozen=True)
class Marker:
    """An object that fills whole squares, or a line along their edges."""

    role: str
    at: Square
    properties: Mapping[str, str | int | bool] = field(default_factory=dict)
    name: str = ""
    size: Size = (1, 1)
    through: tuple[Square, ...] = ()
    """With these it is a polyline, from the top left corner of `at` through the same corner of each."""
    gid: int = 0
    """With this it is a picture of that tile."""


@dataclass(frozen=True)
class Stamp:
    """A picture to place in Tiled, which gives its object a class and properties."""

    role: str
    properties: Mapping[str, str | bool]
    size: Size
    png: bytes


@dataclass(frozen=True)
class Outline:
    """A line, or a single point, that need not keep to the grid. It is measured in squares."""

    role: str
    points: Sequence[Point]
    properties: Mapping[str, str | bool]
    closed: bool = False


def document(
    size: Size,
    tileset: str,
    tiles: Tiles,
    markers: Sequence[Marker] = (),
    properties: Mapping[str, str | int | bool] | None = None,
) -> Element:
    """`tileset` is the path of a .tsx file, relative to where the map will be."""
    width, height = size
    root = _add(
        Element("file"),
        "map",
        version="1.8",
        orientation="orthogonal",
        renderorder="right-down",
        width=width,
        height=height,
        tilewidth=TILE,
        tileheight=TILE,
        infinite=0,
        backgroundcolor="#14101c",
        **{"class": "battle"},
        nextlayerid=len(tiles) + 2,
        nextobjectid=len(markers) + 1,
    )
    add_properties(root, properties or {})
    _add(root, "tileset", firstgid=1, source=tileset)
    for number, (name, ids) in enumerate(tiles.items(), 1):
        fill_layer(_add(root, "layer", id=number, name=name), size, ids)
    group = _add(root, "objectgroup", id=len(tiles) + 1, name="battle")
    for number, marker in enumerate(markers, 1):
        add_marker(group, marker, number)
    return root


def fill_layer(layer: Element, size: Size, ids: Mapping[Square, int], first_gid: int = 1) -> None:
    width, height = size
    layer.attrib.update(width=str(width), height=str(height))
    layer[:] = [child for child in layer if child.tag != "data"]
    rows = (
        ",".join(str(ids.get((x, y), -first_gid) + first_gid) for x in range(width)) for y in range(height)
    )
    _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"


def add_marker(
    group: Element, marker: Marker, id: int, tile: Size = (TILE, TILE), origin: Square = (0, 0)
) -> Element:
    (left, top), (across, down) = marker.at, tile
    # A tile object stands on its bottom left corner.
    box = {"x": across * (left + origin[0]), "y": down * (top + origin[1] + bool(marker.gid))}
    if not marker.through:
        box |= {"width": across * marker.size[0], "height": down * marker.size[1]}
    thing = _add(group, "object", id=id, name=marker.name, type=marker.role, gid=marker.gid or "", **box)
    add_properties(thing, marker.properties)
    if marker.through:
        points = (f"{across * (x - left)},{down * (y - top)}" for x, y in (marker.at, *marker.through))
        _add(thing, "polyline", points=" ".join(points))
    return thing


def areas(
    role: str, squares: Collection[Square], properties: Mapping[str, str] | None = None, name: str = ""
) -> list[Marker]:
    """Rectangles that cover just these squares."""
    left, markers = set(squares), []
    for x, y in sorted(left, key=reading_order):
        if (x, y) in left:
            width = height = 1
            while (x + width, y) in left:
                width += 1
            while left.issuperset((x + n, y + height) for n in range(width)):
                height += 1
            left -= {(x + n, y + m) for n in range(width) for m in range(height)}
            markers.append(Marker(role, (x, y), properties or {}, name, (width, height)))
    return markers


def barriers(grid: Grid) -> list[Marker]:
    """Its thin walls, each straight run as one line, and its doors."""
    runs: dict[tuple[Square, bool], Square] = {}
    for start, end in sorted(map(_corners, grid.thin_walls)):
        upright = start[0] == end[0]
        runs[end, upright] = runs.pop((start, upright), start)
    markers = [Marker("ground", at, {"terrain": "wall"}, through=(end,)) for (end, _), at in runs.items()]
    for door in grid.doors:
        at, *through = _corners(door.edge) if door.edge else (door.at,)
        markers.append(Marker("door", at, {"open": True} if door.is_open else {}, through=tuple(through)))
    return markers


def _corners(edge: Edge) -> tuple[Square, Square]:
    (x, y), start = edge
    return start, (x + 1, y + 1)


def collection(name: str, stamps: Mapping[str, Stamp]) -> Element:
    """A tileset of separate pictures, by path."""
    width, height = (max(sides) for sides in zip(*(it.size for it in stamps.values()), strict=True))
    size = {"tilewidth": width, "tileheight": height, "tilecount": len(stamps), "columns": 0}
    root = _add(Element("file"), "tileset", version="1.8", name=name, objectalignment="topleft", **size)
    for number, (source, stamp) in enumerate(stamps.items()):
        tile = _add(root, "tile", id=number, type=stamp.role)
        add_properties(tile, stamp.properties)
        _add(tile, "image", width=stamp.size[0], height=stamp.size[1], source=source)
    return root


def pictured(size: Size, tile: Size, picture: Size, offset: tuple[int, int]) -> Element:
    """A map with no tileset, whose floor is one picture. That is not yet named."""
    root = document(size, "", {})
    root[:] = []
    add_properties(root, {"start_indoors": True})
    root.attrib.update(tilewidth=str(tile[0]), tileheight=str(tile[1]))
    layer = _add(root, "imagelayer", id=1, name="picture", offsetx=offset[0] or "", offsety=offset[1] or "")
    _add(layer, "image", width=picture[0], height=picture[1])
    add_properties(layer, {"terrain": "floor"})
    return root


def add_outlines(root: Element, name: str, outlines: Sequence[Outline], *, visible: bool = True) -> None:
    """On a new object layer, if there are any."""
    if not outlines:
        return
    keys = "tilewidth", "tileheight", "nextlayerid", "nextobjectid"
    width, height, layer, first = (int(root.attrib[key]) for key in keys)
    root.attrib.update(nextlayerid=str(layer + 1), nextobjectid=str(first + len(outlines)))
    group = _add(root, "objectgroup", id=layer, name=name, visible="" if visible else 0)
    for number, outline in enumerate(outlines, first):
        (left, top), *rest = points = [(round(x * width, 2), round(y * height, 2)) for x, y in outline.points]
        thing = _add(group, "object", id=number, type=outline.role, x=f"{left:.10g}", y=f"{top:.10g}")
        add_properties(thing, outline.properties)
        if rest:
            path = " ".join(f"{x - left:.8g},{y - top:.8g}" for x, y in points)
            _add(thing, "polygon" if outline.closed else "polyline", points=path)
        else:
            _add(thing, "point")


def serialise(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    text = _NOT_XML.sub(" ", ElementTree.tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items() if value != ""})


def add_properties(parent: Element, properties: Mapping[str, str | int | bool]) -> None:
    if properties:
        if (members := parent.find("properties")) is None:
            parent.insert(0, members := Element("properties"))
        for name, value in sorted(properties.items()):
            if isinstance(value, str):
                # These name drop-downs in the Tiled project.
                choices = {"team": "team", "terrain": "terrain", "kind": f"{parent.get('type')} kind"}.get(
                    name, ""
                )
                _add(members, "property", name=name, propertytype=choices, value=value)
            else:
                _add(members, "property", name=name, type=type(value).__name__, value=str(value).lower())
