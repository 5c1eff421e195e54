import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import game
from game import ai
from game.cli import main
from game.formats.files import MAPS
from game.match import records
from game.simulation.simulation_stats import wilson_interval
from tests.sweeps import sweep

RECRUITS = ["--blue", "recruit", "--red", "recruit"]


@pytest.fixture(autouse=True)
def own_levels(monkeypatch):
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", "arena", *map(str, arguments)])


def figures(*arguments):
    return json.loads(simulate("--json", *arguments).stdout)


def untimed(*arguments):
    return figures(*arguments) | {"seconds": 0, "think_ms": 0}


@pytest.mark.slow
def test_the_same_seed_gives_the_same_battles_for_any_jobs():
    alone = untimed("--battles", 3, "--red", "recruit", "--jobs", 1)
    assert alone == untimed("--battles", 3, "--red", "recruit", "--jobs", 2)
    assert alone != untimed("--battles", 3, "--red", "recruit", "--jobs", 1, "--seed", 2)


@pytest.mark.slow
def test_the_figures_add_up():
    found = figures("--battles", 10, "--jobs", 1, *RECRUITS)
    assert sum(found["wins"].values()) + found["draws"] == sum(found["rounds"].values()) == 10
    assert found["commands"]["end"] <= found["turns"] <= found["commands"]["end"] + 10 * 8
    assert found["commands"]["surgery"] == found["refused"] == 0
    dealt, taken = (sum(it[key] for it in found["creatures"].values()) for key in ("dealt", "taken"))
    assert dealt == pytest.approx(taken)
    assert sum(it["falls"] for it in found["creatures"].values()) >= 4
    assert 0 < found["think_ms"]["p50"] <= found["think_ms"]["p95"] <= found["think_ms"]["max"]


@pytest.mark.slow
def test_the_report_gives_deaths_and_what_was_spent():
    arguments = "--battles", 3, "--jobs", 1, *RECRUITS
    found, lines = figures(*arguments), [line.split() for line in simulate(*arguments).stdout.splitlines()]
    assert found["teams"]["blue"]["slots"] > 0
    for it in found["creatures"].values():
        row = next(
            line for line in lines if line[: len(it["name"].split()) + 1] == [*it["name"].split(), it["team"]]
        )
        assert [word for word in row if "%" in word] == [
            f"{it[key]:.0%}" for key in ("falls", "dies", "left_down")
        ]
        assert not it["slots"] or f"{it['slots']:.2f}" in row
    assert any(
        line[:3] == ["red", "too", "few"] and f"{found['teams']['red']['anyone_dies']:.1%}" in line
        for line in lines
    )


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.slow
def test_the_report_names_a_battle_whose_record_is_that_battle(tmp_path):
    arguments = "--battles", 8, "--jobs", 1, *RECRUITS
    found, path = figures(*arguments), tmp_path / "longest.json"
    number = found["examples"]["the longest"]
    assert f"{number} (the longest)" in " ".join(simulate(*arguments).stdout.split())
    assert "fivefoot replay" in simulate(*arguments, "--record", number, path).stdout
    match = records.load(path)
    assert match.state.round == max(map(int, found["rounds"]))
    assert match.state.outcome
    assert match.notes


@pytest.mark.parametrize("command", ["Attack('x')", "Attack('x', part='arm')", "Move(['a1'])"])
def test_a_refused_command_is_counted_and_ends_the_turn(tmp_path, command):
    (bot := tmp_path / "bot.py").write_text(f"import game\nchoose = lambda state: game.commands.{command}")
    found = figures("--record", 1, tmp_path / "record.json", "--blue", bot, "--red", "recruit")
    assert records.load(tmp_path / "record.json").state.outcome
    assert found["refused"] >= 4
    assert found["wins"]["red"] == 1


@pytest.mark.parametrize(
    ("source", "message"),
    sweep(
        [
            ("def choose(state):\n    return 1 / 0", "line 2: ZeroDivisionError"),
            ("def choose(state):\n    raise SystemExit", "line 2: SystemExit"),
            ("def choose(state):\n    pass", "choose must return a command"),
            (
                "import game\ndef choose(state):\n    return game.Decision(None)",
                "choose must return a command",
            ),
            (
                "import game\nchoose = lambda _: game.Decision(game.commands.End(), 0.75)",
                "reason must be text",
            ),
            (
                "import game\nchoose = lambda _: game.Decision(game.commands.End(), chr(0xD800))",
                "must be text",
            ),
            ("choose = lambda _: 10**9999", "choose must return a command"),
            ("import game\nchoose = lambda s: game.decide('recruit', s)\nanswer = max", "TypeError"),
            (
                "import game\nchoose = lambda s: game.decide('recruit', s)\nanswer = lambda *_: 'take'",
                "an Answer",
            ),
            ("import os\nchoose = lambda _: os._exit(1)", "a worker process died"),
            ("def choose(:", "SyntaxError"),
            ("", "define choose(state)"),
        ],
        quick=2,
    ),
)
def test_a_faulty_bot_is_named(tmp_path, source, message):
    (bot := tmp_path / "bot.py").write_text(source)
    result = simulate("--battles", 2, "--jobs", 2, "--blue", bot, "--red", "recruit")
    assert result.exit_code == 2
    assert str(bot) in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--blue", "human"], "a human cannot be simulated"),
        (["--red", "vetran"], "did you mean 'veteran'"),
        (["--red", "lost.py"], "no such file"),
        (["--gold", "recruit"], "this map has no gold team"),
        (["--rule", "diagonals"], "is not KEY=VALUE"),
        (["--battles", 0], "--battles"),
    ],
)
def test_a_mistake_gets_a_plain_message(arguments, message):
    result = simulate(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_prints_what_it_has(tmp_path):
    # A worker speaks up after some battles, by when the first have been handed in.
    (bot := tmp_path / "bot.py").write_text(
        "import game, sys\nstarted = []\n"
        "def choose(state):\n"
        "    if state.round == 1 and state.active.id == 'brenna':\n"
        "        started.append(1)\n"
        "        if len(started) == 20:\n"
        "            print('well under way', file=sys.stderr, flush=True)\n"
        "    return game.commands.End()\n"
    )
    options = ["--battles", "1000000", "--jobs", "2", "--json", "--blue", bot, "--red", "recruit"]
    # A shell that runs the tests in the background has them ignore SIGINT, which a child would inherit.
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    program = f"{heeding}; from game.cli import main; main()"
    command = [sys.executable, "-c", program, "simulate", "arena", *options]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True) as run:
        try:
            run.stderr.readline()
            os.killpg(run.pid, signal.SIGINT)
            out, errors = run.communicate(timeout=30)
        finally:
            run.kill()
    assert run.returncode == 130
    assert 0 < json.loads(out)["battles"] < 1000000
    assert "Traceback" not in errors


SPAWNED = """
import multiprocessing, sys, game
game.register("statue", lambda state: game.commands.End())
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    found = [game.simulate("arena", battles=3, jobs=jobs, blue=sys.argv[1], red="statue") for jobs in (1, 2)]
    assert found[0]["creatures"] == found[1]["creatures"] and found[1]["wins"]["blue"] == 3
"""


@pytest.mark.slow
def test_spawned_workers_know_registered_bots_and_bot_files(tmp_path):
    (script := tmp_path / "script.py").write_text(SPAWNED)
    (bot := tmp_path / "bot.py").write_text(
        "import game\nchoose = lambda state: game.decide('recruit', state)"
    )
    environment = os.environ | {"PYTHONPATH": str(MAPS.parent)}
    assert subprocess.run([sys.executable, script, bot], env=environment, timeout=120).returncode == 0


def test_a_registered_bot_that_returns_the_wrong_thing_is_blamed_on_its_file():
    game.register("mute", lambda state: None)
    with pytest.raises(game.FileError, match=r"test_simulate\.py: choose must return a command"):
        game.simulate("arena", battles=1, blue="mute", red="mute")


SLOW_SECOND_WORKER = """
import os, pygame, time
from game import scenario
from game.simulation import runner as simulation
pygame.display.init()
forks = []
os.register_at_fork(before=lambda: forks.append(1), after_in_child=lambda: time.sleep(len(forks) - 1))
setup = scenario.load_scenario("arena").setup
next(simulation.simulate(setup, dict(blue="recruit", red="recruit"), 9, jobs=2))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_worker_that_is_slow_to_start_still_stops():
    assert subprocess.run([sys.executable, "-c", SLOW_SECOND_WORKER], timeout=30).returncode == 0


def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_report(tmp_path):
    arena = (MAPS / "arena.tmx").read_text(encoding="utf-8").replace('"tilesets/', f'"{MAPS}/tilesets/')
    (tmp_path / "arena.tmx").write_text(arena.replace("The Arena", "Арена"), encoding="utf-8")
    arguments = ["simulate", str(tmp_path / "arena.tmx"), "--battles=1", "--blue=recruit", "--red=recruit"]
    result = CliRunner(charset="cp1252").invoke(main, arguments)
    assert (result.exit_code, result.stdout[:6]) == (0, "?????:")


def test_a_record_replaces_only_a_record_whatever_its_name(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert "is not a record" in simulate("--record", 1, notes, *RECRUITS).stderr
    assert notes.read_text() == "mine"
    assert [simulate("--record", n, tmp_path / "battle", *RECRUITS).exit_code for n in (1, 2)] == [0, 0]
    assert (tmp_path / "battle").stat().st_mode == notes.stat().st_mode


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_the_help_names_every_level(command):
    words = CliRunner().invoke(main, [command, "--help"]).stdout
    assert [level for level in ai.LEVELS if level not in words] == []
