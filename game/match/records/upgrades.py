"""Brings the plain data of an older record or saved journey up to date, one value at a time."""

from collections.abc import Callable
from typing import Any

from game.content import shipped_catalogue
from game.match.match import Match, Stances

VERSION = 3
"""Of records and saved journeys alike, since they hold the same values."""

Fields = dict[str, Any]


# Version 1 named one of five feats or five effects, where version 2 holds a whole trait.


def _sheet_1(old: Fields) -> Fields:
    traits = shipped_catalogue().traits
    old["traits"] = [traits[feat] for feat in dict.fromkeys(old.pop("feats", ()))]
    return old


def _spell_1(old: Fields) -> Fields:
    if old.get("effect"):
        old["effect"] = shipped_catalogue().traits[old["effect"]]
    return old


def _effect_1(old: Fields) -> Fields:
    old["trait"] = shipped_catalogue().traits[old.pop("kind")]
    return old


def _condition_changed_1(old: Fields) -> Fields:
    return old | {"trait": shipped_catalogue().traits.get(old["condition"])}


# Version 2 said whether a journey was easy, where version 3 names its foes' level.


def _progress_2(old: Fields) -> Fields:
    old["foes"] = "recruit" if old.pop("easy", False) else "veteran"
    return old


# Until version 3, a lone player who had set no stance was asked everything.


def keep_stances(match: Match, version: int) -> None:
    if version < 3 and len(match.humans) == 1:
        for id in filter(match.human_of, match.setup.creatures):
            match.stances.setdefault(id, Stances("ask", "ask"))


STEPS: dict[str, dict[int, Callable[[Fields], Fields]]] = {
    "Sheet": {1: _sheet_1},
    "Spell": {1: _spell_1},
    "Effect": {1: _effect_1},
    "ConditionChanged": {1: _condition_changed_1},
    "Progress": {2: _progress_2},
}
"""By a class's name on disk, then by version: what turns that version's keys into the next one's.

A step is given only the keys that were written: none for a field at its default, and for what an event
changed in a `State` or a `Creature`, only those that changed. The values within are still plain, and are
upgraded in their own turn. A step may put a finished value, such as a `Spell`, in place of plain data.
"""


def upgraded(name: str, fields: Fields, version: int) -> Fields:
    for since, step in sorted(STEPS.get(name, {}).items()):
        if version <= since:
            fields = step(dict(fields))
    return fields
