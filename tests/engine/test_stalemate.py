"""Which rounds count towards the draw."""

import pytest

from game.engine.commands import End, Move, PickUp
from game.engine.state import Lying, Objective
from tests.engine.test_objectives import battle

ROW = "A" + "." * 15 + "o"
ROUND_THE_WALL = "\nA.............\n#############.\no............."
NARROW_GAP = """
A..............
...............
.############..
.############..
o..............
..............."""
OGRE = 'creatures.A.size = "large"'


def east(count, row=0):
    return [Move(((x, row),)) for x in range(1, count + 1)]


def played(it, commands):
    """A sends one command a round while they last, and everyone else waits."""
    commands = list(commands)
    while it.waiting_for:
        if it.waiting_for == "A" and commands:
            it.send(commands.pop(0))
        if it.waiting_for:
            it.send(End())
    return it.state.outcome.how, it.state.round


@pytest.mark.parametrize(
    ("picture", "rest", "commands", "rounds"),
    [
        (ROW, "", [], 10),
        (ROW, "", east(12), 22),
        (ROW, "", [Move(((1, 0),)), Move(((0, 0),))] * 20, 11),
        (ROUND_THE_WALL, "", east(12), 22),
        (ROW.replace(".o", "~o"), "", east(12), 10),
        ("A" + "." * 15 + "op", 'creatures.p.team = "green"', east(12), 22),
        (
            NARROW_GAP,
            OGRE,
            east(11),
            21,
        ),
    ],
    ids=["still", "closing", "pacing", "round a wall", "no way", "three teams", "too big for the gap"],
)
def test_the_count_begins_again_when_the_sides_come_nearer(picture, rest, commands, rounds):
    assert played(battle(picture, rest), commands) == ("stalemate", rounds)


def test_a_hold_of_more_than_ten_rounds_can_be_won():
    assert played(battle(ROW, "", Objective("blue", "hold", squares=((0, 0),), rounds=12)), []) == (
        "hold",
        12,
    )


def test_walking_up_to_a_closed_door_with_an_enemy_behind_it_is_an_advance():
    assert played(battle("A" + "." * 16 + "o", 'doors = { q1 = "closed" }'), east(12)) == ("stalemate", 22)


APART = "A" + "." * 15 + "#o"


def test_walking_to_a_goal_advances_it():
    it = battle(APART, "", Objective("blue", "hold", squares=((12, 0),), rounds=2))
    assert played(it, east(12)) == ("hold", 13)


def test_fetching_and_carrying_the_prize_advance_it():
    prize = battle(APART, 'creatures.A.pack = ["dagger"]').state.creatures["A"].pack[0]
    it = battle(APART, "", Objective("blue", "carry", "dagger", ((0, 0),)))
    it.state.ground = (Lying((13, 0), prize),)
    back = [Move(((x, 0),)) for x in reversed(range(12))]
    assert played(it, [*east(12), PickUp("dagger", (13, 0)), *back]) == ("carry", 25)


def test_a_battle_that_keeps_advancing_still_ends():
    it = battle(ROW, "", Objective("blue", "hold", squares=((0, 0),), rounds=999))
    assert played(it, []) == ("stalemate", 200)
