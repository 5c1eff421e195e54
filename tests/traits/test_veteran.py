"""The veteran meets traits that it has never seen, and knows them from their data."""

import pytest

from game.ai.veteran import spell_values
from game.engine.dice import Formula
from game.engine.rules import threat
from game.engine.traits import Effect
from tests.ai.turns import FIGHTER, Turn, caster, planner_for
from tests.traits.player import catalogue, scene

BRUTE = 'strength = 18, base_attack = 6, hands = ["greataxe"], max_hp = 40'


def turn(picture, top="", **creatures):
    return Turn("veteran", scene(picture, top, **creatures))


@pytest.mark.parametrize(("traits", "flanks"), [("[]", False), ('["sneak-attack"]', True)])
def test_it_pays_an_attack_of_opportunity_for_a_flank_only_with_sneak_attack(traits, flanks):
    rogue = f'hands = ["dagger"], agility = 16, base_attack = 3, traits = {traits}'
    played = turn("A....\nBo...\n.....", A=rogue, o="base_attack = 1, max_hp = 30")
    assert played.blow.target == "o"
    assert (threat.flanker(played.state, played.me, played.state.creatures["o"]) is not None) == flanks


def danger_beside(state):
    return planner_for(state).squares.dangers.at((2, 0), 0)


def test_it_stops_fearing_a_foe_who_is_stunned():
    assert danger_beside(scene("A..o", o=BRUTE)) > 3
    assert danger_beside(scene("A..o", o=f'{BRUTE}, conditions = ["stunned"]')) == 0


@pytest.mark.parametrize(("condition", "shoots_from_there"), [("", False), ('"stunned"', True)])
def test_it_shoots_beside_a_stunned_foe(condition, shoots_from_there):
    played = turn(".\nA\no", A='hands = ["shortbow"], agility = 16', o=f"{BRUTE}, conditions = [{condition}]")
    assert (played.did[0] == "attack") == shoots_from_there


@pytest.mark.parametrize(("order", "feared"), [('["A", "B", "o"]', True), ('["A", "o", "B"]', False)])
def test_it_still_fears_one_whose_stun_will_be_over_by_its_turn(order, feared):
    state = scene("A..o.......B", f"order = {order}", o=BRUTE)
    state.creatures["o"].effects = (Effect(catalogue().trait("stunned"), "", "B", 1),)
    assert (danger_beside(state) > 0) == feared


@pytest.mark.parametrize("trait", ["venom", "paralysis", "searing"])
def test_it_fears_what_rides_on_a_blow(trait):
    assert danger_beside(scene("A..o", o=f'traits = ["{trait}"]')) > 1.1 * danger_beside(scene("A..o"))


def test_it_fears_the_flank_that_a_sneak_attacker_could_take():
    def danger(traits):
        return planner_for(scene(".....\npA..o\n.....", o=f"traits = {traits}")).squares.dangers.at((1, 1), 0)

    assert danger('["sneak-attack"]') > 1.3 * danger("[]")


def test_it_prefers_a_long_stun_to_a_weak_ray():
    played = turn("A......o\nB.......", A=caster("daze", "ray-of-frost"), B=FIGHTER, o=BRUTE)
    assert played["cast"].spell == "daze"


def test_it_values_a_cure_more_for_ending_poison():
    def worth(conditions):
        state = scene("AB.....o", B=f"hp = 18, conditions = {conditions}")
        return spell_values.healing(planner_for(state).survey, state.creatures["B"], Formula((8,)))

    assert worth('["poisoned"]') > worth("[]") + 3


@pytest.mark.parametrize(
    ("power", "picture", "then"),
    [("rage", "Ao", ["attack"]), ("breath", ".Ao\n..p\n.qr", []), ("mark", "AoB", ["attack"])],
)
def test_it_uses_a_power(power, picture, then):
    played = turn(
        picture, A=f'{FIGHTER}, traits = ["{power}"]', o="max_hp = 30, natural_armour = 5, base_attack = -3"
    )
    assert played["power"].power == power
    assert [do for do in played.did[played.did.index("power") :] if do == "attack"] == then


@pytest.mark.parametrize(
    ("power", "wasteful", "timely"),
    [
        ('healing = "4d8"', ("A.o", "hp = 19"), ("A.o", "hp = 4")),
        ('effect = "raging", rounds = 1', ("A" + "." * 16 + "o", "hp = 20"), ("Ao", "hp = 20")),
    ],
)
def test_it_keeps_a_once_a_battle_power_until_it_counts(power, wasteful, timely):
    def uses(picture, keys):
        content = f'traits.once.power = {{ cost = "free", shape = "self", {power} }}'
        return "power" in turn(picture, content=content, A=f'{FIGHTER}, {keys}, traits = ["once"]').did

    assert (uses(*wasteful), uses(*timely)) == (False, True)


def test_it_does_not_wind_up_while_prone():
    played = turn(".op\nAqr", A='traits = ["smash"], conditions = ["prone"], hands = [], max_hp = 90')
    assert "power" not in played.did
