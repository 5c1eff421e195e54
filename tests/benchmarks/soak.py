"""AI battles in a window, one after another, to see whether memory grows.

Run: python -m tests.benchmarks.soak [MINUTES]
"""

import os
import resource
import sys
import tempfile
import time
from itertools import count

import pygame

from game.files import MAPS
from game.play.match import Match, Side
from game.play.scenario import load_scenario
from game.ui.app import App
from game.ui.screens.title import open_battle


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(minutes=60):
    app, clock, start = App((1280, 720)), pygame.time.Clock(), time.monotonic()
    app.change_settings(others_speed=4)
    maps = sorted(MAPS.glob("*.tmx"))
    for number in count():
        field = load_scenario(maps[number % len(maps)])
        sides = dict.fromkeys(field.setup.teams, Side("veteran"))
        open_battle(app, Match(field.setup, number, sides, field.title, map=field.path))
        battle = app.top
        while not battle.over:
            app.frame(clock.tick(15) / 1000)
            app.window.flip()
        passed = (time.monotonic() - start) / 60
        print(f"minute {passed:.0f}, battle {number + 1}: peak {peak_mb():.0f} MB", flush=True)
        if passed >= minutes:
            return


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FIVEFOOT_DATA"]:
        main(*map(int, sys.argv[1:]))
