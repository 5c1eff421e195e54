import pytest

from game.engine.queries import what_if
from game.engine.rules import space
from game.engine.state import Objective
from tests.ai.turns import ARCHER, FIGHTER, Turn, caster, fought, scene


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


def test_it_gets_out_of_sight_when_it_can_reach_nobody():
    played = turn("...#...\nA..~..o\n...#...", o=ARCHER)
    assert played.did == ["move", "full-defence"]
    assert not space.line_between(played.state, played.me, played.state.creatures["o"])
    assert Turn("recruit", what_if.turn_handed_to(played.state, "A")).did == ["full-defence"]


def test_too_big_for_the_gap_it_does_not_stand_in_it_to_be_shot():
    wall = "......#......."
    picture = "\n".join([wall, wall, "....A.......o.", wall, wall])
    played = turn(picture, A='size = "large"', o=ARCHER)
    assert not space.line_between(played.state, played.me, played.state.creatures["o"])


def test_it_keeps_its_place_in_a_queue_though_it_is_shot_at():
    assert turn("..####\n.ABo.p", p=ARCHER).did == ["full-defence"]


def test_it_goes_round_a_queue():
    state = scene("..........\n.########.\n.########.\n.ABCDo....", o="max_hp = 200, hands = []")
    match = fought("recruit", state)
    assert any(entry.state.creatures[id].at == (6, 3) for entry in match.log for id in "ABC")


def test_on_a_goal_it_steps_back_within_it_to_use_a_reach_weapon():
    state = scene(".Ao", A='hands = ["longspear"]')
    state.on_map = True
    state.objectives = (Objective("blue", "hold", squares=((0, 0), (1, 0), (2, 0)), rounds=3),)
    assert Turn("recruit", state).did == ["step", "attack"]


def test_cornered_with_only_a_reach_weapon_it_punches():
    assert turn("Ao", A='hands = ["longspear"]', o="hands = []")["attack"].unarmed


def test_it_names_no_target_that_it_may_not_keep_to():
    assert turn("A...o").reasons[0] == "Goes for o."
    assert turn("A...o\n####p").reasons[0] == "Moves to where it can attack."


def test_it_strikes_the_blow_that_it_moved_for_though_a_goal_is_now_its_job():
    state = scene("A.B..o....\n..........", B="speed = 5")
    state.on_map = True
    state.objectives = (Objective("blue", "hold", squares=((9, 1),), rounds=3),)
    assert Turn("recruit", state).did == ["move", "attack"]
