"""A creature's entry while it is being changed: the keys as typed, and what the loader makes of them."""

from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from game.content.building import add_creature, creature_keys, inherited
from game.content.catalogue import Catalogue, check_hands
from game.content.entries import CasterEntry, CreatureEntry, name_of
from game.content.pictures import kit_names
from game.engine.creature import Creature
from game.formats.files import ASSETS, MAPS, is_inside, numbered, safe_stem
from game.formats.schema import SchemaError, bounds_of, slug

Keys = dict[str, Any]
"""Plain TOML values under their usual keys. A `figure` that is a `Path` is a picture of the player's."""
_ORDER = list(dict.fromkeys(["like", "name", "role", "band", *(it.name for it in fields(CreatureEntry))]))
_TEXTS = "name", "role", "note", "band", "orders"
_NO_CASTER = vars(CasterEntry(0))
NEWCOMER: Keys = {"hands": ["longsword"], "strength": 14, "max_hp": 12, "base_attack": 2}


class Checked(NamedTuple):
    catalogue: Catalogue | None
    """With the creature in it, less any key that is mistaken, if that leaves a creature."""
    mistakes: dict[str, str]
    """By key."""


@dataclass(frozen=True)
class SheetDraft:
    """Each change gives a new one. A blank where a number belongs leaves that number to the model."""

    catalogue: Catalogue
    given: Keys = field(default_factory=dict)
    replaces: str = ""
    """The kind that it is saved as, whatever its name. With none, it is a new creature."""
    written: Keys = field(default_factory=dict)
    """What its file says now."""

    @cached_property
    def kind(self) -> str:
        name = self.given.get("name", "")
        stem = slug(safe_stem(name))[:54].strip("-")
        stem = stem if any(map(str.isalnum, name)) and stem and slug(stem) == stem else "creature"
        return self.replaces or next(kind for kind in numbered(stem) if kind not in self.catalogue.entries)

    @cached_property
    def _scope(self) -> Catalogue:
        """The catalogue as the loader has it on reaching this entry."""
        origin, like = self.catalogue.origins.get(self.replaces), self.written.get("like")
        if not (like and origin and origin.model):
            return self.catalogue
        origins = self.catalogue.origins | {like: self.catalogue.origins[like]._replace(priced=origin.basis)}
        return replace(self.catalogue, entries=self.catalogue.entries | {like: origin.model}, origins=origins)

    @cached_property
    def base(self) -> Keys:
        """What it has where it says nothing."""
        name = name_of(self.replaces) if self.replaces else ""
        return plain(vars(inherited(self._scope, self.given))) | {"like": "", "name": name}

    def __getitem__(self, key: str) -> Any:
        """`skills.heal` is one key of a table."""
        outer, _, inner = key.partition(".")
        value = self.given.get(outer, self.base[outer])
        return (value or {}).get(inner, _NO_CASTER.get(inner, 0)) if inner else value

    def changed(self, key: str, value: Any) -> "SheetDraft":
        outer, _, inner = key.partition(".")
        given = self.given | {outer: (self[outer] or {}) | {inner: value} if inner else value}
        if not inner and key not in self.written and key != "name" and value == self.base[key]:
            del given[key]
        return replace(self, given=given)

    def holding(self, item: str) -> "SheetDraft":
        """Whatever is in its way is put down."""
        hands = [item]
        for held in reversed(self["hands"]):
            with suppress(SchemaError):
                check_hands([self.catalogue.item(it) for it in (held, *hands)])
                hands.insert(0, held)
        return self.changed("hands", hands)

    def like(self, kind: str) -> "SheetDraft":
        """Starting afresh from that creature, or from nothing. Only its name is kept."""
        name = {key: value for key, value in self.given.items() if key == "name"}
        return replace(self, given=(copied(self.catalogue, kind) if kind else {}) | name)

    def as_new(self) -> "SheetDraft":
        """The same stat block as another creature, which needs none of the player's to come before it."""
        assert self.checked.catalogue
        scratch = self.checked.catalogue
        return SheetDraft(self.catalogue, copied(scratch, self.kind) | {"name": self["name"]})

    @cached_property
    def _filled(self) -> Keys:
        def tidy(key: str, value: Any) -> Any:
            if isinstance(value, dict):
                return {inner: tidy(inner, it) or _NO_CASTER.get(inner, 0) for inner, it in value.items()}
            if key == "slots":
                return [tidy("", it) or 0 for it in value]
            return value.strip() if isinstance(value, str) else value

        keys = {k: it if it == self.written.get(k) else tidy(k, it) for k, it in self.given.items()}
        if keys.get("caster") and self["caster.level"] == "":
            keys["caster"]["level"] = 1
        return {key: it for key, it in keys.items() if it != "" or key in (*_TEXTS, "armour", "figure")}

    @cached_property
    def checked(self) -> Checked:
        keys, mistakes = dict(self._filled), {}
        picture = keys.pop("figure") if isinstance(keys.get("figure"), Path) else None
        for _ in range(len(keys) + 1):
            scope = self._scope
            scratch = replace(scope, entries=dict(scope.entries), origins=dict(scope.origins))
            try:
                add_creature(scratch, self.kind, keys, ASSETS)
            except SchemaError as error:
                key, *within = error.place
                mistakes[key] = str(SchemaError(error.cause, tuple(within)))
                keys.pop(key, None)
                continue
            if picture:
                scratch.entries[self.kind] = replace(scratch.entries[self.kind], figure=str(picture))
            sheet = scratch.build(self.kind, scratch.entries[self.kind])
            return Checked(replace(scratch, creatures=scratch.creatures | {self.kind: sheet}), mistakes)
        return Checked(None, mistakes)

    @cached_property
    def creature(self) -> Creature | None:
        if not (catalogue := self.checked.catalogue):
            return None
        sheet = catalogue.creatures[self.kind]
        return Creature.fresh(self.kind, sheet, catalogue.usual_team(self.kind), (0, 0))

    @cached_property
    def keys(self) -> Keys:
        """What to save, given no mistakes: what differs from its model, and what was written before."""
        filled = self._filled
        keys = plain(creature_keys(filled | {"figure": ""})) | {"figure": filled.get("figure")}
        keys = {key: keys[key] for key in _ORDER if key in filled}
        for key, value in keys.items():
            if isinstance(value, dict) and (before := self.written.get(key)):
                keys[key] = {inner: _NO_CASTER.get(inner, 0) for inner in before} | value
        base = self.base | {"name": name_of(self.kind)}
        # Even the same traits, once they are given, leave the model's note behind.
        return {k: it for k, it in keys.items() if k in self.written or k == "traits" or it != base[k]}


def plain(values: dict[str, Any]) -> Keys:
    """An entry's values as they would be written. A table leaves out what goes without saying."""

    def simple(key: str, value: Any) -> Any:
        if key == "caster":
            if value is None:
                return False
            slots = list(value.slots)
            while slots and not slots[-1]:
                slots.pop()
            said = vars(value) | {"slots": tuple(slots)}
            return {inner: simple(inner, it) for inner, it in said.items() if it != _NO_CASTER[inner]}
        if key == "figure" and Path(value).is_absolute():
            return Path(value)
        if isinstance(value, dict):
            return {inner: it for inner, it in value.items() if it}
        return list(value) if isinstance(value, tuple) else value

    return {key: simple(key, value) for key, value in values.items()}


def limits(key: str) -> tuple[int, int]:
    """The least and the most that a number may be."""
    outer, _, inner = key.partition(".")
    return bounds_of(CasterEntry, inner) if outer == "caster" else bounds_of(CreatureEntry, outer)


def is_the_games(path: Path | None) -> bool:
    return path is not None and is_inside(path, ASSETS, MAPS)


def copied(catalogue: Catalogue, kind: str) -> Keys:
    """Keys that give the same creature, less its name.

    It is `like` only one of the game's, since one of the player's may be deleted, or be in a later file.
    """
    line = catalogue.lineage(kind)
    shipped = (it for it in line if (path := catalogue.origins[it].path) and path.is_relative_to(ASSETS))
    model, entry = next(shipped, ""), catalogue.entries[kind]
    if model == kind:
        return {"like": kind}
    keys: Keys = {"like": model} if model else {}
    values = plain(vars(entry))
    if not isinstance(values["figure"], Path):
        body = entry.figure or kind
        values["figure"] = body if body in kit_names("bodies") else None
    # The traits come first, since the note that it inherits depends on them.
    for key in ("traits", *(it for it in _ORDER if it not in ("like", "name"))):
        if values[key] is not None and values[key] != plain(vars(inherited(catalogue, keys)))[key]:
            keys[key] = values[key]
    return keys
