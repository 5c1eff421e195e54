"""Writes a picture or a Universal VTT file as an ordinary Tiled map."""

from pathlib import Path

from game.formats.files import FileError, listed, write_atomically
from game.tiled import portable, uvtt, writer
from game.tiled.alignment import Alignment
from game.tiled.backdrops import Backdrop, pictured_map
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
    backdrop = backdrop.redrawn(size)
    picture = portable.place_picture(next(root.iter("image")), backdrop.data, backdrop.suffix, out)
    write_atomically(out, writer.serialise(root))
    return picture
