"""Things in hand, in the pack and on the ground."""

from typing import TypeVar

from game.engine.checks import Refusal
from game.engine.commands import Drop, Give, Load, PickUp, Ready, Stow
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import square_name
from game.engine.rules import space
from game.engine.state import Lying, State

T = TypeVar("T")


def find(items: tuple[Item, ...], id: str) -> Item | None:
    return next((item for item in items if item.id == id), None)


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    index = things.index(thing)
    return things[:index] + things[index + 1 :]


def swapped(things: tuple[T, ...], old: T, new: T) -> tuple[T, ...]:
    index = things.index(old)
    return (*things[:index], new, *things[index + 1 :])


def change(creature: Creature, held: Item, into: Item) -> None:
    creature.hands = swapped(creature.hands, held, into)


def no_room(creature: Creature, item: Item) -> Refusal | None:
    """Why the item cannot be readied, if it cannot."""
    if item.weapon and "weapon-arm" in creature.disabled:
        return Refusal("wounds", f"{creature.name} cannot ready a weapon with a Disabled weapon arm.")
    if item.weapon and creature.held_weapon:
        return Refusal(
            "hands", f"One weapon at a time: stow or drop the {creature.held_weapon.name.lower()} first."
        )
    if item.hands > creature.free_hands:
        return Refusal(
            "hands", f"The {item.name.lower()} needs {'both hands' if item.hands == 2 else 'a free hand'}."
        )
    return None


def check_ready(state: State, creature: Creature, command: Ready) -> Item:
    item = find(creature.pack, command.item)
    if item is None:
        raise Refusal("hands", f"{creature.name} has no {command.item} in the pack.")
    if refusal := no_room(creature, item):
        raise refusal
    return item


def check_held(state: State, creature: Creature, command: Stow | Drop) -> Item:
    item = find(creature.hands, command.item)
    if item is None:
        raise Refusal("hands", f"{creature.name} has no {command.item} in hand.")
    if item.is_natural:
        raise Refusal("hands", "A natural weapon cannot be put away.")
    return item


def check_pick_up(state: State, creature: Creature, command: PickUp) -> Lying:
    square = command.square
    lying = next((it for it in state.ground if it.square == square and it.item.id == command.item), None)
    if lying is None:
        raise Refusal("hands", f"No {command.item} lies at {square_name(square)}.")
    if space.steps_to(creature, square) > 1:
        raise Refusal("hands", f"The {lying.item.name.lower()} is not adjacent.")
    if not space.line_to(state, creature, square):
        raise Refusal("line", "A wall is in the way.")
    return lying


def check_give(state: State, giver: Creature, command: Give) -> Item:
    """From the pack, if there is one there too."""
    item, ally = find(giver.pack + giver.hands, command.item), state.creature(command.target, "give")
    if item is None:
        raise Refusal("give", f"{giver.name} has no {command.item}.")
    if item.is_natural:
        raise Refusal("give", "A natural weapon cannot be given.")
    if ally.id == giver.id or ally.team != giver.team or not ally.conscious:
        raise Refusal("give", "Only another conscious ally can be given something.")
    space.require_touch(state, giver, ally, "give")
    return item


def check_load(state: State, creature: Creature, command: Load) -> Item:
    item = creature.held_weapon
    if not (item and item.weapon and item.weapon.loads):
        raise Refusal("crossbow", f"{creature.name} has no crossbow readied.")
    if item.loaded:
        raise Refusal("crossbow", f"The {item.name.lower()} is already loaded.")
    return item


def stowed(creature: Creature, item: Item) -> Creature:
    after = creature.copy()
    after.hands, after.pack = without(creature.hands, item), (*creature.pack, item)
    return after


def readied(creature: Creature, item: Item) -> Creature:
    """A copy with the item in hand, and whatever was in its way stowed. Raises `Refusal` if it cannot be."""
    after = creature.copy()
    if item.weapon and after.held_weapon:
        after = stowed(after, after.held_weapon)
    while refusal := no_room(after, item):
        held = sorted((i for i in after.hands if not i.is_natural), key=lambda i: not i.weapon)
        if not held:
            raise refusal
        after = stowed(after, held[-1])
    after.hands, after.pack = (*after.hands, item), without(after.pack, item)
    return after
