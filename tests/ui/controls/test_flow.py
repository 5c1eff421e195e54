"""What a new player's defaults spare them, and what they never take away."""

from dataclasses import replace

import pytest

from game import ai
from game.engine.commands import End
from game.engine.events import Defended
from game.formats.settings import load_settings
from game.match import records, saves
from game.match.match import Match, Side, Stances
from game.ui.screens.settings import SettingsScreen
from tests.ai.test_surrender import beaten
from tests.ui.battle_driver import SOLO, BattleDriver

FIELD = ".......\n.......\n...Ao..\n.......\n......."
SHIELD = 'creatures.A.hands = ["longsword", "shield"]\n'
PAIR = "A..o..........\nB.............", 'order = ["A", "B", "o"]'


def defences(player):
    return [entry.event.defence for entry in player.match.log if isinstance(entry.event, Defended)]


@pytest.fixture
def hit(open_battle):
    """A walks away from o, whose attack of opportunity hits."""

    def start(rest="", faces=(15, 19), picture=FIELD, stance=None):
        player = open_battle(picture, SHIELD + rest, flowing=True)
        if stance:
            player.match.stances["A"] = Stances(stance, stance)
        player.roll(*faces)
        player.pick("a3")
        return player

    return start


def test_a_light_blow_is_blocked_unasked(hit):
    player = hit()
    assert defences(player) == ["block"] and not player.battle.prompt


@pytest.mark.parametrize("keys", [(), ("left",), ("tab",) * 5, ("shift+tab",)])
def test_enter_takes_the_answer_in_gold_wherever_the_cursor_and_the_focus_are(hit, keys):
    player = hit("creatures.A.hp = 3")
    assert player.sees("It could fell A.")
    player.point("b1")
    player.press(*keys, "enter")
    assert defences(player) == ["block"]


def test_tab_moves_the_gold(hit):
    player = hit("creatures.A.hp = 3")
    player.press("tab", "enter")
    assert defences(player) == ["dodge"]


@pytest.mark.parametrize("stance", ["ask", "matters", "automatic"])
def test_no_stance_spends_the_reaction_on_a_block_of_under_one_percent(hit, stance):
    player = hit("creatures.o.base_attack = 4", (20, 20), stance=stance)
    if stance == "ask":
        assert player.sees("<1%")
        player.press("enter")
    assert player["A"].hp < 20 and player["A"].reaction


def test_the_prompt_says_whom_a_failed_roll_provokes(hit):
    player = hit(picture=FIELD.replace("o..\n....", "o..\n...p"), stance="ask")
    assert player.sees("60% that you fail, land prone and provoke p (45%")


def test_a_spent_turn_ends_itself(open_battle):
    player = open_battle(*PAIR, flowing=True)
    player.pick("o")
    assert player.match.state.turn.who == "B"


def test_the_setting_turns_that_off_and_is_remembered(open_battle):
    player = open_battle(*PAIR, flowing=True)
    player.app.push(SettingsScreen(player.app))
    player.settle()
    player.click("End a turn when nothing is left to do")
    player.press("esc")
    player.pick("o")
    assert player.match.state.turn.who == "A" and not load_settings().turns_end_themselves


def test_space_pressed_long_after_a_turn_ended_itself_still_spares_the_next_hero(open_battle):
    player = open_battle(*PAIR, flowing=True)
    player.pick("o")
    player.press("space")
    assert player.match.state.turn.who == "B" and player.sees("End B's too?")


def test_a_late_space_does_not_end_the_next_turn_and_a_second_does(open_battle):
    player = open_battle(*PAIR, flowing=True)
    player.point("o")
    player.patient = False
    player.pick("o")
    while not (player.battle.controls and player.match.state.turn.who == "B"):
        player.app.frame(0.05, draw=False)
    player.press("space")
    assert player.match.state.turn.who == "B" and player.sees("The last turn ended itself")
    for _ in range(4):
        player.app.frame(0.1, draw=False)
    player.press("space")
    assert player.sent.count(End()) == 2


def test_once_the_computer_has_played_one_space_ends_the_next_turn(open_battle):
    player = open_battle("A..o\nB...", 'order = ["A", "o", "B"]\ncreatures.o.max_hp = 40', flowing=True)
    player.pick("o")
    assert player.match.state.turn.who == "B"
    player.press("space")
    assert player.sent.count(End()) == 2


def test_undoing_goes_back_to_the_turn_that_ended_itself_and_stays_there(open_battle):
    player = open_battle(*PAIR, flowing=True)
    player.pick("o")
    player.press("u")
    assert (player.match.state.turn.who, player.sent[-1].do) == ("A", "attack")


def test_one_undo_takes_back_a_move_that_ended_the_turn(open_battle):
    player = open_battle("A.............\nB............o", PAIR[1], flowing=True)
    player.pick("j1")
    assert player.match.state.turn.who == "B"
    player.press("u")
    assert (player.match.state.turn.who, player["A"].at, player.sent) == ("A", (0, 0), [])


def test_a_move_keeps_its_undo_when_the_enemy_is_next(open_battle):
    player = open_battle("A............o", flowing=True)
    player.pick("j1")
    assert player.match.state.turn.who == "A"
    player.press("u")
    assert player["A"].at == (0, 0)


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr("game.ai.surrender._EARLIEST_ROUND", 1)


@pytest.mark.parametrize("allowed", [True, False])
def test_a_beaten_band_surrenders_if_the_settings_allow(allowed, at_once):
    state = replace(beaten(), order=("A", "o", "B", "C", "p", "q"), round=0)
    player = BattleDriver(Match(state, 1, SOLO))
    player.app.change_settings(foes_surrender=allowed)
    player.press("space")
    assert any(it.command.do == "concede" for it in player.match.inputs) == allowed
    if allowed:
        assert player.sees("Victory") and player.sees("Red is beaten, and gives up.")
        assert records.load(saves.newest_first()[0][0]).state.outcome.winner == "blue"
        player.click("See the field")
        assert player.sees("they give up")
    player.close()


def test_a_players_own_bot_is_never_surrendered_for(monkeypatch, at_once):
    monkeypatch.setitem(ai.LEVELS, "statue", ai.Bot(lambda state: End()))
    state = replace(beaten(), order=("A", "o", "B", "C", "p", "q"), round=0)
    player = BattleDriver(Match(state, 1, SOLO | {"red": Side("statue")}))
    player.press("space")
    assert [it.command for it in player.match.inputs if it.by == "o"] == [End()]
    player.close()


def test_nobody_surrenders_where_no_person_plays(at_once):
    player = BattleDriver(
        Match(replace(beaten(), round=0), 1, {"blue": Side("recruit"), "red": Side("recruit")})
    )
    assert player.match.state.outcome.how == "rout"
    player.close()


def test_a_mage_clicks_with_her_cantrip_and_the_tile_gives_her_staff(open_battle):
    player = open_battle("A...o", 'creatures.A.kind = "mage"')
    player.point("o")
    assert player.sees("Ray of Frost")
    player.act("attack")
    player.point("o")
    assert player.sees("Move, then attack")
    player.press("esc")
    player.pick("o")
    assert [it.spell for it in player.sent] == ["ray-of-frost"]


def test_a_cone_tells_the_chance_that_it_kills_a_dying_friend(open_battle):
    player = open_battle("AB.o", 'creatures.A.kind = "mage"\ncreatures.B.hp = -2')
    player.act("cast")
    player.click("burning-hands")
    player.point("d1")
    assert player.sees("dies\xa050%")
    assert "Friend! Dies\xa050%" in [it.text for it in player.overlay.tags]


def test_a_move_tells_the_chance_that_what_it_provokes_fells(open_battle):
    player = open_battle(FIELD, "creatures.A.hp = 0")
    player.point("a3")
    assert player.sees("What this provokes fells you: 55%")


def test_an_attack_tells_who_is_caught_if_its_target_bursts(open_battle):
    player = open_battle("AoB", 'creatures.o.traits = ["death-burst"]\ncreatures.B.hp = -9')
    player.point("o")
    assert player.sees("B is caught: dies\xa0100%")
