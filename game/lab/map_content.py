"""Which of the player's content files a map needs beside it."""

import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from game.content import content_files, is_content
from game.content.loading import names_in_file
from game.content.pictures import picture_named
from game.engine.gear import Item
from game.engine.state import State
from game.engine.traits import Trait, Zone
from game.formats.files import data_folder, is_inside, numbered
from game.formats.schema import in_file, read_toml, slug
from game.lab.scene import Scene


def content_to_carry(scene: Scene, folder: Path) -> dict[Path, Path]:
    """Each file, and each picture that it names, by where its copy goes.

    The data folder's own content is left behind only by a map that stays inside that folder.
    """
    at_hand = content_files(folder) if is_inside(folder, data_folder()) else []
    seen = {path.resolve() for path in at_hand}
    copies: dict[Path, Path] = {}
    for path, stem in _in_order(_needed_files(scene)).items():
        if path.resolve() not in seen and path.parent.resolve() != folder.resolve():
            places = (folder / f"{it}{path.suffix}" for it in numbered(stem))
            copies[next(it for it in places if it not in copies and _may_stand_for(it, path))] = path
            with in_file(path):
                copies |= {folder / named: it for named, it in _pictures(read_toml(path), path.parent)}
    return copies


def _needed_files(scene: Scene) -> list[Path]:
    """In the order that they are read, less any that a later copy of itself hides."""
    defined = {it: _defined(it) for it in content_files(scene.home) if is_content(it)}
    needed, chosen = _ids_in(scene.state), set[Path]()
    # An entry may name another file's, which may name a third's.
    while more := [it for it, ids in defined.items() if it not in chosen and not needed.isdisjoint(ids)]:
        chosen.update(more)
        needed.update(*map(names_in_file, more))
    files = [it for it in defined if it in chosen]
    return [
        path
        for number, path in enumerate(files, 1)
        if not any(it.name == path.name and defined[path] <= defined[it] for it in files[number:])
    ]


def _in_order(files: list[Path]) -> dict[Path, str]:
    """Stems under which files from several folders are still read in this order, once they share one."""
    in_order = all(first.name < second.name for first, second in pairwise(files))
    earlier = [] if in_order else list(dict.fromkeys(it.parent for it in files))[:-1]
    return {it: f"{earlier.index(it.parent)}-{it.stem}" if it.parent in earlier else it.stem for it in files}


def _may_stand_for(place: Path, original: Path) -> bool:
    """Whether it is free, or holds an earlier copy and not a mere namesake."""
    return not os.path.lexists(place) or (is_content(place) and bool(_defined(place) & _defined(original)))


def _ids_in(state: State) -> set[str]:
    sheets = [it.sheet for it in state.creatures.values()]
    items = [item for it in state.creatures.values() for item in it.hands + it.pack]
    things: list[Item | Trait | Zone] = [
        *items,
        *(item for _, item in state.ground),
        *state.traits(),
        *(it.zone for it in state.zones),
    ]
    ids = {id for it in sheets for id in (it.kind, it.figure, *it.trained, it.armour.id if it.armour else "")}
    spells = {spell.id for it in state.creatures.values() for spell in it.spells}
    return ids | spells | {it.id.removeprefix("scroll-of-") for it in things}


def _defined(path: Path) -> set[str]:
    return {slug(id) for entries in read_toml(path).values() if isinstance(entries, dict) for id in entries}


def _pictures(data: object, folder: Path) -> Iterator[tuple[str, Path]]:
    if isinstance(data, dict):
        for key, value in data.items():
            is_file = isinstance(value, str) and Path(value.strip()).suffix.lower() in (".png", ".svg")
            if is_file and slug(key) in ("figure", "picture", "icon"):
                yield value.strip().replace("\\", "/"), Path(picture_named(key, value, folder, ""))
            else:
                yield from _pictures(value, folder)
