"""Tells content that is under the wrong heading from another program's TOML."""

from collections import deque
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from game.content.entries import (
    AdvanceEntry,
    ArmourEntry,
    CreatureEntry,
    ItemEntry,
    SpellEntry,
    TraitEntry,
    ZoneEntry,
)
from game.formats.schema import SchemaError, fields_of, slug, usual_key

_ENTRIES = {
    "creatures": CreatureEntry,
    "items": ItemEntry,
    "armours": ArmourEntry,
    "spells": SpellEntry,
    "traits": TraitEntry,
    "conditions": TraitEntry,
    "zones": ZoneEntry,
    "advances": AdvanceEntry,
}
_KEYS = {kind: {field.name for field in fields(entry)} for kind, entry in _ENTRIES.items()}
_TELLING_KEYS = {
    *("max_hp", "hp", "like", "base_attack", "natural_armour", "armour", "hands", "feats", "caster"),
    *("agility", "stamina", "intellect", "damage", "finesse", "heals", "healing", "ac", "agility_cap"),
    *("adds", "forbids", "waives", "sets_off", "ends_on", "lingers", "knocks_prone"),
}
"""Keys that no program's settings are likely to have."""
_WORDING_KEYS = {"name", "text", "icon"}
_OTHER_HEADINGS = {
    "creatures": ("monster", "enemy", "enemie", "foe", "hero", "npc", "character"),
    "items": ("weapon", "shield", "potion", "equipment", "gear"),
    "advances": ("advancement", "pact", "perk"),
    "traits": ("feat", "ability", "abilitie", "power"),
}
_KIND_OF_HEADING = {word: kind for kind, words in _OTHER_HEADINGS.items() for word in words} | {
    kind.removesuffix("s"): kind for kind in _ENTRIES
}


def refuse_strays(data: dict[str, Any], shipped: dict[str, str]) -> None:
    """Refuse the outermost table that looks like an entry. `shipped` gives the kind of each known id."""
    waiting: deque[tuple[tuple[str, ...], object]] = deque([((), data)])
    while waiting:
        place, value = waiting.popleft()
        if isinstance(value, list):
            waiting.extend((place, member) for member in value)
        elif isinstance(value, dict):
            if kind := _kind(place, value, shipped):
                raise SchemaError(_advice(kind, place, value), place[:4])
            waiting.extend(((*place, key[:60]), member) for key, member in value.items())


def _kind(place: tuple[str, ...], entry: dict[str, Any], shipped: dict[str, str]) -> str | None:
    keys = set(map(usual_key, entry))
    # A table of tables may hold an entry called "armour" or "healing" without being one.
    if all(isinstance(value, dict) for value in entry.values()):
        return None
    for name in map(slug, place[:3]):
        kind = shipped.get(name) or _kind_of_heading(name)
        if kind and keys & _KEYS[kind] and (keys <= _KEYS[kind] or keys & _TELLING_KEYS):
            return kind
    nearest = max(_KEYS, key=lambda kind: len(keys & _KEYS[kind]))
    if keys & _TELLING_KEYS or (len(keys) > 1 and keys - _WORDING_KEYS and _fits(entry, nearest)):
        return nearest
    return None


def _kind_of_heading(name: str) -> str | None:
    near = get_close_matches(name.removesuffix("s"), _KIND_OF_HEADING, 1, 0.85)
    return _KIND_OF_HEADING[near[0]] if near else None


def _fits(entry: dict[str, Any], kind: str) -> bool:
    try:
        fields_of(entry, _ENTRIES[kind])
    except SchemaError:
        return False
    return True


def _advice(kind: str, place: tuple[str, ...], entry: dict[str, Any]) -> str:
    names = [name for name in map(slug, place[:3]) if not _kind_of_heading(name)]
    id = names[-1] if names else slug(str(entry.get("name", ""))[:60]) or "its-name"
    return f"looks like content, but the game reads it only under the heading [{kind}.{id}]; write that"
