"""What the lab can open: a drill, a map, a save, or a copy of a battle being played."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game import tiled
from game.content import Catalogue, is_content, load_catalogue
from game.drills import drill_files, load_drill
from game.formats.files import ASSETS, FileError, list_files
from game.formats.schema import read_toml, slug, table
from game.lab.editing import remove
from game.lab.keeping import SUFFIX, SceneKeeper, kept_scenes
from game.lab.saving import drills_folder
from game.lab.session import LabSession
from game.match import records, saves
from game.match.match import Match
from game.scenario import load_scenario


class Opened(NamedTuple):
    session: LabSession
    map: tiled.TiledMap | None = None
    """What to draw it on."""
    catalogue: Catalogue | None = None
    """With whatever content lies beside its map or drill."""
    keeper: SceneKeeper | None = None
    problem: str = ""
    """Why that content could not be read, if it could not."""


@dataclass(frozen=True)
class LibraryEntry:
    path: Path
    title: str
    group: str
    rule: str = ""

    def matches(self, search: str) -> bool:
        known = slug(f"{self.title} {self.rule} {self.group}")
        return all(word in known for word in slug(search).split("-"))


def library() -> list[LibraryEntry]:
    """The scenes kept, the player's drills, the game's, then maps and saves."""
    kept = [
        LibraryEntry(it.path, f"{it.name} · {datetime.fromtimestamp(it.time):%d %b %Y, %H:%M}", "Your scenes")
        for it in kept_scenes()
    ]
    own = [
        _library_entry(path, "Your drills")
        for path in list_files(drills_folder(), "**/*.toml")
        if not is_content(path)
    ]
    maps = [
        LibraryEntry(path, name.replace("-", " ").capitalize(), "Maps")
        for name, path in tiled.available().items()
    ]
    return [
        *kept,
        *own,
        *_shipped(),
        *maps,
        *(LibraryEntry(path, path.stem, "Saves") for path, _ in saves.newest_first()),
    ]


@cache
def _shipped() -> list[LibraryEntry]:
    return [_library_entry(path, path.parent.name.title()) for path in drill_files([ASSETS / "drills"])]


def _library_entry(path: Path, group: str) -> LibraryEntry:
    try:
        keys = table(read_toml(path))
    except (FileError, ValueError):
        # It stays in the list, so that opening it says what is wrong.
        keys = {}
    return LibraryEntry(path, str(keys.get("title") or path.stem), group, slug(str(keys.get("rule", ""))))


def open_file(path: Path) -> Opened:
    """A file, or the name of a map or drill. Raises FileError."""
    path = next((it.path for it in _shipped() if it.path.stem == str(path)), path)
    if path.suffix.lower() == ".toml":
        return _with_content(SceneKeeper(LabSession.of_drill(load_drill(path)), path))
    if path.suffix.lower() == SUFFIX:
        keeper = SceneKeeper.load(path)
        return _with_content(keeper, _map_at(keeper.source))
    if records.is_record(path):
        return copy_of(records.load(path))
    scenario = load_scenario(path)
    session = LabSession(scenario.setup, scenario.title)
    return Opened(session, scenario.map, scenario.catalogue, SceneKeeper(session, scenario.path))


def copy_of(match: Match) -> Opened:
    """The battle before any command that is waiting, with fresh dice and no secret of an enemy's."""
    state = match.state_before(match.inputs[-1].at) if match.question else match.state
    state = state.seen_by(match.known_to())
    for id in [id for id, creature in state.creatures.items() if creature.conceded]:
        remove(id).change(state)
    return _with_content(SceneKeeper(LabSession(state, match.title), match.map), match.scenery())


def _with_content(keeper: SceneKeeper, tiled_map: tiled.TiledMap | None = None) -> Opened:
    try:
        catalogue = load_catalogue(keeper.source.parent) if keeper.source else None
    except FileError as error:
        return Opened(keeper.session, tiled_map, None, keeper, f"{error}. Its content is not on offer.")
    return Opened(keeper.session, tiled_map, catalogue, keeper)


def _map_at(path: Path | None) -> tiled.TiledMap | None:
    """A scene holds its own terrain, so it can do without the picture."""
    with suppress(FileError):
        return tiled.load(path) if path and path.suffix.lower() != ".toml" else None
    return None
