"""The player's saved battles. Each battle has its own autosave, so a new one never replaces an old one."""

import os
import re
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from game.formats.files import FileError, data_folder, list_files, write_atomically
from game.match import records
from game.match.match import Match
from game.match.records import Summary

AUTOSAVES_KEPT = 20
_AUTOMATIC = "autosave-"
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def folder() -> Path:
    return data_folder() / "saves"


def is_automatic(path: Path) -> bool:
    return path.name.startswith(_AUTOMATIC)


def autosave_path(match_id: str) -> Path:
    return folder() / f"{_AUTOMATIC}{match_id}.json"


def autosave(match: Match) -> Path:
    """Raises FileError if the disk is full, and then the last autosave is still whole."""
    path = autosave_path(match.id)
    first = not os.path.exists(path)  # noqa: PTH110 (Path.exists raises where a folder cannot be read)
    write_atomically(path, records.encode(match))
    if first:
        _prune()
    return path


def save(match: Match, name: str = "") -> Path:
    """A save that is never replaced or pruned."""
    path = unused_path(folder(), name or f"{match.title} round {match.state.round}", ".json")
    write_atomically(path, records.encode(match))
    return path


def unused_path(folder: Path, words: str, suffix: str) -> Path:
    """A new file, named after words that a player may have typed."""
    stem = "-".join(re.findall(r"[^\W_]+", words.lower()))[:60] or "untitled"
    if f"{stem}-".startswith(_AUTOMATIC) or _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"my-{stem}"
    # Windows and macOS ignore letter case.
    taken = {path.name.lower() for path in folder.glob("*")}
    names = chain([stem + suffix], (f"{stem}-{number}{suffix}" for number in count(2)))
    return folder / next(name for name in names if name not in taken)


def newest_first() -> list[tuple[Path, float]]:
    """Every save, with the time at which it was written."""
    found = []
    for path in list_files(folder(), "*.json"):
        with suppress(OSError):
            found.append((path, path.stat().st_mtime))
    return sorted(found, key=lambda pair: -pair[1])


def to_continue() -> Summary | None:
    """The battle last played, unless it is over. A damaged save is offered, so that opening it says why."""
    if not (saved := newest_first()):
        return None
    path, _ = saved[0]
    try:
        last = records.summary(path)
    except FileError:
        return Summary(path, "A save that cannot be read", {}, 0, None)
    return None if last.outcome else last


def _prune() -> None:
    for path in [path for path, _ in newest_first() if is_automatic(path)][AUTOSAVES_KEPT:]:
        # One that this game cannot read is left alone, and so is one that a journey may be waiting at.
        with suppress(FileError, OSError):
            old = records.summary(path)
            if old.outcome or not old.in_campaign:
                path.unlink()
