"""What both bots ask before changing what is in hand."""

from collections.abc import Iterable

from game.ai import reaching
from game.ai.routes import RouteSearch
from game.engine.commands import Attack
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import actions, hands, space
from game.engine.state import State

_AT_HAND = 3
"""With no enemy within so many steps, there is time to stow a thing."""


def holding(me: Creature, item: Item, without: Iterable[Item] = ()) -> Creature:
    twin = emptied(me, without)
    twin.hands += (item,)
    return twin


def emptied(me: Creature, items: Iterable[Item]) -> Creature:
    twin = me.copy()
    for item in items:
        twin.hands = hands.without(twin.hands, item)
    return twin


def ways_to_make_room(me: Creature, item: Item) -> list[list[Item]]:
    """Each choice of as few things as will do to let go of. There is none if it could never hold the item."""
    if not hands.no_room(me, item):
        return [[]]
    held = [it for it in me.hands if it.hands]
    for choices in [[it] for it in held], [held]:
        if roomy := [gone for gone in choices if not hands.no_room(emptied(me, gone), item)]:
            return roomy
    return []


def is_prize(state: State, item: Item) -> bool:
    return any(it.kind == "carry" and it.target == item.id for it in state.objectives)


def is_hurried(state: State, me: Creature) -> bool:
    return any(space.steps_between(me, foe) <= _AT_HAND for foe in state.enemies(me))


def is_missile(item: Item) -> bool:
    return bool(item.weapon and (item.is_ranged or item.weapon.thrown))


def can_attack(state: State, me: Creature, squares: Iterable[Square] = ()) -> bool:
    """With what it holds: from where it stands, or from one of those squares."""
    foes = state.enemies(me)
    ways = (me, *map(me.placed, squares))
    return any(actions.is_possible(state, there, Attack(foe.id)) for there in ways for foe in foes)


def is_too_close(state: State, me: Creature) -> bool:
    """Whether an enemy is inside the reach of all that it holds."""
    weapons = me.weapons
    if not weapons or not all(it.weapon and it.weapon.reach for it in weapons):
        return False
    return any(space.steps_between(me, foe) <= me.reach for foe in state.enemies(me))


def can_close(state: State, me: Creature, squares: int) -> bool:
    """Whether a walk of so many squares would bring it next to an enemy, with nobody in the way."""
    near = [foe for foe in state.enemies(me) if space.steps_between(me, foe) <= squares + 1]
    places = [at for foe in near for at in reaching.touching_places(state, me, foe)]
    return bool(places) and RouteSearch(state, me, places).cost(me.at, squares) <= squares
