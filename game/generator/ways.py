"""What a battlefield must have, judged by the engine's own paths."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from game.engine.grid import Grid, Square, body, places_covering, square_name
from game.engine.rules.movement import Links
from game.formats.schema import SchemaError
from game.scenario.open_ground import spread

CHARGING_RANGE = 12
_DOORSTEP = 3
"""So near to either end, one way is enough."""


def out_of_range(
    grid: Grid, home: Sequence[Square], span: int = 1, *, flies: bool = False
) -> dict[Square, int]:
    """Where a body could stand that can get to `home`, but is over `CHARGING_RANGE` from it; and how far."""
    walk = dict(spread(grid, home, flies=flies))
    starts = [at for at in home if grid.fits(at, span)]
    places = (at for at, _ in spread(grid, starts, span, flies=flies) if grid.fits(at, span))
    gaps = {at: min(walk.get(square, 0) for square in body(at, span)) for at in places}
    return {at: gap for at, gap in gaps.items() if gap > CHARGING_RANGE}


def require_two_ways(grid: Grid, home: Sequence[Square], foes: Collection[Square]) -> None:
    """No three squares by three may cut the sides apart."""
    links = Links(grid, 1, alternating=False, flying=False)
    way = _way(links, home, foes, ())
    if not way:
        raise SchemaError("the sides cannot reach each other; open a way between them")
    for x, y in way[_DOORSTEP:-_DOORSTEP]:
        if not _way(links, home, foes, body((x - 1, y - 1), 3)):
            raise SchemaError(f"every way between the sides passes {square_name((x, y))}; open another")


def broad_way(grid: Grid, home: Sequence[Square], to: Collection[Square], span: int) -> set[Square]:
    """The squares that a body would pass over on a shortest way, if it has one."""
    links = Links(grid, span, alternating=False, flying=False)
    way = _way(links, [at for at in home if grid.fits(at, span)], places_covering(to, span), ())
    # A diagonal step needs both its corners.
    corners = [at for (x, y), (u, v) in pairwise(way) for at in ((x, v), (u, y))]
    return {square for at in way + corners for square in body(at, span)}


def _way(
    links: Links, home: Sequence[Square], to: Collection[Square], shut: Sequence[Square]
) -> list[Square]:
    came_from: dict[Square, Square | None] = dict.fromkeys((*home, *shut))
    waiting = list(home)
    for square in waiting:
        if square in to:
            way = [square]
            while before := came_from[way[-1]]:
                way.append(before)
            return way
        fresh = [onward for onward in links[square] if onward not in came_from]
        came_from.update(dict.fromkeys(fresh, square))
        waiting += fresh
    return []
