"""What Load lists, each thing by its title."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path

from game import tiled
from game.content import is_content
from game.drills import drill_files
from game.formats.files import ASSETS, MAPS, FileError, list_files
from game.formats.schema import read_toml, slug, table
from game.lab.keeping import kept_scenes
from game.lab.saving import drills_folder
from game.match import records, saves
from game.scenario.reader import title_of_map

ARGUMENTS = ASSETS / "arguments"


@dataclass(frozen=True)
class LibraryEntry:
    path: Path
    title: str
    group: str
    rule: str = ""
    note: str = ""
    """What tells it from others of the same title."""

    def matches(self, search: str) -> bool:
        # The name of a kept scene or an autosave is an id, which would match by chance.
        name = "" if self.group in ("Your scenes", "Autosaves") else self.path.stem
        known = slug(f"{self.title} {self.rule} {self.group} {self.note} {name}")
        return all(word in known for word in slug(search).split("-"))


def library() -> list[LibraryEntry]:
    """The player's own things come before the game's many drills."""
    scenes = [LibraryEntry(it.path, it.name, "Your scenes", note=_when(it.time)) for it in kept_scenes()]
    drills = [
        _drill(it, "Your drills") for it in list_files(drills_folder(), "**/*.toml") if not is_content(it)
    ]
    maps = sorted(map(_map, tiled.available().values()), key=lambda it: it.group == "Maps")
    saved = sorted((_save(*it) for it in saves.newest_first()), key=lambda it: it.group == "Autosaves")
    return [*scenes, *drills, *arguments(), *maps, *saved, *shipped_drills()]


@cache
def arguments() -> list[LibraryEntry]:
    return [_drill(path, "Classic arguments") for path in drill_files([ARGUMENTS])]


@cache
def shipped_drills() -> list[LibraryEntry]:
    return [_drill(path, path.parent.name.title()) for path in drill_files([ASSETS / "drills"])]


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%d %b %Y, %H:%M}"


# A file that cannot be read stays in the list, so that opening it says what is wrong.


def _drill(path: Path, group: str) -> LibraryEntry:
    keys = {}
    with suppress(FileError, ValueError):
        keys = table(read_toml(path))
    return LibraryEntry(path, str(keys.get("title") or path.stem), group, slug(str(keys.get("rule", ""))))


def _map(path: Path) -> LibraryEntry:
    title = path.stem
    with suppress(FileError, OSError):
        title = _map_title(path, path.stat().st_mtime_ns)
    return LibraryEntry(path, title, "Maps" if MAPS in path.parents else "Your maps", note=path.name)


@lru_cache(maxsize=1024)
def _map_title(path: Path, _written: int) -> str:
    return title_of_map(path)


@lru_cache(maxsize=1024)
def _save(path: Path, written: float) -> LibraryEntry:
    automatic = saves.is_automatic(path)
    group = "Autosaves" if automatic else "Saves"
    try:
        save = records.summary(path)
    except FileError:
        return LibraryEntry(path, path.name, group, note="cannot be read")
    title = saves.branch_title(save.title, save.branch) or "Battle"
    # The name that a player gave to a save is that of its file.
    named = [] if automatic or slug(path.stem).startswith(slug(save.title)) else [path.stem]
    note = [*named, "finished" if save.outcome else f"round {save.round}", _when(written)]
    return LibraryEntry(path, title, group, note=" · ".join(note))
