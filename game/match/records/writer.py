"""Writing a record. What was encoded for the last save is kept, so a long battle saves as fast as a short."""

import zlib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from msgspec import Raw, json

from game.engine.events import Entry, Settled
from game.formats.files import MAX_FILE_BYTES, FileError
from game.match.match import Match
from game.match.records.upgrades import VERSION
from game.match.records.values import Packer
from game.match.stored_paths import store_path

FORMAT = "five-foot-step record"
MAX_EVENTS = 200_000

T = TypeVar("T")


class _EncodedList(Generic[T]):
    """The JSON of a list that changes only at its end."""

    def __init__(self) -> None:
        self._items: list[T] = []
        self._encoded: list[bytes] = []

    def encode(self, items: Sequence[T], pack: Callable[[int], object]) -> list[bytes]:
        kept = min(len(items), len(self._items))
        while kept and self._items[kept - 1] is not items[kept - 1]:
            kept -= 1
        self._encoded[kept:] = [json.encode(pack(index)) for index in range(kept, len(items))]
        self._items[kept:] = items[kept:]
        return self._encoded


class _History(NamedTuple):
    """The JSON of each input, note and event that is kept."""

    inputs: list[bytes]
    notes: list[bytes]
    events: list[bytes]

    @property
    def size(self) -> int:
        return sum(sum(map(len, part)) + len(part) for part in self)

    def since(self, cut: int, match: Match) -> "_History":
        """What belongs to log entry `cut` and after."""
        first_input = bisect_left(match.inputs, cut, key=lambda sent: sent.at)
        first_note = bisect_left(match.notes, cut, key=lambda note: note.at)
        return _History(self.inputs[first_input:], self.notes[first_note:], self.events[cut:])


class _Writer:
    def __init__(self, match: Match) -> None:
        self._packer = Packer()
        self._setup = Raw(json.encode(self._packer.pack(match.setup)))
        self._inputs, self._notes, self._events = (_EncodedList[object]() for _ in range(3))

    def record(self, match: Match) -> bytes:
        """Within the limits for loading, which the oldest events give way to."""
        whole = self._history(match)
        count = len(whole.events)
        # The event that stands for those left out takes a place too.
        cut = count - MAX_EVENTS + 1 if count > MAX_EVENTS else 0
        while True:
            kept = whole.since(cut, match) if cut else whole
            record = seal(self._body(match, kept, cut))
            if (excess := len(record) - MAX_FILE_BYTES) <= 0 or cut == count:
                return within_limit(record, match.title)
            cut = _cut_to_fit(match, whole, kept.size - excess)

    def _history(self, match: Match) -> _History:
        pack, inputs, notes = self._packer.pack, match.inputs, match.notes
        # The events of a command that waits for an answer or for dice come back when loading runs it again.
        log = match.log[: inputs[-1].at] if match.interrupted else match.log
        return _History(
            self._inputs.encode(inputs, lambda i: pack(inputs[i])),
            self._notes.encode(notes, lambda i: pack(notes[i])),
            self._events.encode(log, lambda i: self._packer.entry(log[i], match.state_before(i))),
        )

    def _body(self, match: Match, kept: _History, cut: int) -> bytes:
        pack, events = self._packer.pack, kept.events
        if cut:
            leap = Entry(Settled(), 0, match.state_before(cut))
            events = [json.encode(self._packer.entry(leap, match.setup)), *events]
        # A command that waits for an answer cannot be copied, so the snapshot is from just before it.
        snapshot = match.state_at_rest
        context = {
            "summary": match.summary,
            "briefings": match.briefings,
            "score": match.score,
            "campaign": match.journey,
            "branch": match.branch,
            "origin": match.origin,
            "game_master": match.game_master,
            "real_dice": sorted(match.real_dice),
        }
        return json.encode(
            {
                "id": match.id,
                "title": match.title,
                "briefing": match.briefing,
                "map": match.map and store_path(match.map),
                "sides": pack(match.sides),
                "owners": match.owners,
                "stances": pack(match.stances),
                "secrecy": match.secrecy,
                "context": {key: held for key, held in context.items() if held},
                "seed": match.seed % 2**64,
                "setup": self._setup,
                "snapshot": pack(snapshot),
                "dice": match.dice.state,
                "asking": match.interrupted,
                "inputs": _array(kept.inputs),
                "notes": _array(kept.notes),
                "events": _array(events),
                **({"left_out": cut - 1} if cut else {}),
                "shared": _array(list(self._packer.shared)),
            }
        )


def _cut_to_fit(match: Match, whole: _History, room: int) -> int:
    """The first event to keep, for the history to take no more than `room` bytes."""
    return bisect_left(range(len(whole.events)), True, key=lambda cut: whole.since(cut, match).size <= room)


_writers: WeakKeyDictionary[Match, _Writer] = WeakKeyDictionary()


def encode(match: Match) -> bytes:
    """Raises FileError if even the position alone could not be loaded."""
    if match not in _writers:
        _writers[match] = _Writer(match)
    return _writers[match].record(match)


def within_limit(content: bytes, name: Path | str) -> bytes:
    """The content of a save, or FileError if it would be too large to load."""
    if len(content) > MAX_FILE_BYTES:
        raise FileError(name, f"is too large to save, at over {MAX_FILE_BYTES // 2**20} MB")
    return content


def seal(body: bytes) -> bytes:
    return json.encode({"format": FORMAT, "version": VERSION, "crc32": zlib.crc32(body), "match": Raw(body)})


def _array(encoded: list[bytes]) -> Raw:
    return Raw(b"[" + b",".join(encoded) + b"]")
