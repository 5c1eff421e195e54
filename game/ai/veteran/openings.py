"""Standing up, loading, and changing what is in hand."""

from collections.abc import Iterator
from dataclasses import replace

from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import Opening
from game.ai.veteran.square_values import SquareValues
from game.engine.commands import Command, Drop, Escape, Load, PickUp, Ready, Stand, Stow
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.rules import effects, hands, manoeuvres, space

_FUSS = 0.3
"""The price of any change, so that it does not juggle for next to nothing."""


def openings(squares: SquareValues) -> Iterator[Opening]:
    state, me = squares.survey.state, squares.survey.me
    creature, weapon = me.creature, me.creature.held_weapon
    if effects.ended_by(creature.effects, "escape"):
        yield Opening((Escape(),), manoeuvres.escape_contest(creature).chance * 2, "struggles free", me)
    if creature.prone:
        standing = me.become(replace(creature, prone=False))
        yield Opening((Stand(),), 2 + weights.REFIT * max(0.0, me.gain(standing)), "stands up", standing)
    if weapon and not weapon.loaded:
        loaded = creature.copy()
        hands.change(loaded, weapon, replace(weapon, loaded=True))
        yield Opening((Load(),), weights.LOADED * me.offence, "loads", me.become(loaded))
    for item in {item.id: item for item in reversed(creature.pack)}.values():
        if item.weapon or item.shield or item.scroll or (item.potion and 2 * me.hp <= creature.sheet.max_hp):
            yield from _taking(me, item, Ready(item.id), f"readies the {item.name.lower()}")
    for square, item in state.ground:
        if (item.weapon or item.shield) and space.steps_to(creature, square) <= creature.speed + 1:
            places = space.places_around(state.grid, me.span, square, 1, space.TOUCH)
            if not hands.no_room(creature, item):
                for opening in _taking(
                    me, item, PickUp(item.id, square), f"picks up the {item.name.lower()}"
                ):
                    yield opening._replace(places=places)
    if len(me.loadout.spells) < len(creature.spells):
        for item in creature.hands:
            if item.hands and not item.weapon:
                after = me.become(replace(creature, hands=hands.without(creature.hands, item)))
                yield Opening((Stow(item.id),), _worth(me, after), "frees a hand for spells", after)
    if squares.task and squares.task.fetch:
        yield Opening((squares.task.fetch,), weights.DECISIVE / 2, "takes the prize", me, squares.task.places)


def _taking(me: Combatant, item: Item, command: Command, words: str) -> Iterator[Opening]:
    """Each way to get the item in hand, dropping as little as will do."""
    creature = me.creature
    held = [it for it in creature.hands if it.hands]

    def bare(dropped: list[Item]) -> Creature:
        emptier = creature.copy()
        emptier.hands = tuple([it for it in creature.hands if not any(it is other for other in dropped)])
        return emptier

    ever_more: list[list[list[Item]]] = [[[]], [[it] for it in held], [held]]
    for choices in ever_more:
        if roomy := [dropped for dropped in choices if not hands.no_room(bare(dropped), item)]:
            for dropped in roomy:
                after = me.become(replace(creature, hands=(*bare(dropped).hands, item)))
                commands = (*[Drop(it.id) for it in dropped], command)
                yield Opening(commands, _worth(me, after) - _FUSS * len(dropped), words, after)
            return


def _worth(me: Combatant, after: Combatant) -> float:
    return weights.REFIT * me.gain(after) - _FUSS
