"""Tricky battles, with orders, thrown weapons and creatures of other sizes too."""

from dataclasses import replace

from game.content.orders import read_orders
from game.engine.rules import space
from tests.engine.positions import tricky_setup


def mixed_setup(rng):
    state = tricky_setup(rng)
    for creature in state.creatures.values():
        sheet = creature.sheet
        creature.sheet = replace(sheet, size=rng.choice(("small", "medium", "large", "huge")))
        if rng.random() < 0.6 or not space.can_stop(state, creature, creature.at):
            creature.sheet = sheet
        if (held := creature.held_weapon) and not held.is_ranged and rng.random() < 0.3:
            thrown = replace(held, weapon=replace(held.weapon, thrown=3))
            creature.hands = tuple(thrown if it is held else it for it in creature.hands)
    return with_orders(rng, state)


def with_orders(rng, state):
    for creature in state.creatures.values():
        told = ("none", "rush", "hold", "hold c3", "guard", "guard c2", "keep distance", "wait 2 then hold")
        creature.sheet = replace(creature.sheet, orders=read_orders(rng.choice(told)))
    return state
