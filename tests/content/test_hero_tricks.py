"""What each hero's own tricks are for, played out."""

from functools import partial

import pytest

from tests.content.scenes import end, played


@pytest.fixture
def play(tmp_path):
    return partial(played, tmp_path)


def test_sand_opens_a_foe_to_a_sneak_attack_that_it_cannot_answer(play):
    play(
        "Ao",
        {"A": 'kind = "rogue"', "o": 'hands = ["longsword", "shield"]'},
        'by = "A", do = "power", power = "pocket-sand", target = "o", dice = "d20=13"',
        'by = "A", do = "attack", target = "o", dice = "d20=10 d8=1 d6=3 d6=3", asked = [], expect.o.hp = 9',
    )


def test_a_prepared_pinning_bolt_stops_a_charge(play):
    play(
        "A.....o",
        {"A": 'kind = "arbalist"'},
        'by = "A", do = "power", power = "pinning-bolt"',
        'by = "A", do = "prepare", when = { who = "enemy", event = "approaches" }, '
        'then = { do = "attack", target = "it" }',
        *end("A"),
        'by = "o", do = "charge", target = "A", path = ["f1", "e1", "d1", "c1", "b1"], '
        'dice = "d20=10 d6=1 d6=1 d6=1", expect.o = { at = "g1", hp = 16, conditions = ["held"] }',
    )


def test_the_mage_steps_clear_burns_a_troll_and_leaves(play):
    play(
        "....Ao. .......",
        {"A": 'kind = "mage"', "o": 'kind = "troll", reach = 1'},
        'by = "A", do = "step", to = "d1"',
        'by = "A", do = "power", power = "firebreak", aim = "e", dice = "d6=2"',
        'by = "A", do = "move", path = ["c1", "b1", "a1"]',
        'by = "A", do = "end", dice = "d6=2", expect.o.hp = 30',
    )


def test_the_cleric_mends_only_those_beside_her(play):
    hurt = 'hp = 5, wounded = ["legs"]'
    play(
        "ABC.D.o",
        {"B": 'kind = "cleric"', "C": hurt, "D": hurt},
        'by = "A", do = "end", expect = { C = { hp = 6, wounded = [] }, D.hp = 5 }',
    )


def test_sanctuary_halves_a_blow_until_its_bearer_strikes(play):
    shelter = 'by = "A", do = "power", power = "sanctuary", target = "B"'
    blow = 'by = "o", do = "attack", target = "B", dice = "d20=15 d8=8", expect.B.hp = '
    strike = 'by = "B", do = "attack", target = "o", dice = "d20=2"'
    play("ABo", {"A": 'kind = "cleric"'}, shelter, *end("A", "B"), blow + "16")
    play("ABo", {"A": 'kind = "cleric"'}, shelter, *end("A"), strike, *end("B"), blow + "12")


def test_the_pikeman_drives_a_foe_back_onto_his_point_and_holds_it_there(play):
    play(
        "Ao..",
        {"A": 'kind = "pikeman"'},
        'by = "A", do = "power", power = "drive-back", aim = "e", dice = "d20=14", expect.o.at = "c1"',
        'by = "A", do = "attack", target = "o", dice = "d20=10 d8=1", expect.o.hp = 15',
        *end("A"),
        'by = "o", do = "move", path = ["b1"], dice = "d20=10 d8=1", expect.o = { at = "c1", hp = 10 }',
    )
