"""Reach, threatened squares and flanking."""

from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import Square, crossed, gap
from game.engine.rules.space import line_between, line_to, places_around, steps_between
from game.engine.state import State

_CORNER = (2, 2)


def longest_reach(creature: Creature) -> int:
    """What it would reach with a reach weapon, which is quick to rule out."""
    return 2 * creature.reach


def reach(creature: Creature, weapon: Item) -> range:
    """The steps at which a melee weapon strikes."""
    if weapon is UNARMED:
        return range(2)
    own = creature.reach
    return range(own + 1, 2 * own + 1) if weapon.weapon and weapon.weapon.reach else range(own + 1)


def misses_corners(state: State, creature: Creature, weapon: Item) -> bool:
    """Whether the four corners of its ring are left out."""
    return not state.switches.reach_corners and creature.span == 1 and reach(creature, weapon) == range(2, 3)


def reaches(state: State, creature: Creature, weapon: Item, differences: Square) -> bool:
    """Whether it strikes at these column and row differences, lines aside."""
    if max(differences) not in reach(creature, weapon):
        return False
    return differences != _CORNER or not misses_corners(state, creature, weapon)


def places_in_reach(
    state: State, creature: Creature, weapon: Item, span: int, other: Creature
) -> frozenset[Square]:
    """Where a body `span` wide fits, with a line to `other` and as far from it as the weapon strikes."""
    places = places_around(state.grid, span, other.at, other.span, reach(creature, weapon))
    if misses_corners(state, creature, weapon):
        return frozenset(at for at in places if gap(at, span, other.at, other.span) != _CORNER)
    return places


def melee_weapons(creature: Creature) -> list[Item]:
    """What it could make an armed melee attack with."""
    if not creature.can_act or "weapon-arm" in creature.disabled:
        return []
    return [weapon for weapon in creature.weapons if not weapon.is_ranged]


def threatening_weapon(state: State, creature: Creature, target: Creature) -> Item | None:
    steps = steps_between(creature, target)
    if steps > longest_reach(creature):
        return None
    for weapon in melee_weapons(creature):
        if reaches(state, creature, weapon, gap(creature.at, creature.span, target.at, target.span)):
            return weapon if line_between(state, creature, target) else None
    return None


def threatens(state: State, creature: Creature, target: Creature) -> bool:
    return threatening_weapon(state, creature, target) is not None


def threatened_squares(state: State, creature: Creature) -> list[Square]:
    """The squares outside its own that it threatens."""
    weapons, at, span = melee_weapons(creature), creature.at, creature.span
    return [
        square
        for square in state.grid.around(at, max([reach(creature, it)[-1] for it in weapons], default=0), span)
        if square not in creature.squares
        and any(reaches(state, creature, weapon, gap(at, span, square, 1)) for weapon in weapons)
        and line_to(state, creature, square)
    ]


def next_target(state: State, creature: Creature) -> Creature | None:
    """Whom a cleave or a full attack goes on to."""
    threatened = [
        it
        for it in state.in_order()
        if it.team != creature.team and it.conscious and threatens(state, creature, it)
    ]
    return min(threatened, key=lambda it: it.hp, default=None)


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
