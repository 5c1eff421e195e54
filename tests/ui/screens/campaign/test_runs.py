"""Runs, by clicks. Most are of a short descent whose every battle is the tiny campaign's."""

import os
from dataclasses import replace

import pygame
import pytest

from game.campaign import advancement, battles, descent, saves
from game.campaign.file import DESCENT, load_campaign
from game.content.advance_words import what_it_costs, what_it_gives
from game.engine.commands import Concede, End
from game.match import saves as battle_saves
from game.scenario import load_scenario
from game.ui.screens.campaign.parts import party_at_the_end
from game.ui.screens.title.screen import TitleScreen
from tests.campaign import tiny
from tests.ui.screens.campaign.playing import fight

SHAFT = """
title = "Shaft"
party = ["guardian", "cleric"]
roster = ["rogue", "berserker"]

[descent]
locked = { berserker = 1 }
victory = "Daylight."
defeat = "Darkness."
stages = [{ name = "Top", theme = "forest", battles = 1 }, { name = "Foot", theme = "crypt", battles = 1 }]
difficulties = [{ name = "Easy", strength = 80, supplies = 5 }, { name = "Hard", supplies = 3, score = 200 }]
outfits = [{ name = "Bare" }, { name = "Tipsy", wins = 1, loot = ["healing-potion"], advances = 1 }]
"""


@pytest.fixture(autouse=True)
def same_seed(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)


@pytest.fixture
def shaft(data_folder, monkeypatch):
    path = tiny.write(data_folder / "maps", SHAFT)
    monkeypatch.setattr(battles, "generated_scenario", lambda recipe: load_scenario(path.with_suffix(".tmx")))
    return path


def on(driver):
    return type(driver.screen).__name__.removesuffix("Screen")


def front_page(drive, path):
    driver = drive(TitleScreen)
    driver.drop_file(path)
    return driver


def resumed(drive, driver, screen):
    """Quit without a word, start afresh and Continue: it must be the same screen, saying the same."""

    def words():
        driver.hover((0, 0))
        return [words for words, _ in driver.screen.tree.scene.texts]

    before = words()
    assert on(driver) == screen
    driver.app.quit()
    driver = drive(TitleScreen)
    driver.click("Continue")
    assert (on(driver), words()) == (screen, before)
    return driver


def lane_of(journey, kind, row=1):
    return next(it.lane for it in journey.run.rows[row] if it.kind == kind)


def at_a(drive, path, kind, **hurts):
    """After the first battle, in which the guardian is hurt."""
    campaign = load_campaign(path)
    rules = campaign.descent
    runs = (
        descent.begin(campaign, campaign.party, n, rules.difficulties[0], rules.outfits[0])
        for n in range(1, 20)
    )
    journey = next(run for run in runs if any(it.kind == kind for it in run.run.rows[1]))
    stop = lane_of(journey, kind)
    descent.go(journey, next(it for it in journey.run.ahead if stop in it.onward))
    match = tiny.win(tiny.engage(journey))
    vars(match.state.creatures["brenna"]).update(hurts)
    battles.conclude(journey, match)
    while waiting := advancement.waiting(journey):
        advancement.choose(journey, waiting[0], advancement.offers(journey, waiting[0])[0])
    saves.save(journey)
    driver = drive(TitleScreen)
    for name in ("Continue", f"place 1 {stop}", "go"):
        driver.click(name)
    return driver


@pytest.mark.slow
def test_a_shared_run_from_the_title_to_the_history_quitting_on_every_screen(drive, shaft):
    driver = drive(TitleScreen)
    driver.click("Campaign")
    driver.wheel("begin The Tallow Deep", -20)
    for name in ("begin Shaft", "New run", "difficulty Hard", "2", "name 1"):
        driver.click(name)
    driver.press("ctrl+a")
    driver.type("Ann")
    driver.choose("player of cleric", "Ann")
    driver.click("Set out")

    driver = resumed(drive, driver, "Route")
    lane = lane_of(driver.screen.journey, "cache")
    for name in (f"place 0 {lane}", "go"):
        driver.click(name)
    driver = resumed(drive, driver, "Story")
    assert not driver.spot("Recruits")
    driver.press("enter", "enter")
    match = driver.screen.match
    assert [match.human_of(id) for id in ("brenna", "maren")] == ["Player 2", "Ann"]
    driver.act("full-defence")
    driver.app.quit()
    driver = drive(TitleScreen)
    driver.click("Continue")
    assert driver.screen.match.state == match.state
    assert any(words.startswith("Spoils: ") for words in fight(driver))

    taken = []
    for heading in ("Player 2: Brenna advances", "Ann: Maren advances"):
        driver = resumed(drive, driver, "Advance")
        offers = driver.screen.offers
        assert driver.sees(heading) and len(offers) == 3
        assert all(driver.sees(line) for offer in offers for line in what_it_gives(offer, driver.screen.hero))
        taken.append(offers[1])
        for name in ("offer 2", "confirm"):
            driver.click(name)
    driver = resumed(drive, driver, "Route")
    assert [hero.sheet.advances for hero in driver.screen.journey.progress.party] == [
        (it.id,) for it in taken
    ]
    for name in (f"place 1 {lane}", "go"):
        driver.click(name)
    driver = resumed(drive, driver, "Stop")
    progress = driver.screen.journey.progress
    promised = progress.supplies + driver.screen.journey.run.place.rewards[0].supplies
    assert driver.sees(f"Supplies {progress.supplies} → {promised}")
    driver.press("1", "enter")
    driver = resumed(drive, driver, "Camp")
    assert driver.sees("A halt") and driver.sees(f"{promised} supplies") and driver.sees("No more camps")
    assert all(driver.sees(it.name) for it in taken)
    driver.press("enter")
    driver = resumed(drive, driver, "Route")
    driver.press("enter")
    driver.click("Rest and share out")
    driver = resumed(drive, driver, "Camp")
    driver.click("Move on")
    driver.press("enter", "enter")
    fight(driver)

    run = driver.screen.journey.run
    assert run.score == 2 * sum(deed.points for deed in run.deeds) > 0
    for words in ("Daylight.", f"Score {run.score}", "Unlocked: Gudrun and the Tipsy outfit", taken[0].name):
        assert driver.sees(words)
    assert all(driver.sees(deed.text) for deed in run.deeds)
    driver.click("Past runs")
    assert {"Won", "Best", str(run.score), "1 won of 1"} <= set(driver.texts())
    driver.click("Won")
    assert driver.sees("Daylight.")
    driver.click("Back")
    for name in ("Play this seed again", "cleric", "berserker"):
        driver.click(name)
    driver.choose("outfit", "Tipsy")
    driver.click("Set out")
    again = driver.screen.journey
    assert (again.run.rows, again.run.difficulty, again.progress.party[1].name) == (
        run.rows,
        "Hard",
        "Gudrun",
    )
    assert again.progress.people == {"guardian": "Player 2", "berserker": "Ann"}
    assert on(driver) == "Advance" and driver.sees("Loot to share out: Healing potion")
    driver.press("1", "enter")
    assert driver.spot("loot healing-potion")


def test_enter_starts_the_descent_and_conceding_ends_it(drive):
    driver = drive(TitleScreen)
    driver.press("d", "enter", "enter")
    journey = driver.screen.journey
    assert journey.run.difficulty == journey.campaign.descent.difficulties[0].name
    driver.press("1", "enter", "enter", "enter")
    assert driver.screen.match.title == journey.run.place.title and not driver.screen.briefing
    for _ in range(50):
        if driver.screen.prompt:
            driver.press("enter")
    for name in ("Menu", "Concede"):
        driver.click(name)
    assert driver.sees("a defeat ends the run")
    driver.click("Concede")
    assert driver.sees("The run ends here.")
    driver.click("Continue")
    assert driver.sees("Lost at battle 1 of 7") and not driver.sees("Unlocked")
    assert not any(hero.conscious for hero in party_at_the_end(driver.screen.journey))
    driver.click("Title screen")
    assert not driver.spot("Continue")
    driver.click("Campaign")
    assert not driver.sees("The Descent")


@pytest.mark.slow
def test_the_route_shows_any_place_but_goes_only_where_it_can_and_when_confirmed(drive):
    campaign = load_campaign(DESCENT)
    rules = campaign.descent
    journey = descent.begin(campaign, campaign.party, 5, rules.difficulties[0], rules.outfits[0])
    driver = drive(lambda app: app.routes.resume_journey(journey))
    far = journey.run.rows[4][2]
    driver.hover("place 4 2")
    assert driver.sees(far.title) and driver.sees(f"Danger {far.danger}")
    for name in ("go", "place 4 2", "go", "place 0 1", "place 0 1"):
        driver.click(name)
    assert driver.sees("No way leads there") and journey.run.path == ()
    driver.click("go")
    assert journey.run.path == (1,)


@pytest.mark.slow
def test_setting_out_shows_its_terms_and_refuses_what_is_locked_or_mistyped(drive, shaft):
    driver = front_page(drive, shaft)
    assert driver.sees("Your next win unlocks Gudrun and the Tipsy outfit")
    for name in ("New run", "cleric", "berserker"):
        driver.click(name)
    assert driver.sees("Win 1 run to unlock Gudrun") and driver.sees("1 of 2 chosen")
    assert driver.sees("Foes at 80% strength  ·  start with 5 supplies") and driver.sees("Score 200%")
    assert driver.sees("5 supplies in all")
    for name in ("rogue", "2", "name 2"):
        driver.click(name)
    driver.press("ctrl+a")
    driver.type(" player 1")
    driver.click("Set out")
    assert driver.sees("a name of their own")
    for name in ("1", "seed"):
        driver.click(name)
    for typed, complaint in (("soon", "whole number"), ("12, mine", "one battle"), ("9" * 21, "20 digits")):
        driver.press("ctrl+a")
        driver.type(typed)
        driver.press("enter")
        assert on(driver) == "Party" and driver.sees(complaint)
    driver.press("backspace")
    driver.click("Copy the seed")
    assert pygame.scrap.get_text() == f"seed {'9' * 20}"
    driver.click("seed")
    driver.press("ctrl+a", "ctrl+v", "enter")
    assert saves.load(saves.newest_first()[0]).run.seed == 10**20 - 1


def test_a_shrine_shows_its_effect_and_asks_for_whom(drive, shaft):
    driver = at_a(drive, shaft, "shrine", hp=4, disabled=("legs",))
    journey = driver.screen.journey
    driver.click("offer 3")
    assert driver.sees("legs mended") and journey.progress.party[0].disabled
    for name in ("guardian", "confirm"):
        driver.click(name)
    assert on(driver) == "Camp" and not journey.progress.party[0].disabled


def test_a_pact_is_spelt_out_and_goes_to_the_hero_who_is_named(drive, shaft):
    driver = at_a(drive, shaft, "shrine")
    journey = driver.screen.journey
    offers = enumerate(journey.run.place.rewards, 1)
    number, reward = next(it for it in offers if it[1].pact and descent.takers(journey, it[1]))
    pact = journey.campaign.catalogue.advance(reward.pact)
    assert all(map(driver.sees, [*what_it_gives(pact), f"Price: {' '.join(what_it_costs(pact))}"]))
    taker = descent.takers(journey, reward)[-1].id
    for name in (f"offer {number}", taker, "confirm"):
        driver.click(name)
    assert [it.id for it in journey.progress.party if reward.pact in it.sheet.advances] == [taker]


def test_a_recruit_takes_a_named_place_and_catches_up_before_the_halt(drive, shaft):
    driver = at_a(drive, shaft, "recruit")
    journey = driver.screen.journey
    assert driver.sees("Someone must go home")
    for name in ("offer 1", "confirm"):
        driver.click(name)
    assert driver.sees("Now click a hero.") and journey.run.pending
    for name in ("guardian", "confirm"):
        driver.click(name)
    driver = resumed(drive, driver, "Advance")
    driver.press("3", "enter")
    first, newcomer = driver.screen.journey.progress.party
    assert (on(driver), first.id, len(newcomer.sheet.advances)) == ("Camp", "cleric", 1)
    driver.hover(newcomer.name)
    assert "Advances" in driver.texts()
    assert journey.campaign.catalogue.advance(newcomer.sheet.advances[0]).name in driver.texts()


@pytest.mark.slow
def test_a_long_rest_waits_for_a_camp(drive, shaft):
    shaft.write_text(SHAFT.replace('"crypt", battles = 1', '"crypt", battles = 2'), encoding="utf-8")
    driver = at_a(drive, shaft, "cache", hp=4)
    for name in ("Walk on", "Walk on", "Long rest"):
        driver.click(name)
    assert driver.sees("takes the safety of a camp") and driver.sees("Next camp in 1 battle")
    driver.click("Move on")
    driver.press("1", "enter", "enter", "enter")
    fight(driver)
    for _ in driver.screen.journey.progress.owed:
        driver.press("1", "enter")
    for name in (f"place 3 {lane_of(driver.screen.journey, 'camp', 3)}", "go", "Long rest", "confirm"):
        driver.click(name)
    guardian = driver.screen.journey.progress.party[0]
    assert driver.spot("Break camp") and guardian.hp > 10


@pytest.mark.slow
def test_abandoning_in_mid_battle_leaves_nothing_to_continue(drive, shaft):
    driver = front_page(drive, shaft)
    driver.press("enter", "enter", "1", "enter", "enter", "enter")
    driver.act("full-defence")
    driver.app.quit()
    assert battle_saves.to_continue()
    driver = front_page(drive, shaft)
    for name in ("Abandon", "Abandon"):
        driver.click(name)
    assert driver.sees("Abandoned at battle 1 of 2")
    driver.click("Title screen")
    assert not driver.spot("Continue")


@pytest.mark.slow
def test_abandoning_cannot_undo_a_battle_that_is_over(drive, shaft):
    driver = front_page(drive, shaft)
    driver.press("enter", "enter", "1", "enter", "enter", "enter")
    match = driver.screen.match
    driver.app.quit()
    match.send(Concede())
    battle_saves.autosave(match)
    driver = front_page(drive, shaft)
    for name in ("Abandon", "Abandon"):
        driver.click(name)
    assert saves.load(*saves.newest_first()).run.fate == "lost"


def test_a_damaged_run_and_a_missing_file_are_named(drive, shaft):
    front_page(drive, shaft).press("enter", "enter")
    (path,) = saves.newest_first()
    path.with_name("torn.json").write_bytes(path.read_bytes()[:200])
    driver = front_page(drive, shaft)
    assert driver.sees("torn.json: is damaged") and driver.spot("Continue")
    shaft.unlink()
    driver.press("esc", "a")
    assert driver.sees("cellar.toml: is missing")


def test_a_disk_that_refuses_does_not_end_the_run(drive, shaft, data_folder):
    driver = at_a(drive, shaft, "cache")
    (data_folder / "campaigns").rename(data_folder / "kept")
    (data_folder / "campaigns").touch()
    driver.press("1", "enter")
    assert on(driver) == "Camp" and driver.sees("cannot be written")
    driver.click("Save and leave")
    assert driver.sees("Leave without saving?")


def test_a_battle_that_cannot_be_set_up_leaves_the_choice_open(drive, shaft):
    driver = front_page(drive, shaft)
    driver.press("enter", "enter")
    journey = driver.screen.journey
    shaft.with_suffix(".tmx").unlink()
    driver.press("1", "enter")
    assert driver.sees("cellar.tmx")
    driver.press("enter")
    assert on(driver) == "Route" and journey.run.path == ()


def test_the_history_marks_the_best_and_a_branch_and_goes_on_with_an_older_run(drive, shaft):
    journey = at_a(drive, shaft, "cache").screen.journey
    os.utime(saves.path_of(journey.progress), (1, 1))
    for id, changes in (
        ("a", {"fate": "lost", "score_percent": 300}),
        ("b", {"fate": "abandoned"}),
        ("c", {}),
    ):
        progress = replace(
            journey.progress, id=id, branch=2 * (id == "b"), run=replace(journey.run, **changes)
        )
        saves.save(replace(journey, progress=progress))
    driver = front_page(drive, shaft)
    assert driver.find("run a").contains(driver.find("Best")) and driver.sees("branch 2")
    driver.click(f"run {journey.progress.id}")
    assert driver.screen.journey.progress == journey.progress


@pytest.mark.slow
def test_a_shared_campaign_advances_after_a_victory_and_when_a_replacement_joins(drive, tmp_path):
    path = tiny.write(tmp_path, tiny.CAMPAIGN.replace("supplies = 1", "advances = 2"))
    driver = front_page(drive, path)
    for name in ("2", "Set out"):
        driver.click(name)
    journey = driver.screen.journey
    match = tiny.win(tiny.engage(journey))
    match.state.creatures["brenna"].hp = -30
    battles.conclude(journey, match)
    saves.save(journey)
    driver = drive(TitleScreen)
    driver.click("Continue")
    assert driver.sees("Player 2: Maren advances")
    driver.press("1", "enter")
    driver.click("mage")
    driver = resumed(drive, driver, "Advance")
    assert driver.sees("Player 1: Ysolde advances")
    driver.press("1", "enter")
    assert driver.sees("It had a friend.")
    assert [len(hero.sheet.advances) for hero in driver.screen.journey.progress.party] == [1, 1]


@pytest.mark.slow
def test_a_run_goes_on_only_from_where_it_was_left(drive, shaft):
    driver = front_page(drive, shaft)
    driver.press("enter", "enter", "1", "enter", "enter", "enter")
    match = driver.screen.match
    earlier = battle_saves.save(match, "earlier")
    driver.act("full-defence")
    driver.click("Menu")
    assert driver.sees("saved after every command") and not driver.spot("Save or load")
    driver.app.quit()
    os.utime(earlier, (2**31, 2**31))
    driver = drive(TitleScreen)
    for name in ("Load or replay", "load earlier"):
        driver.click(name)
    assert on(driver) == "Saves" and driver.sees("cannot go back") and driver.sees("Descent · Autosave")
    driver.press("esc")
    driver.drop_file(earlier)
    assert on(driver) == "Replay"
    for driver in (drive(TitleScreen), front_page(drive, shaft)):
        driver.click("Continue")
        assert driver.screen.match.inputs == match.inputs != []


@pytest.mark.parametrize("boss", [False, True])
def test_the_last_battle_is_fought_to_the_end(drive, shaft, monkeypatch, boss):
    journey = at_a(drive, shaft, "cache").screen.journey
    run = journey.run
    journey.progress.run = replace(run, path=(*run.path, 1) if boss else run.path[:1], pending=True)
    monkeypatch.setattr("game.ai.surrenders", lambda state, log: True)
    match = tiny.engage(journey)
    driver = drive(lambda app: app.routes.open_battle(match))
    driver.press("space", "space", "space")
    assert match.state.round > 1 if boss else match.state.outcome.how == "concession"


def test_a_defeat_that_was_walked_away_from_outlasts_later_battles(drive, shaft, monkeypatch):
    def another_battle():
        match = load_scenario(shaft.with_suffix(".tmx")).match(lost.sides)
        driver = drive(TitleScreen)
        driver.app.routes.open_battle(match)
        driver.screen.turns.autosave()

    monkeypatch.setattr(battle_saves, "AUTOSAVES_KEPT", 1)
    campaign = load_campaign(shaft)
    rules = campaign.descent
    journey = descent.begin(campaign, campaign.party, 1, rules.difficulties[0], rules.outfits[0])
    descent.go(journey, journey.run.ahead[0])
    lost = tiny.engage(journey)
    saves.save(journey)
    while lost.state.active.team != "blue":
        lost.send(End())
    lost.send(Concede())
    os.utime(path := battle_saves.autosave(lost), (1, 1))
    another_battle()
    drive(TitleScreen).app.routes.resume_journey(journey)
    assert journey.run.fate == "lost"
    another_battle()
    assert not path.exists()


def test_a_battle_that_pays_only_advances_announces_no_spoils(drive, shaft):
    driver = front_page(drive, shaft)
    driver.press("enter", "enter")
    bare = next(it for it in driver.screen.journey.run.ahead if not it.rewards[0].supplies)
    driver.click(f"place 0 {bare.lane}")
    driver.press("enter", "enter", "enter")
    shown = fight(driver)
    assert "Victory" in shown and not any("Spoils" in words for words in shown)
