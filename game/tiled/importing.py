"""Writes a picture or a Universal VTT file as an ordinary Tiled map."""

import os
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element

from game.formats.files import FileError, listed, read_bytes, safe_stem, write_atomically
from game.tiled import uvtt, writer
from game.tiled.alignment import Alignment
from game.tiled.backdrops import Backdrop, pictured_map
from game.tiled.limits import MAX_PICTURE_BYTES
from game.tiled.reader import read_tree


def import_map(source: Path, out: Path, alignment: Alignment | None = None) -> Path:
    """Writes the map and, beside it, its picture, whose path is returned. Only `out` is ever replaced.

    With an `alignment` the source is a picture, and without one it is a Universal VTT file.
    """
    if alignment:
        if alignment.problem:
            raise FileError(source, alignment.problem)
        (root, size), backdrop = pictured_map(alignment), Backdrop.read(source)
    else:
        root, backdrop = uvtt.read(source)
        size = backdrop.size
        # What the game would refuse is refused now, under the name that its owner knows.
        if problems := read_tree(uvtt.embedded(root, backdrop), source).problems:
            raise FileError(source, listed(list(problems)))
    picture = place_picture(root, backdrop.redrawn(size), out)
    write_atomically(out, writer.serialise(root))
    return picture


def place_picture(root: Element, backdrop: Backdrop, out: Path) -> Path:
    """Writes the picture beside where the map will be, under a free name, and points the map to it."""
    stem = safe_stem(out.stem)
    for number in count(1):
        path = out.with_name(f"{stem}{f'-{number}' if number > 1 else ''}{backdrop.suffix}")
        if not os.path.lexists(path):
            write_atomically(path, backdrop.data)
            break
        if _holds(path, backdrop.data):
            break
    next(root.iter("image")).set("source", path.name)
    return path


def _holds(path: Path, data: bytes) -> bool:
    same_size = path.is_file() and path.stat().st_size == len(data)
    return same_size and read_bytes(path, MAX_PICTURE_BYTES) == data
