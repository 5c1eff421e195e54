"""Both bots find their way through doors, and round thin walls and zones."""

import pytest

from game.engine import events
from game.engine.rules import space
from game.engine.state import Objective
from tests.ai.turns import ARCHER, BRUTE, Turn, fought, planner_for, scene

LEVELS = pytest.mark.parametrize("level", ["recruit", "veteran"])
SQUARE = "....#....\nA.......o\n....#....", 'doors.e2 = "closed"'
EDGE = ".........\nA.......o\n.........", 'doors."e2|f2" = "closed"\nthin_walls = ["e1|f1", "e3|f3"]'
DOORS = pytest.mark.parametrize("rooms", [SQUARE, EDGE], ids=["square", "edge"])
BEAST, ASLEEP = 'traits = ["beast"], hands = ["bite"]', 'orders = "wait 6"'


def worked(match):
    return [it for it in match.log if isinstance(it.event, events.DoorWorked)]


@LEVELS
@DOORS
@pytest.mark.parametrize("arms", [BRUTE, ARCHER], ids=["axe", "bow"])
def test_it_opens_the_door_once_and_goes_on_to_fight(level, rooms, arms):
    match = fought(level, scene(*rooms, A=arms, o='orders = "hold"'))
    assert [(it.event.who, it.state.round) for it in worked(match)] == [("A", 1)]
    assert match.state.outcome.how == "rout"


@LEVELS
@DOORS
def test_a_beast_waits_by_the_door_and_leaves_room_for_a_friend_with_hands(level, rooms):
    alone = fought(level, scene(*rooms, A=BEAST, o=BEAST))
    assert not worked(alone)
    assert not [it for it in alone.log if isinstance(it.event, events.Moved) and it.state.round > 1]
    helped = fought(level, scene(*rooms, A=BEAST, B='at = "a1"', o=ASLEEP))
    assert [it.event.who for it in worked(helped)] == ["B"]


@LEVELS
def test_a_large_creature_opens_both_leaves_of_a_double_door(level):
    doors = 'doors = { e2 = "closed", e3 = "closed" }'
    state = scene(
        "....#....\nA........\n........o\n....#....", doors, A='size = "large"', o='orders = "hold"'
    )
    match = fought(level, state)
    assert [it.event.who for it in worked(match)] == ["A", "A"]
    assert match.state.outcome.how == "rout"


@LEVELS
def test_a_short_way_round_is_better_than_a_door(level):
    assert "open" not in Turn(level, scene(".......\n..A.o..\n...#...", 'doors.d2 = "closed"')).did


@LEVELS
@DOORS
def test_a_holder_leaves_its_own_door_shut(level, rooms):
    assert "open" not in Turn(level, scene(*rooms, A=f'{ARCHER}, at = "d2", orders = "hold"')).did


@LEVELS
@DOORS
def test_a_goal_beyond_a_door_is_gone_for(level, rooms):
    state = scene(rooms[0] + "\n#########\n.........", rooms[1], o='at = "a5"')
    state.objectives = (Objective("blue", "hold", squares=((8, 0),), rounds=2),)
    assert fought(level, state).state.outcome.how == "hold"


@LEVELS
def test_a_party_gathers_before_it_opens_a_door_on_a_waiting_band(level):
    picture = "...............#....\nB.............A...o.\n...............#...."
    match = fought(level, scene(picture, 'doors.p2 = "closed"', o=ASLEEP))
    party = worked(match)[0].state.creatures
    assert space.steps_between(party["A"], party["B"]) <= 4


@LEVELS
def test_the_roused_are_fought_before_a_nearer_band_is_woken(level):
    picture = "........#..\no......A.p.\n........#.."
    match = fought(level, scene(picture, 'doors.i2 = "closed"', A=f"{BRUTE}, max_hp = 90", p=ASLEEP))
    assert not worked(match)[0].state.creatures["o"].conscious


@LEVELS
def test_it_takes_a_long_way_round_a_row_of_fires(level):
    fires = "\n".join(f'zones.e{row} = "fire"' for row in range(1, 10))
    match = fought(level, scene("A.......o\n" + ".........\n" * 9, fires, o='orders = "hold"'))
    assert not [it for it in match.log if isinstance(it.event, events.ZoneActed)]
    assert match.state.outcome.how == "rout"


@LEVELS
def test_it_does_not_dither_before_spikes_that_it_must_cross(level):
    state = scene("A..........o", 'doors.j1 = "closed"\nzones.b1 = "spikes"', o=ASLEEP)
    assert Turn(level, state).me.at[0] > 0


def test_a_foe_behind_a_door_can_strike_only_if_it_need_not_walk_as_well():
    def danger(picture, foe=BRUTE):
        state = scene(picture, 'doors.c1 = "closed"', o=foe)
        return planner_for(state).squares.dangers.at(state.active.at, 0)

    assert danger(".A.o..") > 0
    assert danger("A..o..") == danger(".A...o") == danger(".A.o..", BEAST) == 0


@pytest.mark.parametrize(
    ("beyond", "shuts"),
    [(BEAST, True), (f"{BEAST}, arrives = 2", True), (BRUTE, False)],
    ids=["beast", "beast on its way", "hands"],
)
def test_the_veteran_shuts_a_door_on_a_beast_and_opens_it_only_when_the_rest_have_fallen(beyond, shuts):
    picture = "........#.......\np....A.........o\n........#......."
    state = scene(picture, 'doors.i2 = "open"', A=f"{BRUTE}, max_hp = 90", o=beyond, p="speed = 1")
    doings = [
        (it.event.is_open, it.state.creatures["p"].conscious) for it in worked(fought("veteran", state))
    ]
    assert doings == ([(False, True), (True, False)] if shuts else [])


@LEVELS
def test_a_beast_is_left_behind_its_door_while_the_objective_is_won(level):
    state = scene("....#....\nA.B.....o\n....#....", SQUARE[1], o=BEAST)
    state.objectives = (Objective("blue", "hold", squares=((0, 1),), rounds=3),)
    match = fought(level, state)
    assert (match.state.outcome.how, worked(match)) == ("hold", [])


@LEVELS
def test_it_walks_round_a_corner_that_no_straight_run_could_take(level):
    picture = "A.......\n#######.\no.......\n"
    state = scene(picture.strip(), "rules = { straight_lines = true }", A="speed = 3", o='orders = "hold"')
    assert fought(level, state).state.outcome.how == "rout"
