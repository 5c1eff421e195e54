"""Walking distances and lines of sight, remembered by square."""

from collections.abc import Collection
from functools import cached_property, lru_cache

from game.ai.routes import Build, RouteSearch, zoned
from game.engine.creature import Creature
from game.engine.grid import Grid, Path, Square, steps
from game.engine.rules import cover, movement, paths
from game.engine.state import Patch, State, Switches

HIDDEN, COVERED, OPEN = range(3)
HORIZON = 20
"""Beyond so many squares, the cost of a walk is guessed, since floods grow with the square of their reach."""
_DETOUR = 5
"""How many moves longer a way may be that goes round a crowd."""


def view_along(line: cover.Line | None) -> int:
    return HIDDEN if line is None else COVERED if line.cover else OPEN


class SightLines(dict[Square, int]):
    """How each square looks from one body, going by terrain alone."""

    def __init__(self, grid: Grid, squares: Path) -> None:
        self.grid, self.squares = grid, squares

    def __missing__(self, square: Square) -> int:
        view = self[square] = view_along(cover.clearest_line(self.grid, self.squares, (square,)))
        return view


sight_lines = lru_cache(maxsize=256)(SightLines)


def walks(
    state: State, walker: Creature, at: Square, budget: int, blocked: frozenset[Square] = frozenset()
) -> dict[Square, int]:
    """The cost in half squares of walking to each place, which for a `blocked` one is the end of the way."""
    return _walks(state.grid, state.switches, state.zones, Build.of(walker), at, budget, blocked)


@lru_cache(maxsize=256)
def _walks(
    grid: Grid,
    switches: Switches,
    zones: tuple[Patch, ...],
    build: Build,
    at: Square,
    budget: int,
    blocked: frozenset[Square],
) -> dict[Square, int]:
    return paths.flood(State(grid, {}, switches, zones=zones), build.walker(at), budget, avoid=blocked).halves


class DistanceField:
    """How far each square near a creature is from some places, however far off those are."""

    def __init__(self, state: State, me: Creature, places: Collection[Square]) -> None:
        self.places, self._horizon = places, min(2 * me.speed, HORIZON)
        search, shunned = RouteSearch(state, me, places), frozenset[Square]()
        self.route: Path = search.path()
        barred, taken = movement.obstructions(state, me)
        if self.route and (self.route[-1] in taken or not barred.isdisjoint(self.route)):
            free = frozenset(places) - taken
            limit = search.cost(me.at) + _DETOUR * me.speed
            if detour := RouteSearch(state, me, free, barred).path(limit):
                self.places, self.route, shunned = free, detour, frozenset(barred)
        if state.zones and not (zones := zoned(state, me)).isdisjoint(self.route):
            # A way round too long for one turn's plans to find is still worth a turn.
            detour = RouteSearch(state, me, set(self.places) - zones, zones | shunned).path(
                search.cost(me.at) + self._horizon
            )
            self.route, shunned = (detour, zones | shunned) if detour else (self.route, shunned)
        links, left = movement.links_for(state, me), 0
        self._on_route: dict[Square, float] = {}
        for at, to in reversed(list(zip((me.at, *self.route), self.route, strict=False))):
            self._on_route[to] = left / 2
            left += links[at][to][0]
        # Off the route, the way is reckoned through a square two moves along it.
        nearest = min(places, key=lambda place: (steps(me.at, place), place), default=me.at)
        self._via = self.route[: self._horizon + 1][-1] if self.route else nearest
        self._state, self._me, self._shunned = state, me, shunned
        if self.route:
            self._on_route[me.at] = left / 2

    @cached_property
    def _around(self) -> dict[Square, int]:
        return walks(self._state, self._me, self._via, self._horizon, self._shunned)

    def distance(self, square: Square) -> float:
        if square in self.places:
            return 0
        if square in self._on_route:
            return self._on_route[square]
        if not self.route:
            return steps(square, self._via)
        rest = self._on_route[self._via]
        if square in self._around:
            return rest + self._around[square] / 2
        return max(rest + steps(square, self._via), max(self._on_route.values()) + 1)
