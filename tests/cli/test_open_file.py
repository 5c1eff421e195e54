import pytest
from click.testing import CliRunner

from game.cli import main
from game.formats.files import ASSETS, MAPS
from game.match import saves
from game.ui.shell import crash
from tests.match.records.skirmish import skirmish
from tests.tiled.exports import chequers, house, written


@pytest.fixture
def shown(monkeypatch):
    """The screens that the window opens with."""
    names = []
    monkeypatch.setattr(
        crash, "run_guarded", lambda app: names.extend(type(it).__name__ for it in app.screens)
    )
    return names


@pytest.mark.parametrize(
    ("file", "screen"),
    [
        (lambda: MAPS / "arena.tmx", "BattleScreen"),
        (lambda: "starter", "BattleScreen"),
        (lambda: saves.save(skirmish(1)), "BattleScreen"),
        (lambda: min(ASSETS.glob("drills/*/*.toml")), "LabScreen"),
        (lambda: "campaign/tallow-deep.toml", "PartyScreen"),
    ],
    ids=["map", "folder", "save", "drill", "campaign"],
)
def test_a_file_opens_over_the_title_screen(shown, monkeypatch, file, screen):
    monkeypatch.chdir(MAPS)
    assert CliRunner().invoke(main, [str(file())]).exit_code == 0
    assert shown == ["TitleScreen", screen]


@pytest.mark.parametrize(
    ("command", "name", "screens"),
    [
        ([], "house.dd2vtt", ["TitleScreen", "BattleScreen"]),
        (["play"], "house.dd2vtt", ["TitleScreen", "BattleScreen"]),
        (["lab"], "house.dd2vtt", ["LabScreen"]),
        ([], "cave.png", ["TitleScreen", "LineUpScreen"]),
        (["lab"], "cave.png", ["LabScreen", "LineUpScreen"]),
    ],
)
def test_a_universal_vtt_file_or_a_picture_opens(shown, tmp_path, command, name, screens):
    written(tmp_path, house())
    chequers((9, 9)).save(tmp_path / "cave.png")
    assert CliRunner().invoke(main, [*command, str(tmp_path / name)]).exit_code == 0
    assert shown == screens


@pytest.mark.parametrize(
    "name", ["a.uvtt", "a.jpg", "a.tmx", "a.json", "a.toml", "a.txt", "notes", "bridge.tmx"]
)
def test_a_bad_or_missing_file_is_named(shown, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    if name != "bridge.tmx":
        (tmp_path / name).write_bytes(b"{ not this")
    result = CliRunner().invoke(main, [name])
    assert (result.exit_code, shown) == (2, [])
    assert result.stderr.startswith("Error: ") and f"{name}: " in result.stderr


@pytest.mark.parametrize(("typed", "meant"), [("simulat", "simulate"), ("maps", "map")])
def test_a_misspelt_command_is_not_taken_for_a_file(tmp_path, monkeypatch, typed, meant):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maps").mkdir()
    result = CliRunner().invoke(main, [typed, "arena"])
    assert result.exit_code == 2 and f"Did you mean '{meant}'?" in result.stderr
