"""Previewed odds equal those found by running the real rules over every face of every die."""

import pytest

from game import ai
from game.engine.commands import Attack, Cast
from game.engine.events import Confirmed, SpellReleased
from game.engine.queries.forecasts import CastingOdds, casting_odds, forecast
from game.engine.queries.previews import preview
from tests.engine.every_die import outcomes
from tests.engine.positions import position
from tests.sweeps import sweep


def happened(battle, kind):
    return [entry.event for entry in battle.log if isinstance(entry.event, kind)]


def harm(results, state, id):
    hp = state.creatures[id].hp
    damage = sum(chance * (hp - battle.state.creatures[id].hp) for battle, chance in results)
    return pytest.approx(
        (damage, sum(chance for battle, chance in results if battle.state.creatures[id].hp < 0))
    )


@pytest.mark.parametrize(
    ("picture", "rest"),
    [
        ("Ao", 'creatures.A = { hands = ["dagger"], agility = 14 }'),
        ("AoB", 'creatures.A = { hands = ["dagger"], strength = 4, agility = 4 }'),
        ("Ao", 'creatures.A = { hands = ["dagger"], base_attack = 30 }'),
        ("Ao", 'creatures.A = { hands = ["dagger"], base_attack = -30 }'),
        ("A.B.o", 'creatures.A.hands = ["sling"]'),
        ("Ao", 'creatures.A = { hands = ["sting"], wounded = ["weapon-arm"], base_attack = -8 }'),
    ],
)
def test_an_attack(picture, rest):
    state = position(picture, rest + "\ncreatures.o.hp = 3")
    odds, results = preview(state, [Attack("o")]).odds, list(outcomes(state, Attack("o")))
    hit = sum(chance for battle, chance in results if battle.state.creatures["o"].hp < 3)
    critical = sum(chance for b, chance in results if any(it.roll.success for it in happened(b, Confirmed)))
    assert (odds.hit, odds.critical) == pytest.approx((hit, critical))
    assert (odds.damage, odds.drops) == harm(results, state, "o")


@pytest.mark.parametrize(
    "defender", sweep(['hands = ["shield"]', 'hands = ["dagger"], skills = { parrying = 9 }'], quick=1)
)
def test_an_attack_on_one_who_will_defend(defender):
    # It hits on 16 to 19 and threatens on 20, which keeps the dice few.
    attacker = 'creatures.A = { hands = ["sting"], base_attack = -9, strength = 16 }'
    state = position("Ao", f"{attacker}\ncreatures.o = {{ hp = 4, {defender} }}")
    odds = preview(state, [Attack("o")]).defended
    assert (odds.damage, odds.drops) == harm(list(outcomes(state, Attack("o"), ai.automatic)), state, "o")


def test_an_area_spell():
    state = position(
        "A.o",
        'creatures.A.caster = { level = 2, slots = [1], spells = ["burning-hands"] }\ncreatures.o.hp = 3',
    )
    cast = Cast("burning-hands", aim="e")
    (caught,) = forecast(state, state.active, cast).caught
    assert (caught.damage, caught.drops) == harm(list(outcomes(state, cast)), state, "o")


@pytest.mark.parametrize("defensive", [False, True])
def test_getting_a_spell_off(defensive):
    caster = 'creatures.A.caster = { level = 1, slots = [1], spells = ["stone-ward"] }'
    caster += "\ncreatures.A.hp = 3\ncreatures.A.skills.concentration = 4"
    state, cast = (
        position("Ao", caster + '\ncreatures.o.hands = ["sting"]'),
        Cast("stone-ward", defensive=defensive),
    )
    ways = casting_odds(state, state.active, cast)
    released = sum(chance for battle, chance in outcomes(state, cast) if happened(battle, SpellReleased))
    assert (ways.defensively if defensive else ways.openly) == pytest.approx(released)


@pytest.mark.parametrize(("damage", "defensive"), [(0.2, False), (2.6, True)])
def test_a_slightly_better_chance_to_cast_is_not_worth_a_real_blow(damage, defensive):
    assert CastingOdds(defensively=0.75, openly=0.8, damage=damage).defensive_is_best == defensive
