"""What one move action could do for a creature, other than move it, before it attacks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.engine.checks import objection
from game.engine.commands import Command, Load, Open, PickUp
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import actions, doors, effects, hands, movement, space
from game.engine.spell import Spell
from game.engine.state import State


class Opening(NamedTuple):
    state: State
    creature: Creature
    """These two as the action leaves them."""
    places: list[Square]
    """Where it could then attack from, with its 5-foot step taken before or after."""
    item: Item | None
    """What it has taken in hand, if anything."""

    def serves(self, means: Item | Spell) -> bool:
        return not self.item or means.id == (self.item.scroll or self.item).id


def openings(state: State, creature: Creature) -> Iterator[Opening]:
    """Standing, escaping, loading, readying, picking up and opening a door, as its turn starts."""
    places = [creature.at, *movement.open_steps(state, creature)]

    def opening(
        command: Command | None, after: Creature, item: Item | None = None, then: State = state
    ) -> Iterator[Opening]:
        able = [
            at for at in places if not command or actions.is_possible(state, creature.placed(at), command)
        ]
        if creature.at in able:
            yield Opening(then, after, [*able, *movement.open_steps(then, after)], item)
        elif able:
            yield Opening(then, after, able, item)

    if creature.prone:
        yield from opening(None, creature.changed(prone=False))
    if holds := effects.ended_by(creature.effects, "escape"):
        kept = tuple(it for it in creature.effects if it not in holds)
        yield from opening(None, creature.changed(effects=kept))
    if (held := creature.held_weapon) and not held.loaded:
        loaded = hands.swapped(creature.hands, held, replace(held, loaded=True))
        yield from opening(Load(), creature.changed(hands=loaded))
    for item in dict.fromkeys(creature.pack):
        if (armed := _holding(creature, item)) and not objection(actions.check_handy, creature, "ready"):
            yield from opening(None, armed, item)
    for square, item in state.ground:
        if space.steps_to(creature, square) <= 2 and (armed := _holding(creature, item)):
            yield from opening(PickUp(item.id, square), armed, item)
    for door in state.grid.doors:
        if not door.is_open and any(doors.within_reach(door, at, creature.span) for at in places):
            opened = replace(state, grid=state.grid.with_door(door.at, door.beyond, is_open=True))
            yield from opening(Open(door.at, door.beyond), creature, then=opened)


def _holding(creature: Creature, item: Item) -> Creature | None:
    """With a weapon or a scroll in hand, having dropped the rest, which is free."""
    emptied = creature.changed(hands=tuple(it for it in creature.hands if it.is_natural))
    if not (item.weapon or item.scroll) or hands.no_room(emptied, item):
        return None
    return emptied.changed(hands=(*emptied.hands, item))
