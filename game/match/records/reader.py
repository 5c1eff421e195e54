"""Reading a record."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from game.engine.checks import Refusal
from game.engine.creature import Team
from game.engine.events import Entry
from game.engine.grid import MAX_SIDE, Terrain
from game.engine.state import MAX_CREATURES, Outcome, State
from game.formats.files import FileError, read_bytes, read_text
from game.formats.versions import check_version
from game.match.inputs import Input, Note
from game.match.match import Match, Side, Stances
from game.match.records.upgrades import VERSION, keep_stances
from game.match.records.values import PackedEntry, Unpacker
from game.match.records.writer import FORMAT, MAX_EVENTS
from game.match.stored_paths import find_stored_path
from game.tiled import is_uvtt


class _Stamp(msgspec.Struct):
    format: str = ""
    version: int = 0


# The fields of these structs are keys on disk.
class _Sealed(_Stamp, forbid_unknown_fields=True, kw_only=True):
    crc32: int
    match: msgspec.Raw


class _Progress(msgspec.Struct):
    round: int = 0
    outcome: Any = None


class _Context(msgspec.Struct, forbid_unknown_fields=True):
    summary: str = ""
    briefings: dict[Team, str] = {}
    score: dict[Team, int] = {}
    campaign: dict[str, Any] | None = None
    branch: int = 0
    origin: str = ""
    game_master: bool = False
    real_dice: frozenset[str] = frozenset()


class _SummaryKeys(msgspec.Struct):
    id: str
    title: str
    sides: Any
    snapshot: _Progress
    context: _Context


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    title: str
    briefing: str
    map: str | None
    sides: Any
    owners: dict[str, str]
    stances: Any
    secrecy: bool
    context: _Context
    seed: int
    setup: Any
    snapshot: Any
    dice: int
    asking: bool
    inputs: Any
    notes: Any
    events: list[PackedEntry]
    shared: list[tuple[str, Any]]
    left_out: int = 0


@dataclass(frozen=True)
class Summary:
    """What a list of saves shows."""

    path: Path
    title: str
    sides: dict[Team, Side]
    round: int
    outcome: Outcome | None
    journey: dict[str, Any] | None = None
    """As `Match.journey`."""
    id: str = ""
    branch: int = 0
    origin: str = ""
    game_master: bool = False


def is_record(path: Path) -> bool:
    """Whether a file says that it is a record, even a damaged one. A .json file may also be a map."""
    # A Universal VTT file begins as a record does.
    if is_uvtt(path):
        return False
    try:
        text = _text(path)
    except FileError:
        return False
    return text.startswith('{"format"') or (path.suffix.lower() == ".json" and FORMAT in text)


def summary(path: Path) -> Summary:
    with _reporting_damage(path):
        version, raw = _unseal(path)
        cover, values = msgspec.json.decode(raw, type=_SummaryKeys), Unpacker(version, [])
        sides, now = values.unpack(cover.sides, dict[Team, Side]), cover.snapshot
        outcome = None if now.outcome is None else values.unpack(now.outcome, Outcome)
    context = cover.context
    lineage = cover.id, context.branch, context.origin
    return Summary(
        path, cover.title, sides, now.round, outcome, context.campaign, *lineage, context.game_master
    )


def load(path: Path) -> Match:
    with _reporting_damage(path):
        version, raw = _unseal(path)
        body = msgspec.json.decode(raw, type=_Body)
        if len(body.events) > MAX_EVENTS:
            raise FileError(path, f"holds more than the limit of {MAX_EVENTS:,} events")
        values = Unpacker(version, body.shared)
        sides = values.unpack(body.sides, dict[Team, Side])
        setup, snapshot = values.unpack(body.setup, State), values.unpack(body.snapshot, State)
        for state in (setup, snapshot):
            _check(path, state, sides)
        log: list[Entry] = []
        for packed in body.events:
            log.append(values.entry(packed, log[-1].state if log else setup))
        inputs, notes = values.unpack(body.inputs, list[Input]), values.unpack(body.notes, list[Note])
        if body.left_out:
            inputs = [replace(it, at=it.at - body.left_out) for it in inputs]
            notes = [replace(it, at=it.at - body.left_out) for it in notes]
        if not body.id.isalnum() or any(not 0 <= sent.at <= len(log) for sent in inputs):
            raise ValueError("its inputs do not fit its events")
        match = Match(
            setup,
            body.seed,
            sides,
            title=body.title,
            briefing=body.briefing,
            map=find_stored_path(body.map) if body.map else None,
            secrecy=body.secrecy,
            owners=body.owners,
            stances=values.unpack(body.stances, dict[str, Stances]),
            summary=body.context.summary,
            briefings=body.context.briefings,
            score=body.context.score,
            journey=body.context.campaign,
            notes=notes,
            inputs=inputs,
            id=body.id,
            branch=body.context.branch,
            origin=body.context.origin,
            game_master=body.context.game_master,
            real_dice=body.context.real_dice,
        )
        keep_stances(match, version)
        if not body.asking:
            match.resume(snapshot, body.dice, log)
            return match
        pending = inputs.pop()
        match.resume(snapshot, pending.dice, log[: pending.at])
    # If a rule has changed since, the battle goes on from as far as the command still gets.
    with suppress(Refusal):
        match.redo(pending)
    return match


def _text(path: Path) -> str:
    """Only a file that an editor has been at has its encoding guessed, since odd text can mislead a guess."""
    with suppress(UnicodeDecodeError):
        if (raw := read_bytes(path)).startswith(b'{"format"'):
            return raw.decode()
    return read_text(path)


def _unseal(path: Path) -> tuple[int, bytes]:
    """Its version, and the JSON of its match."""
    text = _text(path)
    if FORMAT not in text:
        raise FileError(path, "is not a saved battle" if text.strip() else "is empty; choose another save")
    version = msgspec.json.decode(text, type=_Stamp).version
    check_version(path, version, VERSION)
    sealed = msgspec.json.decode(text, type=_Sealed)
    body = bytes(sealed.match)
    if zlib.crc32(body) != sealed.crc32:
        # An editor may have laid the same JSON out differently.
        body = msgspec.json.encode(msgspec.json.decode(body))
    if zlib.crc32(body) != sealed.crc32:
        raise ValueError("it has changed since it was saved")
    return version, body


def _check(path: Path, state: State, sides: dict[Team, Side]) -> None:
    grid, creatures = state.grid, state.creatures
    if len(creatures) > MAX_CREATURES or max(grid.width, grid.height) > MAX_SIDE:
        raise FileError(path, f"is past the limit of {MAX_CREATURES} creatures or {MAX_SIDE} squares a side")
    if any(len(row) != grid.width or not set(row) <= set(Terrain) for row in grid.rows):
        raise ValueError("its terrain is not a map")
    if any(c.id != id or c.at not in grid or c.team not in sides for id, c in creatures.items()):
        raise ValueError("a creature has no place or no player")
    if state.round and (sorted(state.order) != sorted(creatures) or state.turn.who not in creatures):
        raise ValueError("the initiative order does not fit the creatures")


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, ValueError, TypeError, LookupError, RecursionError) as error:
        cause = f"{error} is unknown or missing" if isinstance(error, KeyError) else error
        raise FileError(path, f"is damaged ({cause}); choose another save") from error
