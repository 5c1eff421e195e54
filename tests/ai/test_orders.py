"""Both bots do as their orders say."""

import pytest

from game import ai
from game.engine import events
from game.engine.battle import Battle
from game.engine.grid import parse_square, steps
from game.engine.rules import space
from game.engine.state import Objective
from game.match.match import Match, Side
from tests.ai.turns import ARCHER, BRUTE, FIGHTER, Turn, fought, scene

pytestmark = pytest.mark.parametrize("level", ["recruit", "veteran"])
FIELD = "............\n.A.......o..\n............"
SNIPER = 'hands = ["longbow"], base_attack = 20'
HOLD, WAIT = 'orders = "hold"', 'orders = "wait 3"'


def moves(match, who):
    return [it.event.to for it in match.log if isinstance(it.event, events.Moved) and it.event.who == who]


def test_a_waiter_ends_its_turn_without_thinking(level):
    with pytest.raises(StopIteration) as done:
        next(ai.think(level, scene(FIELD, A=WAIT)))
    assert done.value.value.command.do == "end"


def test_a_waiter_fights_once_it_has_seen_an_enemy(level):
    assert {"attack", "charge"} & set(Turn(level, scene("A..o", A=f"{FIGHTER}, {WAIT}")).did)


def test_a_holder_lets_the_enemy_come_and_is_ready_for_it(level):
    turn = Turn(level, scene("........\n.A....o.\n........", A=f"{FIGHTER}, {HOLD}"))
    assert steps(turn.me.at, (1, 1)) <= 1
    assert "prepare" in turn.did
    assert turn.said.startswith("Holding its ground.")


def test_a_holder_strikes_whoever_is_a_step_away_and_shoots_whoever_is_not(level):
    assert Turn(level, scene("A.o", A=f"{FIGHTER}, {HOLD}")).blow.target == "o"
    archer = Turn(level, scene(FIELD, A=f"{ARCHER}, {HOLD}"))
    assert archer.blow.target == "o"
    assert steps(archer.me.at, (1, 1)) <= 1


def test_a_holder_goes_back_to_its_post_past_an_easy_target(level):
    turn = Turn(level, scene("......A..o", A='orders = "hold b1"'))
    assert steps(turn.me.at, (1, 0)) <= 1


def test_a_holder_takes_cover_from_a_shooter(level):
    turn = Turn(level, scene("..#.........\n..#.........\n.A.........o", A=HOLD, o=ARCHER))
    assert turn.me.at[1] == 1


def test_a_holder_who_is_shot_to_pieces_comes_out(level):
    match = fought(level, scene("A" + "." * 14 + "o", A=f"{HOLD}, max_hp = 60", o=f"{SNIPER}, {HOLD}"))
    left = next(it for it in match.log if isinstance(it.event, events.PostLeft))
    assert (left.event, left.state.creatures["A"].at[0] <= 1) == (events.PostLeft("A", "attacked"), True)
    assert max(moves(match, "A"))[0] > 10


def test_a_holder_comes_out_before_the_enemy_wins_by_holding_a_goal(level):
    state = scene("A.......o", A=f"{BRUTE}, {HOLD}, max_hp = 90")
    state.objectives = (Objective("red", "hold", squares=((8, 0), (7, 0)), rounds=4),)
    assert fought(level, state).state.outcome.winner == "blue"


@pytest.mark.parametrize("orders", [HOLD, WAIT, 'orders = "wait 2 then hold"'])
def test_two_sides_who_both_stay_put_still_fight_it_out(level, orders):
    assert fought(level, scene(FIELD, A=orders, o=orders)).state.outcome.how == "rout"


def test_a_guard_stands_between_its_ward_and_the_enemy(level):
    picture = "A..............\n..B...........o\n..............."
    turn = Turn(level, scene(picture, A='orders = "guard the old man"', B='name = "Old Man"'))
    assert turn.me.at[0] == 3
    assert turn.said.startswith("Guarding Old Man.")


def test_a_guard_is_not_drawn_off_until_its_ward_has_fallen(level):
    def ends_at(hp):
        return Turn(level, scene("BA......o", A=f'{FIGHTER}, orders = "guard B"', B=f"hp = {hp}")).me.at[0]

    assert ends_at(20) <= 2
    assert ends_at(-15) >= 6


def test_one_who_keeps_its_distance_shoots_and_gets_out_of_a_charge(level):
    turn = Turn(level, scene("......A..........o", A=f'{ARCHER}, orders = "keep distance"'))
    assert turn.blow.target == "o"
    assert space.steps_between(turn.me, turn.state.creatures["o"]) > 13


def test_one_who_keeps_its_distance_steps_clear_before_it_shoots(level):
    turn = Turn(level, scene("...Ao", A=f'{ARCHER}, orders = "keep distance"'))
    assert (turn.did, turn.provoked) == (["step", "attack"], [])


def test_one_who_keeps_its_distance_draws_no_blade_while_it_has_room(level):
    feeble = 'hands = ["sling"], pack = ["greataxe"], strength = 18, orders = "keep distance"'
    assert Turn(level, scene("...Ao", A=feeble)).me.held_weapon.id == "sling"


def test_keeping_a_distance_is_not_fleeing_for_ever(level):
    shy = f'{ARCHER}, orders = "keep distance"'
    picture = "\n".join(["A" + "." * 19, *["....##......##......"] * 4, "." * 19 + "o"])
    for other in shy, FIGHTER:
        assert fought(level, scene(picture, A=shy, o=other)).state.outcome.how == "rout"


def test_a_rusher_charges_into_a_pike(level):
    pike = 'hands = ["longspear"], strength = 18, base_attack = 8'
    turn = Turn(level, scene("A........o", A='orders = "rush", hp = 5', o=pike))
    assert (turn.did, turn.provoked) == (["charge"], ["o"])


def test_a_rusher_does_not_charge_past_its_target(level):
    turn = Turn(level, scene("........\nA.....o.\n........", A='orders = "rush"'))
    assert (turn.me.at[0], turn.provoked) == (5, [])


def test_a_rusher_crosses_a_fire_unless_it_would_fall_in_it(level):
    def ends_at(hp):
        return Turn(
            level, scene("A.....o", 'zones.d1 = "fire"', A=f'{BRUTE}, orders = "rush", hp = {hp}')
        ).me.at

    assert ends_at(20) == parse_square("f1")
    assert ends_at(1)[0] < 3


def test_a_persons_creatures_are_free_of_their_orders_in_a_hint(level):
    match = Match(scene("A....o", A=WAIT), 1, {"blue": Side(humans=("Ann",)), "red": Side(level)})
    assert ai.decide(level, match.state).command.do == "end"
    assert ai.decide(level, match.free_of_orders(match.state)).command.do != "end"


def test_with_only_latecomers_left_it_gets_up_and_ends_its_turn(level):
    state = scene("A....o", A='conditions = ["prone"]', o="arrives = 3")
    assert Turn(level, Battle(state).state).did == ["stand"]
