"""A side's stance, and what it makes of a foe who has prepared."""

from dataclasses import replace

import pytest

from game.ai.veteran.candidates import gather
from game.engine.creature import Preparation
from game.engine.grid import parse_square, steps
from game.engine.state import Objective
from tests.ai.turns import ARCHER, BRUTE, FIGHTER, Turn, planner_for, scene

LEVELS = ["veteran", "master"]
FAR = "." * 16


def waiting(state, *ids):
    for id in ids:
        state.creatures[id].prepared = Preparation(None, armed=True)
    return state


def stance(state):
    return planner_for(state).squares.team.stance


def test_a_side_that_shoots_better_holds_and_the_other_advances():
    picture = f"A{FAR}o\nB{FAR}p"
    assert stance(scene(picture, A=FIGHTER, B=ARCHER, o=FIGHTER, p="")) == "hold"
    assert stance(scene(picture, A=FIGHTER, B=FIGHTER, o=FIGHTER, p=ARCHER)) == "advance"


@pytest.mark.parametrize("level", LEVELS)
def test_a_hurt_fighter_does_not_stand_on_guard_to_be_shot_down(level):
    state = scene(f"A{FAR}r.o\n.{FAR}s.p", A="hp = 14", o=ARCHER, p=ARCHER, r=BRUTE, s=BRUTE)
    assert Turn(level, state).did == ["run"]


def test_shots_that_a_wall_stops_are_no_reason_to_advance():
    assert stance(scene(f"A{FAR}.o\n.{FAR}..\nB{FAR}.p", p=ARCHER)) == "advance"
    assert stance(scene(f"A{FAR}.o\n.{FAR}##\nB{FAR}#p", p=ARCHER)) == "hold"


def test_shooters_with_nobody_to_screen_them_fall_back():
    state = scene("......A......o\n......B......p", A=ARCHER, B=ARCHER, o=BRUTE, p=BRUTE)
    assert stance(state) == "fall back"
    played = Turn("veteran", state)
    assert "attack" in played.did
    assert played.me.at[0] < 6


def test_between_equals_it_holds_until_the_foe_shows_that_it_will_not_come():
    state = scene(f"A{FAR}o\nB{FAR}p")
    assert stance(state) == "hold"
    assert stance(replace(state, round=6)) == "advance"
    assert stance(waiting(state, "o")) == "advance"


def test_once_any_two_have_met_the_whole_side_focuses():
    assert stance(scene(f"A{FAR}o\n{FAR}Bp")) == "focus"


def test_it_contests_once_an_enemy_is_on_its_goal():
    state = replace(scene(f"A{FAR}o"), on_map=True)
    for square, expected in ("r1", "contest"), ("m1", "hold"):
        state.objectives = (Objective("red", "hold", squares=(parse_square(square),), rounds=3),)
        assert stance(state) == expected


@pytest.mark.parametrize("level", LEVELS)
def test_a_fighter_stays_with_its_archer_while_that_is_winning(level):
    picture = f"A{FAR}......o\nB{FAR}......."
    alone, screening = (Turn(level, scene(picture, A=FIGHTER, B=it, o=FIGHTER)) for it in (FIGHTER, ARCHER))
    assert screening.me.at[0] < 3 < alone.me.at[0]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("goes_in", [False, True])
def test_it_springs_an_ambush_only_once_its_friends_are_up(level, goes_in):
    picture = f".{FAR}.B......\n.{FAR}CA.....o" if goes_in else f"B{FAR}........\nC{FAR}.A.....o"
    state = waiting(scene(picture, **dict.fromkeys("ABCo", FIGHTER)), "o")
    played = Turn(level, replace(state, round=5, last_advance=5))
    assert (steps(played.me.at, state.creatures["o"].at) <= 2) == goes_in


@pytest.mark.parametrize("level", LEVELS)
def test_it_strikes_the_foe_who_has_not_prepared(level):
    for waiter, other in "op", "po":
        state = waiting(
            scene("....o\n.....\n.....\nA....\n.....\n.....\n....p", A=FIGHTER, o=BRUTE, p=BRUTE), waiter
        )
        assert Turn(level, state).blow.target == other


def test_it_counts_the_cost_of_coming_into_the_sight_of_a_shooter_who_has_prepared():
    state, seen = scene("A#.....o\n.#......\n........", o=ARCHER), parse_square("c3")
    before = planner_for(state).squares
    after = planner_for(waiting(state.copy(), "o")).squares
    assert after.value(seen) - after.prospects.of(seen) < before.value(seen) - before.prospects.of(seen) - 0.3


def test_it_strikes_the_one_that_a_friend_can_finish():
    for rows, target in (("Bo.\n..A\n...\n...\n.p.", "o"), (".o.\n...\n...\n..A\nBp.", "p")):
        planner = planner_for(scene(rows, A=ARCHER, B=BRUTE))
        list(gather(planner))
        assert planner.squares.team.mark.id == target
        other = planner.survey.combatant("p" if target == "o" else "o")
        assert planner.squares.team.mark.power > other.power
