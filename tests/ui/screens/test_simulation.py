"""All with real worker processes."""

import multiprocessing
import subprocess
import sys
import threading

import pytest

from game import ai
from game.simulation import runner
from game.simulation.simulation_stats import simulation_stats_of
from game.ui.screens.title.screen import TitleScreen
from game.ui.shell import crash
from game.ui.words.phrasing import percent
from tests.ui.simulating import brawl, finish, wait_until

RECRUITS = {"blue": "recruit", "red": "recruit"}
STALLING = """
import game, time
turns = set()
def choose(state):
    if state.round == 1:
        turns.add(str([it.initiative for it in state.creatures.values()]))
    if len(turns) > 2:
        time.sleep(600)
    return game.decide("recruit", state)
"""
"""Each worker plays a battle or two, and then never ends one."""


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setattr(runner, "cores", lambda: 2)
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))


@pytest.fixture
def simulating(drive, monkeypatch):
    def start(scenario, levels=None, battles=2):
        monkeypatch.setattr("game.ui.screens.simulation.screen.BATTLES", battles)
        player = drive(TitleScreen)
        player.app.routes.open_simulation(scenario, levels)
        player.settle()
        return player

    return start


@pytest.fixture
def stalled(simulating, tmp_path):
    (bot := tmp_path / "bot.py").write_text(STALLING)
    player = simulating(brawl(each=2), dict.fromkeys(RECRUITS, str(bot)), 50)
    wait_until(player, lambda: player.screen.simulation.battles)
    assert len(multiprocessing.active_children()) == 2
    return player


def assert_all_stop():
    for thread in threading.enumerate():
        if thread.name == "simulation":
            thread.join(20)
            assert not thread.is_alive()
    assert multiprocessing.active_children() == []


def reads(player, key):
    place = player.find(key)
    return next(words for words, rect in player.screen.tree.scene.texts if rect == place)


def untimed(figures):
    return figures | {"seconds": 0, "think_ms": 0}


@pytest.mark.slow
def test_the_window_shows_the_command_lines_figures_and_the_battles_that_it_counted(simulating):
    scenario = brawl(each=2)
    player = simulating(scenario, {"blue": "recruit"}, 5)
    screen, levels = player.screen, {"blue": "recruit", "red": "veteran"}
    assert screen.party == "red" and player.sees("Bots play every side")
    finish(player)
    assert (reads(player, "progress"), reads(player, "verdict")) == ("5 battles", "Too few battles to tell")
    player.click("Play 5 more")
    finish(player)
    assert_all_stop()
    figures = simulation_stats_of(scenario.setup, levels, 1, runner.simulate(scenario.setup, levels, 10), 0)
    assert untimed(screen.simulation.figures) == untimed(figures)
    for party, which in ("red", "typical"), ("blue", "worst"):
        player.click(f"party {party}")
        toll = figures["teams"][party]
        assert reads(player, "verdict").lower() == toll["verdict"]
        assert reads(player, "wins") == percent(figures["wins"][party] / 10)
        assert reads(player, "deaths") == percent(toll["anyone_dies"])
        player.click(which)
        counted, _ = runner.fight(scenario.setup, levels, 1, toll[which])
        assert player.screen.board.playback.view == counted.state
        assert player.sees(f"number {toll[which]}")
        player.click("Close")
        assert player.screen is screen


def test_the_map_glows_only_where_blows_landed(simulating):
    scenario = brawl()
    player = simulating(scenario, RECRUITS)
    box, grid = player.find("heat map"), scenario.setup.grid
    px = min(box.w // grid.width, box.h // grid.height)

    def colours():
        left, top = box.centerx - px * grid.width // 2, box.centery - px * grid.height // 2
        at = player.app.surface.get_at
        return {f"{x},{y}": at((left + x * px + px // 2, top + y * px + px // 5)) for x, y in grid.walkable}

    assert player.sees("No battle has ended yet")
    before = colours()
    finish(player)
    changed = {square for square, colour in colours().items() if colour != before[square]}
    assert changed == set(player.screen.simulation.figures["damage_by_square"]) != set()


def test_cancel_stops_the_workers_and_keeps_what_has_come(stalled):
    stalled.click("Cancel")
    done = stalled.screen.simulation.battles
    assert reads(stalled, "progress") == f"Stopped at {done} of 50"
    assert stalled.sees(f" of {done}. ") and stalled.spot(f"Play {50 - done} more")
    assert_all_stop()


@pytest.mark.slow
def test_back_stops_the_workers(stalled):
    stalled.click("Back")
    assert isinstance(stalled.screen, TitleScreen)
    assert_all_stop()


@pytest.mark.slow
def test_a_crash_stops_the_workers(stalled, monkeypatch):
    monkeypatch.setattr(stalled.app, "run", lambda: 1 / 0)
    with pytest.raises(SystemExit):
        crash.run_guarded(stalled.app)
    assert_all_stop()


@pytest.mark.slow
def test_a_dead_worker_gives_a_message_and_the_rest_are_stopped(stalled):
    screen = stalled.screen
    multiprocessing.active_children()[0].kill()
    wait_until(stalled, lambda: stalled.sees("A worker process died"))
    assert_all_stop()
    stalled.press("esc")
    assert stalled.screen is screen and stalled.sees("Stopped at") and stalled.spot("play more")


@pytest.mark.slow
def test_a_faulty_bot_is_named(simulating, tmp_path):
    (bot := tmp_path / "bot.py").write_text("def choose(state):\n    return 1 / 0")
    player = simulating(brawl(), dict.fromkeys(RECRUITS, str(bot)), 1)
    wait_until(player, lambda: player.sees("line 2: ZeroDivisionError"))


LEAVING = """
import os, sys
if __name__ == "__main__":
    from tests.ui.driver import Driver
    from tests.ui.simulating import brawl, wait_until
    levels = dict(blue=sys.argv[1], red=sys.argv[1])
    player = Driver(lambda app: app.routes.open_simulation(brawl(each=2), levels))
    wait_until(player, lambda: player.screen.simulation.battles)
    player.close() if sys.argv[2] == "quit" else os._exit(0)
"""


@pytest.mark.slow
@pytest.mark.parametrize("how", ["quit", "die"])
def test_no_worker_outlives_the_game(tmp_path, how):
    """The workers share its output, which ends only when the last of them has."""
    (bot := tmp_path / "bot.py").write_text(STALLING)
    program = f"from game.simulation import runner; runner.cores = lambda: 2\n{LEAVING}"
    done = subprocess.run([sys.executable, "-c", program, bot, how], capture_output=True, timeout=120)
    assert done.returncode == 0 and b"Traceback" not in done.stderr


@pytest.mark.slow
def test_the_skirmish_builder_simulates_its_armies_with_the_veteran_for_people(drive):
    player = drive(lambda app: app.routes.open_skirmish(hot_seat=False))
    builder = player.screen
    player.click("Simulate")
    assert player.sees("How deadly is it?") and player.sees("played by the veteran bot")
    assert player.screen.party == "blue" and player.sees("0 of 2 battles")
    player.click("Back")
    assert player.screen is builder
    assert_all_stop()


def test_one_team_alone_is_refused(simulating):
    player = simulating(brawl(teams=1))
    assert isinstance(player.screen, TitleScreen) and player.sees("at least two teams")
