"""The engine's values as plain data, and back.

A field at its default is left out, so a field that is added later needs a default. A value that
recurs, such as an item, is written once in a table and named by its place there: `{"#": 3}`.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec

from game.engine.checks import Check, Modifier
from game.engine.commands import COMMANDS, Command
from game.engine.creature import Creature
from game.engine.events import Entry, Event
from game.engine.gear import Armour, Item
from game.engine.grid import Grid
from game.engine.sheet import Sheet
from game.engine.spell import Spell
from game.engine.state import State

T = TypeVar("T")
PackedEntry = tuple[str, int, dict[str, Any], dict[str, Any]]
"""An event's name, its depth, its fields, and what it changed in the state."""

_SHARED: dict[str, type] = {k.__name__: k for k in (Grid, Sheet, Item, Spell, Armour, Check, Modifier)}
_EVENTS = {kind.__name__: kind for kind in Event.__subclasses__()}


def _read_defaults(kind: type) -> list[tuple[str, object]]:
    return [(field.name, field.default if field.init else MISSING) for field in fields(kind)]


_defaults: Callable[[type], list[tuple[str, object]]] = cache(_read_defaults)
_hints = cache(get_type_hints)


class Packer:
    def __init__(self) -> None:
        self.shared: dict[bytes, int] = {}
        self._sheets: dict[int, tuple[Sheet, Any]] = {}

    def pack(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int):
            return value
        if id(value) in self._sheets:
            return self._sheets[id(value)][1]
        plain: Any
        if is_dataclass(value):
            plain = {
                name: self.pack(held)
                for name, default in _defaults(type(value))
                if (held := getattr(value, name)) != default
            }
        elif isinstance(value, dict):
            plain = {key: self.pack(held) for key, held in value.items()}
        else:
            plain = [self.pack(held) for held in value]
        if (kind := type(value).__name__) in _SHARED:
            plain = {"#": self.shared.setdefault(msgspec.json.encode([kind, plain]), len(self.shared))}
        if isinstance(value, Sheet):
            self._sheets[id(value)] = value, plain
        return plain

    def entry(self, entry: Entry, before: State) -> PackedEntry:
        changes = self._changes(before, entry.state)
        changed = {
            id: self._changes(before.creatures[id], creature)
            for id, creature in entry.state.creatures.items()
            if creature is not before.creatures[id] and creature != before.creatures[id]
        }
        if changed:
            changes["creatures"] = changed
        return type(entry.event).__name__, entry.depth, self.pack(entry.event), changes

    def _changes(self, before: T, after: T) -> dict[str, Any]:
        return {
            name: self.pack(held)
            for name, _ in _defaults(type(after))
            if name != "creatures" and (held := getattr(after, name)) != getattr(before, name)
        }


class Unpacker:
    """Whatever does not fit raises ValueError, TypeError or LookupError."""

    def __init__(self, shared: list[tuple[str, Any]]) -> None:
        self._shared: list[object] = []
        for kind, plain in shared:
            self._shared.append(self.unpack(plain, _SHARED[kind]))

    def unpack(self, plain: Any, kind: type[T]) -> T:
        return msgspec.convert(self._linked(plain), kind, dec_hook=_command)

    def entry(self, packed: PackedEntry, before: State) -> Entry:
        name, depth, event, changes = packed
        state = before.copy(before)
        vars(state).update(self._fields(changes, State))
        for id, changed in msgspec.convert(changes.get("creatures", {}), dict[str, dict[str, Any]]).items():
            state.creatures[id] = state.creatures[id].copy()
            vars(state.creatures[id]).update(self._fields(changed, Creature))
        return Entry(_EVENTS[name](**self._fields(event, _EVENTS[name])), depth, state)

    def _fields(self, plain: dict[str, Any], kind: type) -> dict[str, Any]:
        hints = _hints(kind)
        return {
            # msgspec cannot choose between two dataclasses, but these two come ready made from the table.
            name: self._linked(held) if hints[name] == Item | Spell else self.unpack(held, hints[name])
            for name, held in plain.items()
            if name in hints and name != "creatures"
        }

    def _linked(self, plain: Any) -> Any:
        if isinstance(plain, list):
            return [self._linked(held) for held in plain]
        if not isinstance(plain, dict):
            return plain
        if isinstance(plain.get("#"), int):
            return self._shared[plain["#"]]
        return {key: self._linked(held) for key, held in plain.items()}


def _command(kind: type, plain: Any) -> Command:
    return msgspec.convert(plain, COMMANDS[plain["do"]], dec_hook=_command)
