from dataclasses import replace

import pytest

from game.ai import routes
from game.ai.objective_tasks import task
from game.engine.grid import parse_square
from game.engine.state import Objective
from tests.ai.turns import ARCHER, FIGHTER, Turn, fought, scene, traits

LEVELS = pytest.mark.parametrize("level", ["recruit", "veteran"])
LARGE, SACK = 'size = "large"', 'pack = ["ore-sack"]'


def hold(*squares, team="blue", rounds=3, held=0):
    return Objective(team, "hold", squares=tuple(map(parse_square, squares)), rounds=rounds, held=held)


def carry(square):
    return Objective("blue", "carry", "ore-sack", (parse_square(square),))


def playing_for(state, *objectives):
    return replace(state, on_map=True, objectives=objectives)


def busy(state):
    return [it.id for it in state.creatures.values() if it.team == "blue" and task(state, it)]


@pytest.mark.parametrize(
    ("picture", "creatures", "who"),
    [
        ("A~....B#o", {}, "B"),
        ("A~....B#o", {"A": traits("flying")}, "A"),
        ("A#...B#o\n.#....##\n......##", {}, "B"),
        ("A.....B#o", {"A": "speed = 2"}, "B"),
        ("B.....A#o", {"B": 'conditions = ["asleep"]'}, "A"),
    ],
)
def test_a_goal_goes_to_whoever_would_get_there_first(picture, creatures, who):
    assert busy(playing_for(scene(picture, **creatures), hold("c1"))) == [who]


def test_a_door_delays_one_with_hands_and_stops_a_beast():
    def sent(gap, keys=""):
        state = scene(f"A..{'.' * gap}B#o", A=keys)
        state.grid = state.grid.with_door((1, 0), is_open=False)
        return busy(playing_for(state, hold("c1")))

    assert (sent(3), sent(12), sent(12, traits("beast"))) == (["B"], ["A"], ["B"])


@LEVELS
def test_one_who_is_too_big_for_the_way_leaves_the_goal_to_a_friend(level):
    state = playing_for(scene("B....A....#o\n.......#####\n.......#####", A=LARGE), hold("j1", rounds=2))
    assert fought(level, state).state.outcome.how == "hold"


def test_two_goals_go_to_two_creatures():
    assert busy(playing_for(scene(".A.....B#o"), hold("a1"), hold("c1"))) == ["A", "B"]


@LEVELS
def test_a_job_stays_with_the_one_who_set_out(level):
    picture = "\n".join(["A#" + "." * 20 + "#o", ".#" + "." * 19 + "B##", *[".#" + "#" * 22] * 3, "." * 24])
    match = fought(level, playing_for(scene(picture, B="speed = 3"), hold("c1", rounds=1)))
    assert {who for sent in match.inputs for who in busy(match.state_before(sent.at))} == {"B"}


def test_what_has_been_asked_before_changes_no_cost():
    state, goals = scene("A.#...\n.:#.:.\n.....o"), frozenset([(3, 0)])

    def costs(squares):
        routes._ways_to.cache_clear()
        return {at: routes.terrain_cost(state, state.active, at, goals) for at in squares}

    assert costs(sorted(state.grid.walkable)) == costs(sorted(state.grid.walkable, reverse=True))


@LEVELS
class TestContesting:
    PICTURE = "o.B..A\n......"

    def ends_on_the_goal(self, level, order, held=0, **creatures):
        state = playing_for(
            scene(self.PICTURE, A=ARCHER, **creatures), hold("a1", "a2", team="red", held=held)
        )
        return Turn(level, replace(state, order=tuple(order))).me.at == (0, 1)

    def test_it_goes_when_the_nearer_friend_has_had_its_turn(self, level):
        assert self.ends_on_the_goal(level, "BAo")

    def test_it_leaves_it_to_a_nearer_friend_who_is_yet_to_act(self, level):
        assert not self.ends_on_the_goal(level, "ABo")

    def test_it_trusts_to_nobody_when_the_hold_would_win(self, level):
        assert self.ends_on_the_goal(level, "ABo", held=2)

    def test_it_goes_when_the_nearer_friend_is_walled_in_by_enemies(self, level):
        state = scene("B#o....A\np#......\n..." + "." * 5, A=ARCHER, B="speed = 12")
        played = Turn(level, playing_for(state, hold("c1", "c2", team="red", held=1)))
        assert played.me.at == (2, 1)


@LEVELS
class TestCarrying:
    PICTURE = "B....A....#o\n.......#####\n.......#####"

    def test_the_prize_is_left_to_one_who_can_deliver_it(self, level):
        state = playing_for(scene(self.PICTURE, 'ground = { e3 = ["ore-sack"] }', A=LARGE), carry("j1"))
        assert busy(state) == ["B"]
        assert fought(level, state).state.outcome.how == "carry"

    def test_one_who_cannot_hands_it_over(self, level):
        state = playing_for(scene(self.PICTURE, A=f"{LARGE}, {SACK}", B=FIGHTER), carry("j1"))
        assert fought(level, state).state.outcome.how == "carry"
