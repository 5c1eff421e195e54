"""Random battles with every shipped trait, spell, zone, switch and size, and doors, latecomers and orders."""

from dataclasses import replace
from typing import get_args

from game.content import shipped_catalogue
from game.content.orders import read_orders
from game.engine.rules import space
from game.engine.sheet import Size
from game.engine.state import Patch
from game.engine.traits import Effect
from tests.engine.positions import random_setup


def mixed_setup(rng):
    catalogue, state = shipped_catalogue(), random_setup(rng)
    state.switches = replace(
        state.switches,
        withdraw=rng.choice(["anywhere", "from-threat", "first-square"]),
        reach_corners=rng.random() < 0.7,
        reactions=rng.choice(["on-hit", "any-attack"]),
        manoeuvres=rng.random() < 0.9,
    )
    for creature in state.creatures.values():
        _deal_out(rng, state, creature)
    filled = {square for it in state.creatures.values() for square in it.squares}
    free = sorted(state.grid.walkable - filled)
    rng.shuffle(free)
    state.zones = tuple(
        Patch(at, rng.choice([*catalogue.zones.values()])) for at in free[1 : rng.randint(0, 7)]
    )
    if free and rng.random() < 0.3:
        state.grid = state.grid.with_door(free[0], is_open=False)
    if rng.random() < 0.4:
        edges = [
            (at, to) for at in free[1:] for to in ((at[0] + 1, at[1]), (at[0], at[1] + 1)) if to in free[1:]
        ]
        state.grid = replace(state.grid, thin_walls=tuple(edges[:6]))
        for edge in edges[:2]:
            state.grid = state.grid.with_door(*edge, is_open=False)
    return with_orders(rng, state)


def with_orders(rng, state):
    for creature in state.creatures.values():
        told = ("none", "rush", "hold", "hold c3", "guard", "guard c2", "keep distance", "wait 2 then hold")
        creature.sheet = replace(creature.sheet, orders=read_orders(rng.choice(told)))
    return state


def _deal_out(rng, state, creature):
    catalogue, sheet = shipped_catalogue(), creature.sheet
    traits = tuple(rng.sample([*catalogue.permanent_traits.values()], rng.randint(0, 5)))
    caster = sheet.caster and replace(sheet.caster, spells=tuple(rng.sample([*catalogue.spells.values()], 5)))
    creature.sheet = replace(sheet, traits=traits, caster=caster, size=rng.choice(get_args(Size)))
    if (
        rng.random() < 0.6
        or creature.sheet.size == "fine"
        or not space.can_stop(state, creature, creature.at)
    ):
        creature.sheet = replace(creature.sheet, size=sheet.size)
    if (held := creature.held_weapon) and not held.is_ranged and rng.random() < 0.3:
        thrown = replace(held, weapon=replace(held.weapon, thrown=3))
        creature.hands = tuple(thrown if it is held else it for it in creature.hands)
    if rng.random() < 0.3:
        condition = rng.choice([*catalogue.conditions.values()])
        creature.effects += (Effect(condition, "", creature.id, rng.randint(2, 4)),)
    creature.arrives = 2 if rng.random() < 0.1 else 0
    creature.opportunities = creature.most_opportunities
