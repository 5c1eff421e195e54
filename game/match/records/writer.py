"""Writing a record. What was encoded for the last save is kept, so a long battle saves as fast as a short."""

import zlib
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from msgspec import Raw, json

from game.match.match import Match
from game.match.records.upgrades import VERSION
from game.match.records.values import Packer
from game.match.stored_paths import store_path

FORMAT = "five-foot-step record"

T = TypeVar("T")


class _EncodedList(Generic[T]):
    """The JSON of a list that changes only at its end."""

    def __init__(self) -> None:
        self._items: list[T] = []
        self._encoded: list[bytes] = []

    def encode(self, items: Sequence[T], pack: Callable[[int], object]) -> Raw:
        kept = min(len(items), len(self._items))
        while kept and self._items[kept - 1] is not items[kept - 1]:
            kept -= 1
        self._encoded[kept:] = [json.encode(pack(index)) for index in range(kept, len(items))]
        self._items[kept:] = items[kept:]
        return _array(self._encoded)


class _Writer:
    def __init__(self, match: Match) -> None:
        self._packer = Packer()
        self._setup = Raw(json.encode(self._packer.pack(match.setup)))
        self._inputs, self._notes, self._events = (_EncodedList[object]() for _ in range(3))

    def body(self, match: Match) -> bytes:
        pack, log, inputs = self._packer.pack, match.log, match.inputs
        # A command that waits for an answer cannot be copied, so the snapshot is from just before it.
        snapshot = match.state_before(inputs[-1].at) if match.question else match.state
        context = {
            "summary": match.summary,
            "score": match.score,
            "campaign": match.journey,
            "branch": match.branch,
            "origin": match.origin,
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
                "asking": match.question is not None,
                "inputs": self._inputs.encode(inputs, lambda i: pack(inputs[i])),
                "notes": self._notes.encode(match.notes, lambda i: pack(match.notes[i])),
                "events": self._events.encode(
                    log, lambda i: self._packer.entry(log[i], match.state_before(i))
                ),
                "shared": _array(list(self._packer.shared)),
            }
        )


_writers: WeakKeyDictionary[Match, _Writer] = WeakKeyDictionary()


def encode(match: Match) -> bytes:
    if match not in _writers:
        _writers[match] = _Writer(match)
    return seal(_writers[match].body(match))


def seal(body: bytes) -> bytes:
    return json.encode({"format": FORMAT, "version": VERSION, "crc32": zlib.crc32(body), "match": Raw(body)})


def _array(encoded: list[bytes]) -> Raw:
    return Raw(b"[" + b",".join(encoded) + b"]")
