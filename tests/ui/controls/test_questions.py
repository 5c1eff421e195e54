"""Every kind of answer, given with the mouse."""

import pytest

from game.engine.commands import Move
from game.engine.events import Defended
from game.match.match import Stances
from tests.ui.battle_driver import HOT_SEAT

FIELD = ".......\n.......\n...Ao..\n.......\n......."


@pytest.fixture
def hit(table):
    """A, with a shield, walks away from o, whose attack of opportunity hits with 15."""

    def start(total=15, rest=""):
        t = table(FIELD, 'creatures.A.hands = ["longsword", "shield"]\n' + rest)
        t.roll(total, 19)
        t.pick("a3")
        return t

    return start


def defences(t):
    return [entry.event.defence for entry in t.match.log if isinstance(entry.event, Defended)]


@pytest.mark.parametrize("defence", ["block", "dodge", "parry"])
def test_a_defence(hit, defence):
    t = hit()
    assert t.sees("50%") and t.sees("40%") and t.sees("30%")
    t.click(defence)
    assert (defences(t), t["A"].hp, t["A"].at) == ([defence], 20, (0, 2))


def test_taking_the_hit_keeps_the_reaction(hit):
    t = hit()
    t.click("take")
    assert (t["A"].hp, t["A"].reaction) == (17, True)


def test_a_roll_goes_to_the_square_that_is_clicked(hit):
    t = hit()
    t.click("roll")
    t.pick("d1")
    assert (defences(t), t["A"].at) == (["roll"], (3, 0))


def test_a_defence_with_no_chance_never_prompts(hit):
    t = hit(rest="creatures.o.base_attack = 30")
    assert t["A"].hp == 17 and not t.battle.prompt


@pytest.mark.parametrize(("stance", "used"), [("automatic", ["block"]), ("never", [])])
def test_the_prompt_sets_the_stance(hit, stance, used):
    t = hit()
    t.click(f"stance {stance}")
    assert (defences(t), t.match.stances["A"].reaction) == (used, stance)


@pytest.mark.parametrize(("choice", "left"), [("strike", 0), ("pass", 1)])
def test_an_attack_of_opportunity_names_who_decides(table, choice, left):
    t = table(FIELD, sides=HOT_SEAT)
    t.match.stances["o"] = Stances("ask", "ask")
    t.battle.send(Move(((2, 2),)))
    t.settle()
    assert t.sees("Bo decides")
    t.click(choice)
    assert (t["o"].opportunities, t["A"].at) == (left, (2, 2))


def test_a_defence_keeps_its_key_when_another_is_not_on_offer(table):
    t = table(FIELD)
    t.roll(15, 19)
    t.pick("a3")
    assert not t.spot("block")
    t.press("2")
    assert defences(t) == ["dodge"]
