import pytest

from game import tiled
from game.formats.files import MAPS, FileError
from tests.tiled.sketch import tmx, write


def test_a_map_is_found_by_path_or_by_name(tmp_path, data_folder):
    own = write(data_folder / "maps", {"keep/My Keep.tmj": "{}", "bridge.tmx": tmx("")})
    assert tiled.find(own) == tiled.find("my keep") == own
    assert tiled.find("Bridge") == tiled.find("bridge.tmx") == MAPS / "bridge.tmx"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("brige", "did you mean bridge"), ("x/bridge.tmx", "no such map"), (".", "is a folder")],
)
def test_a_wrong_name_gets_a_cure(name, cause):
    with pytest.raises(FileError, match=cause):
        tiled.find(name)
