"""The content and pictures that go with a saved map."""

import shutil
from xml.etree import ElementTree

import pytest

from game import tiled
from game.formats.files import FileError
from game.lab import editing
from game.lab.map_saving import save_map
from game.lab.opening import new_encounter, open_file
from game.scenario import load_scenario
from game.tiled.alignment import Alignment
from tests.lab.maps import foreign_map, picture, saved, scene_of, with_two_sides
from tests.tiled import exports

GRUB = '[creatures.grub]\nhands = ["fang"]\n[items.fang]\nlike = "dagger"\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def hands(scenario):
    return [it.id for it in scenario.setup.creatures["grub"].hands]


def test_a_map_made_of_a_universal_vtt_file_has_its_own_picture(tmp_path, data_folder):
    opened = with_two_sides(open_file(exports.written(tmp_path, exports.house())))
    for _ in range(2):
        save_map(scene_of(opened), tmp_path / "sent" / "mine.tmx")
    shutil.rmtree(data_folder)
    assert sorted(it.name for it in (tmp_path / "sent").iterdir()) == ["mine.png", "mine.tmx"]
    assert all(it.is_file() for it in tiled.load(tmp_path / "sent" / "mine.tmx").files)


def test_content_beside_a_universal_vtt_file_goes_with_its_map_and_its_kept_scene(tmp_path):
    write(tmp_path / "pack" / "grub.toml", GRUB)
    opened = with_two_sides(open_file(exports.written(tmp_path / "pack", exports.house())), "grub")
    assert hands(saved(opened, tmp_path / "sent" / "mine.tmx")) == ["fang"]
    again = open_file(opened.keeper.keep())
    assert "grub" in again.catalogue.entries and again.original


def test_a_namesake_that_is_about_something_else_does_not_keep_content_out(tmp_path):
    write(tmp_path / "pack" / "monsters.toml", GRUB)
    theirs = write(tmp_path / "sent" / "monsters.toml", "[creatures.newt]")
    opened = with_two_sides(open_file(foreign_map(tmp_path / "pack")), "grub")
    for _ in range(2):
        assert save_map(scene_of(opened), tmp_path / "sent" / "mine.tmx") == []
    assert hands(load_scenario(tmp_path / "sent" / "mine.tmx")) == ["fang"]
    assert theirs.read_text("utf-8") == "[creatures.newt]"
    assert len(list(theirs.parent.glob("*.toml"))) == 2


@pytest.mark.parametrize("names", [("z", "a"), ("same", "same")])
def test_content_from_two_folders_is_still_read_in_its_order(names, tmp_path, data_folder, monkeypatch):
    write(data_folder / f"{names[0]}.toml", '[creatures.worm]\n[items.fang]\nlike = "dagger"')
    later = '[creatures.grub]\nlike = "worm"\nhands = ["fang"]\n[items.fang]\nlike = "mace"\ndamage = "2d6"'
    write(data_folder / "content" / f"{names[1]}.toml", later)
    opened = with_two_sides(new_encounter(rock=False), "grub")
    save_map(scene_of(opened), tmp_path / "sent" / "mine.tmx")
    monkeypatch.setenv("FIVEFOOT_DATA", str(tmp_path / "a friend's"))
    received = load_scenario(tmp_path / "sent" / "mine.tmx")
    assert received.setup.creatures["grub"].hands == opened.session.state.creatures["a"].hands


def test_a_figure_that_has_been_deleted_is_named(tmp_path, data_folder):
    write(data_folder / "grub.toml", '[creatures.grub]\nfigure = "grub.png"')
    figure = picture(data_folder / "grub.png", (8, 8))
    built = scene_of(with_two_sides(new_encounter(rock=False), "grub"))
    figure.unlink()
    with pytest.raises(FileError, match=r"grub\.toml.*there is no 'grub\.png'"):
        save_map(built, tmp_path / "sent" / "mine.tmx")


def test_a_creature_of_the_players_called_plain_changes_nobody_else(tmp_path, data_folder):
    write(data_folder / "plain.toml", "[creatures.plain]\nstrength = 3")
    opened = with_two_sides(new_encounter(rock=False))
    sheet = scene_of(opened).catalogue.sheet("")
    opened.session.edit(editing.place("b", sheet, "green", (5, 5)))
    everyone = saved(opened, tmp_path / "sent" / "mine.tmx").setup.creatures.values()
    assert [it.sheet.strength for it in everyone if it.team == "green"] == [sheet.strength]


@pytest.mark.parametrize("named", ["C:/Music/theme.ogg", "/nowhere/theme.ogg"])
def test_a_whole_path_in_somebodys_property_stays_as_it_is(named, tmp_path):
    path = foreign_map(tmp_path)
    write(path, path.read_text("utf-8").replace('"value": "art.png"', f'"value": "{named}"'))
    save_map(scene_of(open_file(path)), tmp_path / "sent" / "mine.tmx")
    root = ElementTree.parse(tmp_path / "sent" / "mine.tmx")
    assert root.find("properties/property[@name='music']").get("value") == named


def test_a_dropped_picture_is_copied_only_for_a_map_that_leaves_the_data_folder(tmp_path, data_folder):
    source, home = picture(tmp_path / "cave.png", (64, 64)), data_folder / "maps"
    tiled.import_map(source, home / "cave.tmx", Alignment((64, 64), (8, 8)))
    opened = with_two_sides(open_file(home / "cave.tmx"))
    assert home / "cave.png" in saved(opened, home / "fight.tmx").map.files
    assert saved(opened, tmp_path / "sent" / "fight.tmx").map.layers[0].picture.path.name == "fight.png"
    assert (tmp_path / "sent" / "fight.png").read_bytes() == source.read_bytes()


def test_a_map_that_is_saved_on_takes_the_copy_that_it_was_using(tmp_path, data_folder):
    write(data_folder / "content" / "grub.toml", GRUB)
    first = saved(with_two_sides(new_encounter(rock=False), "grub"), tmp_path / "first" / "mine.tmx").path
    changed = write(first.with_name("grub.toml"), GRUB.replace("dagger", "mace"))
    save_map(scene_of(open_file(first)), tmp_path / "second" / "mine.tmx")
    assert [it.read_bytes() for it in (tmp_path / "second").glob("*.toml")] == [changed.read_bytes()]
