"""The veteran keeps out of the way of what others can do, and says so."""

import pytest

from game import ai
from game.engine.battle import Battle
from game.engine.commands import Move
from game.engine.rules import space
from tests.ai.turns import ARCHER, BRUTE, FIGHTER, Turn, planner_for, scene, traits, turn, wound_up


def test_it_leaves_a_wind_up_and_still_strikes():
    state = wound_up(scene("....\n.Ao.\n....", A=FIGHTER, o="max_hp = 40"), "o", "b2", "a1", "a2", "a3")
    played = Turn("veteran", state)
    assert played.me.at not in state.creatures["o"].wind_up.squares and "attack" in played.did
    assert "out of o's Smash" in played.said


def test_it_leaves_fire():
    played = turn("....\n.Ao.\n....", 'zones = { b2 = "fire" }', A=FIGHTER)
    assert played.me.at != (1, 1) and "out of the fire" in played.said


def test_it_says_that_it_goes_round_a_zone():
    played = turn("......\nA....o\n......", 'zones = { c1 = "spikes", c2 = "spikes" }', A=FIGHTER)
    assert "round the spikes" in played.said


def test_it_does_not_stand_on_a_brink_before_a_foe_who_pushes():
    ogre = f'{BRUTE}, size = "large", max_hp = 60, speed = 0, {traits("knockback")}'
    played = turn("......\n......\n~Ao...\n......\n......", A=FIGHTER, o=ogre)
    assert played.me.at != (1, 2) and "where no push can" in played.said


@pytest.mark.parametrize(("has", "spreads"), [(["breath"], True), ([], False)])
def test_it_spreads_out_against_breath(has, spreads):
    rows = [".....~...", "....A~...", "....B~.o.", ".....~...", ".....~...", ".....~..."]
    played = turn("\n".join(rows), A=ARCHER, B=ARCHER, o=traits(*has))
    assert (space.steps_between(played.me, played.state.creatures["B"]) > 2) == spreads


@pytest.mark.parametrize(("has", "target"), [(["death-burst"], "p"), ([], "o")])
def test_it_does_not_burst_a_foe_among_its_friends(has, target):
    played = turn(
        "A...~BoC\n....~...\n....~..p", A=f"{ARCHER}, {traits('precise-shot')}", o=f"hp = 1, {traits(*has)}"
    )
    assert played.blow.target == target


@pytest.mark.parametrize(("hp", "choice"), [(1, "pass"), (20, "attack")])
def test_it_lets_a_bursting_foe_go_by_if_the_blast_would_fell_it(hp, choice):
    state = scene("Ao..", 'order = ["o", "A"]', A=f"{BRUTE}, hp = {hp}", o=f"hp = 1, {traits('death-burst')}")
    battle = Battle(state)
    battle.send(Move(((2, 0),)))
    assert ai.answer("veteran", battle.state, battle.question).choice == choice


def test_it_lets_a_sleeper_lie_while_another_is_awake():
    sleeper = f'{BRUTE}, max_hp = 40, conditions = ["asleep"]'
    assert turn("oAp", A=FIGHTER, o=sleeper, p=FIGHTER).blow.target == "p"
    assert turn("oA", A=FIGHTER, o=sleeper).blow.target == "o"


@pytest.mark.parametrize(("has", "braves"), [(["hold-the-line"], False), ([], True)])
def test_it_does_not_walk_into_a_held_line(has, braves):
    pike = f'hands = ["longspear"], strength = 6, base_attack = 12, {traits(*has)}'
    played = turn("A....o", A=f"{BRUTE}, max_hp = 60", o=pike)
    assert bool(played.provoked) == braves


def test_it_shoots_flesh_before_bones():
    assert turn("o.~A~.p", A=ARCHER, o=f"hp = 15, {traits('hollow')}").blow.target == "p"


def test_it_goes_for_the_leader():
    band = dict.fromkeys("qrs", FIGHTER)
    assert (
        turn(
            "A~.o.q\n~~.p.r\n~~...s",
            A=ARCHER,
            o=f"{FIGHTER}, hp = 17",
            p=f"{FIGHTER}, {traits('leader')}",
            **band,
        ).blow.target
        == "p"
    )


def test_it_fears_a_full_attack_only_where_the_foe_need_not_move():
    def danger(at, *has):
        return planner_for(scene("A....o", o=f"{BRUTE}, {traits(*has)}")).squares.dangers.at(at, 0)

    assert danger((4, 0), "second-attack") > 1.4 * danger((4, 0))
    assert danger((0, 0), "second-attack") < 1.1 * danger((0, 0))
