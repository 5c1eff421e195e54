"""Times the real battle screen, its memory, the launch and an idle window.

Run: python -m tests.benchmarks.frames [launch|door|panning|crowd|shipped|swift|loading|idle]...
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
from collections import defaultdict
from contextlib import closing
from itertools import chain

import psutil
import pygame

from game.engine.commands import Open
from game.match import saves
from game.ui.screens.battle.screen import BattleScreen
from tests.benchmarks import frame_battles as battles
from tests.ui.driver import Driver

SIZE, FRAMES = (1920, 1080), 600
LAUNCH = """
from game.cli import main
from game.ui.shell.app import App
App.run = lambda app: app.frame(0)
main([])
"""


def window():
    return closing(Driver(lambda app: app.routes.open_title(), SIZE))


def show(player, match):
    """Open a battle, past its briefing."""
    player.app.reset(screen := BattleScreen(player.app, match))
    if match.humans:
        player.settle()
        if player.spot("begin"):
            player.click("begin")
    return screen


def post(kind, **fields):
    pygame.event.post(pygame.Event(kind, **fields))


def frame_ms(app):
    start = time.process_time()
    app.frame(1 / 60)
    return 1000 * (time.process_time() - start)


def report(title, times):
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{title}: median {median:.1f} ms, p95 {p95:.1f} ms, worst {max(times):.0f} ms, of {len(times)}")


def time_frames(title, app, act):
    times = []
    for frame in range(FRAMES):
        act(frame)
        times.append(frame_ms(app))
    report(title, times)


def circling(frame):
    """A right drag at 12 pixels a frame, out from the armies over fresh ground and back."""
    if frame == 0:
        post(pygame.MOUSEBUTTONDOWN, pos=(960, 500), button=3)
    angle = math.tau * frame / FRAMES
    rel = round(12 * math.cos(angle)), round(12 * math.sin(angle))
    post(pygame.MOUSEMOTION, pos=(960, 500), rel=rel, buttons=(0, 0, 1))
    if frame == FRAMES - 1:
        post(pygame.MOUSEBUTTONUP, pos=(960, 500), button=3)


def until_still(player):
    """The time of each frame until the offer is shown, and of each in the short while after that."""
    times, screen = [frame_ms(player.app)], player.screen
    while screen.controls and screen.controls.thinking:
        times.append(frame_ms(player.app))
    return times, [frame_ms(player.app) for _ in range(5) if screen.busy]


def look_around(player):
    """Half a second passes over new ground, whose baking is what `panning` times."""
    for _ in range(5):
        player.app.frame(0.1)


def point_at(player, square):
    camera = player.screen.board.camera
    if not camera.safe.contains(camera.rect_of(square)):
        player.app.top.tree.leave()
        camera.pan(pygame.Vector2(camera.safe.center) - camera.rect_of(square).center)
        look_around(player)
    post(pygame.MOUSEMOTION, pos=camera.rect_of(square).center, rel=(1, 1), buttons=(0, 0, 0))
    return until_still(player)


def time_pointing(title, matches, squares):
    """Every foe and so many squares within a run, once each, so that no answer is remembered."""
    slowest, waits, dice = defaultdict(list), [], random.Random(1)
    with window() as player:
        for match in matches:
            turns, state = show(player, match).turns, match.state
            actor = state.active
            look_around(player)
            turns.moved_on()
            slowest["the start of a turn"].append(max(chain(*until_still(player))))
            near = sorted(state.grid.walkable.intersection(state.grid.around(actor.at, 2 * actor.speed)))
            places = [(it.at, f"a foe, as {battles.role_of(actor)}") for it in state.enemies(actor)]
            places += [(at, "a square") for at in dice.sample(near, min(squares, len(near)))]
            for at, what in dice.sample(places, len(places)):
                times, after = point_at(player, at)
                slowest[what].append(max(times + after))
                waits.append(sum(max(ms, 1000 / 60) for ms in times[:-1]) + times[-1])
    pointing = [ms for what, times in slowest.items() if what.startswith("a ") for ms in times]
    report(f"{title}, the slowest frame on reaching a square or foe", pointing)
    for what, times in sorted(slowest.items()):
        report(f"    {what}", times)
    report("    the wait for the answer, at 60 frames a second", waits)


def launch():
    """With Python's bytecode cached, as it is once installed."""
    times, settings = [], os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", LAUNCH], check=True, env=settings)
        times.append(time.perf_counter() - start)
    print(f"launch to the title screen: {statistics.median(times):.2f} s")


def door():
    """The frames of a door's opening, against as many with nothing happening."""
    with window() as player:
        turns = show(player, battles.torchlit_match()).turns

        def working(frame):
            if frame % 60 == 0:
                turns.undo() if turns.match.inputs else turns.send(Open(*battles.DOOR))

        time_frames("standing at a door", player.app, lambda frame: player.screen.invalidate())
        time_frames("opening it and undoing that", player.app, working)


def panning():
    with window() as player:
        for title, blue in ("panning", battles.PLAYER), ("panning while the AI plays", battles.BOT):
            show(player, battles.crowded_match(blue))
            player.app.frame(0)
            time_frames(title, player.app, circling)
        print(f"resident memory: {psutil.Process().memory_info().rss / 2**20:.0f} MB")


def crowd():
    time_pointing(
        "100×100, 60 creatures", battles.turns_in(battles.crowded_match(battles.BOT), range(2, 4)), 60
    )


def shipped():
    time_pointing("shipped maps", battles.shipped_turns(), 8)


def swift():
    time_pointing("Speed 40", battles.swift_matches(), 4)


def loading():
    """Playing the battle first takes most of a minute. The first load is the one that a player waits for."""
    match = battles.finished_match()
    path, events, times = saves.save(match), len(match.log), []
    del match
    with window() as player:
        for _ in range(3):
            start = time.process_time()
            player.app.routes.open_file(path)
            player.app.frame(1 / 60)
            times.append(time.process_time() - start)
            player.app.routes.open_title()
    print(
        f"loading a finished battle of 200 creatures ({events:,} events, {path.stat().st_size / 1e6:.1f} MB),"
        f" file to first frame: {times[0]:.2f} s, and {min(times[1:]):.2f} s a second time"
    )


def idle():
    with window() as player:
        show(player, battles.crowded_match(battles.PLAYER))
        print(f"idle, flames burning: {idle_share(player.app):.1%} of a core")
        for _ in range(150):
            player.app.frame(0.1)
        print(f"idle, at rest: {idle_share(player.app):.1%} of a core")


def idle_share(app, seconds=4):
    """Run the real loop with no input."""
    screens = app.screens
    app.top.on_close = lambda: None
    pygame.time.set_timer(pygame.QUIT, seconds * 1000, loops=1)
    start = time.process_time()
    app.run()
    app.screens = screens
    return (time.process_time() - start) / seconds


BENCHMARKS = {it.__name__: it for it in (launch, door, panning, crowd, shipped, swift, loading, idle)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", FIVEFOOT_DATA=folder)
        for name in sys.argv[1:] or BENCHMARKS:
            BENCHMARKS[name]()
