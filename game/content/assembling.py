"""The entries of content files, built into a catalogue in an order that lets each name the others."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from game.content.advance_building import add_advance, built_advance, check_advance
from game.content.building import add_armour, add_creature, add_item, add_spell
from game.content.catalogue import Catalogue, UnknownName
from game.content.entries import TraitEntry, ZoneEntry
from game.content.traits import add_trait, names_in
from game.content.zones import add_zone
from game.formats.files import ASSETS, FileError, listed
from game.formats.schema import (
    SchemaError,
    at_key,
    in_file,
    parse_as,
)

SHIPPED = ASSETS / "data"
TRAIT_KINDS = ("traits", "conditions", "zones")
_ADDERS = {
    "spells": add_spell,
    "armours": add_armour,
    "items": add_item,
    "advances": add_advance,
    "creatures": add_creature,
}
"""In an order that lets each name those before it."""
KINDS = (*TRAIT_KINDS, *_ADDERS)

Files = dict[Path, dict[str, dict[str, Any]]]
"""The entries of each file, by kind and id."""


def extended(base: Catalogue, files: Files) -> Catalogue:
    if not any(files.values()):
        return base
    catalogue = Catalogue(*(dict(part) for part in vars(base).values()))
    _add_entries(catalogue, files)
    # An item that was redefined changes everyone who carries it, and may no longer fit their hands.
    for kind, entry in catalogue.entries.items():
        carried = {*entry.hands, *entry.pack}
        blamed = max(reversed(files), key=lambda path: not carried.isdisjoint(files[path].get("items", ())))
        with in_file(blamed), at_key("creatures"), at_key(kind):
            catalogue.creatures[kind] = catalogue.build(kind, entry)
    return catalogue


class _Problems:
    """The first mistake in each entry, so that a file can be mended in one go."""

    def __init__(self) -> None:
        self._by_file: dict[Path, list[str]] = {}
        self.faulty: set[str] = set()

    @contextmanager
    def noted(self, path: Path, kind: str, id: str) -> Iterator[None]:
        try:
            with at_key(kind), at_key(id):
                yield
        except SchemaError as error:
            # An entry is not blamed for naming a faulty one.
            if not (isinstance(error, UnknownName) and error.name in self.faulty):
                self._by_file.setdefault(path, []).append(str(error))
            self.faulty.add(id)

    def raise_first(self) -> None:
        for path, found in self._by_file.items():
            raise FileError(path, listed(found))


def each_entry(files: Files, *kinds: str) -> Iterator[tuple[Path, str, str, Any]]:
    for path, tables in files.items():
        for kind in kinds:
            for id, data in tables.get(kind, {}).items():
                yield path, kind, id, data


def _check_id(id: str) -> None:
    if not 0 < len(id) <= 60:
        raise SchemaError("needs a name of 1 to 60 letters")


def _add_entries(catalogue: Catalogue, files: Files) -> None:
    """A `FileError` lists every faulty entry of the first file that has one."""
    problems = _Problems()
    is_mixed = any(path.parent != SHIPPED for path in files)
    _add_traits(catalogue, files, problems)
    # Kind by kind, so that a creature may carry an item from a later file.
    for kind, add in _ADDERS.items():
        if kind == "advances":
            _renew_advances(catalogue)
        for path, _, id, data in each_entry(files, kind):
            with problems.noted(path, kind, id):
                _check_id(id)
                if path.parent != SHIPPED:
                    add(catalogue, id, data, path.parent)
                elif kind == "advances" and is_mixed:
                    # One of the game's is retired if a player's entry has made nonsense of it.
                    with suppress(SchemaError):
                        add(catalogue, id, data, path.parent)
                else:
                    add(catalogue, id, _usable(data, catalogue), path.parent)
                if kind == "creatures":
                    catalogue.origins[id] = catalogue.origins[id]._replace(path=path)
    for path, kind, id, _ in each_entry(files, "advances"):
        if id in catalogue.advances and not (is_mixed and path.parent == SHIPPED):
            with problems.noted(path, kind, id):
                check_advance(catalogue, catalogue.advances[id])
    problems.raise_first()


def _renew_advances(catalogue: Catalogue) -> None:
    """They hold items and spells whole, and those may have been redefined, even past all use."""
    for id, entry in list(catalogue.advance_entries.items()):
        try:
            catalogue.advances[id] = built_advance(catalogue, id, entry)
        except SchemaError:
            del catalogue.advances[id], catalogue.advance_entries[id]


def _usable(data: dict[str, Any], catalogue: Catalogue) -> dict[str, Any]:
    """One of the game's entries, less any trait whose name a player has taken for something timed."""
    if "traits" not in data:
        return data
    return data | {"traits": [id for id in data["traits"] if not catalogue.is_timed(id)]}


def _add_traits(catalogue: Catalogue, files: Files, problems: _Problems) -> None:
    """Traits and zones, each after those that it names, wherever they are written."""
    found: dict[tuple[str, str], tuple[Path, str, TraitEntry | ZoneEntry]] = {}
    for path, kind, id, data in each_entry(files, *TRAIT_KINDS):
        with problems.noted(path, kind, id):
            _check_id(id)
            name = "zone" if kind == "zones" else "trait", id
            if name in found and found[name][0] == path:
                raise SchemaError("is both a trait and a condition; rename one")
            found[name] = (
                path,
                kind,
                parse_as(data, ZoneEntry) if kind == "zones" else parse_as(data, TraitEntry),
            )
    named = {
        name: [it for it in names_in(entry).values() if it in found] for name, (_, _, entry) in found.items()
    }
    try:
        order = list(TopologicalSorter(named).static_order())
    except CycleError as error:
        loop = error.args[1][::-1]
        (path, kind, _), ids = found[loop[0]], [id for _, id in loop]
        cause = f"gives itself again ({' gives '.join(ids[:6])}); traits cannot set each other off in a loop"
        raise FileError(path, str(SchemaError(cause, (kind, ids[0])))) from None
    for name in order:
        (path, kind, entry), id = found[name], name[1]
        with problems.noted(path, kind, id):
            _check_names(entry, found)
            if isinstance(entry, ZoneEntry):
                add_zone(catalogue, id, entry, path.parent)
            else:
                add_trait(catalogue, id, entry, kind == "conditions", path.parent)


def _check_names(entry: TraitEntry | ZoneEntry, known: Collection[tuple[str, str]]) -> None:
    """The nearest name to a wrong one may be that of an entry that is not built yet."""
    immunities = (
        [("immune_to", ("trait", it)) for it in entry.immune_to] if isinstance(entry, TraitEntry) else []
    )
    for key, (what, id) in (*names_in(entry).items(), *immunities):
        with at_key(key):
            if (what, id) in known:
                continue
            cure = ' (for a kind of damage, write resists = [{ to = "fire", takes = "none" }])'
            others = [other for kind, other in known if kind == what]
            raise UnknownName(what, id, others, cure if key == "immune_to" else "")
