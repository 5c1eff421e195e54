from dataclasses import replace

import pytest

from game.engine.state import Objective
from tests.ai.turns import ARCHER, BRUTE, Turn, caster, scene, traits

WEAKLING = 'speed = 1, disabled = ["legs"], strength = 3, base_attack = 12, hands = ["dagger"]'


def position(picture="ABo", friend=BRUTE, **others):
    return scene(picture, A=WEAKLING, B=friend, o="natural_armour = 12, hands = []", **others)


def aided(state):
    return [it.target for it in Turn("veteran", state).commands if it.do == "aid"]


@pytest.mark.parametrize("picture", ["ABo", "AB.o"])
def test_it_aids_one_who_can_strike_without_a_move(picture):
    assert aided(position(picture)) == ["B"]


@pytest.mark.parametrize(
    "friend",
    [
        f'{BRUTE}, conditions = ["prone"]',
        f"{BRUTE}, {traits('smash')}",
        f'{BRUTE}, wounded = ["weapon-arm"]',
        f"{BRUTE}, hp = 1",
        caster("cure-light-wounds").replace("hands = []", BRUTE),
    ],
)
def test_it_does_not_aid_one_with_something_else_to_do(friend):
    assert not aided(position(friend=friend))


def test_it_does_not_aid_one_who_has_no_square_to_strike_from():
    assert "B" not in aided(position("ABCo", C=caster("cure-light-wounds")))


def test_it_does_not_aid_one_who_is_off_to_a_goal():
    goal = Objective("blue", "hold", squares=((5, 1),), rounds=3)
    assert not aided(replace(position("ABo...\n#....."), on_map=True, objectives=(goal,)))


def test_aid_is_neither_piled_up_nor_passed_on():
    piled, passed = position(), position()
    piled.creatures["B"].aid_coming = passed.creatures["A"].aided = ("attack",)
    assert not aided(piled) and not aided(passed)


@pytest.mark.parametrize(("aid", "does"), [((), "prepare"), (("attack",), "attack")])
def test_one_who_is_aided_shoots_now_though_its_prepared_shots_hit_harder(aid, does):
    state = scene("A......o", A=f"{ARCHER}, {traits('overwatch')}", o=f"{ARCHER}, max_hp = 40")
    state.active.aided = aid
    assert does in Turn("veteran", state).did
