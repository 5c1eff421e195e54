import pygame
import pytest
from click.testing import CliRunner

from game.cli.generate import generate
from game.engine.commands import Concede
from game.scenario import load_scenario
from game.scenario.skirmish import Skirmish
from game.ui.screens.title.screen import TitleScreen
from game.ui.shell.last_skirmish import keep
from tests.ui.screens.skirmish.building import builder, fill_in


@pytest.fixture(autouse=True)
def counted_seeds(monkeypatch):
    seeds = iter(range(100, 200))
    monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))


def surprised(drive, entry="Solo skirmish"):
    player = builder(drive, entry)
    player.click("Surprise me")
    return player


@pytest.mark.slow
def test_it_is_the_battle_that_the_command_writes_and_lasts_like_any_other(drive, tmp_path):
    player = surprised(drive, "Hot-seat skirmish")
    fill_in(player, "seed", " 4 821")
    player.choose("theme", "Mine")
    player.choose("depth", "Depth 3")
    options = ["--seed", "4821", "--theme", "mine", "--depth", "3", "--versus"]
    assert CliRunner().invoke(generate, [str(tmp_path / "it.tmx"), *options]).exit_code == 0
    written = load_scenario(tmp_path / "it.tmx")
    assert player.sees(written.title)
    for target in "Deploy", "Next side", "Fight", "begin", "end":
        player.click(target)
    assert player.screen.match.setup == written.setup

    player = drive(TitleScreen)
    player.click("Continue")
    match = player.screen.match
    assert match.inputs and player.sees("seed 4821, mine, depth 3, versus")
    assert player.screen.board.scenery.map.path == match.map
    player.screen.turns.send(Concede())
    player.settle()
    player.patient = False
    player.click("Watch the replay")
    assert player.screen.board.scenery.map.path == match.map
    player.press("esc")
    player.click("Rematch")
    assert (player.screen.match.setup, player.screen.match.title) == (written.setup, match.title)
    assert builder(drive, "Hot-seat skirmish").screen.skirmish.surprise == "seed 4821, mine, depth 3, versus"
    assert builder(drive).screen.skirmish.surprise == "seed 4821, mine, depth 3"


@pytest.mark.slow
def test_a_copied_seed_brings_back_the_battle_with_its_options(drive, monkeypatch):
    clipboard = []
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    monkeypatch.setattr(pygame.scrap, "get_text", clipboard.pop)
    player = surprised(drive)
    player.choose("depth", "Depth 2")
    first = player.screen.on_show.file
    player.click("Copy the seed")
    player.click("Another")
    player.choose("theme", "Crypt")
    assert player.screen.on_show.file != first
    player.click("seed")
    player.press("ctrl+a", "ctrl+v")
    assert player.screen.on_show.file == first and player.sees("Any theme")


@pytest.mark.slow
def test_a_bad_seed_holds_up_the_start_even_if_deploy_is_clicked_at_once(drive):
    player = surprised(drive)
    player.patient = False
    fill_in(player, "seed", "dragon")
    player.click("Deploy")
    assert "whole number" in player.spot("Deploy").disabled
    fill_in(player, "seed", "12")
    player.settle()
    player.type("3")
    player.click("Deploy")
    assert player.sees("Deploy Blue") and player.sees("seed 123")


def test_it_brings_its_own_foes_and_turns_versus_for_a_second_person(drive):
    player = builder(drive)
    for target in "red random", "blue random", "Surprise me":
        player.click(target)
    blue, red = player.screen.skirmish.contenders
    assert blue.army and red.army is None and player.sees("Danger")
    player.click("red random")
    assert not player.sees("Danger")
    player.choose("red player", "One player")
    assert player.screen.skirmish.surprise.endswith("versus")
    player.click("Maps")
    assert player.sees("The Tallow Bridge") and not player.screen.skirmish.surprise


def test_a_remembered_seed_that_makes_no_sense_gives_way_to_the_map(drive):
    player = drive(TitleScreen)
    keep(player.app, Skirmish(surprise="seed 4, swamp"))
    player.click("Solo skirmish")
    assert player.sees("The Tallow Bridge") and not player.screen.skirmish.surprise
