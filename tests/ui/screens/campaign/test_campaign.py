import os

import pytest

from game.campaign import battles, saves
from game.match.saves import autosave
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.title.screen import TitleScreen
from tests.campaign import tiny
from tests.match.records.skirmish import skirmish
from tests.ui.screens.campaign.playing import fight


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)


def resumed(drive):
    """Start the game afresh, and take up the latest journey."""
    driver = drive(TitleScreen)
    driver.click("Campaign")
    driver.click("Continue")
    return driver


def in_camp(drive, folder, **hurts):
    journey = tiny.journey(folder)
    match = tiny.win(tiny.engage(journey))
    vars(match.state.creatures["brenna"]).update(hurts)
    battles.conclude(journey, match)
    saves.save(journey)
    return resumed(drive)


def held(hero):
    return [item.id for item in hero.hands]


@pytest.mark.slow
def test_a_whole_campaign_with_quitting_in_battle_and_in_camp(drive, data_folder):
    tiny.write(data_folder / "maps")
    driver = drive(TitleScreen)
    driver.click("Campaign")
    driver.wheel("begin The Tallow Deep", -20)
    for name in ("begin Cellar", "cleric", "Set out"):
        driver.click(name)
    assert driver.sees("Choose 1 more hero")
    for name in ("mage", "Masters", "Set out"):
        driver.click(name)
    assert driver.sees("Something is down there.") and driver.screen.journey.progress.foes == "master"
    for name in ("Recruits", "To battle", "Fight"):
        driver.click(name)
    driver.act("full-defence")
    state = driver.screen.match.state
    driver.app.quit()

    driver = resumed(drive)
    assert driver.screen.match.state == state
    assert driver.screen.match.ai_of("miner") == "recruit"
    fight(driver)
    assert driver.sees("It had a friend.")
    driver.drag("loot scroll-of-regenerate", "mage")
    driver.click("guardian shield")
    assert driver.sees("AC 17 → 15")
    driver.click("Stow")
    driver.click("Save and leave")

    driver = resumed(drive)
    assert driver.spot("mage scroll-of-regenerate")
    for name in ("Break camp", "To battle", "Fight"):
        driver.click(name)
    assert held(driver.screen.match.state.creatures["brenna"]) == ["warhammer"]
    fight(driver)
    assert driver.sees("All quiet.")
    assert len(saves.newest_first()) == 1


@pytest.mark.slow
def test_the_tallow_deep_can_be_conceded_and_tried_again(drive):
    driver = drive(TitleScreen)
    for name in ("Campaign", "Begin", "Recruits", "Set out", "To battle", "Fight"):
        driver.click(name)
    while driver.screen.prompt:
        driver.press("1")
    for name in ("Menu", "Concede", "Concede", "Continue", "Try again", "Fight"):
        driver.click(name)
    assert driver.screen.match.title == "The Colliers' Camp"
    assert not driver.screen.match.state.outcome


@pytest.mark.slow
def test_a_choice_shows_its_effect_before_it_costs_anything(drive, tmp_path):
    driver = in_camp(drive, tmp_path, hp=4, disabled=("legs",))
    driver.hover("guardian Surgery on the legs")
    assert driver.sees("Maren succeeds 40%")
    driver.click("Short rest")
    assert driver.sees("HP 4 → 9")
    assert driver.sees("5 supplies")
    driver.click("Spend 1 supply")
    driver.click("guardian Rite of Regeneration")
    driver.click("confirm")
    progress = resumed(drive).screen.journey.progress
    assert (progress.supplies, progress.party[0].hp, progress.party[0].disabled) == (1, 9, ())


def test_a_dead_hero_must_be_replaced(drive, tmp_path):
    driver = in_camp(drive, tmp_path, hp=-30)
    driver.click("Break camp")
    assert isinstance(driver.screen, CampScreen)
    for name in ("mage", "loot warhammer", "Give to Maren", "Ready"):
        driver.click(name)
    assert [held(hero) for hero in driver.screen.journey.progress.party] == [["warhammer"], ["staff"]]


@pytest.mark.slow
def test_leaving_with_someone_unconscious_is_queried(drive, tmp_path):
    driver = in_camp(drive, tmp_path, hp=-1)
    driver.click("Break camp")
    assert driver.sees("Brenna will begin the battle unconscious")
    for name in ("Go on", "To battle", "Fight"):
        driver.click(name)
    fight(driver)
    assert driver.sees("The end")


@pytest.mark.slow
def test_a_disk_that_refuses_does_not_end_the_journey(drive, tmp_path, data_folder):
    driver = in_camp(drive, tmp_path, hp=4)
    (data_folder / "campaigns").rename(data_folder / "kept")
    (data_folder / "campaigns").touch()
    driver.click("Short rest")
    driver.click("confirm")
    assert driver.sees("cannot be written")
    assert driver.sees("9 / 18")
    driver.click("Save and leave")
    assert driver.sees("Leave without saving?")


def test_a_damaged_save_is_listed_with_its_cause(drive, data_folder):
    (data_folder / "campaigns").mkdir(parents=True)
    (data_folder / "campaigns" / "torn.json").write_text('{"format": "five', encoding="utf-8")
    driver = drive(TitleScreen)
    driver.click("Campaign")
    assert driver.sees("torn.json: is damaged")


@pytest.mark.slow
def test_continue_on_the_title_screen_takes_whichever_was_played_last(drive, tmp_path):
    os.utime(battle := autosave(skirmish(1)), (1, 1))
    driver = in_camp(drive, tmp_path)
    driver.click("Save and leave")
    assert driver.sees("Cellar, battle 2")
    driver.press("a", "enter")
    assert isinstance(driver.screen, CampScreen)
    driver.click("Save and leave")
    driver.click("Continue")
    assert isinstance(driver.screen, CampScreen)
    os.utime(battle, (2**31 - 1,) * 2)
    driver.click("Save and leave")
    assert driver.sees("Skirmish, round 1")


@pytest.mark.slow
def test_a_journey_can_be_deleted_with_its_battle_at_the_largest_scale(drive, tmp_path):
    journey = tiny.journey(tmp_path)
    battle = autosave(tiny.engage(journey))
    saves.save(journey)
    driver = drive(TitleScreen)
    driver.app.change_settings(interface_scale=1.25)
    for name in ("Campaign", "Delete"):
        driver.click(name)
    driver.press("enter", "esc")
    assert not (battle.exists() or saves.newest_first() or driver.spot("Continue"))
