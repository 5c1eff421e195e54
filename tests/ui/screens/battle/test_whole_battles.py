import os

import pytest
from click.testing import CliRunner

from game import ai
from game.ai import custom
from game.cli import main
from game.engine.commands import End, Move
from game.engine.rules import space
from game.engine.rulings import MoveCreature
from game.engine.state import Switches
from game.match import records, saves
from game.match.match import Match, Side
from game.match.since_last_turn import entries_since
from game.scenario import load_scenario
from game.ui.screens.battle.end import EndScreen
from game.ui.screens.battle.screen import BattleScreen
from tests.ui.battle_driver import HOT_SEAT, SOLO, BattleDriver


def play_out(player, *, keys=False):
    """Attack whoever is nearest, or else head for them, until the end screen."""
    player.app.change_settings(own_speed=16, others_speed=16)
    for _ in range(400):
        assert player.battle.board.playback.view == player.match.state
        if isinstance(player.screen, EndScreen):
            return
        if player.battle.prompt:
            choice = next(filter(None, map(player.spot, ("strike", "block", "dodge", "take"))))
            player.press(choice.hotkey)
            continue
        state, before = player.match.state, len(player.match.inputs)
        if state.turn.standard and keys:
            player.press("n", "enter")
        elif state.turn.standard:
            enemy = min(state.enemies(state.active), key=lambda it: space.distance(state, state.active, it))
            player.pick(enemy.id)
        if len(player.match.inputs) == before:
            player.press("space")
    raise AssertionError("the battle never ended")


@pytest.mark.slow
def test_a_solo_battle_on_the_bridge_to_the_end_screen_and_a_rematch():
    scenario = load_scenario("bridge")
    player = BattleDriver(
        Match(scenario.setup, 4, SOLO, scenario.title, scenario.briefing, scenario.path), (960, 540)
    )
    play_out(player)
    assert player.match.state.outcome and any(it.do == "attack" for it in player.sent)
    assert records.load(saves.newest_first()[0][0]).state == player.match.state
    player.click("Rematch")
    assert player.screen.match is not player.match and not player.screen.match.state.outcome
    player.close()


@pytest.mark.slow
def test_a_hot_seat_battle_by_keyboard_alone(open_battle):
    player = open_battle(
        "A...o\nB...p", "".join(f"creatures.{id}.max_hp = 4\n" for id in "ABop"), sides=HOT_SEAT
    )
    player.match.battle._resolution.dice = player.match.dice
    assert player.sees("Ann's turn")
    play_out(player, keys=True)
    assert player.match.state.outcome.winner


def test_the_briefing_is_shown_though_a_waiting_foe_has_the_first_turn():
    matches = (load_scenario("undercroft").match(SOLO, seed) for seed in range(20))
    player = BattleDriver(next(it for it in matches if it.state.active.waiting), begin=False)
    assert player.match.inputs and player.sees("Briefing")
    player.close()


def test_each_player_gets_a_recap(open_battle):
    player = open_battle("A...o", sides=HOT_SEAT)
    player.roll(18, 1)
    player.pick("o")
    player.press("space")
    assert (
        player.sees("Bo's turn") and player.sees("Since Bo last acted") and player.sees("moved, hit o for 3")
    )


def test_the_recap_tells_of_rulings_and_does_not_put_them_down_to_a_creature(open_battle):
    player = open_battle("A...o", sides=HOT_SEAT, game_master=True)
    player.match.rule(MoveCreature("A", (1, 0)))
    player.screen.turns.send(End())
    player.settle()
    player.press("l")
    assert player.sees("Since Bo last acted") and player.sees("A is moved from a1 to b1")
    assert not player.sees("A moved")


def test_a_battle_taken_up_in_mid_turn_has_no_recap_of_ones_own_move(open_battle):
    match = open_battle("A...o", sides=HOT_SEAT).match
    match.send(Move(((1, 0),)))
    assert not entries_since(match, "Ann") and entries_since(match, "Bo")


def test_the_arrows_and_enter_move(open_battle):
    player = open_battle("A.....\n.....o")
    player.press("right", "right", "down", "enter")
    assert player["A"].at == (2, 1)


def test_a_click_skips_the_computers_turn(open_battle):
    player = open_battle("A...........o")
    player.patient = False
    player.press("space")
    player.click((640, 300))
    for _ in range(60):
        player.app.frame(0, draw=False)
    assert player.battle.controls and player.match.state.round == 2


def test_a_full_disk_does_not_end_the_battle(open_battle, data_folder):
    data_folder.write_text("a file, where the folder should be", encoding="utf-8")
    player = open_battle("A....o")
    player.pick("c1")
    assert player.sees("not being saved") and player.battle.controls


@pytest.mark.slow
@pytest.mark.parametrize("broken", [False, True])
def test_the_map_is_reloaded_when_its_file_changes(tmp_path, broken):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(str(next((tmp_path / "mine").glob("*.tmx"))))
    player = BattleDriver(Match(scenario.setup, 1, HOT_SEAT, map=scenario.path))
    text = scenario.path.read_text(encoding="utf-8")
    scenario.path.write_text(
        text[:200] if broken else text.replace('value="goblin"', 'value="wisp"'), encoding="utf-8"
    )
    os.utime(scenario.path, (1, 1))
    for _ in range(2):
        player.screen.tick()
    player.settle()
    if broken:
        assert player.sees(scenario.path.name) and player.app.screens[0] is player.battle
    else:
        assert "wisp" in {it.sheet.kind for it in player.screen.match.state.creatures.values()}
    player.close()


@pytest.mark.slow
def test_a_reload_takes_the_maps_new_switches_and_keeps_the_players_own(tmp_path):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(tmp_path / "mine" / "mine.tmx", ["flanking=opposite"])
    player = BattleDriver(Match(scenario.setup, 1, HOT_SEAT, map=scenario.path))
    switch = '<properties><property name="diagonals" value="alternating"/>'
    scenario.path.write_text(
        scenario.path.read_text(encoding="utf-8").replace("<properties>", switch, 1), encoding="utf-8"
    )
    for _ in range(2):
        player.screen.tick()
    assert player.screen.match.state.switches == Switches("alternating", "opposite")
    player.close()


@pytest.mark.slow
@pytest.mark.parametrize("changed", [False, True])
def test_a_reload_never_takes_chosen_armies_away_unasked(tmp_path, changed):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(tmp_path / "mine" / "mine.tmx")
    player = BattleDriver(scenario.with_armies({"blue": ["mage"], "red": ["wolf"]}).match(HOT_SEAT))
    text = scenario.path.read_text(encoding="utf-8")
    scenario.path.write_text(
        text.replace('value="goblin"', 'value="wisp"') if changed else text + " ", encoding="utf-8"
    )
    for _ in range(2):
        player.screen.tick()
    player.settle()
    assert player.app.screens[0] is player.battle and player.sees("with its own armies") == changed
    player.close()


def test_the_veteran_stands_in_for_a_bot_that_fails(open_battle, tmp_path, monkeypatch):
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))
    (bot := tmp_path / "bot.py").write_text("def choose(state):\n    return 1 / 0", encoding="utf-8")
    player = open_battle("A....o", sides=SOLO | {"red": Side(custom.enlist(str(bot)))})
    player.press("space")
    assert player.sees("line 2: ZeroDivisionError")
    player.press("enter")
    assert player.match.state.round == 2


@pytest.mark.slow
def test_mending_a_map_clears_its_error_and_leaves_no_trail_of_autosaves(tmp_path):
    CliRunner().invoke(main, ["new", str(tmp_path / "mine")])
    scenario = load_scenario(tmp_path / "mine" / "mine.tmx")
    player = BattleDriver(scenario.match(HOT_SEAT))
    text = scenario.path.read_text(encoding="utf-8")
    for kind, complains in (("nobody", True), ("wisp", False), ("wolf", False)):
        saves.autosave(next(it.match for it in player.app.screens if isinstance(it, BattleScreen)))
        scenario.path.write_text(
            text.replace('value="goblin"', f'value="{kind}"') + kind.count("o") * " ", encoding="utf-8"
        )
        for _ in range(2):
            player.screen.tick()
        player.settle()
        assert player.sees("cannot be used") == complains
    assert "wolf" in {it.sheet.kind for it in player.screen.match.state.creatures.values()}
    assert len(saves.newest_first()) == 1
    player.close()
