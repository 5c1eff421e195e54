"""Each folder here is a player's data folder, as the first release left it."""

import os
import shutil
from pathlib import Path

import pytest

from game import ai, tiled
from game.campaign import saves as journeys
from game.engine.commands import IT, Cast, Prepare, Trigger
from game.engine.events import Triggered
from game.engine.rules import powers
from game.formats.files import MAPS
from game.formats.settings import load_settings
from game.match import records, saves
from game.match.match import Stances
from game.scenario.skirmish import recall
from game.tiled.autotile import tileset_of
from game.ui.screens.title.screen import TitleScreen
from tests.ui.driver import Driver

HERE = Path(__file__).parent


@pytest.fixture
def install(data_folder):
    def copy(name, last="saves"):
        shutil.copytree(HERE / name, data_folder)
        # Continue goes by when files were written, which a checkout does not keep.
        for path in data_folder.glob("*/*.json"):
            os.utime(path, (2, 2) if path.parent.name == last else (1, 1))

    return copy


@pytest.fixture
def title():
    drivers = []

    def start():
        drivers.append(Driver(TitleScreen, (960, 540)))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


def fight_to_the_end(match):
    """The AI plays for everyone, and the finished battle is saved."""
    while match.battle.waiting_for:
        if match.question:
            match.answer(ai.automatic(match.question))
        else:
            level = "veteran" if match.state.active.team == "blue" else "recruit"
            match.send(ai.decide(level, match.state).command)
    saves.autosave(match)
    return match.state.outcome


def test_a_journey_in_camp_goes_on_into_its_next_battle(install, title):
    install("in-camp")
    ui = title()
    assert ui.sees("The Tallow Deep, battle 3")
    ui.click("Continue")
    assert ui.sees("3 supplies")
    for name in ("Break camp", "To battle", "Fight"):
        ui.click(name)
    match = ui.screen.match
    party = {c.name: c.hp for c in match.setup.creatures.values() if c.team == "blue"}
    assert (match.title, party) == ("The Weighbridge", {"Brenna": 18, "Pip": 14, "Ysolde": 14, "Maren": 16})
    ysolde = match.setup.creatures["ysolde"]
    assert (ysolde.slots, ysolde.weavestrain) == ((0, 2), 1)
    assert not list(powers.granted(ysolde))
    assert ui.screen.board.scenery.map.path == match.map
    assert match.setup.grid == tiled.load(match.map).grid


@pytest.mark.parametrize("last", ["saves", "campaigns"])
def test_a_campaign_battle_opens_at_its_reaction(install, title, last):
    install("campaign-in-a-reaction", last)
    ui = title()
    ui.click("Continue")
    question = ui.screen.match.question
    assert (question.who, question.attacker, question.total) == ("pip", "miner-1", 19)
    assert [(it.defence, it.check.bonus) for it in question.options] == [
        ("dodge", 9),
        ("roll", 9),
        ("parry", 4),
    ]
    assert ui.spot("dodge")
    assert ui.screen.match.stances_of("pip") == Stances("ask", "ask")


def test_a_campaign_battle_is_fought_out_and_the_journey_goes_on(install, title):
    install("campaign-in-a-reaction")
    ui = title()
    ui.click("Continue")
    match = ui.screen.match
    charge = len(match.inputs) - 1
    ui.click("dodge")
    assert [answer.choice for answer in match.inputs[charge].answers[:2]] == ["attack", "dodge"]
    won = fight_to_the_end(match).winner == "blue"
    ui = title()
    ui.click("Continue")
    (path,) = journeys.newest_first()
    progress = journeys.load(path).progress
    assert (progress.won, progress.defeats, progress.battle) == ((3, 0, "") if won else (2, 1, ""))
    # The journey is older than advances, and earns them from here on.
    assert len(progress.owed) == 2 * won
    for _ in progress.owed:
        ui.press("1")
        ui.press("enter")
    ui.click("Break camp" if won else "Try again")
    for name in ("Go on", "To battle", "Fight"):
        if ui.spot(name):
            ui.click(name)
    ahead = ui.screen.match
    assert ahead.title == ("The White Seam" if won else "The Weighbridge")
    assert ui.screen.board.scenery.map.path == ahead.map


def test_a_battle_on_a_map_since_redrawn_is_drawn_on_its_own_squares(install, title):
    install("campaign-in-a-reaction")
    ui = title()
    ui.click("Continue")
    match = ui.screen.match
    assert tiled.load(match.map).grid.rows != match.setup.grid.rows
    assert ui.screen.board.scenery.map.grid == match.setup.grid
    match.map = MAPS / "campaign" / "adit.tmx"
    assert (match.scenery().grid, tileset_of(match.scenery())) == (match.setup.grid, "forest")


def test_a_secret_plan_stays_secret_and_still_fires(install, title):
    install("hot-seat-with-a-secret")
    ui = title()
    ui.click("Continue")
    match = ui.screen.match
    plan = Prepare(Trigger("casts", "blue-ysolde"), Cast("magic-missile", IT, depth=True))
    assert match.state.creatures["red-ysolde"].prepared.plan == plan
    assert match.state.seen_by(match.known_to()).creatures["red-ysolde"].prepared.plan is None
    assert ui.sees("in secret")
    assert not ui.sees("Magic Missile")
    for _ in match.state.order:
        if match.state.turn.who != "blue-ysolde":
            ui.press("space")
    match.send(Cast("magic-missile", "red-brenna"))
    assert Triggered("red-ysolde", plan, "blue-ysolde") in [entry.event for entry in match.log]
    assert fight_to_the_end(match).how == "rout"
    assert records.load(saves.autosave_path(match.id)).log == match.log


@pytest.mark.parametrize("name", ["in-camp", "campaign-in-a-reaction", "hot-seat-with-a-secret"])
def test_the_settings_are_read(install, name):
    install(name)
    settings = load_settings()
    assert (settings.volume, settings.remembered["tutorial offered"]) == (0.7, True)


def test_every_setting_and_the_last_skirmish_are_read(data_folder):
    data_folder.mkdir()
    shutil.copy(HERE / "every-field" / "settings-1.json", data_folder / "settings.json")
    settings = load_settings()
    assert (settings.volume, settings.interface_scale, settings.own_speed, settings.others_speed) == (
        0.2,
        1.25,
        2,
        4,
    )
    assert (settings.full_screen, settings.reduced_motion) == (True, True)
    assert settings.turns_end_themselves and settings.foes_surrender
    skirmish = recall(settings.remembered["skirmish"])
    assert (skirmish.map, skirmish.points, skirmish.secrecy) == ("ogre", 90, False)
    assert skirmish.rules == {"flanking": "opposite"}
    assert [(it.team, it.humans, it.level, it.army, it.handicap) for it in skirmish.contenders] == [
        ("blue", ("Ann", "Bo"), "veteran", None, 100),
        ("gold", (), "recruit", ("wolf",), 150),
    ]


def test_a_finished_battle_replays_to_its_end(data_folder, title):
    (data_folder / "saves").mkdir(parents=True)
    match = records.load(Path(shutil.copy(HERE / "finished" / "ogre.json", data_folder / "saves")))
    ui = title()
    ui.app.change_settings(own_speed=16, others_speed=16)
    ui.click("Load or replay")
    ui.click("Replay")
    shown = ui.screen.board.playback.view
    assert (ui.screen.shown, shown, shown.outcome.winner) == (264, match.state, "red")
    assert [creature.hp for creature in shown.creatures.values()] == [-2, -7, -13, -4, 31, 3, 11, 8]
