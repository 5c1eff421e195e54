"""The numbers that a game master types. Each function raises a `Refusal` that says what to type."""

import re

from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.rules.rulings import RULE

_NUMBER = re.compile(r"(=?) ?([-+]?) ?([0-9]{1,6})")


def _parts(typed: str) -> tuple[str, str, int] | None:
    found = _NUMBER.fullmatch(re.sub("[−–—]", "-", " ".join(typed.split())))
    return (found[1], found[2], int(found[2] + found[3])) if found else None


def whole_number(typed: str, what: str) -> int:
    if not (parts := _parts(typed)):
        raise Refusal(RULE, f"Type {what} as a whole number, such as 15.")
    return parts[2]


def hp_after(creature: Creature, typed: str) -> int:
    """A sign makes it damage or healing, so HP below 0 are set as `=-3`."""
    if not (parts := _parts(typed)):
        raise Refusal(RULE, "Type 12 to set the HP, -7 for damage, +3 for healing, or =-2 for HP below 0.")
    exactly, sign, amount = parts
    return min(creature.max_hp, creature.hp + amount) if sign and not exactly else amount
