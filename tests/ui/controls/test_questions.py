"""Every kind of answer, given with the mouse."""

import pytest

from game.engine.commands import Move
from game.engine.events import Defended
from game.match.match import Stances
from tests.ui.battle_driver import HOT_SEAT

FIELD = ".......\n.......\n...Ao..\n.......\n......."


@pytest.fixture
def hit(open_battle):
    """A, with a shield, walks away from o, whose attack of opportunity hits with 15."""

    def start(total=15, rest=""):
        player = open_battle(FIELD, 'creatures.A.hands = ["longsword", "shield"]\n' + rest)
        player.roll(total, 19)
        player.pick("a3")
        return player

    return start


def defences(player):
    return [entry.event.defence for entry in player.match.log if isinstance(entry.event, Defended)]


@pytest.mark.parametrize("defence", ["block", "dodge", "parry"])
def test_a_defence(hit, defence):
    player = hit()
    assert player.sees("50%") and player.sees("40%") and player.sees("30%")
    player.click(defence)
    assert (defences(player), player["A"].hp, player["A"].at) == ([defence], 20, (0, 2))


def test_taking_the_hit_keeps_the_reaction(hit):
    player = hit()
    player.click("take")
    assert (player["A"].hp, player["A"].reaction) == (17, True)


def test_a_roll_goes_to_the_square_that_is_clicked(hit):
    player = hit()
    player.click("roll")
    player.pick("d1")
    assert (defences(player), player["A"].at) == (["roll"], (3, 0))


def test_a_defence_with_no_chance_never_prompts(hit):
    player = hit(rest="creatures.o.base_attack = 30")
    assert player["A"].hp == 17 and not player.battle.prompt


@pytest.mark.parametrize(("stance", "used"), [("automatic", ["block"]), ("never", [])])
def test_the_prompt_sets_the_stance(hit, stance, used):
    player = hit()
    player.click(f"stance {stance}")
    assert (defences(player), player.match.stances["A"].reaction) == (used, stance)


@pytest.mark.parametrize(("choice", "left"), [("strike", 0), ("pass", 1)])
def test_an_attack_of_opportunity_names_who_decides(open_battle, choice, left):
    player = open_battle(FIELD, sides=HOT_SEAT)
    player.match.stances["o"] = Stances("ask", "ask")
    player.battle.turns.send(Move(((2, 2),)))
    player.settle()
    assert player.sees("Bo decides")
    player.click(choice)
    assert (player["o"].opportunities, player["A"].at) == (left, (2, 2))


def test_a_defence_keeps_its_key_when_another_is_not_on_offer(open_battle):
    player = open_battle(FIELD)
    player.roll(15, 19)
    player.pick("a3")
    assert not player.spot("block")
    player.press("2")
    assert defences(player) == ["dodge"]
