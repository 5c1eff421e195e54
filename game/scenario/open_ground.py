"""Open ground: what is connected to what, and where armies can face each other."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile

from game.engine.creature import Team
from game.engine.grid import Grid, Square, Terrain, reading_order
from game.engine.rules.movement import Links
from game.engine.state import State
from game.tiled.rooms import regions

Zones = dict[Team, tuple[Square, ...]]

ZONE_SQUARES = 16
_ARMY_SQUARES = 8
"""What a default army needs. In a small building it has them, however near that brings the enemy."""
_FIELD_RADIUS = 8
"""Armies start this far from the middle at most, or on a large map they would draw before they met."""


def spread(
    grid: Grid, sources: Iterable[Square], span: int = 1, *, flies: bool = False
) -> Iterator[tuple[Square, int]]:
    """Each square that can be walked to from `sources`, nearest first, with the steps to it."""
    links, edge = Links(grid, span, alternating=False, flying=flies), list(dict.fromkeys(sources))
    seen, steps = set(edge), 0
    while edge:
        yield from ((square, steps) for square in edge)
        following = []
        for square in edge:
            for to in links[square]:
                if to not in seen:
                    seen.add(to)
                    following.append(to)
        edge, steps = following, steps + 1


def ground_near(grid: Grid, sources: Sequence[Square]) -> Iterator[Square]:
    """Nearest first, and all on this side of the closed doors before any beyond them."""
    seen = set(grid.closed_doors)
    for square, _ in chain(spread(grid, sources), spread(grid.opened, sources)):
        if square not in seen:
            seen.add(square)
            yield square


def hazards(setup: State, team: Team | None = None) -> set[Square]:
    """The squares whose zones would hurt a creature of the team, or of some team."""
    return {
        patch.square
        for patch in setup.zones
        if not (team and patch.team == team)
        and (it := patch.zone.payload)
        and (it.rolls_dice or it.knocks_prone or it.wounds or it.pushes or (it.effect and it.effect.forbids))
    }


def safe_part(setup: State, team: Team, zone: Sequence[Square]) -> tuple[Square, ...]:
    """A deploy zone without its hazards, unless it is all hazard."""
    avoided = hazards(setup, team)
    return tuple(square for square in zone if square not in avoided) or tuple(zone)


def middle(squares: Collection[Square]) -> Square:
    """The square nearest to their centre."""
    x, y = (sum(axis) / len(squares) for axis in zip(*squares, strict=True))
    return min(squares, key=lambda s: ((s[0] - x) ** 2 + (s[1] - y) ** 2, reading_order(s)))


def widest_region(grid: Grid) -> list[Square]:
    """The most squares that are joined side to side."""
    return max(regions(grid.walkable, grid.barred_edges), key=len, default=[])


def _confined(grid: Grid, squares: Collection[Square]) -> Grid:
    """With wall everywhere else."""
    rows = (
        "".join(sign if (x, y) in squares else Terrain.WALL for x, sign in enumerate(row))
        for y, row in enumerate(grid.rows)
    )
    return replace(grid, rows=tuple(rows))


def find_zones(
    setup: State,
    teams: Sequence[Team],
    known: Mapping[Team, Sequence[Square]],
    indoors: Collection[Square] = (),
) -> Zones:
    """A deploy zone for each team: its known one, or else connected ground as far as fits from the rest.

    That ground is `indoors`, unless the known zones are not, or leave no room there.
    """
    zones = {team: safe_part(setup, team, known[team]) for team in teams if known.get(team)}
    wanted = [team for team in teams if team not in zones]
    if not wanted:
        return zones
    held = [square for zone in zones.values() for square in zone]
    unfit = hazards(setup) | setup.grid.closed_doors
    room = len(set(indoors) - set(held) - unfit)
    inside = room >= _ARMY_SQUARES * len(wanted) and (not held or middle(held) in indoors)
    closed = _confined(setup.grid, indoors) if inside else setup.grid
    grid = closed.opened
    if not grid.walkable:
        return zones
    centre = middle(held or widest_region(grid))
    radius = _FIELD_RADIUS * (2 if len(zones) == 1 else 1)
    near = takewhile(lambda found: found[1] <= radius, spread(grid, [centre]))
    field = sorted({square for square, _ in near} - set(held) - unfit)
    anchors: dict[Team, Square] = {}
    for team in wanted[: len(field)]:
        others = [*held, *anchors.values()] or [centre]
        steps = dict(takewhile(lambda found: found[1] <= 2 * radius, spread(grid, others)))
        # The second term prefers the end of a row or column to a corner.
        anchors[team] = max(field, key=lambda s: (steps.get(s, 0), -_weighted_distance(s, centre), -s[0]))
        field.remove(anchors[team])
    taken = {*held, *anchors.values(), *unfit}
    size = min(ZONE_SQUARES, len(field) // (2 * len(wanted)))
    if inside:
        size = max(size, min(_ARMY_SQUARES, len(field) // len(wanted)))
    for team, anchor in anchors.items():
        free = (square for square in ground_near(closed, [anchor]) if square not in taken)
        zones[team] = tuple(sorted([anchor, *islice(free, max(0, size - 1))], key=reading_order))
        taken.update(zones[team])
    return {team: zones[team] for team in teams if team in zones}


def _weighted_distance(square: Square, centre: Square) -> int:
    return abs(square[0] - centre[0]) + 2 * abs(square[1] - centre[1])
