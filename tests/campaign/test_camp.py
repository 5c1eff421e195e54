from copy import deepcopy
from dataclasses import replace

import pytest

from game.campaign import camp, inventory
from game.engine.checks import Refusal
from game.engine.rules import hands
from tests.campaign import tiny


@pytest.fixture
def journey(tmp_path):
    return tiny.journey(tmp_path, ("guardian", "cleric", "mage"))


def hurt(journey, id, **how):
    inventory.update(journey.progress, replace(journey.progress.hero(id), **how))


def offer(journey, name, patient="guardian"):
    offers = camp.rests(journey) + camp.cures(journey, journey.progress.hero(patient))
    return next(care for care in offers if care.name == name)


def test_a_short_rest_wakes_heals_and_eases_strain_for_one_supply(journey):
    hurt(journey, "guardian", hp=-6, wounded=("legs", "head"))
    hurt(journey, "mage", weavestrain=3, slots=(0, 0))
    camp.take(journey, offer(journey, "Short rest"))
    brenna, _, ysolde = journey.progress.party
    assert (brenna.hp, brenna.wounded, brenna.conditions) == (5, ("legs",), ())
    assert (ysolde.weavestrain, ysolde.slots) == (2, (0, 0))
    assert journey.progress.supplies == 3


def test_a_long_rest_restores_all_but_a_disabled_part(journey):
    hurt(journey, "mage", hp=1, weavestrain=3, slots=(0, 0), wounded=("head",), disabled=("legs",))
    camp.take(journey, offer(journey, "Long rest"))
    ysolde = journey.progress.hero("mage")
    assert (ysolde.hp, ysolde.slots) == (ysolde.sheet.max_hp, ysolde.sheet.caster.slots)
    assert (ysolde.weavestrain, ysolde.wounded, ysolde.disabled) == (1, (), ("legs",))


def test_nothing_is_sold_that_is_useless_or_too_dear(journey):
    assert "Nobody" in camp.refusal(journey, offer(journey, "Short rest"))
    hurt(journey, "guardian", hp=1)
    journey.progress.supplies = 2
    with pytest.raises(Refusal, match="takes 3 supplies"):
        camp.take(journey, offer(journey, "Long rest"))
    assert (journey.progress.supplies, journey.progress.hero("guardian").hp) == (2, 1)


def test_the_kit_takes_the_named_wound_for_one_use(journey):
    hurt(journey, "guardian", wounded=("head", "legs"))
    camp.take(journey, offer(journey, "Bandage the legs"))
    assert journey.progress.hero("guardian").wounded == ("head",)
    assert [item.uses for item in journey.progress.hero("cleric").pack if item.uses] == [9]


def test_surgery_shows_its_odds_and_its_risk(journey):
    hurt(journey, "guardian", hp=10, disabled=("legs",))
    surgery = offer(journey, "Surgery on the legs")
    worst, best, chance = camp.outlook(journey.progress, surgery)
    assert (surgery.by, chance) == ("cleric", pytest.approx(0.4))
    assert (worst[0].hp, worst[0].disabled, best[0].hp, best[0].disabled) == (4, ("legs",), 10, ())


def test_an_unconscious_surgeon_cannot_operate(journey):
    hurt(journey, "guardian", disabled=("legs",))
    hurt(journey, "cleric", hp=-1)
    assert "4 ranks" in camp.refusal(journey, offer(journey, "Surgery on the legs"))


def test_a_scroll_is_read_straight_from_the_loot_with_full_hands(journey):
    journey.progress.loot = (journey.campaign.catalogue.item("scroll-of-regenerate"),)
    hurt(journey, "guardian", hp=-2, disabled=("legs", "head"))
    maren = journey.progress.hero("cleric")
    inventory.update(journey.progress, maren := hands.readied(maren, maren.pack[0]))
    camp.take(journey, offer(journey, "Scroll of Regenerate"))
    assert journey.progress.hero("guardian").conscious
    assert (journey.progress.hero("guardian").disabled, journey.progress.loot) == ((), ())
    assert journey.progress.hero("cleric") == maren


def test_nobody_overcasts_in_camp(journey):
    hurt(journey, "guardian", hp=1)
    hurt(journey, "cleric", weavestrain=2)
    assert "Overcast" in camp.refusal(journey, offer(journey, "Cure Light Wounds"))


def test_looking_changes_nothing_and_every_result_lies_within_its_outlook(journey):
    hurt(journey, "guardian", hp=3, wounded=("head",), disabled=("legs",))
    start = deepcopy(journey.progress)
    offers = camp.rests(journey) + camp.cures(journey, start.party[0])
    assert len(offers) == 8
    for care in offers:
        for dice in range(8):
            journey.progress = replace(start, dice=dice)
            worst, best, _ = camp.outlook(journey.progress, care)
            assert journey.progress == replace(start, dice=dice)
            camp.take(journey, care)
            assert worst[0].hp <= journey.progress.party[0].hp <= best[0].hp
            assert journey.progress.supplies == start.supplies - care.price


def test_readying_stows_no_more_than_it_must(journey):
    catalogue, progress = journey.campaign.catalogue, journey.progress
    for name, held in (("mace", {"mace", "shield"}), ("torch", {"warhammer", "torch"}), ("staff", {"staff"})):
        brenna = replace(progress.hero("guardian"), pack=(catalogue.item(name),))
        after = hands.readied(brenna, brenna.pack[0])
        assert {item.id for item in after.hands} == held
        assert len(after.hands + after.pack) == 3
    with pytest.raises(Refusal, match="Disabled"):
        hands.readied(replace(brenna, disabled=("weapon-arm",)), brenna.pack[0])
