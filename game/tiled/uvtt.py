"""A Universal VTT file, rewritten as the Tiled map that says the same."""

import base64
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from game.engine.grid import MAX_SIDE
from game.formats.files import FileError
from game.tiled import tracing, writer
from game.tiled.alignment import Alignment
from game.tiled.backdrops import Backdrop, pictured_map
from game.tiled.model import WHITE, Colour, parse_colour
from game.tiled.shapes import Point
from game.tiled.uvtt_file import Environment, Export, Position, picture_bytes, read_export
from game.tiled.writer import Outline

_DARKEST = 90
"""Nobody is blind in the dark here, so the players must still see the floor."""


def read(path: Path) -> tuple[Element, Backdrop]:
    """The map, which does not yet name its picture, and that picture."""
    export = read_export(path)
    size = export.resolution.map_size.x, export.resolution.map_size.y
    if not 1 <= min(size) <= max(size) <= MAX_SIDE:
        limits = f"the limits are 1×1 and {MAX_SIDE}×{MAX_SIDE}"
        raise FileError(path, f"is {size[0]:g}×{size[1]:g} squares, and {limits}; export it at another size")
    backdrop = Backdrop.read(path, picture_bytes(export, path))
    # People shrink the picture and leave pixels_per_grid as it was.
    alignment = Alignment.of_squares(backdrop.size, size)
    if alignment.problem:
        raise FileError(path, f"{alignment.problem}; export it at another size")
    root, pixels = pictured_map(alignment)
    plan = _Plan(export, path, alignment.squares)
    writer.add_outlines(root, "walls", [*plan.walls(), *plan.doors()])
    # A baked picture has its light already, and would be lit twice.
    environment = export.environment or Environment()
    writer.add_outlines(root, "lights", list(plan.lights()), visible=not environment.baked_lighting)
    ambient = _colour(environment.ambient_light, "ambient_light", path)
    if not environment.baked_lighting and ambient[:3] != WHITE[:3]:
        dimmed = _written(*(max(n, _DARKEST) for n in ambient[:3]), 255)
        root.insert(0, properties := Element("properties"))
        SubElement(properties, "property", name="ambient", type="color", value=dimmed)
    return root, backdrop if pixels == backdrop.size else backdrop.redrawn(pixels)


def embedded(root: Element, backdrop: Backdrop) -> Element:
    """A copy of the map with the picture inside it."""
    root = deepcopy(root)
    next(root.iter("image")).set("source", f"data:;base64,{base64.b64encode(backdrop.data).decode()}")
    return root


class _Plan:
    """The part of the level that the picture shows."""

    def __init__(self, export: Export, path: Path, size: tuple[int, int]) -> None:
        self._export, self._path, self._size = export, path, size
        self._origin = export.resolution.map_origin or Position(0, 0)

    def _point(self, position: Position) -> Point:
        return position.x - self._origin.x, position.y - self._origin.y

    def walls(self) -> Iterator[Outline]:
        for line in self._export.line_of_sight or ():
            for part in tracing.clipped(list(map(self._point, line)), self._size):
                yield Outline("ground", part, {"terrain": "wall"})

    def doors(self) -> Iterator[Outline]:
        for portal in self._export.portals or ():
            for part in tracing.clipped(list(map(self._point, portal.bounds)), self._size):
                yield Outline("door", part, {} if portal.closed else {"open": True})

    def lights(self) -> Iterator[Outline]:
        for light in self._export.lights or ():
            at = self._point(light.position)
            *hue, alpha = _colour(light.color, "a light's color", self._path)
            reaches = all(
                -light.range < n < side + light.range for n, side in zip(at, self._size, strict=True)
            )
            if reaches and light.range > 0 and light.intensity > 0:
                colour = _written(*hue, round(alpha * min(1, light.intensity)))
                yield Outline("light", [at], {"light": colour, "radius": f"{light.range:g}"})


def _colour(text: str | None, name: str, path: Path) -> Colour:
    if colour := parse_colour(text) if text else WHITE:
        return colour
    raise FileError(path, f"{name} is {str(text)[:20]!r}; write a colour such as ffff8800")


def _written(*colour: int) -> str:
    return f"#{bytes((colour[3], *colour[:3])).hex()}"
