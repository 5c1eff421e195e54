"""Long ways round, found without flooding the map."""

from collections.abc import Container, Iterable
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from game.ai.matchups import harm_of
from game.engine.creature import Creature
from game.engine.grid import Grid, Path, Square, places_covering
from game.engine.queries import legal
from game.engine.rules import movement, stalemate, zones
from game.engine.sheet import Sheet, Size
from game.engine.state import Patch, State, Switches
from game.engine.traits import Trait

NO_WAY = 10**6


class RouteSearch:
    """The cheapest ways to the nearest of some goals.

    It is an A* search from the goals back to the mover, which goes on only when asked about more squares.
    """

    def __init__(
        self, state: State, mover: Creature, goals: Iterable[Square], barred: Container[Square] = ()
    ) -> None:
        self._links, self._home, self._barred = movement.links_for(state, mover), mover.at, barred
        self._halves: dict[Square, int] = {}
        self._onward: dict[Square, Square] = {}
        self._offered = {goal: 0 for goal in goals if goal in state.grid.walkable}
        self._open = [self._entry(goal, 0, goal) for goal in self._offered]
        heapify(self._open)

    def _entry(self, at: Square, halves: int, onward: Square) -> tuple[int, int, Square, int, Square]:
        dx, dy = abs(at[0] - self._home[0]), abs(at[1] - self._home[1])
        return halves + 2 * (dx if dx > dy else dy), dx * dx + dy * dy, at, halves, onward

    def cost(self, start: Square, limit: int = NO_WAY) -> int:
        """In squares. `NO_WAY` if there is none, or if the mover's own way would cost more than `limit`."""
        known, links, heap, offered = self._halves, self._links, self._open, self._offered
        while start not in known:
            if not heap or heap[0][0] > 2 * limit + 1:
                return NO_WAY
            _, _, at, halves, onward = heappop(heap)
            if at in known:
                continue
            known[at], self._onward[at] = halves, onward
            for before in links[at]:
                if before not in known and before not in self._barred and (link := links[before].get(at)):
                    further = halves + link[0]
                    if further < offered.get(before, NO_WAY):
                        offered[before] = further
                        heappush(heap, self._entry(before, further, at))
        return known[start] // 2

    def path(self, limit: int = NO_WAY) -> Path:
        """The mover's way. It is empty if the mover is there already, or if there is none."""
        at, path = self._home, []
        if self.cost(at, limit) < NO_WAY:
            while self._halves[at]:
                at = self._onward[at]
                path.append(at)
        return tuple(path)


class Build(NamedTuple):
    """All that terrain asks of a creature, so that creatures alike share their searches."""

    size: Size
    flight: Trait | None

    @classmethod
    def of(cls, creature: Creature) -> "Build":
        return cls(creature.sheet.size if creature.span > 1 else "medium", creature.allowed("fly"))

    def walker(self, at: Square) -> Creature:
        return Creature.fresh(
            "", Sheet(size=self.size, traits=(self.flight,) if self.flight else ()), "blue", at
        )


def terrain_cost(state: State, mover: Creature, start: Square, goals: frozenset[Square]) -> int:
    """In squares, with nobody in the way. Doors cost a move in all, and stop one who cannot open them."""
    grid, rest = state.grid, (state.switches, Build.of(mover), goals)
    cost = _ways_to(grid, *rest).cost(start)
    if grid.opened is grid or mover.forbidden("handling"):
        return cost
    return min(cost, _ways_to(grid.opened, *rest).cost(start) + mover.speed)


@lru_cache(maxsize=32)
def _ways_to(grid: Grid, switches: Switches, build: Build, goals: frozenset[Square]) -> RouteSearch:
    """Its costs are exact, so they do not depend on what it has been asked before."""
    return RouteSearch(State(grid, {}, switches), build.walker(min(goals, default=(0, 0))), goals)


def arrives_in_a_turn(state: State, mover: Creature, goals: frozenset[Square]) -> bool:
    """On a free goal, past its enemies: in what is left of its turn, or else in its next."""
    active = mover.id == state.turn.who
    moves = (state.turn.actions if active else 2) - mover.prone
    upright = mover.copy()
    upright.prone = False
    barred, taken = movement.obstructions(state, mover)
    if active and not legal.untimely(state, mover, "step") and goals & {*movement.open_steps(state, mover)}:
        return True
    if legal.untimely(state, upright, "move") if active else movement.hindrance(upright, "move"):
        return False
    budget = moves * mover.speed
    return RouteSearch(state, mover, goals - taken, barred).cost(mover.at, budget) <= budget


def zoned(state: State, me: Creature, *, deadly: bool = False) -> frozenset[Square]:
    """The places that it would meet a zone by entering, or only one that is `deadly` to it."""
    met = [
        it for it in state.zones if zones.heeds(state, me, it) and (not deadly or is_deadly(state, it, me))
    ]
    return places_covering([it.square for it in met], me.span) - {me.at}


def shunned_zones(state: State, me: Creature) -> list[frozenset[Square]]:
    """What to keep out of, for each try at a route: every zone, then those that would fell it."""
    return list(dict.fromkeys([zoned(state, me), zoned(state, me, deadly=True)]))


def is_deadly(state: State, patch: Patch, creature: Creature) -> bool:
    """Whether it has a fair chance of felling the creature, and a draw is not the worse risk."""
    payload = zones.payload_of(patch)
    if not payload.damage or stalemate.quiet_rounds(state) >= stalemate.QUIET_ROUNDS - 2:
        return False
    return payload.damage.most > creature.hp and harm_of(payload, creature).drops >= 0.25


def within_budget(state: State, mover: Creature, path: Path, budget: int) -> Path:
    """As much of a path as the mover can pay for, cut back to a square that it can stop in."""
    barred, taken = movement.obstructions(state, mover)
    path = path[:budget]
    path = path[: next((index for index, square in enumerate(path) if square in barred), budget)]
    while path and (path[-1] in taken or movement.path_cost(state, mover, path) > budget):
        path = path[:-1]
    return path
