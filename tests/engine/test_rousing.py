"""When those who wait are roused, and that the state remembers it."""

from dataclasses import replace

import pytest

from game.drills.writing import position_keys
from game.engine import commands as do
from game.engine import events
from game.engine.battle import Battle
from game.engine.grid import parse_square
from game.engine.state import Lying, Objective
from game.match import records
from game.match.match import Match, Side
from game.match.undoing import undo
from tests.ai.turns import ARCHER, Rolls, caster, scene

WAIT = 'orders = "wait 3"'


def move(*squares):
    return do.Move(tuple(map(parse_square, squares)))


def roused(state, *commands):
    """Every attack misses."""
    battle = Battle(state, Rolls(1))
    for command in commands:
        battle.send(command)
    return {id for id, it in battle.state.creatures.items() if it.roused}


def test_an_enemy_must_be_both_near_enough_and_seen():
    assert roused(scene("A....o", o=WAIT), move("b1")) == set()
    assert roused(scene("A....o", o=WAIT), move("b1", "c1")) == {"o"}
    assert roused(scene("A.o", 'doors.b1 = "closed"', o=WAIT), do.End()) == set()
    assert roused(scene("A.o", 'doors.b1 = "closed"', o=WAIT), do.Open((1, 0))) == {"o"}
    assert roused(scene("A....o", A='conditions = ["invisible"]', o=WAIT), move("b1", "c1")) == set()


def test_one_who_only_passes_through_its_sight_is_seen():
    assert roused(scene("A....o", o=WAIT), move("b1", "c1", "b1")) == {"o"}


def test_a_miss_from_afar_rouses_it_and_so_does_a_zone_laid_under_it():
    assert roused(scene("A.......o", A=ARCHER, o=WAIT), do.Attack("o")) == {"o"}
    assert roused(scene("A.....o", A=caster("grease"), o=WAIT), do.Cast("grease", aim=(6, 0))) == {"o"}


@pytest.mark.parametrize("manoeuvre", [do.Shove, do.Trip])
def test_a_failed_manoeuvre_rouses_one_who_waits_to_be_attacked(manoeuvre):
    state = scene("Ao", o='orders = "wait 0", hands = []')
    assert roused(state, do.FullDefence()) == set()
    assert roused(state, manoeuvre("o")) == {"o"}


@pytest.mark.parametrize(("hp", "released"), [(17, False), (16, True)])
def test_a_holder_who_cannot_shoot_back_leaves_its_post_at_half_its_hit_points(hp, released):
    state = scene("A.......o", A=ARCHER, o=f'orders = "hold", hp = {hp}')
    state.switches = replace(state.switches, active_defence=False)
    battle = Battle(state, Rolls(6))
    battle.send(do.Attack("o"))
    holder = battle.state.creatures["o"]
    assert (holder.hp, holder.released) == (hp - 6, released)


def test_an_unnamed_band_is_those_nearby_in_the_same_room():
    state = scene("A.......o.p#q\n....r......#.", A=ARCHER, o=WAIT, p=WAIT, q=WAIT)
    assert roused(state, do.Attack("o")) == {"o", "p"}
    assert roused(state, do.Attack("r")) == {"o", "p"}
    beyond_a_door = scene("A.......o.p", 'doors.j1 = "open"', A=ARCHER, o=WAIT, p=WAIT)
    assert roused(beyond_a_door, do.Attack("o")) == {"o"}


def test_a_named_band_is_roused_together_wherever_it_is_and_in_one_event():
    state = scene(
        "A.......op#q", A=ARCHER, o=f'{WAIT}, band = "Cellar"', p=WAIT, q=f'{WAIT}, band = "cellar "'
    )
    battle = Battle(state, Rolls(1))
    for command in do.Attack("o"), move("b1", "c1", "d1", "e1", "f1"):
        battle.send(command)
    found = [it.event for it in battle.log if isinstance(it.event, events.Roused)]
    assert found == [events.Roused("o", "attacked", ("q",))]


@pytest.mark.parametrize("orders", ["", WAIT])
def test_a_latecomer_does_not_wait_once_its_band_has_been_attacked(orders):
    late = f"{WAIT}, arrives = 2, band = "
    first = ", ".join(filter(None, [orders, 'band = "cellar"']))
    battle = Battle(
        scene("A.......o#pq", A=ARCHER, o=first, p=f'{late}"cellar"', q=f'{late}"attic"'), Rolls(1)
    )
    battle.send(do.Attack("o"))
    while battle.state.creatures["q"].absent:
        battle.send(do.End())
    assert [battle.state.creatures[id].waiting for id in "pq"] == [False, True]


@pytest.mark.parametrize(("own", "round"), [("", 9), (WAIT, 4)])
def test_everyone_is_roused_before_the_draw(own, round):
    battle = Battle(replace(scene("A.......o", A=own, o=WAIT), on_map=True))
    while battle.state.creatures["o"].waiting:
        battle.send(do.End())
    assert (battle.state.round, battle.state.outcome) == (round, None)


def test_taking_up_the_prize_raises_the_alarm():
    state = replace(scene("A.......o", A='pack = ["torch"]', o=WAIT), on_map=True)
    (torch,), state.active.pack = state.active.pack, ()
    state.ground = (Lying((0, 0), torch),)
    assert roused(state, do.PickUp("torch", (0, 0))) == set()
    state.objectives = (Objective("blue", "carry", "torch", ((3, 0),)),)
    assert roused(state, do.PickUp("torch", (0, 0))) == {"o"}


def test_being_roused_is_saved_and_undone(tmp_path):
    match = Match(scene("A....o", o=WAIT), 1, {"blue": Side(humans=("Ann",)), "red": Side("recruit")})
    match.send(move("b1", "c1"))
    (path := tmp_path / "save.json").write_bytes(records.encode(match))
    assert not records.load(path).state.creatures["o"].waiting
    assert position_keys(match.state)["creatures"]["o"] == {"orders": "wait 3", "now": {"roused": True}}
    undo(match)
    assert match.state.creatures["o"].waiting
