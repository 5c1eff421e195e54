"""How a save names a map or a campaign, so that the game's folder and the player's can both be moved."""

import os
from pathlib import Path, PurePosixPath

from game.formats.files import MAPS, data_folder

_IN_DATA_FOLDER = "<data>/"


def store_path(path: Path) -> str:
    path = path.resolve()
    for prefix, folder in (("", MAPS.resolve()), (_IN_DATA_FOLDER, data_folder().resolve())):
        if path.is_relative_to(folder):
            return prefix + path.relative_to(folder).as_posix()
    return path.as_posix()


def find_stored_path(stored: str) -> Path:
    """Where the file is now, or else where it should be."""
    if stored.startswith(_IN_DATA_FOLDER):
        return data_folder() / stored.removeprefix(_IN_DATA_FOLDER)
    # Version 1 wrote the whole path of a file in the data folder, so any tail of it may lie there now.
    parts = PurePosixPath(stored).parts
    tails = (data_folder().joinpath(*parts[start:]) for start in range(1, len(parts)))
    return next(filter(os.path.isfile, (MAPS / stored, *tails)), MAPS / stored)
