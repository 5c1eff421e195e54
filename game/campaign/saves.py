"""Saved campaigns. Each journey has a file of its own, which is rewritten after every choice."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from game.campaign.file import load_campaign
from game.campaign.progress import Journey, Progress
from game.formats.files import MAPS, FileError, data_folder, list_files, read_text, write_atomically
from game.formats.versions import check_version
from game.match.match import Match, new_id
from game.match.records.names import NAMES, stored
from game.match.records.upgrades import VERSION
from game.match.records.values import Packer, Unpacker

FORMAT = "five-foot-step campaign"
JOURNEY_NAMES = NAMES | {
    Progress: stored("Progress", "dice party supplies easy won defeats loot dead battle id")
}


class _Stamp(msgspec.Struct):
    format: str
    version: int


class _Save(_Stamp, forbid_unknown_fields=True):
    """Its fields are keys on disk."""

    campaign: str
    """Its file: from the maps folder if it is one of the game's."""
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
    """Raises FileError if the disk is full, and then the last save is still whole."""
    write_atomically(path_of(journey.progress), msgspec.json.encode(packed(journey)))


def load(path: Path) -> Journey:
    try:
        return unpacked(msgspec.json.decode(read_text(path)), path)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(path, error) from error


def journey_of(match: Match) -> Journey:
    """The journey as it was when this battle began. If that has since gone on without it, a new one."""
    journey = unpacked(match.journey, Path(match.title))
    progress, path = journey.progress, path_of(journey.progress)
    try:
        moved_on = load(path).progress.won > progress.won
    except FileError:
        moved_on = path in newest_first()
    if moved_on:
        progress.id = new_id()
    return journey


def packed(journey: Journey) -> Any:
    """The journey as plain JSON data."""
    packer, path = Packer(JOURNEY_NAMES), journey.campaign.path
    place = path.relative_to(MAPS.resolve()) if path.is_relative_to(MAPS.resolve()) else path
    progress = packer.pack(journey.progress)
    saved = _Save(FORMAT, VERSION, place.as_posix(), progress, list(map(msgspec.json.decode, packer.shared)))
    saved.crc32 = saved.checksum
    return msgspec.to_builtins(saved)


def unpacked(plain: Any, source: Path) -> Journey:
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
    return Journey(load_campaign(MAPS / saved.campaign), progress)


def _damaged(path: Path, cause: Exception) -> FileError:
    return FileError(path, f"is damaged ({cause}); choose another save")
