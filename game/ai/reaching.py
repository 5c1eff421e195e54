"""Where a creature must stand to use a weapon or a spell."""

from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import space, threat
from game.engine.state import State


def striking_places(state: State, me: Creature, target: Creature, weapon: Item) -> frozenset[Square]:
    return threat.places_in_reach(state, me, weapon, me.span, target)


def touching_places(state: State, me: Creature, target: Creature) -> frozenset[Square]:
    return space.places_around(state.grid, me.span, target.at, target.span, space.TOUCH)
