"""Any orthogonal Tiled map, rewritten in memory as the one plain kind that pytmx reads correctly.

The result is a single finite XML tree: tilesets and templates inlined, groups flattened, layers in CSV and
every number checked. What pytmx would reject, round or overwrite is set aside, and each element carries the
index of its `Extras`. Those indexes also keep the layers' order, which pytmx loses.
"""

from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from game.engine.grid import MAX_SIDE
from game.formats.files import FileError
from game.tiled import gids
from game.tiled.documents import read_document
from game.tiled.limits import MAX_NESTING, MAX_TILE_SIDE, Allowance
from game.tiled.model import WHITE, Colour, Picture, Properties, parse_colour
from game.tiled.nodes import FAR, Node
from game.tiled.shapes import Point, whole_squares

MAX_TILE_ID = 2**18
_SHAPES = ("ellipse", "point", "polygon", "polyline")


@dataclass(frozen=True)
class Extras:
    """What pytmx is not given of an element."""

    node: Node
    properties: Properties
    picture: Picture | None = None
    offset: Point = (0, 0)
    tint: Colour = WHITE


@dataclass(frozen=True)
class _Group:
    """What a layer inherits."""

    name: str = ""
    visible: bool = True
    opacity: float = 1
    offset: Point = (0, 0)
    tint: Colour = WHITE
    properties: Properties = field(default_factory=dict)

    def holding(self, layer: Node) -> "_Group":
        # Tiled ignores a tint that lacks its #.
        tint = layer.colour("tintcolor") if layer.text("tintcolor").startswith("#") else None
        r, g, b, a = (round(p * q / 255) for p, q in zip(self.tint, tint or WHITE, strict=True))
        # Before Tiled 0.15, an image layer's offset was its x and y.
        x, y = (layer.number("x"), layer.number("y")) if layer.element.tag == "imagelayer" else (0, 0)
        return _Group(
            f"{self.name}/{layer.text('name')}" if self.name else layer.text("name"),
            self.visible and layer.flag("visible", True),
            self.opacity * min(1, layer.number("opacity", 1, 0)),
            (self.offset[0] + layer.number("offsetx", x), self.offset[1] + layer.number("offsety", y)),
            (r, g, b, a),
            self.properties | layer.properties(),
        )


class Normalised:
    def __init__(self, source: Element, path: Path) -> None:
        self.allowance = Allowance(path)
        self.files = [path]
        self.extras: list[Extras] = []
        self.origin = (0, 0)
        """The column and row, in Tiled, of the top left square. Only an infinite map moves it."""
        self._map = node = Node(source, path, "", self.allowance)
        self._documents: dict[tuple[Path, str], Node] = {}
        self._first_gids: dict[Path, int] = {}
        self._tile_layers: list[tuple[Element, list[gids.Block]]] = []
        orientation = node.text("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise node.error(f"this map is {orientation[:20]}; the game needs squares, so make it orthogonal")
        self.root = self._add(
            Element("file"),
            Extras(node, node.properties()),
            tilewidth=node.whole("tilewidth", None, 1, MAX_TILE_SIDE),
            tileheight=node.whole("tileheight", None, 1, MAX_TILE_SIDE),
            renderorder=node.text("renderorder", "right-down"),
        )
        if not node.flag("infinite"):
            self._set_size(node.whole("width", None, 1), node.whole("height", None, 1))
        tilesets = [(it, it.whole("firstgid", None, 1, 2**27)) for it in node.children("tileset")]
        for tileset, first in tilesets:
            self._tileset(tileset, first, min((n for _, n in tilesets if n > first), default=inf))
        self._layers(node, _Group(), 0)
        self._fill_tile_layers()

    def _add(self, parent: Element, extras: Extras, **attributes: object) -> Element:
        texts = {key: str(value) for key, value in attributes.items()}
        self.extras.append(extras)
        return SubElement(parent, extras.node.element.tag, texts, extras_index=str(len(self.extras) - 1))

    def _document(self, node: Node, key: str, kind: str) -> Node:
        path = node.file(key, kind)
        if (path, kind) not in self._documents:
            self.files.append(path)
            self._documents[path, kind] = Node(read_document(path, kind), path, "", self.allowance)
        return self._documents[path, kind]

    def _set_size(self, width: int, height: int) -> None:
        if max(width, height) > MAX_SIDE:
            raise self._map.error(
                f"is {width}×{height} squares, over the limit of {MAX_SIDE}×{MAX_SIDE}; make it smaller"
            )
        self.root.attrib.update(width=str(width), height=str(height))

    def _tileset(self, node: Node, first_gid: int, next_gid: float = inf) -> None:
        """One that has grown since the map was saved has tiles from `next_gid` on, which are left out."""
        self.allowance.spend("tilesets")
        if node.text("source"):
            node = self._document(node, "source", "tileset")
            self._first_gids[node.path.resolve()] = first_gid
        shift, picture = node.child("tileoffset"), node.picture()
        offset = (shift.number("x"), shift.number("y")) if shift else (0, 0)
        tileset = self._add(
            self.root,
            Extras(node, node.properties(), picture, offset),
            firstgid=first_gid,
            name=node.text("name"),
            tilewidth=node.whole("tilewidth", None, 1) if picture else 0,
            tileheight=node.whole("tileheight", None, 1) if picture else 0,
            margin=node.whole("margin", 0, 0),
            spacing=node.whole("spacing", 0, 0),
        )
        for tile in node.children("tile"):
            self.allowance.spend("described tiles")
            if first_gid + tile.whole("id", None, 0) >= next_gid:
                continue
            extras = Extras(tile, tile.properties(), tile.picture())
            animation = SubElement(self._add(tileset, extras, id=tile.whole("id", None, 0)), "animation")
            for frame in (
                frame for frames in tile.children("animation") for frame in frames.children("frame")
            ):
                self.allowance.spend("described tiles")
                number, duration = frame.whole("tileid", None, 0), frame.whole("duration", 0, 0)
                if first_gid + number < next_gid:
                    SubElement(animation, "frame", tileid=str(number), duration=str(duration))

    def _layers(self, parent: Node, outer: _Group, depth: int) -> None:
        if depth > MAX_NESTING:
            raise FileError(parent.path, f"groups nest deeper than the limit of {MAX_NESTING}; flatten them")
        for node in parent.children("group", "layer", "imagelayer", "objectgroup"):
            self.allowance.spend("layers")
            group = outer.holding(node)
            if node.element.tag == "group":
                self._layers(node, group, depth + 1)
                continue
            blocks = gids.blocks(node, self._map.flag("infinite")) if node.element.tag == "layer" else []
            offset = group.offset
            if blocks and self._map.flag("infinite"):
                blocks, offset = self._shifted(blocks, offset)
            extras = Extras(node, group.properties, node.picture(), offset, group.tint)
            layer = self._add(
                self.root, extras, name=group.name, visible=int(group.visible), opacity=group.opacity
            )
            if layer.tag == "layer":
                self._tile_layers.append((layer, blocks))
            elif layer.tag == "imagelayer":
                SubElement(layer, "image")
            else:
                layer.set("draworder", node.text("draworder", "topdown"))
                for thing in node.children("object"):
                    self._object(layer, thing)

    def _shifted(self, blocks: list[gids.Block], offset: Point) -> tuple[list[gids.Block], Point]:
        """Moved by the whole squares of an offset, so that cropping finds them; and the rest of it."""
        width, height = int(self.root.attrib["tilewidth"]), int(self.root.attrib["tileheight"])
        columns, rows = whole_squares(offset, (width, height))
        moved = [replace(block, x=block.x + columns, y=block.y + rows) for block in blocks]
        return moved, (offset[0] - columns * width, offset[1] - rows * height)

    def _object(self, layer: Element, node: Node) -> None:
        self.allowance.spend("objects")
        properties = node.properties()
        if node.text("template"):
            base = self._template(node)
            properties = base.properties() | properties
            merged = Element("object", base.element.attrib | node.element.attrib)
            merged.set("type", node.role() or base.role())
            merged.extend([shape.element for source in (node, base) for shape in source.children(*_SHAPES)])
            node = Node(merged, node.path, node.place, self.allowance)
        self.allowance.spend("lights", bool(parse_colour(properties.get("light"))))
        thing = self._add(
            layer,
            Extras(node, properties),
            id=node.whole("id"),
            name=node.text("name").strip(),
            type=node.role(),
            gid=node.whole("gid", 0, 0, 2**32 - 1) & (gids.FLIPS | gids.ID),
            visible=int(node.flag("visible", True)),
            **{key: node.number(key) for key in ("x", "y", "width", "height", "rotation")},
        )
        line = next(node.children("polygon", "polyline"), None)
        if line:
            SubElement(thing, line.element.tag, points=self._points(line))

    def _points(self, line: Node) -> str:
        pairs = line.text("points").split()
        self.allowance.spend("polygon points", len(pairs))
        try:
            if all(abs(float(x)) <= FAR and abs(float(y)) <= FAR for x, y in (p.split(",") for p in pairs)):
                return " ".join(pairs)
        except ValueError:
            pass
        raise line.error("its points are not pairs of numbers; draw it again in Tiled")

    def _template(self, node: Node) -> Node:
        """The object in a template, with its tile numbered as this map numbers it."""
        template = self._document(node, "template", "template")
        base, tileset = template.child("object"), template.child("tileset")
        if base is None:
            raise template.error("holds no object; save the template again in Tiled")
        gid = base.whole("gid", 0, 0, 2**32 - 1)
        if not gid or tileset is None:
            return base
        path = tileset.file("source", "tileset").resolve()
        if path not in self._first_gids:
            last = max((int(known.attrib["firstgid"]) for known in self.root.findall("tileset")), default=0)
            self._tileset(tileset, last + MAX_TILE_ID)
        gid += self._first_gids[path] - tileset.whole("firstgid", 1, 1)
        renumbered = Element("object", base.element.attrib, gid=str(gid))
        renumbered.extend(base.element)
        return Node(renumbered, base.path, base.place, self.allowance)

    def _fill_tile_layers(self) -> None:
        if self._map.flag("infinite"):
            self._crop()
        width, height = int(self.root.attrib["width"]), int(self.root.attrib["height"])
        left, top = self.origin
        for layer, blocks in self._tile_layers:
            given = sum(len(block.gids) for block in blocks)
            self.allowance.spend("cells in tile layers", max(0, width * height - given))
            cells = [0] * (width * height)
            for block in blocks:
                for x, y, gid in block.placed():
                    if 0 <= x - left < width and 0 <= y - top < height:
                        cells[(y - top) * width + x - left] = gid
            layer.attrib.update(width=str(width), height=str(height))
            SubElement(layer, "data", encoding="csv").text = ",".join(map(str, cells))

    def _crop(self) -> None:
        """An infinite map becomes the smallest rectangle that holds its tiles."""
        xs, ys = set(), set()
        for block in (block for _, blocks in self._tile_layers for block in blocks):
            for x, y, _ in block.placed():
                xs.add(x)
                ys.add(y)
        if xs:
            self.origin = min(xs), min(ys)
            self._set_size(max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        else:
            self._set_size(max(1, self._map.whole("width")), max(1, self._map.whole("height")))
