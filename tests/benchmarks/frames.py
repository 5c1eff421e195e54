"""Times the real battle screen, its memory, the launch and an idle window.

Run: python -m tests.benchmarks.frames
Frames are drawn in software on SDL's dummy driver, so the copy to the display is left out.
"""

import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import psutil
import pygame

from game.content import shipped_catalogue
from game.engine.commands import Open
from game.engine.grid import Door, Grid
from game.engine.state import State
from game.match.match import Match, Side
from game.scenario.armies import named
from game.ui.screens.battle.screen import BattleScreen
from tests.ui.driver import Driver

SIZE, FRAMES = (1920, 1080), 600
DOOR = (50, 53), (50, 54)
LAUNCH = """
from game.cli import main
from game.ui.shell.app import App
App.run = lambda app: app.frame(0)
main([])
"""


def crowded_match(blue):
    """Two armies of 30, face to face in the middle of a 100×100 cave."""
    dice, catalogue = random.Random(1), shipped_catalogue()
    grid = Grid(tuple("".join(dice.choices(".#:+~", (80, 12, 3, 2, 3), k=100)) for _ in range(100)))
    kinds = [kind for kind, sheet in catalogue.creatures.items() if sheet.span == 1]
    creatures = []
    for team, columns in ("blue", range(41, 50)), ("red", range(51, 60)):
        squares = sorted((x, y) for x, y in grid.walkable if x in columns and 45 <= y < 55)
        creatures += [catalogue.creature("", dice.choice(kinds), team, at) for at in dice.sample(squares, 30)]
    return Match(
        State(grid, named(creatures), on_map=True), 1, {"blue": blue, "red": Side("recruit")}, "Crowd"
    )


def post(kind, **fields):
    pygame.event.post(pygame.Event(kind, **fields))


def circling(frame):
    """A right drag at 12 pixels a frame, out from the armies over fresh ground and back."""
    if frame == 0:
        post(pygame.MOUSEBUTTONDOWN, pos=(960, 500), button=3)
    angle = math.tau * frame / FRAMES
    rel = round(12 * math.cos(angle)), round(12 * math.sin(angle))
    post(pygame.MOUSEMOTION, pos=(960, 500), rel=rel, buttons=(0, 0, 1))
    if frame == FRAMES - 1:
        post(pygame.MOUSEBUTTONUP, pos=(960, 500), button=3)


def pointing(frame):
    """A new square at every sixth frame."""
    at = 960 + round(420 * math.sin(frame / 30)), 500 + round(260 * math.sin(frame / 47))
    post(pygame.MOUSEMOTION, pos=at, rel=(1, 1), buttons=(0, 0, 0))


def torchlit_match():
    """A hero at a door, on a 100×100 map of rooms with thin walls, a door to each side and torches."""
    rows = tuple("".join("#" if x % 6 == y % 6 == 1 else "." for x in range(100)) for y in range(100))
    edges = [((line, along), (line + 1, along)) for line in range(5, 99, 6) for along in range(100)]
    edges += [(a[::-1], b[::-1]) for a, b in edges]
    doors = tuple(Door(a, False, b) for a, b in edges if 2 in (a[0] % 6, a[1] % 6))
    walls = tuple(sorted(set(edges) - {door.edge for door in doors}))
    make = shipped_catalogue().creature
    creatures = named([make("", "guardian", "blue", DOOR[0]), make("", "goblin", "red", (58, 46))])
    state = State(Grid(rows, doors, walls), creatures, order=tuple(creatures), on_map=True)
    return Match(state, 1, {"blue": Side(humans=("Player",)), "red": Side("recruit")}, "Rooms")


def time_door():
    """The frames of a door's opening, against as many with nothing happening."""
    player = Driver(lambda app: BattleScreen(app, torchlit_match()), SIZE)
    turns = player.screen.turns

    def working(frame):
        if frame % 60 == 0:
            turns.undo() if turns.match.inputs else turns.send(Open(*DOOR))

    time_frames("standing at a door", player.app, lambda frame: player.screen.invalidate())
    time_frames("opening it and undoing that", player.app, working)
    player.close()


def time_frames(title, app, act):
    times = []
    for frame in range(FRAMES):
        act(frame)
        start = time.process_time()
        app.frame(1 / 60)
        times.append(1000 * (time.process_time() - start))
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{title}: median {median:.1f} ms, p95 {p95:.1f} ms, worst {max(times):.0f} ms")


def idle_share(app, seconds=4):
    """Run the real loop with no input."""
    screens = app.screens
    app.top.on_close = lambda: None
    pygame.time.set_timer(pygame.QUIT, seconds * 1000, loops=1)
    start = time.process_time()
    app.run()
    app.screens = screens
    return (time.process_time() - start) / seconds


def launch_seconds():
    """With Python's bytecode cached, as it is once installed."""
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", LAUNCH], check=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    )
    return time.perf_counter() - start


def main():
    print(f"launch to the title screen: {statistics.median(launch_seconds() for _ in range(5)):.2f} s")
    time_door()
    player = Driver(lambda app: BattleScreen(app, crowded_match(Side(humans=("Player",)))), SIZE)
    time_frames("panning", player.app, circling)
    time_frames("pointing at squares and creatures", player.app, pointing)
    player.settle()
    print(f"idle, flames burning: {idle_share(player.app):.1%} of a core")
    for _ in range(150):
        player.app.frame(0.1)
    print(f"idle, at rest: {idle_share(player.app):.1%} of a core")
    player.app.reset(BattleScreen(player.app, crowded_match(Side("recruit"))))
    player.app.frame(0)
    time_frames("panning while the AI plays", player.app, circling)
    print(f"resident memory: {psutil.Process().memory_info().rss / 2**20:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", FIVEFOOT_DATA=folder)
        main()
