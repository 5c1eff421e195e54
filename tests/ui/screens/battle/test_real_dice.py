"""Dice that are rolled at the table, and typed or clicked."""

import pytest

from game.engine import events
from game.match import records, saves
from game.match.match import Match
from game.scenario import load_scenario
from tests.ui.battle_driver import SOLO, BattleDriver
from tests.ui.screens.battle.seated import enter, seated

YOU = frozenset({"You"})
DUEL = 'rules.active_defence = false\ncreatures.o.max_hp = 60\ncreatures.A.hands = ["longsword"]'


def attacking(open_battle):
    player = open_battle("Ao", DUEL, game_master=True, real_dice=YOU)
    player.pick("o")
    return player


def rolls(player, kind):
    return [it.event.roll for it in player.match.log if isinstance(it.event, kind)]


def test_each_roll_says_what_is_needed_and_takes_the_number(open_battle):
    player = attacking(open_battle)
    call = player.match.roll_wanted
    assert player.sees("You, roll a d20") and player.sees(f"against AC {call.against}")
    assert player.sees(f"needs {call.need} or more") and not player.battle.board.playback.busy
    assert not rolls(player, events.AttackRolled)
    for wrong in "21", "u", "":
        enter(player, wrong)
        assert player.sees("from 1 to 20") and player.match.roll_wanted == call
    enter(player, "17")
    assert rolls(player, events.AttackRolled)[0].natural == 17 and player.sees("Damage")
    player.press("ctrl+z")
    assert player.sees("You, roll a d20")
    enter(player, "18")
    player.click("face 3")
    assert rolls(player, events.Damaged)[0].dice[0][1] == 3 and player.battle.controls


def test_several_dice_are_clicked_one_by_one_or_left_to_the_game(open_battle):
    player = attacking(open_battle)
    player.click("face 20")
    player.click("face 19")
    assert player.sees("roll 2d8")
    player.click("face 6")
    player.click("face 2")
    assert rolls(player, events.Damaged)[0].dice == ((8, 6), (8, 2))
    player.click("Undo")
    player.click("Roll for me")
    assert len(rolls(player, events.Damaged)) == 1 and player.battle.controls


def test_digits_typed_early_or_after_a_click_elsewhere_are_all_kept(open_battle):
    player = attacking(open_battle)
    enter(player, "20")
    player.pick("A")
    player.type("17")
    player.patient = False
    player.press("enter")
    assert player.battle.board.playback.busy and not player.battle.turns.roll
    player.patient = True
    enter(player, "11")
    assert sum(face for _, face in rolls(player, events.Damaged)[0].dice) == 11


def test_the_seat_chooses_who_rolls_even_while_a_roll_waits(open_battle):
    player = seated(open_battle)
    player.click("seat Dice")
    player.click("You")
    player.click("Ask for it")
    assert player.sees("You, roll a d20") and player.sees("against 15")
    player.click("You")
    assert len(rolls(player, events.Checked)) == 1 and player.spot("Back to the battle")


def test_a_bleeding_roll_is_clicked_as_tens_and_units(open_battle):
    player = open_battle("AB.....o", "creatures.B.hp = -1", game_master=True, real_dice=YOU)
    player.click("end")
    assert player.sees("or less")
    player.click("face 91–100")
    player.click("face 97")
    assert [it.event.die for it in player.match.log if isinstance(it.event, events.Bled)] == [97]


@pytest.mark.slow
def test_initiative_is_typed_and_a_battle_left_in_the_middle_of_it_goes_on():
    setup = load_scenario("arena").setup
    player = BattleDriver(Match(setup, 1, SOLO, game_master=True, real_dice=YOU))
    assert player.sees("Initiative") and not player.spot("initiative")
    first = player.match.roll_wanted.who
    enter(player, "20")
    player.app.routes.open_battle(records.load(saves.autosave_path(player.match.id)))
    player.settle()
    match = player.screen.match
    while not match.log:
        enter(player, "19")
    typed = {
        it.event.who: it.event.roll.natural
        for it in match.log
        if isinstance(it.event, events.InitiativeRolled)
    }
    player.close()
    assert {id: typed[id] for id in typed if match.human_of(id)} == {
        it.id: 20 if it.id == first else 19 for it in setup.creatures.values() if it.team == "blue"
    }
