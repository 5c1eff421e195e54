"""Openings that change what is in hand."""

from collections.abc import Iterator

from game.ai import arming
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import Opening
from game.engine.commands import Drop, PickUp, Ready, Stow
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.rules import hands, movement, orders, space
from game.engine.state import State

FUSS = 0.3
"""The price of any change, so that it does not juggle for next to nothing."""


def worth(me: Combatant, after: Combatant) -> float:
    return weights.REFIT * me.gain(after) - FUSS


def readying(state: State, me: Combatant, item: Item) -> Iterator[Opening]:
    """It drops a thing only to use another at once. Otherwise it stows, and readies as its next command."""
    creature, name = me.creature, item.name.lower()
    if _is_a_blade_too_soon(state, creature, item):
        return
    for gone in arming.ways_to_make_room(creature, item):
        armed = arming.holding(creature, item, gone)
        if item.weapon and _is_hemmed_in(state, armed):
            continue
        if not gone or _may_drop(state, armed, item, gone):
            after, commands = me.become(armed), (*[Drop(it.id) for it in gone], Ready(item.id))
            value = _worth_here(state, me, after, item) - FUSS * len(gone)
            yield Opening(commands, value, f"readies the {name}", after)
        elif len(gone) == 1 and _may_stow(state, creature, item):
            value = _worth_here(state, me, me.become(armed), item)
            if value > 0:
                words = f"stows the {gone[0].name.lower()}, to take up the {name}"
                bare = me.become(arming.emptied(creature, gone))
                yield Opening((Stow(gone[0].id),), value, words, bare, {me.at}, rooted=True)


def picking_up(state: State, me: Combatant) -> Iterator[Opening]:
    """One who has claws or teeth takes up nothing but its own."""
    creature, own = me.creature, {it.id for it in me.creature.sheet.hands + me.creature.sheet.pack}
    choosy = any(it.is_natural for it in creature.hands)
    for square, item in state.ground:
        if choosy and item.id not in own:
            continue
        near = space.steps_to(creature, square) <= creature.speed + 1
        if near and (item.weapon or item.shield) and not hands.no_room(creature, item):
            after = me.become(arming.holding(creature, item))
            places = space.places_around(state.grid, me.span, square, 1, space.TOUCH)
            words = f"picks up the {item.name.lower()}"
            yield Opening((PickUp(item.id, square),), _worth_of_taking(me, after), words, after, places)


def _worth_here(state: State, me: Combatant, after: Combatant, item: Item) -> float:
    """A better weapon that it cannot use from here is no loss."""
    creature = me.creature
    if item.weapon and _is_hemmed_in(state, creature):
        return max(0.0, worth(me, after))
    only_shot = arming.is_missile(item) and not (
        creature.spells or any(map(arming.is_missile, creature.hands))
    )
    if (
        only_shot
        and not arming.can_close(state, creature, creature.speed)
        and _will_not_close(state, me)
        and arming.can_attack(state, after.creature)
    ):
        return weights.REFIT * after.offence
    return _worth_of_taking(me, after)


def _worth_of_taking(me: Combatant, after: Combatant) -> float:
    # A harder blow is no reason to give up a shot at one who is out of reach.
    return min(worth(me, after), 0.0) if after.must_close and not me.must_close else worth(me, after)


def _is_a_blade_too_soon(state: State, me: Creature, item: Item) -> bool:
    """It has something to shoot or throw, and nobody to strike within a move."""
    return (
        bool(item.weapon)
        and not arming.is_missile(item)
        and any(arming.is_missile(it) and arming.ways_to_make_room(me, it) for it in me.hands + me.pack)
        and not arming.can_close(state, me, me.speed)
    )


def _is_hemmed_in(state: State, me: Creature) -> bool:
    return arming.is_too_close(state, me) and not arming.can_attack(state, me, movement.open_steps(state, me))


def _may_drop(state: State, armed: Creature, item: Item, gone: list[Item]) -> bool:
    if any(arming.is_prize(state, it) for it in gone):
        return False
    if item.potion or item.scroll:
        return True
    if not any(it.weapon for it in gone):
        return arming.is_hurried(state, armed)
    return (
        bool(item.weapon)
        and not item.is_ranged
        and arming.can_close(state, armed, armed.reach)
        and arming.can_attack(state, armed, movement.open_steps(state, armed))
    )


def _may_stow(state: State, me: Creature, item: Item) -> bool:
    """Changing weapons that way takes the whole turn."""
    if not item.weapon or state.turn.actions < 2:
        return False
    if arming.is_missile(item):
        return not (any(map(arming.is_missile, me.hands)) or arming.can_close(state, me, me.speed))
    return not (me.weapons and arming.is_hurried(state, me))


def _will_not_close(state: State, me: Combatant) -> bool:
    """Its orders keep it back, its foes stand waiting to be shot, or the way is long round."""
    creature = me.creature
    if all(foe.fights and foe.creature.prepared for foe in me.foes):
        return True
    if creature.orders.do == "keep-distance" or orders.stays(state, creature):
        return True
    nearest = min([space.steps_between(creature, foe.creature) for foe in me.foes], default=0)
    return not arming.can_close(state, creature, nearest + 2 * creature.speed)
