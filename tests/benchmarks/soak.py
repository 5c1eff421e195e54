"""AI battles in a window, one after another, to see whether memory grows.

Run: python -m tests.benchmarks.soak [MINUTES]
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from itertools import count
from statistics import mean

import psutil
import pygame

from game.formats.files import MAPS
from game.match.match import Side
from game.scenario import load_scenario
from game.ui.routes import ScreenRoutes
from game.ui.shell.app import App


def main(minutes=60):
    app, clock, start = App(ScreenRoutes, (1280, 720)), pygame.time.Clock(), time.monotonic()
    app.change_settings(others_speed=4)
    maps = sorted(MAPS.glob("*.tmx"))
    resident = defaultdict(list)
    for number in count():
        field = load_scenario(maps[number % len(maps)])
        sides = dict.fromkeys(field.setup.teams, Side("veteran"))
        app.routes.open_battle(field.match(sides, number))
        battle = app.top
        while not battle.turns.over:
            app.frame(clock.tick(15) / 1000)
            app.window.flip()
        passed = (time.monotonic() - start) / 60
        if passed >= minutes:
            break
        resident[int(passed // 10)].append(megabytes := psutil.Process().memory_info().rss / 2**20)
        print(f"minute {passed:.0f}, battle {number + 1}: {megabytes:.0f} MB", flush=True)
    for tens, sizes in resident.items():
        print(f"from minute {10 * tens}: mean {mean(sizes):.0f} MB, most {max(sizes):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FIVEFOOT_DATA"]:
        main(*map(int, sys.argv[1:]))
