import os

import pytest
from click.testing import CliRunner

from game import ai
from game.ai import custom
from game.cli import main
from game.engine.rules import space
from game.engine.state import Switches
from game.match import records, saves
from game.match.match import Match, Side
from game.scenario import load_scenario
from game.ui.screens.battle.end import EndScreen
from tests.ui.battle_driver import HOT_SEAT, SOLO, Table


def play_out(t, *, keys=False):
    """Attack whoever is nearest, or else head for them, until the end screen."""
    t.app.change_settings(own_speed=16, others_speed=16)
    for _ in range(400):
        assert t.battle.board.playback.view == t.match.state
        if isinstance(t.screen, EndScreen):
            return
        if t.battle.prompt:
            choice = next(filter(None, map(t.spot, ("strike", "block", "dodge", "take"))))
            t.press(choice.hotkey)
            continue
        state, before = t.match.state, len(t.match.inputs)
        if state.turn.standard and keys:
            t.press("n", "enter")
        elif state.turn.standard:
            enemy = min(state.enemies(state.active), key=lambda it: space.distance(state, state.active, it))
            t.pick(enemy.id)
        if len(t.match.inputs) == before:
            t.press("space")
    raise AssertionError("the battle never ended")


def test_a_solo_battle_on_the_bridge_to_the_end_screen_and_a_rematch():
    scenario = load_scenario("bridge")
    t = Table(Match(scenario.setup, 4, SOLO, scenario.title, scenario.briefing, scenario.path), (960, 540))
    play_out(t)
    assert t.match.state.outcome and any(it.do == "attack" for it in t.sent)
    assert records.load(saves.newest_first()[0][0]).state == t.match.state
    t.click("Rematch")
    assert t.screen.match is not t.match and not t.screen.match.state.outcome
    t.close()


def test_a_hot_seat_battle_by_keyboard_alone(table):
    t = table("A...o\nB...p", "".join(f"creatures.{id}.max_hp = 4\n" for id in "ABop"), sides=HOT_SEAT)
    t.match.battle._resolution.dice = t.match.dice
    assert t.sees("Ann's turn")
    play_out(t, keys=True)
    assert t.match.state.outcome.winner


def test_the_briefing_does_not_jump_when_the_pointer_first_moves():
    t = Table(load_scenario("doorway").match(SOLO, 2))
    before = t.find("dismiss")
    t.screen.invalidate()
    t.settle()
    assert t.find("dismiss") == before
    t.close()


def test_each_player_gets_a_recap(table):
    t = table("A...o", sides=HOT_SEAT)
    t.roll(18, 1)
    t.pick("o")
    t.press("space")
    assert t.sees("Bo's turn") and t.sees("Since Bo last acted") and t.sees("moved, hit o for 3")


def test_the_arrows_and_enter_move(table):
    t = table("A.....\n.....o")
    t.press("right", "right", "down", "enter")
    assert t["A"].at == (2, 1)


def test_a_click_skips_the_computers_turn(table):
    t = table("A...........o")
    t.patient = False
    t.press("space")
    t.click((640, 300))
    for _ in range(60):
        t.app.frame(0, draw=False)
    assert t.battle.controls and t.match.state.round == 2


def test_a_full_disk_does_not_end_the_battle(table, data_folder):
    data_folder.write_text("a file, where the folder should be")
    t = table("A....o")
    t.pick("c1")
    assert t.sees("not being saved") and t.battle.controls


@pytest.mark.parametrize("broken", [False, True])
def test_the_map_is_reloaded_when_its_file_changes(tmp_path, broken):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(str(next((tmp_path / "mine").glob("*.tmx"))))
    t = Table(Match(scenario.setup, 1, HOT_SEAT, map=scenario.path))
    text = scenario.path.read_text()
    scenario.path.write_text(text[:200] if broken else text.replace('value="goblin"', 'value="wisp"'))
    os.utime(scenario.path, (1, 1))
    for _ in range(2):
        t.screen.tick()
    t.settle()
    if broken:
        assert t.sees(scenario.path.name) and t.app.screens[0] is t.battle
    else:
        assert "wisp" in {it.sheet.kind for it in t.screen.match.state.creatures.values()}
    t.close()


def test_a_reload_takes_the_maps_new_switches_and_keeps_the_players_own(tmp_path):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(tmp_path / "mine" / "mine.tmx", ["flanking=opposite"])
    t = Table(Match(scenario.setup, 1, HOT_SEAT, map=scenario.path))
    switch = '<properties><property name="diagonals" value="alternating"/>'
    scenario.path.write_text(scenario.path.read_text().replace("<properties>", switch, 1))
    for _ in range(2):
        t.screen.tick()
    assert t.screen.match.state.switches == Switches("alternating", "opposite")
    t.close()


@pytest.mark.parametrize("changed", [False, True])
def test_a_reload_never_takes_chosen_armies_away_unasked(tmp_path, changed):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(tmp_path / "mine" / "mine.tmx")
    t = Table(scenario.with_armies({"blue": ["mage"], "red": ["wolf"]}).match(HOT_SEAT))
    text = scenario.path.read_text()
    scenario.path.write_text(text.replace('value="goblin"', 'value="wisp"') if changed else text + " ")
    for _ in range(2):
        t.screen.tick()
    t.settle()
    assert t.app.screens[0] is t.battle and t.sees("with its own armies") == changed
    t.close()


def test_the_veteran_stands_in_for_a_bot_that_fails(table, tmp_path, monkeypatch):
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))
    (bot := tmp_path / "bot.py").write_text("def choose(state):\n    return 1 / 0")
    t = table("A....o", sides=SOLO | {"red": Side(custom.enlist(str(bot)))})
    t.press("space")
    assert t.sees("line 2: ZeroDivisionError")
    t.press("enter")
    assert t.match.state.round == 2


def test_mending_a_map_clears_its_error_and_leaves_no_trail_of_autosaves(tmp_path):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(tmp_path / "mine" / "mine.tmx")
    t = Table(scenario.match(HOT_SEAT))
    text = scenario.path.read_text()
    for kind, complains in (("nobody", True), ("wisp", False), ("wolf", False)):
        saves.autosave(t.app.screens[0].match)
        scenario.path.write_text(text.replace('value="goblin"', f'value="{kind}"') + kind.count("o") * " ")
        for _ in range(2):
            t.screen.tick()
        t.settle()
        assert t.sees("cannot be used") == complains
    assert "wolf" in {it.sheet.kind for it in t.screen.match.state.creatures.values()}
    assert len(saves.newest_first()) == 1
    t.close()
