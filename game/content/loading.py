"""Content files, the game's and the player's, read into a catalogue."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from game.content.building import add_armour, add_creature, add_item, add_spell
from game.content.catalogue import Catalogue, UnknownName
from game.content.entries import TraitEntry, ZoneEntry
from game.content.first_format import as_first_known, is_first
from game.content.strays import refuse_strays
from game.content.traits import add_trait, names_in
from game.content.zones import add_zone
from game.formats.files import ASSETS, FileError, data_folder, list_files, listed, read_text
from game.formats.schema import (
    MAX_TOML_BYTES,
    Id,
    SchemaError,
    at_key,
    in_file,
    parse_as,
    read_toml,
    slug,
    table,
)
from game.formats.versions import check_version

VERSION = 1
MAX_ENTRIES = 1000
_TRAIT_KINDS = ("traits", "conditions", "zones")
_ADDERS = {"spells": add_spell, "armours": add_armour, "items": add_item, "creatures": add_creature}
"""In an order that lets each name those before it."""
_KINDS = (*_TRAIT_KINDS, *_ADDERS)
_OTHER_FILES = {"battles", "party", "script", "project", "tool", "build_system", "package", "dependencies"}
"""Keys that mark a campaign, a lesson or a programmer's project."""
_OTHER_FILE_LINE = re.compile(
    r"(?im)^[ \t]*(map\s*=|\[\[\s*(steps|battles|script)|\[(project|tool|build-system|package)[].])"
)

Files = dict[Path, dict[str, dict[str, Any]]]
"""The entries of each file, by kind and id."""


@cache
def shipped_catalogue(*, first_format: bool = False) -> Catalogue:
    """The game's own content alone. It is shared, so do not change it."""
    return _extended(Catalogue(), _shipped_files(first_format))


@cache
def first_catalogue() -> Catalogue:
    """Only what the game had when format 1 was new. It is shared, so do not change it."""
    parts = vars(shipped_catalogue(first_format=True)).values()
    return Catalogue(*({id: it for id, it in part.items() if is_first(id)} for part in parts))


def load_catalogue(folder: Path | None = None, *, first_format: bool = False) -> Catalogue:
    """The game's content, then the player's, then whatever lies in `folder`. A later entry wins."""
    files = _read_all(content_files(folder))
    if any(tables.get(kind) for tables in files.values() for kind in _TRAIT_KINDS):
        # Whatever names a trait holds it whole, so one that is redefined must come before them all.
        return _extended(Catalogue(), _shipped_files(first_format) | files)
    return _extended(shipped_catalogue(first_format=True) if first_format else shipped_catalogue(), files)


@cache
def _shipped_files(first_format: bool = False) -> Files:
    files = _read_all(list_files(ASSETS / "data", "*.toml"))
    for path, kind, id, data in _entries(files, "creatures"):
        if first_format and is_first(id):
            files[path][kind][id] = as_first_known(data)
    return files


def is_players_own(id: str, folder: Path) -> bool:
    """Whether one of the player's sound content files has an entry with this id."""
    for path in content_files(folder):
        with suppress(FileError, SchemaError):
            # A folder may hold hundreds of drills, which are not worth parsing.
            is_other = _OTHER_FILE_LINE.search(read_text(path, MAX_TOML_BYTES))
            if not is_other and any(id in entries for entries in _read(path).values()):
                return True
    return False


def content_files(folder: Path | None = None) -> list[Path]:
    """The player's TOML files that `load_catalogue` looks into."""
    found: list[Path] = []
    for place in filter(None, (data_folder(), data_folder() / "content", folder)):
        if os.access(place, os.F_OK) and not os.access(place, os.R_OK):
            raise FileError(place, "cannot be read: Permission denied")
        found += list_files(place, "*.toml")
    return list(dict.fromkeys(found))


def names_in_content(folder: Path) -> set[str]:
    """Whatever could be an entry's id in the player's files, even in one that is not valid TOML."""
    names: set[str] = set()
    for path in content_files(folder):
        with suppress(FileError):
            names.update(map(slug, re.findall(r"[\w'’ -]+", read_text(path, MAX_TOML_BYTES))))
    return names


def is_content(path: Path) -> bool:
    """Whether a TOML file is plainly content, and so not a drill."""
    try:
        return bool(_read(path))
    except (FileError, SchemaError):
        return False


def _tables(path: Path, data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """A file's entries by kind; none if it is some other TOML file, such as a drill or a campaign."""
    tidy = {key if key + "s" not in _KINDS else key + "s": value for key, value in table(data).items()}
    if "map" in tidy or "steps" in tidy:
        return {}
    if not any(kind in tidy for kind in _KINDS):
        if _OTHER_FILES.isdisjoint(tidy):
            refuse_strays(data, _shipped_kinds())
        return {}
    for kind in _KINDS:
        _check_heading(kind, tidy.get(kind, {}))
    if len(tidy) < len(data):
        raise SchemaError(f"one kind of table is spelt in two ways; use {', '.join(_KINDS)}")
    with at_key("version"):
        check_version(path, parse_as(tidy.pop("version", VERSION), int), VERSION)
    entries = parse_as(table(tidy, _KINDS), dict[str, dict[Id, Any]])
    if sum(map(len, entries.values())) > MAX_ENTRIES:
        raise SchemaError(f"has more than the limit of {MAX_ENTRIES} entries")
    return entries


def _check_heading(kind: str, entries: object) -> None:
    if not isinstance(entries, dict) or (
        entries and not any(isinstance(it, dict) for it in entries.values())
    ):
        raise SchemaError(f"give each entry a heading of its own, such as [{kind}.its-name]", (kind,))


def _shipped_kinds() -> dict[str, str]:
    return {id: kind for _, kind, id, _ in _entries(_shipped_files(), *_KINDS)}


def _read(path: Path) -> dict[str, dict[str, Any]]:
    try:
        data = read_toml(path)
    except (FileError, SchemaError):
        # A half-written drill, campaign or pyproject.toml must not stop the maps beside it.
        if _OTHER_FILE_LINE.search(read_text(path)):
            return {}
        raise
    return _tables(path, data)


def _read_all(paths: Iterable[Path]) -> Files:
    files = {}
    for path in paths:
        with in_file(path):
            files[path] = _read(path)
    return files


def _extended(base: Catalogue, files: Files) -> Catalogue:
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


def _entries(files: Files, *kinds: str) -> Iterator[tuple[Path, str, str, Any]]:
    for path, tables in files.items():
        for kind in kinds:
            for id, data in tables.get(kind, {}).items():
                yield path, kind, id, data


def _check_id(id: str) -> None:
    if not 0 < len(id) <= 60:
        raise SchemaError("needs a name of 1 to 60 letters")


def _add_entries(catalogue: Catalogue, files: Files) -> None:
    """A `FileError` lists every faulty entry of the first file that has one."""
    problems, shipped = _Problems(), _shipped_files()
    _add_traits(catalogue, files, problems)
    # Kind by kind, so that a creature may carry an item from a later file.
    for path, kind, id, data in (entry for it in _ADDERS for entry in _entries(files, it)):
        with problems.noted(path, kind, id):
            _check_id(id)
            _ADDERS[kind](catalogue, id, _usable(data, catalogue) if path in shipped else data, path.parent)
    problems.raise_first()


def _usable(data: dict[str, Any], catalogue: Catalogue) -> dict[str, Any]:
    """One of the game's entries, less any trait whose name a player has taken for something timed."""
    timed = catalogue.traits.keys() - catalogue.permanent_traits.keys()
    return data | {"traits": [id for id in data["traits"] if id not in timed]} if "traits" in data else data


def _add_traits(catalogue: Catalogue, files: Files, problems: _Problems) -> None:
    """Traits and zones, each after those that it names, wherever they are written."""
    found: dict[tuple[str, str], tuple[Path, str, TraitEntry | ZoneEntry]] = {}
    for path, kind, id, data in _entries(files, *_TRAIT_KINDS):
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
