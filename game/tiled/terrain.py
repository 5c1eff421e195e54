"""The terrain of each square, from a map's layers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from math import inf
from typing import NamedTuple

from game.engine.grid import Grid, Square, Terrain, square_name
from game.tiled import pictures
from game.tiled.limits import Allowance
from game.tiled.model import ROLES, Cell, Layer, MapObject, Properties, Size, Tile, word
from game.tiled.shapes import whole_squares

TERRAINS = {terrain.name.lower(): terrain for terrain in Terrain}
_BLOCKING_WORDS = {
    Terrain.WALL: "wall|colli(sion|der|de|dable)|block(er|ed|ing)|solid|barrier|impass[ai]ble"
    "|(un|no|non|not) ?(walk|walkable|passable)",
    Terrain.OBSTACLE: "obstacle|obstruction",
}
_BLOCKING_NAMES = {
    terrain: re.compile(rf"(?<!\bno )(?<!\bno[nt] )\b({words})s?(layer|map|box|tiles?|objects?)?\b")
    for terrain, words in _BLOCKING_WORDS.items()
}
_MOST_NOTES = 10


class _Hint(NamedTuple):
    """Another game's way of saying that something cannot be crossed."""

    terrain: Terrain
    clue: str


@dataclass(frozen=True)
class _Patch:
    """Squares that one kind of tile, one object or one picture lies on."""

    squares: list[Square]
    terrain: str
    covers: bool = True
    hint: _Hint | None = None


class TerrainReader:
    def __init__(self, layers: tuple[Layer, ...], size: Size, tile_size: Size, allowance: Allowance) -> None:
        self._size, self._tile_size, self._allowance = size, tile_size, allowance
        self.assumptions: list[str] = []
        self.problems: list[str] = []
        self.thin_walls: list[MapObject] = []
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
        names_terrain = bool(stated or self.thin_walls)
        signs = dict.fromkeys(covered, Terrain.FLOOR) | (
            stated if names_terrain else self._guess([patch for _, patch in patches])
        )
        rest = Terrain.WALL
        if (names_terrain or self._has_placements) and not (covered or Terrain.FLOOR in stated.values()):
            rest = Terrain.FLOOR
            self.assumptions.append("no floor is drawn, so every square without a terrain is floor")
        width, height = size
        self.grid = Grid(
            tuple("".join([signs.get((x, y), rest) for x in range(width)]) for y in range(height))
        )
        if names_terrain:
            self._note_unheeded([patch for _, patch in patches])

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

    def _guess(self, patches: list[_Patch]) -> dict[Square, Terrain]:
        """The walls and obstacles of a map that names no terrain."""
        if any(patch.covers for patch in patches) or not self._has_placements:
            self.assumptions.append(
                "nothing has a terrain property, so what is drawn is floor and the rest is wall"
            )
        guessed: dict[Square, Terrain] = {}
        notes = []
        for terrain in Terrain.OBSTACLE, Terrain.WALL:
            for patch in patches:
                if patch.hint and patch.hint.terrain == terrain:
                    guessed.update(dict.fromkeys(patch.squares, terrain))
                    notes.append(f"{patch.hint.clue} counts as {terrain.name.lower()}")
        self._note(notes)
        return guessed

    def _note_unheeded(self, patches: list[_Patch]) -> None:
        self._note(
            f"{patch.hint.clue} does not block, as the map uses the property terrain; give it that property"
            for patch in patches
            if patch.hint and not patch.terrain and not self.grid.walkable.isdisjoint(patch.squares)
        )

    def _note(self, notes: Iterable[str]) -> None:
        distinct = list(dict.fromkeys(notes))
        self.assumptions += distinct[:_MOST_NOTES]
        if len(distinct) > _MOST_NOTES:
            self.assumptions.append(f"and {len(distinct) - _MOST_NOTES} more like those")

    def _patches(self, layer: Layer) -> Iterator[_Patch]:
        def terrain(own: Properties) -> str:
            return word(own.get("terrain")) or word(layer.properties.get("terrain"))

        layer_hint = _hint("a layer", layer.name, layer.role, layer.properties)
        for cell, squares in self._tiled_squares(layer).items():
            yield _Patch(squares, terrain(cell.tile.properties), True, layer_hint or _tile_hint(cell.tile))
        if layer.picture:
            yield _Patch(self._pictured_squares(layer, pictures.size(layer.picture)), terrain({}))
        for thing in layer.objects:
            sprite, named = thing.sprite, terrain(thing.properties)
            hint = layer_hint or _hint("an object", thing.name, thing.role, thing.properties)
            if sprite and not hint:
                hint = _tile_hint(sprite.cell.tile)
            if named == "wall" and not thing.shape.closed and thing.role not in ROLES:
                self.thin_walls.append(thing)
            elif thing.role in ("deploy", "goal", "zone") or sprite or named or hint:
                squares = thing.shape.squares(*self._size)
                self._allowance.spend("squares under objects", len(squares))
                if thing.role not in ROLES:
                    yield _Patch(squares, named, bool(sprite), hint)
                elif thing.role == "zone":
                    yield _Patch(squares, word(thing.properties.get("terrain")), False)

    def _tiled_squares(self, layer: Layer) -> dict[Cell, list[Square]]:
        width, height = self._size
        left, top = whole_squares(layer.offset, self._tile_size)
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


def blocking_terrain(name: str) -> Terrain | None:
    """What another game means by the name of a layer, object, class or property."""
    words = " ".join(re.findall("[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))
    return next((terrain for terrain, names in _BLOCKING_NAMES.items() if names.search(words)), None)


def _hint(what: str, name: str, role: str, properties: Properties) -> _Hint | None:
    clues = {f"{what} named {name[:40]!r}": name, f"{what} of class {role[:40]!r}": role}
    for key, value in properties.items():
        if word(value) in ("true", "1"):
            clues[f"{what} whose {key[:40]!r} is true"] = key
        elif word(value) in ("false", "0") and key in ("walkable", "passable"):
            return _Hint(Terrain.WALL, f"{what} whose {key!r} is false")
    hints = (_Hint(terrain, clue) for clue, words in clues.items() if (terrain := blocking_terrain(words)))
    return next(hints, None)


def _tile_hint(tile: Tile) -> _Hint | None:
    shape = _Hint(Terrain.WALL, "a tile with a collision shape") if tile.has_collision_shape else None
    return _hint("a tile", "", tile.role, tile.properties) or shape
