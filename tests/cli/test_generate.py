import os
import subprocess
import sys

import pygame
import pytest

from game import tiled
from game.scenario import load_scenario
from game.ui.board.map.plain import plain_picture
from tests.cli.test_maps import needs_tiled, run
from tests.tiled.check_samples import differing


@pytest.mark.slow
def test_the_same_options_give_the_same_bytes_anywhere(tmp_path):
    options = ["--seed", "12", "--theme", "Crypt", "--depth", "4"]
    here, there, other = tmp_path / "a.tmx", tmp_path / "deep" / "é b.TMX", tmp_path / "c.tmx"
    assert run("generate", here, *options).exit_code == 0
    command = [sys.executable, "-m", "game", "generate", there, *options]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "5"})
    run("generate", other, *options, "--seed", "13")
    assert here.read_bytes() == there.read_bytes() != other.read_bytes()


@pytest.mark.slow
def test_the_map_plays_where_it_is_written_and_when_moved_alone(tmp_path):
    out, moved = tmp_path / "made" / "a.tmx", tmp_path / "b.tmx"
    said = run("generate", out, "--versus").output
    scenario = load_scenario(out)
    assert said.startswith(scenario.title)
    assert all(path.is_relative_to(out.parent) for path in scenario.map.files)
    out.rename(moved)
    assert run("map", moved, "--png", tmp_path / "b.png").output.endswith("Ready to play.\n")
    assert load_scenario(moved).setup.grid == scenario.setup.grid


@pytest.mark.slow
def test_a_changed_tileset_is_kept_with_a_warning(tmp_path):
    options = "generate", tmp_path / "a.tmx", "--theme", "mine"
    run(*options)
    assert run(*options).stderr == ""
    picture = tmp_path / "fivefoot-tilesets" / "mine.png"
    picture.write_bytes(b"repainted")
    assert "mine.png: differs" in run(*options).stderr
    assert picture.read_bytes() == b"repainted"


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.png", [], "end it with .tmx"),
        ("a.tmx", ["--depth", "8"], "--depth"),
        ("a.tmx", ["--theme", "moon"], "forest"),
        ("a.tmx", ["--seed", "x"], "--seed"),
        ("file/a.tmx", [], "cannot be written"),
    ],
)
def test_a_bad_option_writes_nothing(tmp_path, name, options, words):
    (tmp_path / "file").touch()
    result = run("generate", tmp_path / name, *options)
    assert (result.exit_code, words in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.slow
@needs_tiled
def test_tiled_draws_it_as_the_game_does(tmp_path):
    out, png = tmp_path / "a.tmx", tmp_path / "a.png"
    run("generate", out)
    command = ["tmxrasterizer", "--hide-layer", "battle", out, png]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    assert not differing(plain_picture(tiled.load(out)), pygame.image.load(png))


def test_content_beside_it_that_stops_it_from_playing_is_named(tmp_path):
    (tmp_path / "beasts.toml").write_text("[creatures.g")
    result = run("generate", tmp_path / "a.tmx")
    assert (result.exit_code, (tmp_path / "a.tmx").exists()) == (0, True)
    assert "will not play in that folder" in result.stderr and "beasts.toml" in result.stderr
