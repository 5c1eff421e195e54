"""One battlefield made from a layout: its choices taken, its edges worn, and turned or mirrored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from game.engine.grid import Door, Edge, Grid, Square, Terrain, body, edge_between
from game.engine.sheet import SIZE_SPAN
from game.generator import layout as plans
from game.generator.layout import DEPLOY, DOOR, FLOOR, FURNITURE, PERHAPS, PIT, PLANKS, ROUGH, WALL, Layout
from game.generator.lots import Lots
from game.generator.ways import broad_way
from game.scenario.open_ground import spread

_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
_TERRAIN = {sign: sign for sign in (WALL, PIT, ROUGH)} | dict.fromkeys(FURNITURE, Terrain.OBSTACLE.value)


@dataclass(frozen=True)
class Ground:
    signs: dict[Square, str]
    road: frozenset[Square]
    goal: frozenset[Square]
    walls: frozenset[Edge]
    doors: frozenset[Edge]

    @cached_property
    def grid(self) -> Grid:
        """With every door open."""
        right, bottom = max(self.signs)
        rows = (
            "".join(_TERRAIN.get(self.signs[x, y], FLOOR) for x in range(right + 1))
            for y in range(bottom + 1)
        )
        doors = [Door(at, True) for at in self.marked(DOOR)] + [
            Door(a, True, b) for a, b in sorted(self.doors)
        ]
        return Grid(tuple(rows), tuple(doors), tuple(sorted(self.walls - self.doors)))

    def marked(self, sign: str) -> list[Square]:
        return sorted(square for square, it in self.signs.items() if it == sign)

    def moved(self, images: Callable[[Square], list[Square]]) -> "Ground":
        def edges(old: frozenset[Edge]) -> frozenset[Edge]:
            pairs = (pair for a, b in old for pair in zip(images(a), images(b), strict=False))
            return frozenset(edge_between(*pair) for pair in pairs)

        return Ground(
            {to: sign for square, sign in self.signs.items() for to in images(square)},
            frozenset(to for square in self.road for to in images(square)),
            frozenset(to for square in self.goal for to in images(square)),
            edges(self.walls),
            edges(self.doors),
        )


def lay_out(layout: Layout, lots: Lots, theme: str, *, mirrored: bool, walker: int = 1) -> Ground:
    """With no `theme`, nothing is added to what was drawn. `walker` is the widest foe that cannot fly."""
    chosen: dict[str, str] = {}
    for digits, choices in layout.either.items():
        chosen.update(zip(digits, lots.choice(choices), strict=True))
    signs = {square: chosen.get(sign, sign) for square, sign in layout.signs.items()}
    road = frozenset(square for text in layout.roads for square in plans.road(text))
    for square, sign in signs.items():
        if square in road:
            signs[square] = _paved(sign)
        elif sign == PERHAPS:
            signs[square] = lots.choice("+!:..")
    goal = frozenset(plans.rectangle(layout.middle if mirrored else layout.goal))
    walls = frozenset(edge for text in layout.walls for edge in plans.wall(text))
    ground = Ground(signs, road, goal, walls, frozenset(layout.doors))
    if walker == SIZE_SPAN["huge"]:
        _clear_a_way(ground, walker)
    doorways = (
        [square for edge in layout.doors for square in edge] + ground.marked(DOOR) + ground.marked(PLANKS)
    )
    kept = {*road, *goal, *(near for x, y in doorways for near in body((x - 1, y - 1), 3))}
    # A copy, since the signs are still to change and a grid is worked out only once.
    kept |= broad_way(replace(ground).grid, ground.marked(DEPLOY), goal, layout.widest)
    if theme == "crypt":
        _square_off(signs, set().union(*walls))
    elif theme:
        _wear(signs, kept.union(*walls), lots)
    if theme:
        _clutter(signs, kept, lots)
    if mirrored:
        fold = max(goal)[0]
        ground = ground.moved(lambda s: [s, (2 * fold - s[0], s[1])] if s[0] <= fold else [])
    return _without_pockets(ground)


def flipped(ground: Ground, *, across: bool, over: bool) -> Ground:
    right, bottom = max(ground.signs)
    return ground.moved(lambda s: [(right - s[0] if across else s[0], bottom - s[1] if over else s[1])])


def _clear_a_way(ground: Ground, span: int) -> None:
    """From the party to the goal, if there is none so wide. Thin walls stay."""
    grid, home = replace(ground).grid, ground.marked(DEPLOY)
    if not broad_way(grid, home, ground.goal, span):
        bare = Grid((FLOOR * grid.width,) * grid.height, thin_walls=grid.thin_walls)
        for square in broad_way(bare, home, ground.goal, span):
            ground.signs[square] = _paved(ground.signs[square])


def _paved(sign: str) -> str:
    return PLANKS if sign == PIT else FLOOR if sign in (*_TERRAIN, PERHAPS) else sign


def _wear(signs: dict[Square, str], kept: set[Square], lots: Lots) -> None:
    """Bites bays out of thick rock, and lets rock and water creep into corners and wide places."""
    drawn = dict(signs)
    right, bottom = max(signs)

    def row(x: int, y: int, dx: int, dy: int, ahead: int) -> Iterator[str]:
        return (signs.get((x + ahead * dx + n * dy, y + ahead * dy + n * dx), WALL) for n in (-1, 0, 1))

    for (x, y), sign in drawn.items():
        if (x, y) in kept or not (0 < x < right and 0 < y < bottom):
            continue
        for dx, dy in _SIDES:
            behind, before = drawn[x - dx, y - dy], signs[x + dx, y + dy]
            if sign == WALL and before == FLOOR and set(row(x, y, dx, dy, -1)) == {WALL}:
                beside = {drawn[x + dy, y + dx], drawn[x - dy, y - dx]}
                if beside == {WALL} and lots.one_in(3):
                    signs[x, y] = FLOOR
            elif sign == FLOOR and behind in (WALL, PIT):
                backing = list(row(x, y, dx, dy, -1)).count(behind)
                ahead = {it for n in (1, 2) for it in row(x, y, dx, dy, n)}
                leaning = behind in (signs[x + dy, y + dx], signs[x - dy, y - dx])
                roomy = all(signs.get((x + n * dx, y + n * dy), WALL) not in _TERRAIN for n in (1, 2, 3))
                if backing == 3 and roomy and DEPLOY not in ahead and lots.one_in(2 if leaning else 9):
                    signs[x, y] = behind


def _square_off(signs: dict[Square, str], kept: set[Square]) -> None:
    """Masons cut every other row back to the next, so that a rounded outline becomes bays and piers."""
    right, bottom = max(signs)
    for y, inward in (1, 1), (3, 1), (bottom - 1, -1), (bottom - 3, -1):
        for dx in 1, -1:
            for x in range(1, right)[::dx]:
                rock = (x, y), (x + dx, y), (x - 1, y - inward), (x, y - inward), (x + 1, y - inward)
                is_corner = {signs.get((x - dx, y), WALL), signs.get((x, y + inward), WALL)}.isdisjoint(
                    (WALL, PIT)
                )
                if is_corner and (x, y) not in kept and all(signs.get(it) == WALL for it in rock):
                    signs[x, y] = FLOOR


def _clutter(signs: dict[Square, str], kept: set[Square], lots: Lots) -> None:
    """Heaps against the walls, a few things in the open, and patches of rough ground."""
    free = lots.shuffled(square for square, sign in signs.items() if sign == FLOOR and square not in kept)

    def around(square: Square) -> list[str]:
        return [signs.get(it, WALL) for it in body((square[0] - 1, square[1] - 1), 3)]

    for sign, wanted, walls in ("+", len(free) // 28, (4, 5, 6)), ("+", 1 + lots.below(2), (0,)):
        for square in free:
            near = around(square)
            if wanted and near.count(WALL) in walls and set(near) <= {WALL, FLOOR}:
                signs[square], wanted = sign, wanted - 1
    for x, y in [square for square in free if {WALL, PIT} & set(around(square))][: len(free) // 36]:
        for square in lots.shuffled(body((x, y), 2))[: 2 + lots.below(2)]:
            if signs.get(square) == FLOOR and square not in kept:
                signs[square] = ROUGH


def _without_pockets(ground: Ground) -> Ground:
    """Floor that nobody can walk to is filled in."""
    reached = dict(spread(ground.grid, ground.marked(DEPLOY)))
    signs = {
        square: WALL if sign in (FLOOR, ROUGH) and square not in reached else sign
        for square, sign in ground.signs.items()
    }
    road = frozenset(square for square in ground.road if square in reached)
    goal = frozenset(square for square in ground.goal if square in reached)
    return Ground(signs, road, goal, ground.walls, ground.doors)
