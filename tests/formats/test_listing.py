import pytest

from game import tiled
from game.campaign import saves as journeys
from game.content import content_files
from game.drills import drill_files
from game.formats.files import list_files
from game.lab.library import library
from game.match import saves
from game.scenario.stories import story_files

APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X        \0\2"


def write(folder, *names, content=b""):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("*", ["a.tmx", "b.TOML"]),
        ("*.toml", ["b.TOML"]),
        ("*/*.toml", ["c.toml/d.toml"]),
        ("**/*.toml", ["b.TOML", "c.toml/d.toml"]),
    ],
)
def test_only_files_that_people_can_see_are_listed(tmp_path, pattern, found):
    folder = tmp_path / ".local"
    write(folder, "a.tmx", "b.TOML", "c.toml/d.toml", "._b.toml", "__MACOSX/e.toml", ".Trashes/f.toml")
    assert list_files(folder, pattern) == [folder / name for name in found]
    assert list_files(folder / "absent", pattern) == []


def test_no_list_shows_what_macos_leaves(tmp_path, monkeypatch):
    def lists():
        stories = story_files("campaign"), story_files("lesson")
        games = saves.newest_first(), journeys.newest_first()
        return tiled.available(), content_files(), library(), stories, games

    monkeypatch.setenv("FIVEFOOT_DATA", str(tmp_path))
    before = lists()
    for folder in ("maps", "maps/keep", "drills", "content", "saves", "campaigns"):
        for suffix in ("tmx", "toml", "json"):
            write(tmp_path / folder, f"._a.{suffix}", f"__MACOSX/._a.{suffix}", content=APPLE_DOUBLE)
    assert lists() == before
    write(tmp_path, "maps/keep/a.tmx", "drills/a.toml")
    assert tiled.find(tmp_path / "maps/keep").name == "a.tmx"
    assert drill_files([tmp_path / "drills"]) == [tmp_path / "drills/a.toml"]
