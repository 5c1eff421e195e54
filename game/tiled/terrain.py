"""The terrain of each square, from a map's layers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from math import floor, inf

from game.engine.grid import Grid, Square, Terrain, square_name
from game.tiled import pictures
from game.tiled.limits import Allowance
from game.tiled.model import ROLES, Cell, Layer, Properties, Size, word

TERRAINS = {terrain.name.lower(): terrain for terrain in Terrain}
_WALL_NAME = re.compile(r"(?<![a-z])(walls?|colli(sions?|ders?|des?)|blocked|blocking|solids?)(?![a-z])")


@dataclass(frozen=True)
class _Patch:
    """Squares that one kind of tile, one object or one picture lies on."""

    squares: list[Square]
    terrain: str
    covers: bool = True
    has_collision_shape: bool = False


class TerrainReader:
    def __init__(self, layers: tuple[Layer, ...], size: Size, tile_size: Size, allowance: Allowance) -> None:
        self._size, self._tile_size, self._allowance = size, tile_size, allowance
        self.assumptions: list[str] = []
        self.problems: list[str] = []
        self._has_placements = any(thing.role in ROLES for layer in layers for thing in layer.objects)
        patches = [(layer, patch) for layer in layers for patch in self._patches(layer) if patch.squares]
        stated: dict[Square, Terrain] = {}
        covered: set[Square] = set()
        unknown: dict[str, str] = {}
        for layer, patch in patches:
            covered.update(patch.squares if patch.covers else ())
            if patch.terrain in TERRAINS:
                stated.update(dict.fromkeys(patch.squares, TERRAINS[patch.terrain]))
            elif patch.terrain:
                unknown.setdefault(patch.terrain, f"layer {layer.name!r} at {square_name(patch.squares[0])}")
        for name, place in unknown.items():
            self._report(name, place)
        signs = dict.fromkeys(covered, Terrain.FLOOR) | (stated or self._guess(patches))
        width, height = size
        self.grid = Grid(
            tuple("".join([signs.get((x, y), Terrain.WALL) for x in range(width)]) for y in range(height))
        )

    def _report(self, name: str, place: str) -> None:
        near = get_close_matches(name, TERRAINS, 1, 0.7)
        # Another game may have its own use for a property called terrain.
        if near or self._has_placements:
            cure = f"did you mean {near[0]}?" if near else f"use one of {', '.join(TERRAINS)}"
            self.problems.append(f"{place}: the terrain {name[:40]!r} is unknown; {cure}")
        else:
            self.assumptions.append(
                f"{place}: the terrain {name[:40]!r} belongs to another game and is ignored"
            )

    def _guess(self, patches: list[tuple[Layer, _Patch]]) -> dict[Square, Terrain]:
        """The walls of a map that names no terrain."""
        notes = ["nothing has a terrain property, so what is drawn is floor and the rest is wall"]
        walls: dict[Square, Terrain] = {}
        for layer, patch in patches:
            if _named_like_walls(layer) and not layer.picture:
                notes.append(f"layer {layer.name!r} is wall, going by its name")
            elif patch.has_collision_shape:
                notes.append("tiles with a collision shape are wall")
            else:
                continue
            walls.update(dict.fromkeys(patch.squares, Terrain.WALL))
        self.assumptions.extend(dict.fromkeys(notes))
        return walls

    def _patches(self, layer: Layer) -> Iterator[_Patch]:
        def terrain(own: Properties) -> str:
            return word(own.get("terrain")) or word(layer.properties.get("terrain"))

        for cell, squares in self._tiled_squares(layer).items():
            yield _Patch(squares, terrain(cell.tile.properties), True, cell.tile.has_collision_shape)
        if layer.picture:
            yield _Patch(self._pictured_squares(layer, pictures.size(layer.picture)), terrain({}))
        for thing in layer.objects:
            sprite, named = thing.sprite, terrain(thing.properties)
            if thing.role in ("deploy", "goal") or sprite or named or _named_like_walls(layer):
                squares = thing.shape.squares(*self._size)
                self._allowance.spend("squares under objects", len(squares))
                if thing.role not in ROLES:
                    yield _Patch(
                        squares, named, bool(sprite), bool(sprite and sprite.cell.tile.has_collision_shape)
                    )

    def _tiled_squares(self, layer: Layer) -> dict[Cell, list[Square]]:
        width, height = self._size
        left, top = (
            floor(shift / side + 0.5) for shift, side in zip(layer.offset, self._tile_size, strict=True)
        )
        found: dict[Cell, list[Square]] = {}
        for y, row in enumerate(layer.cells, top):
            for x, cell in enumerate(row, left):
                if cell and 0 <= x < width and 0 <= y < height:
                    found.setdefault(cell, []).append((x, y))
        return found

    def _pictured_squares(self, layer: Layer, size: Size) -> list[Square]:
        def covered(axis: int) -> list[int]:
            start = layer.offset[axis]
            low, high = (-inf, inf) if layer.repeats[axis] else (start, start + size[axis])
            return [n for n in range(self._size[axis]) if low <= (n + 0.5) * self._tile_size[axis] < high]

        width, height = (side // tile for side, tile in zip(size, self._tile_size, strict=True))
        if width > self._size[0] or height > self._size[1]:
            self.assumptions.append(
                f"the picture on layer {layer.name!r} is {width}×{height} squares, so not all of it "
                "is played on; to use it all, turn Infinite off and raise the map's size or its tile size"
            )
        columns = covered(0)
        return [(x, y) for y in covered(1) for x in columns]


def _named_like_walls(layer: Layer) -> bool:
    return bool(_WALL_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", layer.name).casefold()))
