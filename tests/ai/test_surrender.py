"""When a beaten band gives up."""

from dataclasses import replace

import pytest

from game import ai
from game.engine.events import ConditionChanged, Entry
from game.engine.orders import Orders
from game.engine.state import Objective, Turn
from game.engine.traits import Aura, Trait
from tests.engine.positions import position

BEATEN = """order = ["o", "A", "B", "C", "p", "q"]
creatures.o = { hp = 3, hands = ["dagger"] }
creatures.p.hp = -2
creatures.q.hp = -2
"""


def beaten(picture="ABC.o\n...pq"):
    return replace(position(picture, BEATEN), on_map=True, round=5)


def changed(state, id, **fields):
    return replace(state, creatures=state.creatures | {id: state.creatures[id].changed(**fields)})


def test_the_last_of_a_band_gives_up():
    assert ai.surrenders(beaten())


def test_only_as_its_turn_begins_and_only_on_a_map():
    assert not ai.surrenders(replace(beaten(), turn=Turn("o", actions=1)))
    assert not ai.surrenders(replace(beaten(), on_map=False))


def test_a_band_that_has_lost_nobody_fights_on():
    assert not ai.surrenders(changed(changed(beaten(), "p", hp=0), "q", hp=0))


def test_so_does_one_whose_foes_are_as_badly_off():
    state = beaten()
    for id in "ABC":
        state = changed(state, id, hp=1)
    assert not ai.surrenders(state)


@pytest.mark.parametrize(("hp", "gives_up"), [(-1, True), (-9, False)])
def test_it_holds_out_while_a_foe_may_bleed_to_death(hp, gives_up):
    assert ai.surrenders(changed(beaten(), "C", hp=hp)) == gives_up


def test_it_waits_for_latecomers_and_sleepers():
    state = beaten()
    asleep = replace(state.creatures["q"].sheet, orders=Orders(wait=3), hands=())
    awake = changed(state, "q", hp=0, hands=())
    assert ai.surrenders(awake)
    assert not ai.surrenders(changed(awake, "q", arrives=5))
    assert not ai.surrenders(changed(awake, "q", sheet=asleep))


@pytest.mark.parametrize(
    ("objective", "gives_up"),
    [
        (Objective("red", "hold", squares=((4, 0),), rounds=5), True),
        (Objective("red", "hold", squares=((4, 0),), rounds=5, held=4), False),
        (Objective("red", "carry", "torch", ((4, 0),)), False),
        (Objective("red", "slay", "A"), False),
        (Objective("blue", "slay", "o"), False),
        (Objective("blue", "carry", "torch", ((0, 0),)), False),
        (Objective("blue", "hold", squares=((0, 0),), rounds=3), False),
    ],
)
def test_objectives(objective, gives_up):
    assert ai.surrenders(replace(beaten(), objectives=(objective,))) == gives_up


def test_it_may_outlast_two_who_fight_each_other():
    assert not ai.surrenders(changed(beaten(), "C", team="green"))
    assert ai.surrenders(changed(beaten(), "p", team="green"))


def test_one_who_cannot_be_reached_holds_out_for_a_draw():
    assert not ai.surrenders(beaten("ABC~~o\n.pq~~."))


def test_nobody_gives_up_early():
    assert not ai.surrenders(replace(beaten(), round=4))


@pytest.mark.parametrize(("who", "when", "gives_up"), [("C", 4, False), ("C", 3, True), ("p", 5, True)])
def test_it_takes_heart_from_felling_someone(who, when, gives_up):
    fall = Entry(ConditionChanged(who, "unconscious", True), 0, replace(beaten(), round=when))
    assert ai.surrenders(changed(beaten(), "C", hp=-1, stable=True), [fall]) == gives_up


def test_a_leader_never_gives_up():
    sheet = beaten().creatures["o"].sheet
    assert not ai.surrenders(changed(beaten(), "o", sheet=replace(sheet, max_hp=sheet.max_hp + 1)))
    leading = replace(sheet, traits=(Trait("rally", "Rally", aura=Aura(4, 1)),))
    assert not ai.surrenders(changed(beaten(), "o", sheet=leading))


@pytest.mark.parametrize(("hp", "gives_up"), [(1, True), (2, False)])
def test_two_who_are_fresh_fight_on(hp, gives_up):
    slight = replace(beaten().creatures["o"].sheet, max_hp=2)
    state = changed(changed(beaten(), "o", sheet=slight, hp=2), "q", sheet=slight, hp=hp, hands=())
    assert ai.surrenders(state) == gives_up
