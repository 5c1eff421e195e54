"""How far a creature could go on its next turn, and still attack."""

from typing import NamedTuple

from game.engine.creature import Creature
from game.engine.rules import movement


class Mobility(NamedTuple):
    step: bool
    move: int
    charge: int
    """These two in squares; 0 if it could not."""
    busy: bool
    """It must stand up or load first."""


def mobility(creature: Creature) -> Mobility:
    """Standing up or loading takes the action that it would have moved with, and leaves it the step."""
    weapon = creature.held_weapon
    busy = creature.prone or (weapon and not weapon.loaded)
    if creature.prone:
        creature = creature.copy()
        creature.prone = False

    def most(gait: str, speeds: int) -> int:
        return 0 if busy or movement.hindrance(creature, gait) else speeds * creature.speed

    step = not movement.hindrance(creature, "step")
    return Mobility(step, most("move", 1), most("charge", movement.MOST_SPEEDS["charge"]), bool(busy))
