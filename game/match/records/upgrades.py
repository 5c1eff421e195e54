"""Brings the plain data of an older record or saved journey up to date, one value at a time."""

from collections.abc import Callable
from typing import Any

VERSION = 1
"""Of records and saved journeys alike, since they hold the same values."""

Fields = dict[str, Any]

STEPS: dict[str, dict[int, Callable[[Fields], Fields]]] = {}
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
