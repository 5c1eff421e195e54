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
from tests.engine.positions import position

PAGE = (Path(__file__).parents[1] / "docs" / "scripting.md").read_text(encoding="utf-8")
BOT, SCRIPT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def own_levels(monkeypatch):
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))


@pytest.mark.slow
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


def test_a_bot_may_still_be_called_master_and_then_plays_under_that_name():
    state = game.load("arena").state
    assert game.decide("master", state).command != game.commands.End()
    game.register("master", lambda state: game.Decision(game.commands.End(), "Mine."))
    command, reason = game.decide("master", state)
    assert (command, reason) == (game.commands.End(), "Mine.")
    assert game.simulate("arena", battles=1, blue="master", red="recruit")["wins"]["red"] == 1


def test_a_bot_can_read_creatures_items_and_objectives():
    state = position(
        "A..o.\n.....",
        """zones = { b2 = "web" }
creatures.A = { pack = ["healing-potion", "scroll-of-web", "healers-kit", "shield", "sling", "torch"] }
creatures.o = { size = "large", max_hp = 30, hp = 7, traits = ["grab"], conditions = ["marked"] }""",
    )
    foe, pack = state.creatures["o"], state.active.pack
    assert (foe.size, foe.max_hp, len(foe.squares), foe.traits) == ("large", 30, 4, ("marked", "grab"))
    assert [item.kind for item in pack] == ["potion", "scroll", "kit", "shield", "weapon", "other"]
    assert (pack[1].scroll.id, pack[4].is_ranged) == ("web", True)
    assert [(it.square, it.zone.id) for it in state.zones] == [((1, 1), "web")]
    goal = game.load("shrine").state.objectives[0]
    assert (goal.kind, goal.held) == ("hold", 0) and goal.squares and goal.rounds


def test_a_bot_can_read_doors_and_thin_walls():
    rest = 'doors = { c1 = "closed", "a1|a2" = "closed", "b1|b2" = "open" }\nthin_walls = ["d1|d2"]'
    grid = position("A..o\n....", rest).grid
    assert grid.closed_doors == {(2, 0)}
    assert grid.barred_edges == {((x, y), (x, 1 - y)) for x in (0, 3) for y in (0, 1)}


def test_a_bot_can_read_a_spells_odds():
    caster = 'creatures.A.caster = { level = 1, slots = [1], spells = ["burning-hands", "ray-of-frost"] }'
    state = position("A.o", caster)
    (burnt,) = game.preview(state, [game.commands.Cast("burning-hands", aim="e")]).caught
    (chilled,) = game.preview(state, [game.commands.Cast("ray-of-frost", "o")]).caught
    assert (burnt.creature.id, burnt.saves, burnt.damage) == ("o", 0.5, pytest.approx(1.75))
    assert (chilled.saves, chilled.damage) == pytest.approx((0.45, 0.55 * 2 * 1.05))
