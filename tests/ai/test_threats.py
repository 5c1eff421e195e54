"""What the veteran expects of a foe's next turn, held against what the engine then allows that foe."""

import pytest

from game.ai.veteran.candidates import gather
from game.engine.checks import Refusal
from game.engine.commands import Attack, Stand
from game.engine.queries import what_if
from game.engine.queries.previews import best_attack
from game.engine.queries.rehearsal import rehearse
from game.engine.queries.routes import Router
from game.engine.rules import attacks, odds
from tests.ai.turns import ARCHER, planner_for, scene


def feared_from_o(state):
    planner = planner_for(state)
    me, foe = planner.me, planner.survey.combatant("o")
    threat = planner.squares.threats[foe]
    access = threat.access(me.at, me.span)[1]
    help = threat.help_against(me.creature, state.creatures.values(), access)
    return threat.reply(me, access, help, 0, me.hp, me.reacts)


@pytest.mark.parametrize(
    ("picture", "rule"),
    [
        ("A.....o", None),
        ("A+....o", "cover"),
        ("A..B..o", "cover"),
        ("pA....o", "ranged"),
        ("A" + "." * 30 + "o", "ranged"),
    ],
)
def test_a_shot_has_the_engines_odds(picture, rule):
    # With no Speed it cannot look for a better line.
    state = scene(picture, o=f"{ARCHER}, speed = 0")
    blow = attacks.declared_strike(state, state.creatures["o"], Attack("A"))
    assert {it.rule for it in blow.armour + blow.check.modifiers} & {"cover", "ranged"} == {rule} - {None}
    assert feared_from_o(state).harm.hit == pytest.approx(odds.defended_odds(state, blow).hit)


@pytest.mark.parametrize(
    "keys", ["", 'conditions = ["prone"]', 'disabled = ["legs"]', 'disabled = ["weapon-arm"], hands = []']
)
def test_it_fears_a_foe_at_just_those_distances_from_which_it_could_attack(keys):
    for apart in range(1, 16):
        state = scene("A" + "." * (apart - 1) + "o", o=keys)
        turn = what_if.turn_handed_to(state, "o")
        assert (feared_from_o(state).value > 0) == can_attack(turn), apart


def can_attack(state):
    if state.active.prone:
        state = rehearse(state, [Stand()])[0]
    try:
        best_attack(Router(state, state.active), Attack("A"))
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(("keys", "charges"), [("", True), ('disabled = ["legs"], speed = 12', False)])
def test_it_plans_no_charge_on_disabled_legs(keys, charges):
    planner = planner_for(scene("A.........o", A=keys, o="hp = 1"))
    list(gather(planner))
    assert ("charge" in {plan.action.command.do for plan in planner.plans}) == charges
