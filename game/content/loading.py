"""Content files, the game's and the player's, read into a catalogue."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from game.content.catalogue import Catalogue
from game.content.entries import ArmourEntry, CreatureEntry, ItemEntry, SpellEntry
from game.engine.dice import MAX_TOTAL
from game.engine.gear import Armour, Item, Shield, Weapon
from game.engine.spell import Amount, Spell
from game.formats.files import ASSETS, FileError, data_folder, find_ignoring_case, listed, read_text
from game.formats.schema import (
    Id,
    SchemaError,
    at_key,
    fields_of,
    in_file,
    parse_as,
    read_toml,
    slug,
    table,
    unknown,
)
from game.formats.versions import check_version

VERSION = 1
MAX_ENTRIES = 1000
_KINDS = ("spells", "armours", "items", "creatures")
_PICTURES = (".svg", ".png")


@cache
def shipped_catalogue() -> Catalogue:
    """The game's own content alone. It is shared, so do not change it."""
    return _extended(Catalogue(), sorted((ASSETS / "data").glob("*.toml")))


def load_catalogue(folder: Path | None = None) -> Catalogue:
    """The game's content, then the player's, then whatever lies in `folder`. A later entry wins."""
    return _extended(shipped_catalogue(), content_files(folder))


def content_files(folder: Path | None = None) -> list[Path]:
    """The player's TOML files that `load_catalogue` looks into."""
    found: list[Path] = []
    for place in filter(None, (data_folder(), data_folder() / "content", folder)):
        try:
            paths = sorted(place.iterdir()) if place.is_dir() else []
        except OSError as error:
            raise FileError(place, f"cannot be read: {error.strerror}") from error
        found += [p for p in paths if p.suffix.lower() == ".toml" and not p.name.startswith(".")]
    return list(dict.fromkeys(found))


def _tables(path: Path, data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """A file's entries by kind; none if it is some other TOML file, such as a drill or a campaign."""
    tidy = {key if key + "s" not in _KINDS else key + "s": value for key, value in table(data).items()}
    if "map" in tidy or "steps" in tidy:
        return {}
    if not any(kind in tidy for kind in _KINDS):
        for key, value in tidy.items():
            if isinstance(value, dict) and any(map(_is_entry, value.values())):
                raise SchemaError(unknown("key", key, _KINDS))
        return {}
    if len(tidy) < len(data):
        raise SchemaError(f"one kind of table is spelt in two ways; use {', '.join(_KINDS)}")
    with at_key("version"):
        check_version(path, parse_as(tidy.pop("version", VERSION), int), VERSION)
    entries = parse_as(table(tidy, _KINDS), dict[str, dict[Id, Any]])
    if sum(map(len, entries.values())) > MAX_ENTRIES:
        raise SchemaError(f"has more than the limit of {MAX_ENTRIES} entries")
    return entries


def _read(path: Path) -> dict[str, dict[str, Any]]:
    try:
        data = read_toml(path)
    except (FileError, SchemaError):
        # A half-written drill or campaign must not stop the maps beside it.
        if re.search(r"(?im)^\s*(map\s*=|\[\[\s*(steps|battles|script))", read_text(path)):
            return {}
        raise
    return _tables(path, data)


def _is_entry(data: object) -> bool:
    return isinstance(data, dict) and not {"max_hp", "damage", "shape", "like"}.isdisjoint(data)


def _extended(base: Catalogue, paths: Iterable[Path]) -> Catalogue:
    files = {}
    for path in paths:
        with in_file(path):
            files[path] = _read(path)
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


def _add_entries(catalogue: Catalogue, files: dict[Path, dict[str, dict[str, Any]]]) -> None:
    """A `FileError` lists every faulty entry of the first file that has one."""
    adders: list[Callable[[Catalogue, str, Any, Path], None]] = [_spell, _armour, _item, _creature]
    problems: dict[Path, list[str]] = {}
    faulty: list[str] = []
    # Kind by kind, so that a creature may carry an item from a later file.
    for kind, add in zip(_KINDS, adders, strict=True):
        for path, tables in files.items():
            for id, data in tables.get(kind, {}).items():
                try:
                    with at_key(kind), at_key(id):
                        if not 0 < len(id) <= 60:
                            raise SchemaError("needs a name of 1 to 60 letters")
                        add(catalogue, id, data, path.parent)
                except SchemaError as error:
                    # An entry is not blamed for naming a faulty one.
                    named = re.match(
                        r"unknown (?:item|spell|armour|creature) '(?:scroll-of-)?(.*?)'", error.cause
                    )
                    if not (named and named[1] in faulty):
                        problems.setdefault(path, []).append(str(error))
                    faulty.append(id)
    for path, found in problems.items():
        raise FileError(path, listed(found))


def _name(id: str) -> str:
    return id.replace("-", " ").capitalize()


def _spell(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    data = table(data)
    for key in ("damage", "healing"):
        if isinstance(data.get(key), str):
            data[key] = {"dice": data[key]}
    entry = parse_as(data, SpellEntry)
    if entry.shape == "ray" and not entry.damage:
        raise SchemaError("a ray needs damage")
    if entry.shape == "ray" and (
        entry.save or entry.effect or entry.knocks_prone or entry.wounds or entry.healing
    ):
        raise SchemaError('a ray only deals damage; use shape = "seen" for a save or an effect')
    if entry.shape not in ("self", "touch") and not entry.range:
        raise SchemaError(f"a {entry.shape} spell needs a range")
    if entry.half and not entry.save:
        raise SchemaError("half needs a save")
    if entry.effect and not entry.rounds:
        raise SchemaError("an effect needs rounds")
    if entry.effect == "enchanted" and entry.shape not in ("self", "touch"):
        raise SchemaError("only a self or touch spell can enchant a weapon")
    if entry.wounds and not entry.damage:
        raise SchemaError("a spell that wounds needs damage")
    values: dict[str, Any] = dict(vars(entry), name=entry.name or _name(id))
    values.update({key: Amount(**vars(values[key])) for key in ("damage", "healing") if values[key]})
    # At the highest caster level, Depthcast as far as that allows.
    if values["damage"] and sum(values["damage"].at(40, 20 - entry.level).dice) > MAX_TOTAL:
        raise SchemaError(
            f"can grow past the limit of {MAX_TOTAL}; lower at_most, dice or upcast", ("damage",)
        )
    catalogue.add_spell(Spell(id, **values))


def _armour(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    entry = parse_as(data, ArmourEntry)
    catalogue.armours[id] = Armour(id, entry.name or _name(id), entry.ac, entry.agility_cap, entry.weight)


def _item(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    it = parse_as(data, ItemEntry)
    if not it.damage and (it.hands == 0 or it.reach or it.finesse or it.increment):
        raise SchemaError('a weapon needs damage, such as "1d8"')
    if it.loads and not (it.increment and it.hands):
        raise SchemaError("only a ranged weapon held in the hands can load; give it an increment")
    catalogue.items[id] = Item(
        id,
        it.name or _name(id),
        it.hands,
        Weapon(it.damage, it.threat, it.finesse, it.reach, it.increment, it.loads) if it.damage else None,
        Shield(it.ac, it.blocking) if it.ac or it.blocking else None,
        it.heavy,
        potion=it.heals,
        uses=it.uses,
        picture=_picture("picture", it.picture, folder, "items"),
    )


def _creature(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    given = fields_of(data, CreatureEntry)
    base = CreatureEntry(hands=())
    if given.get("like"):
        if given["like"] not in catalogue.entries:
            cure = unknown("creature", given["like"], catalogue.entries)
            raise SchemaError(f"{cure} (one of your own must be written above this entry)", ("like",))
        model = catalogue.entries[given["like"]]
        base = replace(model, figure=model.figure or given["like"], points=0)
    if "figure" in given:
        given["figure"] = _picture("figure", given["figure"], folder, "bodies")
    given["name"] = given.get("name") or _name(id)
    catalogue.entries[id] = entry = replace(base, **given)
    catalogue.build(id, entry)


def _picture(key: str, name: str, folder: Path, shelf: str) -> str:
    """One of the art kit's names, or the whole path of a picture in or below the content file's folder."""
    with at_key(key):
        if not name.strip().lower().endswith(_PICTURES):
            kit = _kit(shelf)
            if name and slug(name) not in kit:
                raise SchemaError(f"{unknown(key, name, kit)} (or name an SVG or PNG file beside this one)")
            return slug(name)
        path = folder
        for part in name.strip().replace("\\", "/").removeprefix("./").split("/"):
            found = find_ignoring_case(path, part)
            if found is None:
                raise SchemaError(f"there is no {name!r}; put it in this file's folder, or one below")
            path = found
        return str(path.resolve())


@cache
def _kit(shelf: str) -> list[str]:
    return sorted(path.stem for path in (ASSETS / "figures" / shelf).iterdir())
