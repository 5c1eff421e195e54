"""Writes a map so that it opens, in the game and in Tiled, wherever it is."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from game.formats.files import MAPS, read_bytes, write_atomically
from game.tiled.documents import COPIED_TILESETS, locate

_FILE_KEYS = {"tileset": "source", "image": "source", "object": "template"}


def source(tileset: str) -> str:
    """How such a map names its tileset."""
    return f"{COPIED_TILESETS}/{tileset}.tsx"


def write(path: Path, content: bytes, *tilesets: str) -> list[Path]:
    """Replaces only `path`. Returns those of the tilesets' files that were there already, and differ."""
    names = [f"{tileset}.{suffix}" for tileset in tilesets for suffix in ("png", "tsx")]
    changed = copy_files({path.parent / COPIED_TILESETS / name: MAPS / "tilesets" / name for name in names})
    write_atomically(path, content)
    return changed


def copy_files(originals: Mapping[Path, Path]) -> list[Path]:
    """`originals` is by where each copy goes. None is replaced, and those that differ are returned."""
    changed = []
    for copy, original in originals.items():
        if not os.path.lexists(copy):
            write_atomically(copy, read_bytes(original))
        elif read_bytes(copy) != read_bytes(original):
            changed.append(copy)
    return changed


def move(root: Element, old: Path, new: Path) -> list[str]:
    """Point a map that was at `old` to its files from `new`. Returns the game's tilesets that it needs."""
    needed, stays = [], old.parent.resolve() == new.parent.resolve()
    for element in root.iter():
        is_file = element.tag in ("property", "item") and element.get("type") == "file"
        key = "value" if is_file else _FILE_KEYS.get(element.tag, "")
        if not (named := element.get(key)) or re.match(r"[A-Za-z][\w+.-]+:|[/\\]{2}", named):
            continue
        path = locate(old, named).resolve()
        if element.tag == "tileset" and (not stays or named == source(path.stem)) and _is_the_games(path):
            needed.append(path.stem)
            element.set(key, source(path.stem))
        elif not stays:
            element.set(key, _from(new.parent.resolve(), path))
    return needed


def _is_the_games(tileset: Path) -> bool:
    """And not a copy that somebody has changed."""
    pairs = ((it, MAPS / "tilesets" / it.name) for it in (tileset, tileset.with_suffix(".png")))
    return all(a.is_file() and b.is_file() and read_bytes(a) == read_bytes(b) for a, b in pairs)


def _from(folder: Path, path: Path) -> str:
    # Windows has no way from one drive to another.
    return Path(os.path.relpath(path, folder) if path.anchor == folder.anchor else path).as_posix()
