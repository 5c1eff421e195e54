"""Values as plain data, and back, under the names that `names.py` gives them.

A field at its default is left out, so a field that is added later needs a default. A value that
recurs, such as an item, is written once in a table and named by its place there: `{"#": 3}`.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgspec

from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.events import Entry, Event
from game.engine.rulings import Ruling
from game.engine.sheet import Sheet
from game.engine.state import State
from game.engine.traits import Trait
from game.match.records.names import NAMES, Names
from game.match.records.upgrades import STEPS, Fields, upgraded

T = TypeVar("T")
PackedEntry = tuple[str, int, Fields, Fields]
"""An event's name, its depth, its fields, and what it changed in the state."""
_Reader = Callable[[Any], Any]

_COMMAND_KEY = "do"
_SENT = (Command, Ruling, Command | Ruling)
"""The types whose values say what class they are."""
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
            id: self._changes(old, creature) if old else self.pack(creature)
            for id, creature in entry.state.creatures.items()
            if creature is not (old := before.creatures.get(id)) and creature != old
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
        if isinstance(value, Command | Ruling):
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
    """Whatever does not fit raises ValueError, TypeError or LookupError.

    A long record has a million values, so each type is looked into only once, to make its reader.
    """

    def __init__(self, version: int, shared: list[tuple[str, Any]], names: Names = NAMES) -> None:
        self._version, self._names = version, names
        self._classes = {stored.name: kind for kind, stored in names.items()}
        self._layouts: dict[type, dict[str, tuple[str, Any, _Reader]]] = {}
        """For each key of a class, its attribute, its type and the reader of that."""
        self._shared: dict[int, object] = {}
        for place, (name, plain) in enumerate(shared):
            self._shared[place] = self._object(self._class(name, object, "shared value"), plain)

    def unpack(self, plain: Any, kind: type[T]) -> T:
        return cast(T, self._reader(kind)(plain))

    def entry(self, packed: PackedEntry, before: State) -> Entry:
        name, depth, event, changes = packed
        # Entries are never changed, so they share their creatures, which keeps a long record small.
        state = object.__new__(State)
        state.__dict__ = vars(before).copy()
        if len(changes) > (_CREATURES_KEY in changes):
            vars(state).update(self.fields(_without(changes, _CREATURES_KEY), State))
        if _CREATURES_KEY in changes:
            creatures = state.creatures = before.creatures.copy()
            for id, changed in _expect(changes[_CREATURES_KEY], dict).items():
                if id in creatures:
                    creatures[id] = creatures[id].copy()
                    vars(creatures[id]).update(self.fields(changed, Creature))
                else:
                    creatures[id] = self._object(Creature, changed)
        return Entry(self._object(self._class(name, Event, "event"), event), depth, state)

    def fields(self, plain: Any, kind: type) -> dict[str, Any]:
        """Those attributes of a class that `plain` gives."""
        name, layout, values = self._names[kind].name, self._layout(kind), {}
        plain = plain if type(plain) is dict else _expect(plain, dict)
        for key, held in (upgraded(name, plain, self._version) if name in STEPS else plain).items():
            if key not in layout:
                raise ValueError(f"unknown key {key!r} in {name}")
            attribute, hint, read = layout[key]
            values[attribute] = held if type(held) is hint else read(held)
        return values

    def _layout(self, kind: type) -> dict[str, tuple[str, Any, _Reader]]:
        if kind not in self._layouts:
            hints, keys = _hints(kind), self._names[kind].keys
            self._layouts[kind] = {key: (it, hints[it], self._reader(hints[it])) for it, key in keys.items()}
        return self._layouts[kind]

    def _reader(self, kind: Any) -> _Reader:
        if kind in self._names:
            return partial(self._instance, kind)
        if kind in _SENT:
            return partial(self._sent, kind)
        if not _holds_objects(kind):
            return _converter(kind)
        origin, args = get_origin(kind), get_args(kind)
        first = self._reader(next(arg for arg in args if arg is not NoneType))
        if origin in (Union, UnionType):
            # Only a shared value says which of several classes it is.
            return lambda it: (
                it if type(it) in args else self._linked(it, kind) if _is_link(it) else first(it)
            )
        if origin is dict:
            second = self._reader(args[1])
            return lambda plain: {first(key): second(held) for key, held in _expect(plain, dict).items()}
        return lambda plain: origin(map(first, _expect(plain, list, tuple)))

    def _instance(self, kind: type, plain: Any) -> object:
        if type(plain) is kind:
            return plain
        return self._linked(plain, kind) if _is_link(plain) else self._object(kind, plain)

    def _sent(self, kind: Any, plain: Any) -> object:
        return self._object(self._class(_expect(plain, dict)[_COMMAND_KEY], kind, "command"), plain)

    def _object(self, kind: type[T], plain: Any) -> T:
        if issubclass(kind, tuple):
            # One written before the class gained a field is shorter.
            if len(_expect(plain, list)) > len(keys := self._layout(kind)):
                raise ValueError(f"too many values in {self._names[kind].name}")
            plain = dict(zip(keys, plain, strict=False))
        elif issubclass(kind, Command | Ruling):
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
    return kind in NAMES or is_dataclass(kind) or kind in _SENT or any(map(_holds_objects, get_args(kind)))


@cache
def _converter(kind: Any) -> _Reader:
    """msgspec looks into a type afresh at each conversion, unless it is a struct's field."""
    holder: Any = msgspec.defstruct("Holder", [("value", kind)], array_like=True)

    def convert(plain: Any) -> Any:
        try:
            return msgspec.convert((plain,), holder).value
        except msgspec.ValidationError:
            # This words the fault without the holder.
            return msgspec.convert(plain, kind)

    return convert


def _is_link(plain: Any) -> bool:
    return isinstance(plain, dict) and len(plain) == 1 and "#" in plain


def _expect(plain: Any, *kinds: type) -> Any:
    if not isinstance(plain, kinds):
        raise TypeError(f"expected a {kinds[0].__name__}, got {type(plain).__name__}")
    return plain


def _without(plain: Fields, key: str) -> Fields:
    rest = dict(plain)
    rest.pop(key, None)
    return rest
