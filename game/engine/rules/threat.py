"""Reach, threatened squares and flanking."""

from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import Square, crossed
from game.engine.rules.space import line_between, line_to, steps_between, steps_to
from game.engine.state import State

LONGEST_REACH = 4
"""A Large creature's, with a reach weapon."""


def reach(creature: Creature, weapon: Item) -> range:
    """The steps at which a melee weapon strikes."""
    if weapon is UNARMED:
        return range(2)
    span = creature.span
    return range(span + 1, 2 * span + 1) if weapon.weapon and weapon.weapon.reach else range(span + 1)


def melee_weapons(creature: Creature) -> list[Item]:
    """What it could make an armed melee attack with."""
    if not creature.can_act or "weapon-arm" in creature.disabled:
        return []
    return [weapon for weapon in creature.weapons if not weapon.is_ranged]


def threatening_weapon(state: State, creature: Creature, target: Creature) -> Item | None:
    steps = steps_between(creature, target)
    if steps > 2 * creature.span:
        return None
    for weapon in melee_weapons(creature):
        if steps in reach(creature, weapon):
            return weapon if line_between(state, creature, target) else None
    return None


def threatens(state: State, creature: Creature, target: Creature) -> bool:
    return threatening_weapon(state, creature, target) is not None


def threatened_squares(state: State, creature: Creature) -> list[Square]:
    """The squares outside its own that it threatens."""
    reached = {steps for weapon in melee_weapons(creature) for steps in reach(creature, weapon)} - {0}
    return [
        square
        for square in state.grid.around(creature.at, max(reached, default=0), creature.span)
        if steps_to(creature, square) in reached and line_to(state, creature, square)
    ]


def flanking_line(
    state: State, attacker: Creature, ally: Creature, target: Creature
) -> tuple[Square, Square] | None:
    """A line from the attacker to the ally that would flank, whether or not the ally threatens."""
    for a in attacker.squares:
        for b in ally.squares:
            if state.switches.flanking == "opposite":
                if _meets_opposite_edges(a, b, target):
                    return a, b
            elif not set(target.squares).isdisjoint(crossed(a, b)):
                return a, b
    return None


def flanker(state: State, attacker: Creature, target: Creature) -> Creature | None:
    """An ally with whom the attacker flanks the target."""
    for ally in state.allies(attacker):
        if threatens(state, ally, target) and flanking_line(state, attacker, ally, target):
            return ally
    return None


def _meets_opposite_edges(a: Square, b: Square, target: Creature) -> bool:
    # Doubled coordinates keep centres and edges whole.
    for along, across in ((0, 1), (1, 0)):
        (u0, v0), (u1, v1) = sorted((2 * end[along] + 1, 2 * end[across] + 1) for end in (a, b))
        near, low, side = 2 * target.at[along], 2 * target.at[across], 2 * target.span
        run = u1 - u0
        if u0 < near and near + side < u1:
            heights = [v0 * run + (v1 - v0) * (edge - u0) for edge in (near, near + side)]
            if all(low * run <= height <= (low + side) * run for height in heights):
                return True
    return False
