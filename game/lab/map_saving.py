"""Save as map, and what is checked before a scene is saved or played."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game.content import load_catalogue
from game.formats.files import (
    MAPS,
    FileError,
    data_folder,
    is_inside,
    maps_folder,
    read_bytes,
    safe_stem,
    unused_path,
    write_atomically,
)
from game.lab.map_content import content_to_carry
from game.lab.map_writing import written
from game.lab.scene import Scene
from game.scenario import Scenario, inspect_map, load_scenario
from game.scenario.doubts import doubts
from game.tiled import library, portable, writer

_KEPT_BY_THE_GAME = ("generated", "imported", "trials")


class Findings(NamedTuple):
    problems: tuple[str, ...]
    """These keep it from being played."""
    warnings: tuple[str, ...] = ()
    scenario: Scenario | None = None


def findings(scene: Scene) -> Findings:
    """What `fivefoot map` would say of it."""
    if not scene.state.grid.walkable:
        return Findings(("There is no floor yet.",))
    try:
        scenario, problems = inspect_map(written(scene)[1], scene.catalogue)
    except FileError as error:
        return Findings((plainly(error.cause),))
    problems += [
        f"the objective to {it.kind} needs {lack}; add that, or remove the objective"
        for it in scene.design.objectives
        if (lack := scene.lacks(it))
    ]
    warnings = (*scenario.assumptions, *doubts(scenario))
    return Findings(tuple(map(plainly, problems)), tuple(map(plainly, warnings)), scenario)


def plainly(words: str) -> str:
    """In the lab a thing is found by its square."""
    words = re.sub(r" \(id \d+\)", "", words)
    return f"{words[:1].upper()}{words[1:]}{'' if words.endswith('?') else '.'}"


def is_replaceable(path: Path) -> bool:
    """Whether a map is the player's own, and in the format that the lab writes."""
    kept = (data_folder() / name for name in _KEPT_BY_THE_GAME)
    return path.suffix.lower() == ".tmx" and not is_inside(path, MAPS, *kept)


def free_name(words: str) -> str:
    """One by which no other map is known."""
    return unused_path(maps_folder(), words, ".tmx", library.names()).stem


def place_for(scene: Scene, folder: Path, name: str) -> Path:
    """Content beside a map is every neighbour's too, so a map that brings any gets its own folder."""
    path = folder / f"{safe_stem(name)}.tmx"
    if folder.resolve() == maps_folder().resolve() and not path.exists() and content_to_carry(scene, folder):
        return folder / path.stem / path.name
    return path


def save_map(scene: Scene, path: Path) -> list[Path]:
    """With what it needs beside it. Returns those files that were there, and differ. Raises FileError."""
    differing = portable.copy_files(content_to_carry(scene, path.parent))
    # An older copy of a creature may lie there, from which the scene's must be told apart.
    root, tilesets = _moved(replace(scene, catalogue=load_catalogue(path.parent)), path)
    # `imported` may be cleared, and a map that leaves the data folder may be sent to somebody.
    left_behind = data_folder() / "imported" if is_inside(path, data_folder()) else data_folder()
    portable.take_pictures(root, path, left_behind)
    return differing + portable.write(path, writer.serialise(root), *tilesets)


def trial(scene: Scene) -> Scenario:
    """To play at once. Its map is kept for saves and replays, where no list shows it. Raises FileError."""
    beside = data_folder() / "trials" / "any" / "map.tmx"
    content = writer.serialise(_moved(scene, beside)[0])
    carried = content_to_carry(scene, beside.parent)
    digest = hashlib.blake2s(content + b"".join(map(read_bytes, carried.values())), digest_size=8).hexdigest()
    path = beside.parent.with_name(digest) / f"{safe_stem(scene.design.title)}.tmx"
    portable.copy_files(content_to_carry(scene, path.parent))
    write_atomically(path, content)
    return load_scenario(path, catalogue=scene.catalogue)


def is_trial(path: Path | None) -> bool:
    return path is not None and is_inside(path, data_folder() / "trials")


def _moved(scene: Scene, path: Path) -> tuple[Element, list[str]]:
    """Its XML as it must be at `path`, and the game's tilesets that it needs."""
    draft, _ = written(scene)
    return draft.root, portable.move(draft.root, draft.source.map.path, path)
