import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import game
from game import ai
from game.cli import main

PAGE = (Path(__file__).parents[1] / "docs" / "scripting.md").read_text(encoding="utf-8")
BOT, SCRIPT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def own_levels(monkeypatch):
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))


def test_the_manuals_bot_simulates_and_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("opportunist.py").write_text(BOT)
    simulate, play = (shlex.split(line)[1:] for line in re.findall(r"^fivefoot .*opportunist.*", PAGE, re.M))
    figures = json.loads(CliRunner().invoke(main, [*simulate, "--json"]).stdout)
    assert (figures["battles"], figures["refused"], figures["draws"]) == (4, 0, 0)
    assert CliRunner().invoke(main, [*play, "--screenshot", "shot.png"]).exit_code == 0


def test_the_manuals_script_runs(capsys):
    exec(SCRIPT, {})
    *blows, winner, wins = capsys.readouterr().out.splitlines()
    assert len(blows) > 4
    assert winner in ("blue won", "red won")
    assert wins == "{'blue': 2, 'red': 0}"


def test_every_export_exists_and_is_in_the_manual():
    for name in game.__all__:
        assert getattr(game, name)
        assert re.search(rf"`{name}\b", PAGE)


def test_importing_the_package_loads_nothing_else():
    code = "import game, sys; print([name for name in sys.modules if name.startswith(('game.', 'pygame'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_wrong_names_are_refused():
    with pytest.raises(ValueError, match="cannot be called 'veteran'"):
        game.register("veteran", print)
    with pytest.raises(ValueError, match="unknown AI level 'vetran'"):
        game.decide("vetran", game.load("arena").state)
    with pytest.raises(ValueError, match="no green team"):
        game.simulate("arena", green="recruit")
