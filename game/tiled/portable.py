"""Writes a map on one of the game's tilesets so that it opens, in the game and in Tiled, wherever it is."""

import os
from pathlib import Path

from game.formats.files import MAPS, read_bytes, write_atomically
from game.tiled.documents import COPIED_TILESETS


def source(tileset: str) -> str:
    """How such a map names its tileset."""
    return f"{COPIED_TILESETS}/{tileset}.tsx"


def write(path: Path, content: bytes, tileset: str) -> list[Path]:
    """Replaces only `path`. Returns those of the tileset's files that were there already, and differ."""
    changed = []
    for name in f"{tileset}.png", f"{tileset}.tsx":
        copy, original = path.parent / COPIED_TILESETS / name, read_bytes(MAPS / "tilesets" / name)
        if not os.path.lexists(copy):
            write_atomically(copy, original)
        elif read_bytes(copy) != original:
            changed.append(copy)
    write_atomically(path, content)
    return changed
