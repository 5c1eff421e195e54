"""Wounded and Disabled parts."""

from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.sheet import Part


def any_hit_wounds(target: Creature) -> bool:
    """Whether an aimed strike wounds it without being a critical."""
    return not target.waives("aimed-wounds")


def worsen(creature: Creature, part: Part) -> None:
    """A sound part is Wounded, and a Wounded one Disabled."""
    if part in creature.wounded:
        creature.wounded = tuple(other for other in creature.wounded if other != part)
        creature.disabled += (part,)
    elif part not in creature.disabled:
        creature.wounded += (part,)


def next_to_drop(creature: Creature, part: Part) -> Item | None:
    """Something that it can no longer hold, now that the part has been struck."""
    held = [item for item in creature.hands if not item.is_natural] if part in creature.disabled else []
    for item in held:
        one_handed_weapon = item.weapon and item.hands == 1
        if (part == "weapon-arm" and item.weapon) or (part == "off-arm" and not one_handed_weapon):
            return item
    return held[-1] if held and creature.free_hands < 0 else None
