"""The player's saved battles. Each battle has its own autosave, so a new one never replaces an old one."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.formats.files import (
    FileError,
    data_folder,
    list_files,
    read_bytes,
    safe_stem,
    unused_path,
    write_atomically,
)
from game.match import records
from game.match.inputs import Input
from game.match.match import Match, new_id
from game.match.records import Summary

AUTOSAVES_KEPT = 20
_AUTOMATIC = "autosave-"


class _LastSaved(NamedTuple):
    inputs: tuple[Input, ...] | None = None
    checksum: int | None = None


_last_saved: WeakKeyDictionary[Match, _LastSaved] = WeakKeyDictionary()


def folder() -> Path:
    return data_folder() / "saves"


def branch_title(title: str, branch: int) -> str:
    return f"Branch {branch}: {title or 'Battle'}" if branch else title


def is_automatic(path: Path) -> bool:
    return path.name.startswith(_AUTOMATIC)


def autosave_path(match_id: str) -> Path:
    return folder() / f"{_AUTOMATIC}{match_id}.json"


def take_up(match: Match, inputs: Sequence[Input]) -> None:
    """Play begins. An autosave that holds just these inputs is this match's own, even after an undo."""
    _last_saved.setdefault(match, _LastSaved(tuple(inputs)))


def autosave(match: Match, is_awaited: Callable[[Summary], bool] = lambda _: False) -> Path:
    """If its autosave has gone another way, as in a second copy of the game, the match becomes a branch.

    Old autosaves make way, but for a journey's battle that is unfinished or whose result `is_awaited`.
    Raises FileError if the disk is full, and then the last autosave is still whole.
    """
    path, last, ours = autosave_path(match.id), _last_saved.get(match, _LastSaved()), tuple(match.inputs)
    if _exists(path) and not is_unchanged(path, last.checksum):
        theirs = _inputs_in(path)
        if theirs is None or not (theirs == last.inputs or _leads_to(theirs, ours)):
            if theirs and ours == last.inputs and _leads_to(ours, theirs):
                # Nothing has been played here that the file lacks.
                return path
            match.id, match.origin, match.branch = new_id(), match.origin or match.id, match.branch + 1
            path = autosave_path(match.id)
    first = not _exists(path)
    if first and match.branch:
        taken = {it.branch for it in _summaries() if it.title == match.title and it.id != match.id}
        match.branch = next(number for number in count(match.branch) if number not in taken)
    content = records.encode(match)
    write_atomically(path, content)
    _last_saved[match] = _LastSaved(ours, zlib.crc32(content))
    if first:
        _prune(is_awaited)
    return path


def is_unchanged(path: Path, checksum: int | None) -> bool:
    try:
        return zlib.crc32(read_bytes(path)) == checksum
    except FileError:
        return False


def is_in_play(match: Match) -> bool:
    """Whether it is unfinished, or has the dice and secrets of an autosaved battle that is.

    After a concession any unfinished save counts, or one could save, concede, look and load.
    A game master can undo the end, so people who played one another keep their secrets for good.
    """
    if not match.state.outcome or (match.game_master and not match.known_to()):
        return True
    conceded = match.state.outcome.how == "concession"
    kin = (it for it in _summaries() if (it.origin or it.id) == (match.origin or match.id) and not it.outcome)
    return any(it.id != match.id if is_automatic(it.path) else conceded for it in kin)


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path.exists raises where a folder cannot be read)


def _inputs_in(path: Path) -> tuple[Input, ...] | None:
    try:
        return tuple(records.load(path).inputs)
    except FileError:
        return None


def _leads_to(earlier: Sequence[Input], later: Sequence[Input]) -> bool:
    return len(earlier) <= len(later) and all(
        before
        == replace(
            after, answers=after.answers[: len(before.answers)], throws=after.throws[: len(before.throws)]
        )
        for before, after in zip(earlier, later, strict=False)
    )


def _summaries() -> Iterator[Summary]:
    for path, _ in newest_first():
        with suppress(FileError):
            yield records.summary(path)


def save(match: Match, name: str = "") -> Path:
    """A save that is never replaced or pruned."""
    stem = safe_stem(name or f"{match.title} round {match.state.round}")
    path = unused_path(folder(), f"my-{stem}" if f"{stem}-".startswith(_AUTOMATIC) else stem, ".json")
    write_atomically(path, records.encode(match))
    return path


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


def _prune(is_awaited: Callable[[Summary], bool]) -> None:
    for path in [path for path, _ in newest_first() if is_automatic(path)][AUTOSAVES_KEPT:]:
        # One that this game cannot read is left alone, and so is one that a journey may be waiting at.
        with suppress(FileError, OSError):
            old = records.summary(path)
            if not old.journey or (old.outcome and not is_awaited(old)):
                path.unlink()
