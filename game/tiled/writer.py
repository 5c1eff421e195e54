"""A map on one of the game's tilesets, as the XML that Tiled saves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from game.engine.grid import Square
from game.tiled.model import Size

TILE = 96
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


@dataclass(frozen=True)
class Stamp:
    """A picture to place in Tiled, which gives its object a class and properties."""

    role: str
    properties: Mapping[str, str | bool]
    size: Size
    png: bytes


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
    _add_properties(root, properties or {})
    _add(root, "tileset", firstgid=1, source=tileset)
    for number, (name, ids) in enumerate(tiles.items(), 1):
        layer = _add(root, "layer", id=number, name=name, width=width, height=height)
        rows = (",".join(str(ids.get((x, y), -1) + 1) for x in range(width)) for y in range(height))
        _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    group = _add(root, "objectgroup", id=len(tiles) + 1, name="battle")
    for number, marker in enumerate(markers, 1):
        lengths = marker.at if marker.through else marker.at + marker.size
        box = zip(("x", "y", "width", "height"), (TILE * n for n in lengths), strict=False)
        thing = _add(group, "object", id=number, name=marker.name, type=marker.role, **dict(box))
        _add_properties(thing, marker.properties)
        if marker.through:
            (left, top), corners = marker.at, (marker.at, *marker.through)
            _add(
                thing,
                "polyline",
                points=" ".join(f"{TILE * (x - left)},{TILE * (y - top)}" for x, y in corners),
            )
    return root


def collection(name: str, stamps: Mapping[str, Stamp]) -> Element:
    """A tileset of separate pictures, by path."""
    width, height = (max(sides) for sides in zip(*(it.size for it in stamps.values()), strict=True))
    size = {"tilewidth": width, "tileheight": height, "tilecount": len(stamps), "columns": 0}
    root = _add(Element("file"), "tileset", version="1.8", name=name, objectalignment="topleft", **size)
    for number, (source, stamp) in enumerate(stamps.items()):
        tile = _add(root, "tile", id=number, type=stamp.role)
        _add_properties(tile, stamp.properties)
        _add(tile, "image", width=stamp.size[0], height=stamp.size[1], source=source)
    return root


def serialise(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    return (
        b'<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode").encode() + b"\n"
    )


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items() if value != ""})


def _add_properties(parent: Element, properties: Mapping[str, str | int | bool]) -> None:
    if properties:
        members = _add(parent, "properties")
        for name, value in sorted(properties.items()):
            if isinstance(value, str):
                # These name drop-downs in the Tiled project.
                choices = {"team": "team", "terrain": "terrain", "kind": f"{parent.get('type')} kind"}.get(
                    name, ""
                )
                _add(members, "property", name=name, propertytype=choices, value=value)
            else:
                _add(members, "property", name=name, type=type(value).__name__, value=str(value).lower())
