"""What players may change before a battle: where their creatures stand, and what they have readied."""

from collections.abc import Collection

from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import hands, space
from game.engine.state import State


def placed(setup: State, zone: Collection[Square], id: str, to: Square) -> State | None:
    """The setup with a creature moved, changing places with any ally there; or None if it cannot be."""
    after = setup.copy()
    mover = after.creatures[id]
    if mover.absent:
        return None
    origin, mover.at = mover.at, to
    displaced = [c for c in after.allies(mover) if set(c.squares) & set(mover.squares)]
    for ally in displaced:
        ally.at = origin
    for creature in (mover, *displaced):
        if not (set(creature.squares) <= set(zone) and space.can_stop(after, creature, creature.at)):
            return None
    return after


def stowed(creature: Creature, item: Item) -> Creature:
    after = creature.copy()
    after.hands, after.pack = hands.without(creature.hands, item), (*creature.pack, item)
    return after


def readied(creature: Creature, item: Item) -> Creature:
    """A copy with the item in hand, and whatever was in its way stowed. Raises `Refusal` if it cannot be."""
    after = creature.copy()
    if item.weapon and after.held_weapon:
        after = stowed(after, after.held_weapon)
    while refusal := hands.no_room(after, item):
        held = sorted((i for i in after.hands if not i.is_natural), key=lambda i: not i.weapon)
        if not held:
            raise refusal
        after = stowed(after, held[-1])
    after.hands, after.pack = (*after.hands, item), hands.without(after.pack, item)
    return after
