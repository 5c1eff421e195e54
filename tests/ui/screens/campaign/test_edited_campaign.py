"""A campaign's file is edited while its second battle is under way."""

import pytest

from game.campaign import battles, saves
from game.engine.commands import Concede, End
from game.match.saves import autosave
from game.ui.screens.title.screen import TitleScreen
from tests.campaign import tiny

SHORTENED = tiny.CAMPAIGN.rpartition("[[battles]]")[0]


def concede(match):
    while match.state.active.team != "blue":
        match.send(End())
    match.send(Concede())
    return match


@pytest.fixture
def finish(drive, tmp_path):
    def start(text, play=tiny.win):
        journey = tiny.journey(tmp_path, text=tiny.CAMPAIGN + '[[battles]]\nmap = "cellar"')
        battles.conclude(journey, tiny.win(tiny.engage(journey)))
        match = tiny.engage(journey)
        saves.save(journey)
        autosave(play(match))
        ui = drive(lambda app: app.routes.open_battle(match))
        tiny.write(tmp_path, text)
        ui.click("Continue")
        return ui

    return start


@pytest.mark.parametrize(("play", "won"), [(tiny.win, 2), (concede, 1)])
def test_a_shortened_campaign_ends_with_a_word_and_goes_on_once_restored(finish, tmp_path, play, won):
    ui = finish(SHORTENED, play)
    assert ui.sees("now has only 1 battle")
    ui.click("OK")
    assert ui.sees("The end")
    tiny.write(tmp_path, tiny.CAMPAIGN + '[[battles]]\nmap = "cellar"')
    journey = saves.load(*saves.newest_first())
    assert (journey.progress.won, journey.finished) == (won, False)


def test_a_victory_waits_for_a_broken_campaign_to_be_mended(finish, drive, tmp_path):
    assert finish("battles = [").sees("cellar.toml")
    tiny.write(tmp_path)
    ui = drive(TitleScreen)
    ui.click("Campaign")
    ui.click("Continue")
    assert ui.sees("All quiet.")


@pytest.mark.slow
@pytest.mark.parametrize("party", ['["rogue"]', '["rogue", "ranger", "mage"]'])
def test_another_party_in_the_file_leaves_the_journey_its_own(finish, party):
    text = tiny.CAMPAIGN.replace('["guardian", "cleric"]', party) + '[[battles]]\nmap = "cellar"'
    ui = finish(text)
    assert ui.sees("Brenna")
    assert not ui.sees("One of you is dead")
