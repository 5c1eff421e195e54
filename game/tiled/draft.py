"""A map's XML, being changed. Whatever is not asked for stays as its maker left it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element

from game.engine.grid import Grid, Square, Terrain
from game.tiled import writer
from game.tiled.documents import read_document
from game.tiled.model import MapObject, TiledMap, word
from game.tiled.reader import read_tree
from game.tiled.writer import Marker

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_TERRAIN = "painted terrain"


@dataclass(frozen=True, eq=False)
class Source:
    """A map as it was read, with the XML that says it. Neither is ever changed."""

    root: Element
    map: TiledMap

    @classmethod
    def read(cls, path: Path) -> "Source":
        """Raises FileError."""
        return cls.of(read_document(path, "map"), path)

    @classmethod
    def of(cls, root: Element, path: Path) -> "Source":
        """Old maps number no objects, and each must be told from the rest."""
        things, seen = list(_objects(root)), {0}
        spare = count(1 + max((_number(thing, "id") for _, thing in things), default=0))
        for _, thing in things:
            if _number(thing, "id") in seen:
                thing.set("id", str(next(spare)))
            seen.add(_number(thing, "id"))
        return cls(root, read_tree(deepcopy(root), path))


class Draft:
    """The files that it names are still named from the source's folder."""

    def __init__(self, source: Source) -> None:
        self.source, self.root = source, deepcopy(source.root)
        self._objects = {_number(thing, "id"): (layer, thing) for layer, thing in _objects(self.root)}
        self._next_id = max(_number(self.root, "nextobjectid"), 1 + max(self._objects, default=0))

    def read(self) -> TiledMap:
        """Raises FileError."""
        return read_tree(deepcopy(self.root), self.source.map.path)

    def element(self, thing: MapObject) -> Element:
        return self._objects[thing.id][1]

    def remove(self, thing: MapObject) -> None:
        layer, element = self._objects[thing.id]
        if element in layer:
            layer.remove(element)

    def take_back(self, added: Collection[Element]) -> None:
        unwanted = set(added)
        for layer in self.root.findall("objectgroup"):
            layer[:] = [it for it in layer if it not in unwanted]

    def add(self, markers: Iterable[Marker], layer: str = "battle") -> list[Element]:
        added, group = [], None
        for marker in markers:
            group = self._layer(layer) if group is None else group
            place = self.source.map.tile_size, self.source.map.origin
            added.append(writer.add_marker(group, marker, self._next_id, *place))
            self._next_id += 1
            self.root.set("nextobjectid", str(self._next_id))
        return added

    def state_terrain(self, grid: Grid, squares: Iterable[Square]) -> None:
        """As shapes over everything else, which the game reads and does not draw."""
        by_kind: dict[Terrain, list[Square]] = {}
        for square in squares:
            by_kind.setdefault(grid[square], []).append(square)
        for kind, alike in sorted(by_kind.items()):
            self.add(writer.areas("ground", alike, {"terrain": kind.name.lower()}), _TERRAIN)
        if by_kind:
            self.root.remove(layer := self._layer(_TERRAIN))
            self.root.append(layer)

    def clear_stated_terrain(self) -> None:
        """What an earlier edit stated, so that shapes do not pile up."""
        for layer in (it for it in self.source.map.layers if it.name == _TERRAIN):
            for thing in layer.objects:
                if thing.role == "ground" and thing.shape.closed and thing.properties.keys() == {"terrain"}:
                    self.remove(thing)

    def _layer(self, name: str) -> Element:
        """One of that name that passes nothing on to its objects, or a new one."""
        for layer in self.root.findall("objectgroup"):
            moved = _number(layer, "offsetx") or _number(layer, "offsety")
            plain = not (moved or layer.findall("properties/*")) and layer.get("visible") != "0"
            if layer.get("name") == name and plain:
                return layer
        ids = (_number(it, "id") for it in self.root.iter() if it.tag in _LAYERS)
        id = max(_number(self.root, "nextlayerid"), 1 + max(ids, default=0))
        self.root.set("nextlayerid", str(id + 1))
        self.root.append(layer := Element("objectgroup", id=str(id), name=name))
        return layer


def set_property(owner: Element, name: str, value: str | bool, spelt: Callable[[str], str] = word) -> None:
    """In the place of any whose name is `spelt` the same. An empty value only removes."""
    for members in owner.findall("properties"):
        members[:] = [it for it in members if spelt(it.get("name", "")) != name]
    if value != "":
        writer.add_properties(owner, {name: value})


def _objects(parent: Element) -> Iterator[tuple[Element, Element]]:
    """Each with its layer. A tile's collision shapes are not among them."""
    waiting = [parent]
    for group in waiting:
        waiting += group.findall("group")
        yield from ((layer, it) for layer in group.findall("objectgroup") for it in layer.findall("object"))


def _number(element: Element, key: str) -> int:
    try:
        return int(float(element.get(key, "0")))
    except (ValueError, OverflowError):
        return 0
