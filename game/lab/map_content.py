"""Which of the player's content files a map needs beside it."""

import re
from collections.abc import Iterator
from pathlib import Path

from game.content import content_files, is_content
from game.content.pictures import picture_named
from game.engine.gear import Item
from game.engine.state import State
from game.engine.traits import Trait, Zone
from game.formats.files import data_folder, read_text
from game.formats.schema import read_toml, slug
from game.lab.scene import Scene


def content_to_carry(scene: Scene, folder: Path) -> dict[Path, Path]:
    """Each file, and each picture that it names, by where its copy goes.

    The data folder's own content is left behind only by a map that stays inside that folder.
    """
    at_hand = content_files(folder) if folder.resolve().is_relative_to(data_folder().resolve()) else []
    seen = {path.resolve() for path in at_hand}
    files = [it for it in content_files(scene.home) if is_content(it)]
    needed, chosen = _ids_in(scene.state), list[Path]()
    # An entry may name another file's, which may name a third's.
    for _ in files:
        for path in files:
            if path not in chosen and not needed.isdisjoint(_defined(path)):
                chosen.append(path)
                needed.update(map(slug, re.findall(r"[\w'’ -]+", read_text(path))))
    copies: dict[Path, Path] = {}
    for path in (it for it in files if it in chosen and it.resolve() not in seen):
        if path.parent.resolve() != folder.resolve():
            name = next(
                it
                for it in (path.name, f"{path.stem}-2.toml", f"{path.stem}-3.toml")
                if folder / it not in copies
            )
            copies[folder / name] = path
            copies |= {folder / named: picture for named, picture in _pictures(read_toml(path), path.parent)}
    return copies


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
