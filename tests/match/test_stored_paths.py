import shutil

import pytest

from game.formats.files import MAPS
from game.match import records, saves
from game.match.stored_paths import find_stored_path, store_path
from tests.campaign import tiny


def test_a_save_finds_its_map_in_a_copy_of_the_data_folder(data_folder, tmp_path, monkeypatch):
    name = saves.autosave(tiny.engage(tiny.journey(data_folder / "maps"))).name
    monkeypatch.setenv("FIVEFOOT_DATA", str(copy := shutil.copytree(data_folder, tmp_path / "copy")))
    assert records.load(copy / "saves" / name).map == copy / "maps" / "cellar.tmx"


@pytest.mark.parametrize("old", ["/home/zoë/.local/share/five-foot-step", "C:/Users/Zoë/five-foot-step"])
def test_a_whole_path_from_the_first_release_is_found_in_the_data_folder(data_folder, old):
    path = tiny.write(data_folder / "maps" / "mine")
    assert find_stored_path(f"{old}/maps/mine/cellar.toml") == path


def test_files_elsewhere_stay_where_they_are(tmp_path):
    for path in (MAPS / "bridge.tmx", tiny.write(tmp_path), tmp_path / "gone.tmx"):
        assert find_stored_path(store_path(path)).resolve() == path.resolve()
