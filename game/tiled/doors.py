"""A map's thin walls and doors, set into its terrain."""

from collections.abc import Sequence
from math import dist

from game.engine.grid import Door, Edge, Grid, Path, Square, Terrain, edge_between, square_name
from game.formats.schema import SchemaError
from game.tiled import edges
from game.tiled.edges import NEAR, Line
from game.tiled.limits import Allowance
from game.tiled.model import MapObject, word
from game.tiled.shapes import Shape

_OPEN = ("true", "yes", "on", "1", "open")
_CLOSED = ("false", "no", "off", "0", "closed", "")


class DoorReader:
    def __init__(
        self, terrain: Grid, walls: Sequence[MapObject], doors: Sequence[MapObject], allowance: Allowance
    ) -> None:
        self._terrain, self._allowance = terrain, allowance
        self.assumptions: list[str] = []
        self.problems: list[str] = []
        self.doorways: set[Square] = set()
        drawn = {thing: _as_line(thing.shape) for thing in doors}
        lines = [*(it.shape.points for it in walls), *filter(None, drawn.values())]
        allowance.spend("squares along walls and doors", sum(map(edges.length, lines)))
        along = [edges.edges_along(thing.shape.points) for thing in walls]
        self.barriers: dict[int, Sequence[Path]] = {it.id: [*on] for it, on in zip(walls, along, strict=True)}
        joins = map(edges.edges_along, edges.joins(lines))
        marked = {edge: point for on_line in (*along, *joins) for edge, point in on_line.items()}
        self._walls = {edge: at for edge, at in marked.items() if edge[0] in terrain and edge[1] in terrain}
        found: dict[Path, Door] = {}
        for thing, line in drawn.items():
            try:
                is_open = _is_open(thing)
                places = self._on_line(thing, line) if line else self._in_area(thing)
            except SchemaError as error:
                self.problems.append(f"{thing.described(terrain)}: {error}")
                continue
            allowance.spend("doors", len(places))
            self.barriers[thing.id] = places
            found |= {place: Door(place[0], is_open, *place[1:]) for place in places}
        rows = [list(row) for row in terrain.rows]
        for x, y in self.doorways:
            rows[y][x] = Terrain.FLOOR
        self.grid = Grid(
            tuple(map("".join, rows)),
            tuple(found[place] for place in sorted(found)),
            tuple(sorted(edge for edge in self._walls if edge not in found)),
        )
        doors_drawn = (edge for line in drawn.values() if line for edge in edges.edges_along(line))
        self.rim = frozenset((a, b) for a, b in (*marked, *doors_drawn) if (a in terrain) != (b in terrain))

    def _on_line(self, thing: MapObject, line: Line) -> Sequence[Path]:
        marked = list(edges.edges_along(line)) or [edges.nearest_edge(line)]
        if not any(square in self._terrain for edge in marked for square in edge):
            raise SchemaError("is outside the map; move it onto the floor")
        # A line across a doorway often runs on into the walls at its ends.
        usable = [edge for edge in marked if Terrain.WALL not in map(self._terrain.__getitem__, edge)]
        if not usable:
            self.assumptions.append(
                f"{thing.described(self._terrain)} is ignored, as it opens onto solid wall; "
                "for a door through a wall square, draw a rectangle on that square"
            )
        return usable

    def _in_area(self, thing: MapObject) -> Sequence[Path]:
        terrain = self._terrain
        squares = thing.shape.squares(terrain.width, terrain.height)
        if not squares:
            raise SchemaError("is outside the map; move it onto the floor")
        self._allowance.spend("squares under objects", len(squares))
        if pieces := self._walls_under(thing.shape, squares):
            return pieces
        if pit := next((square for square in squares if square in terrain.pits), None):
            raise SchemaError(f"{square_name(pit)} is a pit; move the door, or paint floor under it")
        if changed := [square for square in squares if terrain[square] != Terrain.FLOOR]:
            self.doorways.update(changed)
            names, was = ", ".join(map(square_name, changed[:8])), terrain[changed[0]].name.lower()
            self.assumptions.append(f"{thing.described(terrain)} makes floor of {names}, drawn as {was}")
        return [(square,) for square in squares]

    def _walls_under(self, shape: Shape, squares: list[Square]) -> list[Edge]:
        """The pieces of thin wall that are drawn through it, not just along its side."""
        extents = [(min(axis), max(axis)) for axis in zip(*shape.points, strict=True)]
        middle: list[float] = [(low + high) / 2 for low, high in extents]
        half: list[float] = [(high - low) / 2 for low, high in extents]

        def is_under(edge: Edge) -> bool:
            across = 0 if edge[0][1] == edge[1][1] else 1
            along, point = 1 - across, self._walls[edge]
            width, reach = max(half[across] - NEAR, NEAR), max(half[along], 0.5)
            return (
                abs(point[across] - middle[across]) < width and -reach < point[along] - middle[along] <= reach
            )

        sides = (
            edge_between((x, y), beside)
            for x, y in squares
            for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        )
        return [edge for edge in dict.fromkeys(sides) if edge in self._walls and is_under(edge)]


def _as_line(shape: Shape) -> Line | None:
    """A polyline as it is, and a thin box that lies along the grid as the line down its middle."""
    if not shape.closed:
        return shape.points
    if len(shape.points) != 4:
        return None
    across, along = sorted(shape.middle_lines(), key=lambda line: dist(*line))
    thin = dist(*across) <= 2 * NEAR and 0 < dist(*along) >= 1.9 * dist(*across)
    on_grid = any(abs(a - b) < NEAR > abs(a - round(a)) for a, b in zip(*along, strict=True))
    slanted = all(abs(a - b) > NEAR for a, b in zip(*along, strict=True))
    return along if thin and (on_grid or slanted) else None


def _is_open(thing: MapObject) -> bool:
    value = thing.properties.get("open", "")
    if not isinstance(value, str) or word(value) not in _OPEN + _CLOSED:
        raise SchemaError(f"must be true or false, not {str(value)[:40]!r}", ("open",))
    return word(value) in _OPEN
