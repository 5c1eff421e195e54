"""Prepared spells, heals and moves, each played on until it fires."""

import pytest

from game import ai
from game.engine.battle import Battle
from game.engine.commands import Attack, Cast, Charge, End, Move, PreparedMove
from game.engine.events import AttackRolled, Healed, SpellReleased
from tests.ai.turns import BRUTE, Rolls, caster, scene, turn


def prepared_by_a(state):
    """The battle once the veteran has played A's turn, and any friend has passed."""
    battle = Battle(state, Rolls(15))
    while battle.state.turn.who == "A":
        battle.send(ai.decide("veteran", battle.state).command)
    while battle.state.turn.who != "o":
        battle.send(End())
    assert battle.state.creatures["A"].prepared
    return battle, battle.state.creatures["A"].prepared.plan


def events(battle, command, kind):
    battle.send(command)
    while battle.question:
        battle.answer(ai.never(battle.question))
    return [it.event for it in battle.log if isinstance(it.event, kind)]


def test_a_caster_holds_a_short_spell_for_a_foe_who_must_come():
    state = scene("A...........o", A=f"{caster('burning-hands')}, speed = 0", o=BRUTE)
    battle, plan = prepared_by_a(state)
    assert plan.then == Cast("burning-hands")
    assert events(battle, Move(tuple((x, 0) for x in range(11, 1, -1))), SpellReleased)


def test_a_healer_behind_the_line_waits_for_the_blow():
    healer = f"{caster('cure-light-wounds')}, strength = 3, base_attack = 0"
    state = scene("####\n.ABo\n####", A=healer, B="max_hp = 20, hands = []", o=BRUTE)
    battle, plan = prepared_by_a(state)
    assert (plan.when.event, plan.when.who) == ("damaged", "B")
    assert [it.who for it in events(battle, Attack("B"), Healed)] == ["B"]


def test_a_shooter_with_no_shot_worth_taking_slips_a_charge():
    slinger = 'hands = ["sling"], base_attack = 0, strength = 3, speed = 4'
    state = scene(".........A....o", A=slinger, o=f"{BRUTE}, natural_armour = 20")
    battle, plan = prepared_by_a(state)
    assert plan.then == PreparedMove("away")
    assert not events(battle, Charge(tuple((x, 0) for x in range(13, 9, -1)), "A"), AttackRolled)
    assert battle.state.creatures["A"].at[0] < 9


@pytest.mark.parametrize("row", ["ACBo", "A~Bo", "A:Bo"])
def test_it_prepares_no_heal_that_it_could_not_give(row):
    healer = f"{caster('cure-light-wounds')}, strength = 3, base_attack = 0"
    assert "heal" not in turn(f"####\n{row}\n####", A=healer, B="max_hp = 20, hands = []", o=BRUTE).said


def test_it_does_not_wait_to_slip_a_foe_whom_it_cannot_see():
    slinger = 'hands = ["sling"], base_attack = 0, strength = 3, speed = 4'
    unseen = f'{BRUTE}, natural_armour = 20, conditions = ["invisible"]'
    assert "slip" not in turn(".........A....o", A=slinger, o=unseen).said
