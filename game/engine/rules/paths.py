"""Finding paths."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

from game.engine.creature import Creature
from game.engine.grid import Path, Square, crossed, steps
from game.engine.rules import movement
from game.engine.state import State


@dataclass
class Flood:
    """The cheapest way to each square within some cost of a creature."""

    halves: dict[Square, int]
    """The cost in half squares, for squares it can only pass through too."""
    came_from: dict[Square, Square]
    taken: set[Square]

    def cost(self, square: Square) -> int:
        return self.halves[square] // 2

    def stops(self) -> list[Square]:
        """Where a movement could end, the starting square left out."""
        return [square for square in self.came_from if square not in self.taken]

    def path(self, to: Square) -> Path:
        path = []
        while to in self.came_from:
            path.append(to)
            to = self.came_from[to]
        return tuple(reversed(path))


def flood(
    state: State,
    mover: Creature,
    budget: int,
    *,
    headlong: bool = False,
    avoid: Collection[Square] = (),
) -> Flood:
    """Search out to `budget`.

    `headlong` keeps out of difficult ground. A square in `avoid` may be entered but not left.
    """
    *_, whole = flooding(state, mover, budget, headlong=headlong, avoid=avoid)
    return whole


def flooding(
    state: State, mover: Creature, budget: int, *, headlong: bool = False, avoid: Collection[Square] = ()
) -> Iterator[Flood]:
    """One `flood`, given again each time that it has grown."""
    links = movement.links_for(state, mover)
    barred, taken = movement.obstructions(state, mover)
    start, limit = mover.diagonals % 2, 2 * budget + 1
    result = Flood({mover.at: start}, {}, taken)
    best, came_from = result.halves, result.came_from
    buckets = {start: [mover.at]}
    while buckets:
        yield result
        spent = min(buckets)
        if spent + 2 > limit:
            break
        for at in buckets.pop(spent):
            if best[at] != spent or at in avoid:
                continue
            for to, (halves, difficult) in links[at].items():
                halves += spent
                if halves < best.get(to, limit + 1) and to not in barred and not (headlong and difficult):
                    best[to], came_from[to] = halves, at
                    buckets.setdefault(halves, []).append(to)


def least_cost(state: State, span: int, starts: frozenset[Square], goals: frozenset[Square]) -> int | None:
    """In half squares, from any start to any goal over the bare terrain. None if there is no way."""
    if not starts.isdisjoint(goals):
        return 0
    links = movement.links_for_span(state, span)
    if not goals or any(starts <= region and region.isdisjoint(goals) for region in links.enclosures):
        return None
    columns, rows = zip(*goals, strict=True)
    left, right, top, bottom = min(columns), max(columns), min(rows), max(rows)

    def entry(at: Square, spent: int) -> tuple[int, int, Square]:
        """An A* search towards the box around the goals, which tries the farthest along first."""
        x, y = at
        return spent + 2 * max(left - x, x - right, top - y, y - bottom, 0), -spent, at

    best, heap = dict.fromkeys(starts, 0), sorted([entry(at, 0) for at in starts])
    while heap:
        _, minus_spent, at = heappop(heap)
        if (spent := best[at]) != -minus_spent:
            continue
        if at in goals:
            return spent
        for to, (halves, _) in links[at].items():
            if to not in best or spent + halves < best[to]:
                best[to] = spent + halves
                heappush(heap, entry(to, spent + halves))
    links.enclosures.append(frozenset(best))
    return None


def shortest_of_cheapest(state: State, mover: Creature, to: Square, cost: int) -> Path:
    """The path with the fewest steps among those that reach `to` for `cost`."""
    links = movement.links_for(state, mover)
    barred, _ = movement.obstructions(state, mover)
    layer: dict[Square, tuple[int, Path]] = {mover.at: (mover.diagonals % 2, ())}
    while to not in layer:
        previous, layer = layer, {}
        for at, (spent, path) in previous.items():
            for square, (halves, _) in links[at].items():
                if square not in barred and spent + halves < layer.get(square, (2 * cost + 2,))[0]:
                    layer[square] = spent + halves, (*path, square)
    return layer[to][1]


def straight(state: State, mover: Creature, to: Square, gait: str) -> Path:
    """The cheapest straight run or charge to a square; empty if there is none."""
    links = movement.links_for(state, mover)
    barred, taken = movement.obstructions(state, mover)
    line = set(crossed(mover.at, to)) - (taken if gait == "charge" else barred)
    layer: dict[Square, tuple[int, Path]] = {mover.at: (0, ())}
    for left in reversed(range(steps(mover.at, to))):
        previous, layer = layer, {}
        for at, (spent, path) in previous.items():
            for square, (halves, difficult) in links[at].items():
                if square in line and steps(square, to) == left and not difficult:
                    way = spent + halves, (*path, square)
                    layer[square] = min(way, layer.get(square, way))
    return layer[to][1] if to in layer else ()
