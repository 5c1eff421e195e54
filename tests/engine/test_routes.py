from itertools import product
from random import Random

import pytest

from game.engine.battle import Battle, refusal
from game.engine.checks import Refusal
from game.engine.commands import Attack, Move
from game.engine.grid import DIRECTIONS, parse_square
from game.engine.queries.previews import best_attack, preview
from game.engine.queries.routes import Router
from tests.engine.positions import position, random_setup
from tests.sweeps import sweep


def route(state, *via, gait=None):
    return Router(state, state.active).go([parse_square(name) for name in via], gait)


def test_a_safer_path_is_not_worth_a_second_move_action():
    state = position(".......\n.......\nA......\n...o...", "creatures.A.speed = 4")
    assert len(route(state, "e3").path) == 4
    assert preview(state, [route(state, "e4")]).exposures
    assert not preview(state, [route(state, "g3")]).exposures


def test_after_a_move_a_step_that_is_still_free_is_used_before_the_standard_action():
    battle = Battle(position("A........o", 'creatures.A.traits = ["shifty"]'), 1)
    battle.send(Move(((1, 0), (2, 0))))
    assert route(battle.state, "d1").do == "step"


def test_of_two_unavoidable_blows_it_takes_the_weaker():
    picture = "..o..\n.....\nA###.\n.....\n..p.."
    for strong, weak in ("op", "po"):
        state = position(picture, f"creatures.{strong}.strength = 18")
        assert [it.enemy for it in preview(state, [route(state, "e3")]).exposures] == [weak]


def test_a_straight_run_and_its_refusal():
    state = position("A....\n.....\n.#...", "rules.straight_lines = true")
    assert route(state, "e1", gait="run").path == ((1, 0), (2, 0), (3, 0), (4, 0))
    with pytest.raises(Refusal, match="No straight run"):
        route(position("A#...\n.....", "rules.straight_lines = true"), "e1", gait="run")


@pytest.mark.parametrize("seed", sweep(range(25), quick=4))
def test_no_path_of_three_steps_provokes_nobody_where_the_safest_provokes(seed):
    state = Battle(random_setup(Random(seed)), seed).state
    router, (x, y) = Router(state, state.active), state.active.at
    for ways in product(DIRECTIONS.values(), repeat=3):
        path = tuple((x + sum(w[0] for w in ways[:n]), y + sum(w[1] for w in ways[:n])) for n in (1, 2, 3))
        if path[-1] != (x, y) and not refusal(state, Move(path)):
            safest = router.safest(path[-1:], 2 * state.active.speed)
            assert safest and not refusal(state, Move(safest))
            assert preview(state, [Move(path)]).exposures or not preview(state, [Move(safest)]).exposures


@pytest.mark.parametrize(
    ("picture", "rest", "plan"),
    [
        ("Ao", "", "attack"),
        ("A.o", "", "step attack"),
        ("A....o", "", "move attack"),
        ("A..........o", "", "charge"),
        (".Ao", 'creatures.A.hands = ["longspear"]', "step attack"),
        ("Ao", 'creatures.A = { hands = [], pack = ["greataxe"] }', "ready attack"),
        ("A#.o\n.#..\n....\n....", 'creatures.A.hands = ["shortbow"]', "move attack"),
    ],
)
def test_the_best_attack(picture, rest, plan):
    state = position(picture, rest)
    assert [it.do for it in best_attack(Router(state, state.active), Attack("o")).commands] == plan.split()
