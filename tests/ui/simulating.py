"""A quick encounter for the simulation screen, and waiting for its battles."""

import time
from dataclasses import replace

from game.content import shipped_catalogue
from game.engine.creature import TEAMS
from game.scenario import load_scenario


def brawl(teams=2, each=1):
    """Frail swordsmen, shoulder to shoulder in the middle of the arena."""
    arena, make = load_scenario("arena"), shipped_catalogue().creature
    grid = arena.setup.grid
    squares = sorted(
        grid.walkable, key=lambda at: (abs(at[0] - grid.width // 2) + abs(at[1] - grid.height // 2), at)
    )
    stats = {"hands": ["longsword"], "max_hp": 3, "base_attack": 6, "stamina": 5}
    creatures = {
        f"c{n}": make(f"c{n}", "", TEAMS[n % teams], squares[n], stats | {"name": f"Brawler {n + 1}"})
        for n in range(teams * each)
    }
    return replace(arena, setup=replace(arena.setup, creatures=creatures))


def wait_until(driver, done, seconds=120):
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline, f"still waiting, with these on show: {driver.texts()}"
        time.sleep(0.02)
        driver.app.frame(0.5, draw=False)


def finish(driver):
    """Until every battle is in and on show."""
    wait_until(driver, lambda: not driver.screen.simulation.running)
    driver.app.frame(0.5)
    driver.settle()
