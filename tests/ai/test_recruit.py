import pytest

from game.engine.state import Objective
from tests.ai.turns import ARCHER, FIGHTER, Turn, caster, scene


def turn(picture, top="", **creatures):
    return Turn("recruit", scene(picture, top, **creatures))


def test_it_goes_straight_for_the_enemy_it_can_best_hurt_heedless_of_threats():
    played = turn("...g..\nA....o", A=FIGHTER, g='armour = "full-plate"')
    assert played.did == ["move", "attack"]
    assert (len(played["move"].path), played["attack"].target, played.provoked) == (4, "o", ["g"])


def test_it_finds_the_way_round_a_wall():
    assert turn("A#o\n.#.\n.#.\n.#.\n...").did == ["move"]


@pytest.mark.parametrize(
    ("keys", "did"),
    [
        ('hands = [], pack = ["mace"]', ["ready", "attack"]),
        ('conditions = ["prone"]', ["stand", "attack"]),
        ('conditions = ["blinded"]', ["attack"]),
        ('hands = ["light-crossbow"]', ["attack", "load"]),
        ('hands = ["longspear"]', ["move", "attack"]),
        ('hands = ["healing-potion"], hp = 2', ["use"]),
        (caster("magic-missile"), ["cast"]),
        (caster("burning-hands"), ["cast"]),
        (caster("magic-missile", slots=[0]), ["attack"]),
    ],
)
def test_it_makes_do_with_what_it_has(keys, did):
    assert turn("..Ao", A=keys).did == did


def test_it_picks_up_a_lost_weapon():
    assert turn("Ao", 'ground = { a1 = ["mace"] }', A="hands = []").did == ["pick-up", "attack"]


def test_it_walks_to_a_fallen_friend_to_heal():
    played = turn("A...B.o", A=caster("cure-light-wounds"), B="hp = -1")
    assert (played.did, played["cast"].target) == (["move", "cast"], "B")


def test_it_moves_until_it_has_a_shot():
    assert turn("A#o\n.#.\n...", A=ARCHER).did == ["move", "attack"]


def test_it_stands_on_guard_when_nobody_can_be_reached():
    assert turn("A~o").did == ["full-defence"]


def test_holding_a_goal_it_goes_for_an_enemy_who_shares_it():
    state = scene("A..o")
    state.on_map = True
    state.objectives = (Objective("blue", "hold", squares=tuple((x, 0) for x in range(4)), rounds=3),)
    assert Turn("recruit", state).did == ["move", "attack"]
