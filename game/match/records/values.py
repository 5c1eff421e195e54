"""Values as plain data, and back, under the names that `names.py` gives them.

A field at its default is left out, so a field that is added later needs a default. A value that
recurs, such as an item, is written once in a table and named by its place there: `{"#": 3}`.
"""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgspec

from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.events import Entry, Event
from game.engine.sheet import Sheet
from game.engine.state import State
from game.engine.traits import Trait
from game.match.records.names import NAMES, Names
from game.match.records.upgrades import Fields, upgraded

T = TypeVar("T")
PackedEntry = tuple[str, int, Fields, Fields]
"""An event's name, its depth, its fields, and what it changed in the state."""

_COMMAND_KEY = "do"
_CREATURES_KEY = NAMES[State].keys["creatures"]


def _read_defaults(kind: type) -> dict[str, object]:
    return {field.name: field.default for field in fields(kind)}


defaults: Callable[[type], dict[str, object]] = cache(_read_defaults)
_hints = cache(get_type_hints)


class Packer:
    def __init__(self, names: Names = NAMES) -> None:
        self.shared: dict[bytes, int] = {}
        self._names = names
        self._packed: dict[int, tuple[Sheet | Trait, Any]] = {}

    def pack(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if type(value) in (tuple, list):
            return [self.pack(held) for held in value]
        if isinstance(value, dict):
            return {key: self.pack(held) for key, held in value.items()}
        if not isinstance(value, Sheet | Trait):
            return self._object(value)
        # Every save writes every creature, and its sheet and traits are most of the work.
        if id(value) not in self._packed:
            self._packed[id(value)] = value, self._object(value)
        return self._packed[id(value)][1]

    def entry(self, entry: Entry, before: State) -> PackedEntry:
        changes = self._changes(before, entry.state)
        changed = {
            id: self._changes(before.creatures[id], creature)
            for id, creature in entry.state.creatures.items()
            if creature is not before.creatures[id] and creature != before.creatures[id]
        }
        if changed:
            changes[_CREATURES_KEY] = changed
        return self._names[type(entry.event)].name, entry.depth, self.pack(entry.event), changes

    def _object(self, value: object) -> Any:
        stored = self._names[type(value)]
        plain: Any
        if isinstance(value, tuple):
            plain = [self.pack(getattr(value, attribute)) for attribute in stored.keys]
        else:
            default = defaults(type(value))
            plain = {
                key: self.pack(held)
                for attribute, key in stored.keys.items()
                if (held := getattr(value, attribute)) != default[attribute]
            }
        if isinstance(value, Command):
            plain[_COMMAND_KEY] = stored.name
        if stored.shared:
            return {"#": self.shared.setdefault(msgspec.json.encode([stored.name, plain]), len(self.shared))}
        return plain

    def _changes(self, before: T, after: T) -> Fields:
        return {
            key: self.pack(held)
            for attribute, key in self._names[type(after)].keys.items()
            if attribute != "creatures" and (held := getattr(after, attribute)) != getattr(before, attribute)
        }


class Unpacker:
    """Whatever does not fit raises ValueError, TypeError or LookupError."""

    def __init__(self, version: int, shared: list[tuple[str, Any]], names: Names = NAMES) -> None:
        self._version, self._names = version, names
        self._classes = {stored.name: kind for kind, stored in names.items()}
        self._attributes = {
            kind: {key: attribute for attribute, key in stored.keys.items()} for kind, stored in names.items()
        }
        self._shared: dict[int, object] = {}
        for place, (name, plain) in enumerate(shared):
            self._shared[place] = self._object(plain, self._class(name, object, "shared value"))

    def unpack(self, plain: Any, kind: type[T]) -> T:
        return cast(T, self._value(plain, kind))

    def entry(self, packed: PackedEntry, before: State) -> Entry:
        name, depth, event, changes = packed
        # Entries are never changed, so they share their creatures, which keeps a long record small.
        state = replace(
            before, creatures=dict(before.creatures) if _CREATURES_KEY in changes else before.creatures
        )
        vars(state).update(self.fields(_without(changes, _CREATURES_KEY), State))
        for id, changed in _expect(changes.get(_CREATURES_KEY, {}), dict).items():
            state.creatures[id] = state.creatures[id].copy()
            vars(state.creatures[id]).update(self.fields(changed, Creature))
        return Entry(self._object(event, self._class(name, Event, "event")), depth, state)

    def fields(self, plain: Any, kind: type) -> dict[str, Any]:
        """Those attributes of a class that `plain` gives."""
        name, attributes, hints = self._names[kind].name, self._attributes[kind], _hints(kind)
        values = {}
        for key, held in upgraded(name, _expect(plain, dict), self._version).items():
            if key not in attributes:
                raise ValueError(f"unknown key {key!r} in {name}")
            values[attributes[key]] = self._value(held, hints[attributes[key]])
        return values

    def _value(self, plain: Any, kind: Any) -> Any:
        if type(plain) is kind:
            return plain
        if kind in self._names:
            return self._linked(plain, kind) if _is_link(plain) else self._object(plain, kind)
        if kind is Command:
            return self._object(plain, self._class(_expect(plain, dict)[_COMMAND_KEY], Command, "command"))
        if not _holds_objects(kind):
            return msgspec.convert(plain, kind)
        origin, args = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            if type(plain) in args:
                return plain
            # Only a shared value says which of several classes it is.
            if _is_link(plain):
                return self._linked(plain, kind)
            return self._value(plain, next(arg for arg in args if arg is not NoneType))
        if origin is dict:
            items = _expect(plain, dict).items()
            return {self._value(key, args[0]): self._value(held, args[1]) for key, held in items}
        return origin(self._value(held, args[0]) for held in _expect(plain, list, tuple))

    def _object(self, plain: Any, kind: type[T]) -> T:
        if issubclass(kind, tuple):
            # One written before the class gained a field is shorter.
            if len(_expect(plain, list)) > len(self._attributes[kind]):
                raise ValueError(f"too many values in {self._names[kind].name}")
            plain = dict(zip(self._attributes[kind], plain, strict=False))
        elif issubclass(kind, Command):
            if _expect(plain, dict)[_COMMAND_KEY] != self._names[kind].name:
                raise ValueError(f"expected the command {self._names[kind].name!r}")
            plain = _without(plain, _COMMAND_KEY)
        return kind(**self.fields(plain, kind))

    def _linked(self, link: Fields, kind: Any) -> object:
        if not isinstance(value := self._shared[link["#"]], kind):
            raise ValueError(f"shared value {link['#']} is of the wrong kind")
        return value

    def _class(self, name: str, base: type[T], what: str) -> type[T]:
        if name not in self._classes or not issubclass(self._classes[name], base):
            raise ValueError(f"unknown {what} {name!r}")
        return self._classes[name]


@cache
def _holds_objects(kind: Any) -> bool:
    """Whether a type has any of the table's classes in it. msgspec checks the rest."""
    return kind in NAMES or kind is Command or any(map(_holds_objects, get_args(kind)))


def _is_link(plain: Any) -> bool:
    return isinstance(plain, dict) and len(plain) == 1 and "#" in plain


def _expect(plain: Any, *kinds: type) -> Any:
    if not isinstance(plain, kinds):
        raise TypeError(f"expected a {kinds[0].__name__}, got {type(plain).__name__}")
    return plain


def _without(plain: Fields, key: str) -> Fields:
    return {other: held for other, held in plain.items() if other != key}
