"""Where players may stand their creatures before a battle."""

from collections.abc import Collection

from game.engine.grid import Square
from game.engine.rules import space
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
