"""Content files, the game's and the player's, read into a catalogue."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from game.content.assembling import KINDS, SHIPPED, TRAIT_KINDS, Files, each_entry, extended
from game.content.catalogue import Catalogue
from game.content.first_format import as_first_known, is_first
from game.content.strays import refuse_strays
from game.formats.files import FileError, content_folder, data_folder, list_files, read_text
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
_OTHER_FILES = {"battles", "party", "script", "project", "tool", "build_system", "package", "dependencies"}
"""Keys that mark a campaign, a lesson or a programmer's project."""
_GENERATORS = "layouts", "layout", "bands", "band"
"""Tables that the battle generator reads for itself."""
_OTHER_FILE_LINE = re.compile(
    r"(?im)^[ \t]*(map\s*=|\[\[\s*(steps|battles|script)|\[(project|tool|build-system|package)[].])"
)


@cache
def shipped_catalogue(*, first_format: bool = False) -> Catalogue:
    """The game's own content alone. It is shared, so do not change it."""
    return extended(Catalogue(), _shipped_files(first_format))


@cache
def first_catalogue() -> Catalogue:
    """Only what the game had when format 1 was new. It is shared, so do not change it."""
    parts = vars(shipped_catalogue(first_format=True)).values()
    return Catalogue(*({id: it for id, it in part.items() if is_first(id)} for part in parts))


def load_catalogue(folder: Path | None = None, *, first_format: bool = False) -> Catalogue:
    """The game's content, then the player's, then whatever lies in `folder`. A later entry wins."""
    return _assembled(_read_all(content_files(folder)), first_format)


def catalogue_with(path: Path, data: dict[str, Any]) -> Catalogue:
    """What `load_catalogue` would give for that file's folder, if the file held `data`."""
    places = [data_folder(), content_folder(), path.parent]
    paths = sorted({*content_files(path.parent), path}, key=lambda it: (places.index(it.parent), it))
    files = _read_all(it for it in paths if it != path)
    with in_file(path):
        files[path] = entries_in(path, data)
    return _assembled({it: files[it] for it in paths})


def _assembled(files: Files, first_format: bool = False) -> Catalogue:
    if any(tables.get(kind) for tables in files.values() for kind in TRAIT_KINDS):
        # Whatever names a trait holds it whole, so one that is redefined must come before them all.
        return extended(Catalogue(), _shipped_files(first_format) | files)
    return extended(shipped_catalogue(first_format=True) if first_format else shipped_catalogue(), files)


@cache
def _shipped_files(first_format: bool = False) -> Files:
    files = _read_all(list_files(SHIPPED, "*.toml"))
    for path, kind, id, data in each_entry(files, "creatures"):
        if first_format and is_first(id):
            files[path][kind][id] = as_first_known(data)
    return files


def is_players_own(id: str, folder: Path) -> bool:
    """Whether one of the player's sound content files has an entry with this id."""
    for path in content_files(folder):
        with suppress(FileError, SchemaError):
            # A folder may hold hundreds of drills, which are not worth parsing.
            is_other = _OTHER_FILE_LINE.search(read_text(path, MAX_TOML_BYTES))
            if not is_other and any(id in entries for entries in read_entries(path).values()):
                return True
    return False


def content_files(folder: Path | None = None) -> list[Path]:
    """The player's TOML files that `load_catalogue` looks into."""
    found: list[Path] = []
    for place in filter(None, (data_folder(), content_folder(), folder)):
        if os.access(place, os.F_OK) and not os.access(place, os.R_OK):
            raise FileError(place, "cannot be read: Permission denied")
        found += list_files(place, "*.toml")
    return list(dict.fromkeys(found))


def names_in_content(folder: Path) -> set[str]:
    """Whatever could be an entry's id in the player's files, even in one that is not valid TOML."""
    names: set[str] = set()
    for path in content_files(folder):
        with suppress(FileError):
            names |= names_in_file(path)
    return names


def names_in_file(path: Path) -> set[str]:
    return set(map(slug, re.findall(r"[\w'’ -]+", read_text(path, MAX_TOML_BYTES))))


def is_content(path: Path) -> bool:
    """Whether a TOML file is plainly content, and so not a drill."""
    try:
        return bool(read_entries(path))
    except (FileError, SchemaError):
        return False


def entries_in(path: Path, data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """A file's entries by kind; none if it is some other TOML file, such as a drill or a campaign."""
    tidy = {key if key + "s" not in KINDS else key + "s": value for key, value in table(data).items()}
    if "map" in tidy or "steps" in tidy:
        return {}
    if others := [
        key for key, it in data.items() if slug(key) in _GENERATORS and isinstance(it, dict | list)
    ]:
        # It is content still, and not to be taken for a drill.
        return entries_in(path, {key: it for key, it in data.items() if key not in others}) or {
            "creatures": {}
        }
    if not any(kind in tidy for kind in KINDS):
        if _OTHER_FILES.isdisjoint(tidy):
            refuse_strays(data, _shipped_kinds())
        return {}
    for kind in KINDS:
        _check_heading(kind, tidy.get(kind, {}))
    if len(tidy) < len(data):
        raise SchemaError(f"one kind of table is spelt in two ways; use {', '.join(KINDS)}")
    with at_key("version"):
        check_version(path, parse_as(tidy.pop("version", VERSION), int), VERSION)
    entries = parse_as(table(tidy, KINDS), dict[str, dict[Id, Any]])
    if sum(map(len, entries.values())) > MAX_ENTRIES:
        raise SchemaError(f"has more than the limit of {MAX_ENTRIES} entries")
    return entries


def _check_heading(kind: str, entries: object) -> None:
    if not isinstance(entries, dict) or (
        entries and not any(isinstance(it, dict) for it in entries.values())
    ):
        raise SchemaError(f"give each entry a heading of its own, such as [{kind}.its-name]", (kind,))


def _shipped_kinds() -> dict[str, str]:
    return {id: kind for _, kind, id, _ in each_entry(_shipped_files(), *KINDS)}


def read_entries(path: Path) -> dict[str, dict[str, Any]]:
    try:
        data = read_toml(path)
    except (FileError, SchemaError):
        # A half-written drill, campaign or pyproject.toml must not stop the maps beside it.
        if _OTHER_FILE_LINE.search(read_text(path)):
            return {}
        raise
    return entries_in(path, data)


def _read_all(paths: Iterable[Path]) -> Files:
    files = {}
    for path in paths:
        with in_file(path):
            files[path] = read_entries(path)
    return files
