"""Checks each Universal VTT file in a folder against a fine drawing of its lines; plays and imports it.

Usage: python tests/tiled/check_uvtt_samples.py FOLDER
"""

import json
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path

import pygame
from click.testing import CliRunner

from game import tiled
from game.cli import main
from game.scenario import load_scenario
from game.scenario.open_ground import spread

FINE = 20
"""Pixels to a square."""


def drawn_rooms(export, size, *, shut):
    """The squares of each area that the file's lines part, less those whose centres are all but on a line."""
    origin = export["resolution"]["map_origin"]
    lines = export["line_of_sight"] + [portal["bounds"] for portal in export["portals"] if shut]
    plan = pygame.Surface((size[0] * FINE, size[1] * FINE), pygame.SRCALPHA)
    for line in lines:
        points = [((it["x"] - origin["x"]) * FINE, (it["y"] - origin["y"]) * FINE) for it in line]
        pygame.draw.lines(plan, "white", False, points, 3)
        for point in points:
            pygame.draw.circle(plan, "white", point, 2)
    free = pygame.mask.from_surface(plan)
    free.invert()
    for area in free.connected_components():
        squares = product(*map(range, size))
        if room := {(x, y) for x, y in squares if area.get_at(((x + 0.5) * FINE, (y + 0.5) * FINE))}:
            yield room


def wall_faults(export, grid):
    """With the doors shut, nobody may walk out of a room; with them open, nobody may be shut in."""
    size = grid.width, grid.height
    rooms = list(drawn_rooms(export, size, shut=True))
    clear = set().union(*rooms)
    for room in rooms:
        if beyond := {square for square, _ in spread(grid, room)} & clear - room:
            yield f"there is a gap between {min(room)} and {min(beyond)}"
    for room in drawn_rooms(export, size, shut=False):
        if sealed := room & clear - {
            square for square, _ in spread(grid.opened, [min(room & clear or room)])
        }:
            yield f"{min(sealed)} is sealed off from {min(room)}"


def door_faults(export, grid):
    origin, near = export["resolution"]["map_origin"], defaultdict(list)
    for portal in export["portals"]:
        x, y = (portal["position"][axis] - origin[axis] for axis in "xy")
        if 0.25 < x < grid.width - 0.25 and 0.25 < y < grid.height - 0.25:
            near[x, y] = [
                it for it in grid.doors if max(abs(it.at[0] + 0.5 - x), abs(it.at[1] + 0.5 - y)) <= 1
            ]
    yield from (f"there is no door at {place}" for place, doors in near.items() if not doors)


def faults(path, scratch):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        if result.exit_code:
            raise SystemExit(f"{path}: {arguments[0]}: {result.stderr.strip() or result.exception!r}")
        return result.stdout

    export, scenario = json.loads(path.read_bytes()), load_scenario(path)
    grid = scenario.setup.grid
    yield from wall_faults(export, grid)
    yield from door_faults(export, grid)
    starts = {creature.at for creature in scenario.setup.creatures.values()}
    for room in drawn_rooms(export, (grid.width, grid.height), shut=True) if grid.thin_walls else ():
        if starts & room and room & set(product((0, grid.width - 1), (0,))):
            yield f"{min(starts & room)} is out of doors, with a top corner of the picture"
    run("map", path)
    run("simulate", path, "--battles", 1, "--jobs", 1, "--blue", "recruit", "--red", "recruit")
    run("import", path, out := scratch / "imported.tmx")
    if load_scenario(out).setup != scenario.setup:
        yield "the imported map is another battle"


if __name__ == "__main__":
    paths = sorted(filter(tiled.is_uvtt, Path(sys.argv[1]).iterdir()))
    with tempfile.TemporaryDirectory() as scratch:
        failed = [f"{path}: {cause}" for path in paths for cause in faults(path, Path(scratch))]
    print(*failed, f"{len(paths)} Universal VTT samples have {len(failed)} faults", sep="\n")
    sys.exit(bool(failed) or not paths)
