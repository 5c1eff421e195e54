"""Tiled's JSON formats, rewritten as the XML that says the same. A wrong shape is a ValueError."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

Json = dict[str, Any]
_NOT_ATTRIBUTES = (
    "data",
    "encoding",
    "compression",
    "image",
    "imagewidth",
    "imageheight",
    "ellipse",
    "point",
)


def convert(source: Json, kind: str) -> Element:
    stated = source.get("type", kind)
    if stated != kind:
        return Element(str(stated))
    return {"map": _map, "tileset": _tileset, "template": _template}[kind](source)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _entry(source: Json, key: str) -> Json:
    value = source.get(key) or {}
    if not isinstance(value, dict):
        raise ValueError(f'"{key}" must be an object')
    return value


def _entries(source: Json, key: str) -> list[Json]:
    values = source.get(key) or []
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise ValueError(f'"{key}" must be a list of objects')
    return values


def _element(tag: str, source: Json) -> Element:
    """An element with the plain values as its attributes, and the custom properties."""
    plain = {
        key: _text(int(value) if isinstance(value, bool) else value)
        for key, value in source.items()
        if isinstance(value, str | int | float) and key not in _NOT_ATTRIBUTES
    }
    if tag not in ("object", "tile", "wangset", "wangcolor"):
        plain.pop("type", None)
    element = Element(tag, plain)
    # Before Tiled 1.2, properties were one object.
    if isinstance(source.get("properties"), dict):
        _members(element, _untyped(source["properties"]))
    else:
        _members(element, _entries(source, "properties"))
    return element


def _untyped(members: Json) -> list[Json]:
    return [{"name": name, "value": value} for name, value in members.items()]


def _members(parent: Element, members: list[Json]) -> None:
    if members:
        properties = SubElement(parent, "properties")
        for member in members:
            _value(SubElement(properties, "property", name=_text(member.get("name"))), member)


def _value(element: Element, member: Json) -> None:
    value, stated = member.get("value"), _text(member.get("type"))
    if member.get("propertytype"):
        element.set("propertytype", _text(member["propertytype"]))
    if isinstance(value, dict):
        element.set("type", "class")
        _members(element, _untyped(value))
    elif isinstance(value, list):
        element.set("type", "list")
        for item in value:
            _value(SubElement(element, "item"), item if isinstance(item, dict) else {"value": item})
    else:
        plain = {bool: "bool", int: "int", float: "float"}.get(type(value), "string")
        element.set("type", plain if stated in ("", "class", "list") else stated)
        element.set("value", _text(value))


def _add_parts(element: Element, source: Json, *keys: str) -> None:
    element.extend([_element(key, _entry(source, key)) for key in keys if source.get(key)])


def _with_image(element: Element, source: Json) -> Element:
    if source.get("image"):
        keys = {
            "source": "image",
            "trans": "transparentcolor",
            "width": "imagewidth",
            "height": "imageheight",
        }
        SubElement(
            element, "image", {name: _text(source[key]) for name, key in keys.items() if key in source}
        )
    return element


def _map(source: Json) -> Element:
    if "layers" not in source and "tilewidth" not in source:
        return Element("different kind of JSON")
    element = _element("map", source)
    element.extend([_tileset(tileset) for tileset in _entries(source, "tilesets")])
    element.extend([_layer(layer) for layer in _entries(source, "layers")])
    return element


def _template(source: Json) -> Element:
    element = Element("template")
    if "tileset" in source:
        element.append(_tileset(_entry(source, "tileset")))
    element.append(_object(_entry(source, "object")))
    return element


def _tileset(source: Json) -> Element:
    element = _with_image(_element("tileset", source), source)
    _add_parts(element, source, "tileoffset", "grid", "transformations")
    # Before Tiled 1.2, tiles and their properties were two objects keyed by id.
    if isinstance(source.get("tiles"), dict) or "tileproperties" in source:
        old, properties = _entry(source, "tiles"), _entry(source, "tileproperties")
        tiles = [
            _entry(old, key) | {"id": key, "properties": properties.get(key)} for key in old | properties
        ]
    else:
        tiles = _entries(source, "tiles")
    for tile in tiles:
        child = _with_image(_element("tile", tile), tile)
        if frames := _entries(tile, "animation"):
            SubElement(child, "animation").extend([_element("frame", frame) for frame in frames])
        if shapes := _entry(tile, "objectgroup"):
            child.append(_element("objectgroup", shapes))
            child[-1].extend([_object(shape) for shape in _entries(shapes, "objects")])
        element.append(child)
    if sets := _entries(source, "wangsets"):
        SubElement(element, "wangsets").extend([_wang_set(it) for it in sets])
    return element


def _wang_set(source: Json) -> Element:
    element = _element("wangset", source)
    element.extend([_element("wangcolor", colour) for colour in _entries(source, "colors")])
    for tile in _entries(source, "wangtiles"):
        element.append(_element("wangtile", tile))
        element[-1].set("wangid", _cells({"data": tile.get("wangid")}))
    return element


def _layer(source: Json) -> Element:
    kind = source.get("type")
    if kind not in ("tilelayer", "imagelayer", "objectgroup", "group"):
        raise ValueError(f"layer {source.get('name', '')!r} has the unknown layer type {kind!r}")
    element = _with_image(_element(kind.removeprefix("tile"), source), source)
    element.extend([_layer(layer) for layer in _entries(source, "layers")])
    element.extend([_object(thing) for thing in _entries(source, "objects")])
    if kind == "tilelayer":
        parts = _entries(source, "chunks") or [source]
        encoding = "base64" if isinstance(parts[0].get("data"), str) else "csv"
        data = SubElement(element, "data", encoding=encoding)
        if source.get("compression"):
            data.set("compression", _text(source["compression"]))
        data.text = _cells(source)
        for chunk in _entries(source, "chunks"):
            data.append(_element("chunk", chunk))
            data[-1].text = _cells(chunk)
    return element


def _cells(source: Json) -> str:
    data = source.get("data")
    return ",".join(str(gid).removesuffix(".0") for gid in data) if isinstance(data, list) else _text(data)


def _object(source: Json) -> Element:
    element = _element("object", source)
    if isinstance(text := source.get("text"), dict):
        element.append(_element("text", text))
        element[-1].text = element[-1].attrib.pop("text", "")
    for shape in ("ellipse", "point", "capsule"):
        if source.get(shape):
            SubElement(element, shape)
    for shape in ("polygon", "polyline"):
        if shape in source:
            points = " ".join(f"{point.get('x')},{point.get('y')}" for point in _entries(source, shape))
            SubElement(element, shape, points=points)
    return element
