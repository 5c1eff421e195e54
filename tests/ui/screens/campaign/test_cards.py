"""What the cards say of an advance or a thing, to the hero who is choosing."""

import pytest

from game.campaign import advancement, descent
from game.campaign.file import DESCENT, load_campaign
from game.ui.screens.campaign import route_map
from game.ui.screens.campaign.camp_changes import about


@pytest.fixture
def journey():
    campaign = load_campaign(DESCENT)
    rules, party = campaign.descent, ("guardian", "pikeman", "mage", "rogue")
    return descent.begin(campaign, party, 1, rules.difficulties[0], rules.outfits[0])


@pytest.fixture
def offered(drive, journey, monkeypatch):
    def show(kind, id, **hurts):
        vars(journey.progress.hero(kind)).update(hurts)
        journey.progress.owed = (kind,)
        monkeypatch.setattr(advancement, "offers", lambda *_: [journey.campaign.catalogue.advance(id)])
        return drive(lambda app: app.routes.open_advance(journey))

    return show


def test_armour_shows_what_it_changes(offered):
    driver = offered("pikeman", "travel-light")
    assert driver.sees("Speed 4 → 6") and not driver.sees("to AC") and not driver.sees("AC 17 →")


def test_a_shield_is_weighed_against_the_one_in_hand(offered):
    driver = offered("guardian", "barn-door")
    assert driver.sees("AC 17 → 18") and driver.sees("Block +8 → +11") and not driver.sees("+7 to Block")


def test_a_spell_has_the_numbers_of_its_caster_who_may_be_down(offered):
    driver = offered("mage", "bonfire", hp=-2, prone=True, stable=True)
    assert driver.sees("A burst of 1 within") and driver.sees("1d6 fire damage")
    assert driver.sees("Unconscious") and {"−2", "of 14 HP", "14"} <= set(driver.texts())


def test_the_first_slot_of_a_level_is_shown(offered):
    assert offered("mage", "fireball").sees("level 3 slots 0 → 1")


def test_loot_has_its_numbers_before_anyone_takes_it(drive, journey):
    catalogue = journey.campaign.catalogue
    assert "Will DC 11" in about(catalogue.item("scroll-of-sleep"), None)[0]
    journey.progress.loot = (catalogue.item("boar-spear"),)
    driver = drive(lambda app: app.routes.open_camp(journey))
    driver.click("loot boar-spear")
    assert driver.sees("1d8 piercing") and driver.sees("Boar spear +6, 1d8+3")
    driver.click("Give to Halvard")
    driver.click("Ready")
    assert journey.progress.hero("pikeman").held_weapon.id == "boar-spear"


def test_enter_spends_nothing_on_a_rest_that_is_only_pointed_at(drive, journey):
    journey.progress.hero("guardian").hp, before = 1, journey.progress.supplies
    driver = drive(lambda app: app.routes.open_camp(journey))
    driver.hover("Short rest")
    assert driver.sees("HP 1 → ")
    driver.press("enter")
    assert journey.progress.supplies == before and driver.sees("Choose a battle")


def test_a_place_chosen_by_its_key_is_shown_whatever_the_pointer_rests_on(drive, journey):
    driver = drive(lambda app: app.routes.open_route(journey))
    driver.hover("place 2 0")
    driver.press("1")
    assert driver.sees(journey.run.ahead[0].title)


def test_pointing_at_a_place_picks_out_its_two_ways_on(drive, journey, monkeypatch):
    drawn, draw = [], route_map._ways_picture
    monkeypatch.setattr(
        route_map, "_ways_picture", lambda ways, *rest: drawn.append(ways) or draw(ways, *rest)
    )
    drive(lambda app: app.routes.open_route(journey)).hover("place 2 0")
    assert [[it[0] for it in ways].count("traced") for ways in (drawn[0], drawn[-1])] == [0, 2]
