"""Writes a map so that it opens, in the game and in Tiled, wherever it is."""

import os
import re
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element

from game.formats.files import MAPS, is_inside, numbered, read_bytes, safe_stem, write_atomically
from game.tiled.documents import COPIED_TILESETS, locate
from game.tiled.limits import MAX_PICTURE_BYTES

_FILE_KEYS = {"tileset": "source", "image": "source", "object": "template"}
_NOT_LOCAL = re.compile(r"[A-Za-z][\w+.-]+:|[/\\]{2}")
"""An address, a picture held in the map itself, or a network share."""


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


def place_picture(image: Element, data: bytes, suffix: str, map: Path) -> Path:
    """Beside the map, under a name that is free or holds just this already. Points `image` to it."""
    names = (map.with_name(stem + suffix) for stem in numbered(safe_stem(map.stem)))
    path = next(it for it in names if not os.path.lexists(it) or _holds(it, data))
    if not os.path.lexists(path):
        write_atomically(path, data)
    image.set("source", path.name)
    return path


def _holds(path: Path, data: bytes) -> bool:
    same_size = path.is_file() and path.stat().st_size == len(data)
    return same_size and read_bytes(path, MAX_PICTURE_BYTES) == data


def take_pictures(root: Element, map: Path, folder: Path) -> None:
    """Give the map its own copy of each image layer's picture that lies in `folder`."""
    for image in root.iterfind(".//imagelayer/image[@source]"):
        if not _NOT_LOCAL.match(named := image.attrib["source"]):
            # The map's folder may not exist yet, and then no path leads through it.
            picture = Path(os.path.normpath(map.parent.resolve() / named))
            if is_inside(picture, folder) and picture.is_file():
                place_picture(image, read_bytes(picture, MAX_PICTURE_BYTES), picture.suffix, map)


def move(root: Element, old: Path, new: Path) -> list[str]:
    """Point a map that was at `old` to its files from `new`. Returns the game's tilesets that it needs."""
    needed, stays = [], old.parent.resolve() == new.parent.resolve()
    for element in root.iter():
        is_file = element.tag in ("property", "item") and element.get("type") == "file"
        key = "value" if is_file else _FILE_KEYS.get(element.tag, "")
        if not (named := element.get(key)) or _NOT_LOCAL.match(named):
            continue
        # The game never opens a property's file, so one with a whole path may be on another machine.
        if is_file and PureWindowsPath(named).root:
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
