"""The changes that can be made to the ground. A stroke leaves out the squares that it cannot change."""

from collections.abc import Collection, Container, Sequence
from dataclasses import replace

from game.drills.steps import Edit
from game.engine.checks import Refusal
from game.engine.creature import Team
from game.engine.gear import Item
from game.engine.grid import Edge, Grid, Square, Terrain, edge_between
from game.engine.rules import zones
from game.engine.state import Lying, Patch, State
from game.engine.traits import Zone
from game.lab.tidying import tidy_edit
from game.tiled.rooms import beside

Squares = Collection[Square]


def among(squares: Squares, allowed: Container[Square] | Grid, rule: str, otherwise: str) -> list[Square]:
    """Those that are `allowed`, or a refusal if none is."""
    if found := [square for square in squares if square in allowed]:
        return found
    raise Refusal(rule, otherwise)


def on_board(squares: Squares, grid: Grid) -> list[Square]:
    return among(squares, grid, "terrain", "That is off the board. Make the board larger first.")


def paint(squares: Squares, terrain: Terrain, door_is_open: bool | None = None) -> Edit:
    """Any door there goes, unless `door_is_open` says how one is to stand."""

    def change(state: State) -> None:
        painted = set(on_board(squares, state.grid))
        if terrain not in (Terrain.FLOOR, Terrain.DIFFICULT) or door_is_open is False:
            # Where every square is taken, tidying says who is in the way.
            painted = painted - {at for it in state.creatures.values() for at in it.squares} or painted
        rows = [list(row) for row in state.grid.rows]
        for x, y in painted:
            rows[y][x] = terrain
        doors = tuple(door for door in state.grid.doors if door.edge or door.at not in painted)
        state.grid = replace(state.grid, rows=tuple(map("".join, rows)), doors=doors)
        for square in sorted(painted) if door_is_open is not None else ():
            state.grid = state.grid.with_door(square, is_open=bool(door_is_open))

    return tidy_edit("Paint", change)


def paint_edges(edges: Sequence[Edge], *, wall: bool = False, door_is_open: bool | None = None) -> Edit:
    """Whatever stood on them goes, for a thin `wall`, a door that stands so, or nothing."""

    def change(state: State) -> None:
        grid = state.grid
        if not all(square in grid for edge in edges for square in edge):
            raise Refusal(
                "thin-wall", "The rim of the board is wall already. Choose a line between two squares."
            )
        doors = tuple(door for door in grid.doors if door.edge not in edges)
        walls = (*(it for it in grid.thin_walls if it not in edges), *(edges if wall else ()))
        state.grid = replace(grid, doors=doors, thin_walls=walls)
        for edge in edges if door_is_open is not None else ():
            state.grid = state.grid.with_door(*edge, is_open=bool(door_is_open))

    return tidy_edit("Paint", change)


def wall_in(squares: Squares) -> Edit:
    """Floor, with a thin wall all round it. A door on that line stays."""

    def change(state: State) -> None:
        inside = set(on_board(squares, state.grid))
        rock = [square for square in inside if state.grid[square] == Terrain.WALL]
        if rock:
            paint(rock, Terrain.FLOOR).change(state)
        sides = {
            edge_between(square, to)
            for square in inside
            for to in beside(square)
            if to not in inside and state.grid[to] != Terrain.WALL
        }
        paint_edges(sorted(it for it in sides if not state.grid.door_at(*it)), wall=True).change(state)

    return Edit("Paint", change)


def spread(squares: Squares, zone: Zone | None, team: Team | None = None) -> Edit:
    """Lay a zone that lasts, or with none, clear it. It does not act on whoever is there."""

    def change(state: State) -> None:
        why = "A zone lies only on floor or difficult ground."
        laid = dict.fromkeys(among(squares, state.grid.walkable, "zone", why) if zone else squares)
        state.zones = tuple(patch for patch in state.zones if patch.square not in laid)
        state.zones = zones.with_patches(state, [Patch(it, zone, team=team) for it in laid] if zone else [])

    return tidy_edit("Zone", change)


def lay(squares: Squares, item: Item | None) -> Edit:
    """Put an item on the ground or on an obstacle, or with none, clear the squares."""

    def change(state: State) -> None:
        if item:
            places = among(squares, resting_places(state.grid), "terrain", "Nothing can lie there.")
            state.ground += tuple(Lying(square, item) for square in places)
        else:
            state.ground = tuple(lying for lying in state.ground if lying.square not in squares)

    return tidy_edit("Items", change)


def resting_places(grid: Grid) -> frozenset[Square]:
    return grid.walkable | grid.obstacles


def sweep(squares: Squares) -> Edit:
    """Take away zones, items, obstacles, doors on squares, and whatever stands between two of the squares."""

    def change(state: State) -> None:
        grid, swept = state.grid, set(squares)
        if cleared := swept & (grid.obstacles | grid.door_squares):
            paint(cleared, Terrain.FLOOR).change(state)
        edges = [*grid.thin_walls, *(door.edge for door in grid.doors if door.edge)]
        for edit in (
            paint_edges([it for it in edges if swept.issuperset(it)]),
            spread(swept, None),
            lay(swept, None),
        ):
            edit.change(state)

    return Edit("Erase", change)


def resize(width: int, height: int, fill: Terrain = Terrain.FLOOR) -> Edit:
    def change(state: State) -> None:
        rows = (*state.grid.rows, *[""] * height)[:height]
        state.grid = replace(state.grid, rows=tuple(row[:width].ljust(width, fill) for row in rows))

    return tidy_edit("Resize", change)
