"""A Tiled map as the game uses it. Plain data: no picture is opened here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

from game.engine.grid import Edge, Grid, Square, square_name
from game.tiled import rooms
from game.tiled.shapes import Point, Shape

Value: TypeAlias = "str | list[Value] | dict[str, Value]"
Properties: TypeAlias = dict[str, Value]
"""Custom properties, by trimmed, lower-case name. Numbers and switches are kept as text."""
Colour = tuple[int, int, int, int]
Size = tuple[int, int]

WHITE: Colour = (255, 255, 255, 255)
ROLES = ("creature", "deploy", "item", "goal", "door", "zone")
TILE_PROPERTIES = ("terrain", "light", "radius", "mask")
"""What a tile object inherits from its tile, whatever its role."""


def word(value: "Value | None") -> str:
    """A name or value as it is compared: letter case and surrounding spaces do not count."""
    return value.strip().casefold() if isinstance(value, str) else ""


def parse_colour(value: "Value | None") -> Colour | None:
    """Tiled's #RRGGBB or #AARRGGBB as red, green, blue and alpha."""
    match = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", word(value))
    if not match:
        return None
    red, green, blue = bytes.fromhex(match[2])
    return red, green, blue, int(match[1] or "ff", 16)


@dataclass(frozen=True)
class Picture:
    path: Path
    """Its own file, or the file that it is embedded in."""
    embedded: bytes | None = field(repr=False)
    transparent: Colour | None
    stated_size: Size
    """What the map says, which may be stale, or zero."""


@dataclass(frozen=True, eq=False)
class Tileset:
    name: str
    tile_size: Size
    margin: int
    spacing: int
    offset: Point
    anchor: Point
    """Where a tile object's position lies in its picture, from 0 to 1 each way."""
    fits_grid: bool
    keeps_aspect: bool
    properties: Properties


@dataclass(eq=False)
class Tile:
    tileset: Tileset
    id: int
    picture: Picture
    crop: tuple[int, int, int, int] | None
    """Its part of a picture of its own, where a zero size means all. None for a tile on a sheet."""
    role: str
    properties: Properties
    has_collision_shape: bool
    frames: list[tuple["Tile", int]] = field(default_factory=list, repr=False)
    """Its animation: each tile shown, and for how many milliseconds."""


class Cell(NamedTuple):
    tile: Tile
    flip_x: bool
    flip_y: bool
    flip_diagonal: bool


@dataclass(frozen=True)
class Sprite:
    """How a tile object is drawn, in the map's pixels."""

    cell: Cell
    centre: Point
    size: Point
    rotation: float
    opacity: float


@dataclass(frozen=True, eq=False)
class MapObject:
    id: int
    name: str
    role: str
    """Its class in Tiled. Those in ROLES are placements."""
    properties: Properties
    shape: Shape
    sprite: Sprite | None

    def described(self, grid: Grid) -> str:
        """Enough for its maker to find it by."""
        at = self.shape.square()
        name = f" {self.name[:40]!r}" if self.name else ""
        place = f"at {square_name(at)}" if at in grid else "off the map"
        return f"{self.role[:20] or 'object'}{name} (id {self.id}) {place}"


@dataclass(frozen=True, eq=False)
class Layer:
    """One layer, with what it inherits from its groups. It holds cells, a picture or objects."""

    name: str
    """Its groups' names and its own, joined by slashes."""
    visible: bool
    opacity: float
    tint: Colour
    offset: Point
    properties: Properties
    cells: list[list[Cell | None]] = field(default_factory=list, repr=False)
    picture: Picture | None = None
    repeats: tuple[bool, bool] = (False, False)
    objects: tuple[MapObject, ...] = ()
    role: str = ""
    """Its class in Tiled."""


@dataclass(frozen=True, eq=False)
class TiledMap:
    path: Path
    files: tuple[Path, ...]
    """Every file that it is made from, itself first."""
    grid: Grid
    """With its thin walls and doors."""
    tile_size: Size
    render_order: str
    properties: Properties
    ambient: Colour | None
    layers: tuple[Layer, ...]
    """From the bottom up."""
    assumptions: tuple[str, ...]
    """What was guessed about the terrain."""
    problems: tuple[str, ...]
    """Mistakes in the terrain that leave the map drawable."""
    doorways: frozenset[Square] = frozenset()
    """The squares that a door has made floor of."""
    origin: Square = (0, 0)
    """The column and row, in Tiled, of the top left square."""
    barriers: dict[int, Sequence[tuple[Square, ...]]] = field(default_factory=dict)
    """By the id of each door and each line of thin wall, the squares or edges that it marks."""
    walled_rim: frozenset[Edge] = frozenset()
    """The edges of the map itself that a thin wall or a door is drawn along. The grid has no use for them."""

    @cached_property
    def indoors(self) -> frozenset[Square]:
        """The building that its thin walls enclose, if it asks for default armies to start there."""
        asked = word(self.properties.get("start_indoors")) in ("true", "yes")
        return rooms.indoors(self.grid, self.walled_rim) if asked else frozenset()

    @cached_property
    def has_art(self) -> bool:
        """Whether any tile or picture shows its ground, which a map made only of shapes lacks."""
        return any(it.visible and (it.picture or any(map(any, it.cells))) for it in self.layers)

    @property
    def draws_walls(self) -> bool:
        """Whether thin walls are drawn over its art, which may show them already."""
        return word(self.properties.get("draw_walls")) not in ("false", "no")

    @property
    def objects(self) -> list[MapObject]:
        """Hidden ones too, in the order that they were made."""
        return sorted((thing for layer in self.layers for thing in layer.objects), key=lambda thing: thing.id)

    def squares(self, thing: MapObject) -> list[Square]:
        """The squares of the map that an object marks, in reading order."""
        return thing.shape.squares(self.grid.width, self.grid.height)
