"""A Universal VTT file, rewritten as the Tiled map that says the same."""

import base64
from collections.abc import Iterator
from copy import deepcopy
from math import ceil, dist
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from game.engine.grid import MAX_SIDE, Square
from game.formats.files import FileError
from game.tiled import edges, tracing, writer
from game.tiled.alignment import LEAST_SQUARE, Alignment
from game.tiled.backdrops import Backdrop, pictured_map
from game.tiled.limits import Allowance
from game.tiled.model import WHITE, Colour, Size, parse_colour
from game.tiled.shapes import Point, Shape
from game.tiled.uvtt_file import Environment, Export, Portal, Position, picture_bytes, read_export
from game.tiled.writer import Outline

_WALL = {"terrain": "wall"}
_DARKEST = 90
"""Nobody is blind in the dark here, so the players must still see the floor."""


def read(path: Path) -> tuple[Element, Backdrop]:
    """The map, which does not yet name its picture, and that picture."""
    export = read_export(path)
    size = export.resolution.map_size.x, export.resolution.map_size.y
    if not 2 <= min(size) <= max(size) <= MAX_SIDE:
        limits = f"the limits are 2×2 and {MAX_SIDE}×{MAX_SIDE}"
        raise FileError(path, f"is {size[0]:g}×{size[1]:g} squares, and {limits}; export it at another size")
    backdrop = Backdrop.read(path, picture_bytes(export, path))
    # People shrink the picture and leave pixels_per_grid as it was, so the picture is fitted to the squares.
    width, height = (max(n, ceil(LEAST_SQUARE * side)) for n, side in zip(backdrop.size, size, strict=True))
    square = width / size[0], height / size[1]
    origin = export.resolution.map_origin or Position(0, 0)
    alignment = Alignment((width, height), square, (-origin.x % 1 * square[0], -origin.y % 1 * square[1]))
    if alignment.problem:
        raise FileError(path, f"{alignment.problem}; export it at another size")
    root, pixels = pictured_map(alignment)
    first = (
        round(origin.x + alignment.origin[0] / square[0]),
        round(origin.y + alignment.origin[1] / square[1]),
    )
    plan = _Plan(export, path, first, alignment.squares)
    writer.add_outlines(root, "furniture", list(plan.furniture()))
    writer.add_outlines(root, "walls", plan.barriers)
    # A baked picture has its light already, and would be lit twice.
    environment = export.environment or Environment()
    writer.add_outlines(root, "lights", list(plan.lights()), visible=not environment.baked_lighting)
    ambient = _colour(environment.ambient_light, "ambient_light", path)
    if not environment.baked_lighting and ambient[:3] != WHITE[:3]:
        dimmed = _written(*(max(n, _DARKEST) for n in ambient[:3]), 255)
        SubElement(next(root.iter("properties")), "property", name="ambient", type="color", value=dimmed)
    return root, backdrop if pixels == backdrop.size else backdrop.redrawn(pixels)


def embedded(root: Element, backdrop: Backdrop) -> Element:
    """A copy of the map with the picture inside it."""
    root = deepcopy(root)
    next(root.iter("image")).set("source", f"data:;base64,{base64.b64encode(backdrop.data).decode()}")
    return root


class _Plan:
    """The part of the level that the picture shows."""

    def __init__(self, export: Export, path: Path, first: Square, size: Size) -> None:
        self._export, self._path, self._first, self._size = export, path, first, size
        self._allowance = Allowance(path)
        self._doorsteps: set[Square] = set()
        self.barriers = [
            Outline("ground", part, _WALL)
            for line in export.line_of_sight or ()
            for part in self._parts(line)
        ]
        for portal in export.portals or ():
            self.barriers += [self._door(part, portal) for part in self._parts(portal.bounds)]

    def _point(self, position: Position) -> Point:
        return position.x - self._first[0], position.y - self._first[1]

    def _on_map(self, square: Square) -> bool:
        return 0 <= square[0] < self._size[0] and 0 <= square[1] < self._size[1]

    def _parts(self, line: list[Position]) -> Iterator[list[Point]]:
        for part in tracing.clipped(tracing.thinned(list(map(self._point, line))), self._size):
            self._allowance.spend("polygon points", len(part))
            self._allowance.spend("squares along walls and doors", edges.length(part))
            yield part

    def _door(self, line: list[Point], portal: Portal) -> Outline:
        """One that leads off the map, or that the picture has all but cut away, is just more wall."""
        whole = list(map(self._point, portal.bounds))
        marked = list(edges.edges_along(line)) or [edges.nearest_edge(line)] * (
            2 * dist(*line) > dist(*whole)
        )
        if not any(all(map(self._on_map, edge)) for edge in marked):
            return Outline("ground", line, _WALL)
        self._doorsteps.update(*marked)
        return Outline("door", line, {} if portal.closed else {"open": True})

    def furniture(self) -> Iterator[Outline]:
        """Obstacles; but difficult ground where they would block a door or the only way through."""
        covered: set[Square] = set()
        width, height = self._size
        for line in self._export.objects_line_of_sight or ():
            points = tracing.thinned(list(map(self._point, line)))
            if any(0 < x < width and 0 < y < height for x, y in points):
                outline = tuple((min(max(x, 0), width), min(max(y, 0), height)) for x, y in points)
                self._allowance.spend("squares along walls and doors", edges.length(outline))
                squares = Shape(outline).squares(width, height)
                self._allowance.spend("squares under objects", len(squares))
                covered.update(squares)
        barred = {edge for it in self.barriers for edge in edges.edges_along(it.points)}
        obstacles = covered - self._doorsteps
        obstacles -= tracing.passable(obstacles, self._size, barred)
        for terrain, found in ("obstacle", obstacles), ("difficult", covered - obstacles):
            for area in writer.areas("ground", found):
                (x, y), (across, down) = area.at, area.size
                corners = [(x, y), (x + across, y), (x + across, y + down), (x, y + down)]
                yield Outline("ground", corners, {"terrain": terrain}, closed=True)

    def lights(self) -> Iterator[Outline]:
        for light in self._export.lights or ():
            at = self._point(light.position)
            *hue, alpha = _colour(light.color, "a light's color", self._path)
            reaches = all(
                -light.range < n < side + light.range for n, side in zip(at, self._size, strict=True)
            )
            if reaches and light.range > 0 and light.intensity > 0:
                self._allowance.spend("lights")
                colour = _written(*hue, round(alpha * min(1, light.intensity)))
                yield Outline("light", [at], {"light": colour, "radius": f"{light.range:g}"})


def _colour(text: str | None, name: str, path: Path) -> Colour:
    if colour := parse_colour(text) if text else WHITE:
        return colour
    raise FileError(path, f"{name} is {str(text)[:20]!r}; write a colour such as ffff8800")


def _written(*colour: int) -> str:
    return f"#{bytes((colour[3], *colour[:3])).hex()}"
