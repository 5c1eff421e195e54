"""Saved campaigns. Each journey has a file of its own, which is rewritten after every choice."""

import os
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from game.campaign.file import Campaign, load_campaign
from game.campaign.progress import Journey, Progress
from game.campaign.run import Deed, Place, Reward, Run
from game.formats.files import FileError, data_folder, list_files, read_text, write_atomically
from game.formats.versions import check_version
from game.generator import Recipe
from game.match.match import Match, new_id
from game.match.records import Summary, within_limit
from game.match.records.names import NAMES, stored
from game.match.records.upgrades import VERSION
from game.match.records.values import Packer, Unpacker
from game.match.saves import autosave_path
from game.match.stored_paths import find_stored_path, store_path

FORMAT = "five-foot-step campaign"
JOURNEY_NAMES = NAMES | {
    Progress: stored(
        "Progress", "dice party supplies foes won defeats loot dead battle id branch owed players run"
    ),
    Run: stored(
        "Run",
        "id seed difficulty outfit score_percent began rows first_party "
        "path pending deeds dismissed fate halted",
    ),
    Place: stored("Place", "kind lane onward title recipe band danger rewards"),
    Reward: stored("Reward", "supplies loot advances pact restores recruit"),
    Deed: stored("Deed", "kind title text points"),
    Recipe: stored("Recipe", "seed theme depth versus band layout rank strength"),
}


class _Stamp(msgspec.Struct):
    format: str
    version: int


class _Save(_Stamp, forbid_unknown_fields=True):
    """Its fields are keys on disk."""

    campaign: str
    """Its file, as `store_path` names it."""
    progress: Any
    shared: list[tuple[str, Any]]
    crc32: int = 0

    @property
    def checksum(self) -> int:
        return zlib.crc32(msgspec.json.encode([self.campaign, self.progress, self.shared], order="sorted"))


def path_of(progress: Progress) -> Path:
    return data_folder() / "campaigns" / f"{progress.id}.json"


def newest_first() -> list[Path]:
    times = {}
    for path in list_files(data_folder() / "campaigns", "*.json"):
        with suppress(OSError):
            times[path] = path.stat().st_mtime
    return sorted(times, key=lambda path: -times[path])


def save(journey: Journey) -> None:
    """If its file has gone another way, as in a second copy of the game, the journey becomes a branch.

    Raises FileError if the disk is full, and then the last save is still whole.
    """
    progress, path = journey.progress, path_of(journey.progress)
    theirs = _progress_in(path)
    is_own = theirs is not None and theirs in (progress, journey.last_saved)
    if not is_own and path in newest_first():
        if theirs and progress == journey.last_saved:
            # Nothing has been chosen here that the file lacks.
            return
        _branch_off(progress)
    write_atomically(path_of(progress), within_limit(msgspec.json.encode(packed(journey)), path))
    journey.last_saved = replace(progress)


def load(path: Path) -> Journey:
    return unpacked(_read(path), path)


def load_if_of(campaign: Campaign, path: Path) -> Journey | None:
    """It spares reading the campaign again for each of many saves."""
    stored_path, progress = _contents(_read(path), path)
    return (
        Journey(campaign, progress, replace(progress)) if stored_path == store_path(campaign.path) else None
    )


def journey_of(match: Match) -> Journey:
    """The journey as it was when this battle began. If that has since gone on without it, a branch."""
    journey = unpacked(match.journey, Path(match.title))
    progress, path = journey.progress, path_of(journey.progress)
    theirs = _progress_in(path)
    # Another try at the same battle, by the same party, is nothing to keep.
    if theirs and replace(theirs, defeats=progress.defeats, battle=progress.battle) == progress:
        journey.last_saved = theirs
    elif path in newest_first():
        _branch_off(progress)
    return journey


def progress_of(match: Match | Summary) -> Progress | None:
    """As it was when this battle began, if the battle belongs to a journey that can be read."""
    with suppress(FileError):
        return _contents(match.journey, Path(match.title))[1] if match.journey else None
    return None


def is_left_behind(save: Summary) -> bool:
    """Whether it is of a run, which goes on only from the autosave of the battle that it has reached."""
    progress = progress_of(save)
    now = _progress_in(path_of(progress)) if progress and progress.run else None
    return now is not None and save.path.resolve() != autosave_path(now.battle).resolve()


def is_awaited(save: Summary) -> bool:
    """Whether its journey has yet to take in this battle."""
    progress = progress_of(save)
    now = progress and _progress_in(path_of(progress))
    return now is not None and now.battle == save.id


def _branch_off(progress: Progress) -> None:
    others = filter(None, map(_progress_in, newest_first()))
    progress.id, progress.branch = new_id(), 1 + max(it.branch for it in (progress, *others))


def _progress_in(path: Path) -> Progress | None:
    try:
        return _contents(_read(path), path)[1]
    except FileError:
        return None


def _read(path: Path) -> Any:
    try:
        return msgspec.json.decode(read_text(path))
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(path, error) from error


def packed(journey: Journey) -> Any:
    """The journey as plain JSON data."""
    packer, place = Packer(JOURNEY_NAMES), store_path(journey.campaign.path)
    progress = packer.pack(journey.progress)
    saved = _Save(FORMAT, VERSION, place, progress, list(map(msgspec.json.decode, packer.shared)))
    saved.crc32 = saved.checksum
    return msgspec.to_builtins(saved)


def unpacked(plain: Any, source: Path) -> Journey:
    stored_path, progress = _contents(plain, source)
    path = find_stored_path(stored_path)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises where a folder cannot be read)
        raise FileError(path, "is missing, and a saved journey needs it; put it back to go on")
    campaign = load_campaign(path)
    if bool(campaign.descent) != bool(progress.run):
        lost = "descent" if progress.run else "battles"
        raise FileError(path, f"no longer has the {lost} that a saved journey needs; put it back to go on")
    return Journey(campaign, progress, replace(progress))


def _contents(plain: Any, source: Path) -> tuple[str, Progress]:
    try:
        stamp = msgspec.convert(plain, _Stamp)
        if stamp.format != FORMAT:
            raise FileError(source, "is not a saved campaign")
        check_version(source, stamp.version, VERSION)
        saved = msgspec.convert(plain, _Save)
        if saved.crc32 != saved.checksum:
            raise ValueError("it has changed since it was saved")
        progress = Unpacker(saved.version, saved.shared, JOURNEY_NAMES).unpack(saved.progress, Progress)
        if not (progress.id + progress.battle).isalnum() or not progress.party or progress.won < 0:
            raise ValueError("it has no party, or no place in the story")
    except (ValueError, TypeError, LookupError, msgspec.DecodeError) as error:
        raise _damaged(source, error) from error
    return saved.campaign, progress


def _damaged(path: Path, cause: Exception) -> FileError:
    return FileError(path, f"is damaged ({cause}); choose another save")
