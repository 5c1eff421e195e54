"""Whom a creature's orders name, and when they run out. Bots keep no memory, so the state keeps this."""

import re
from collections.abc import Iterable

from game.engine.creature import Creature
from game.engine.grid import Grid, Square, steps
from game.engine.orders import Alarm
from game.engine.rules import space, spells, stalemate, strike, threat
from game.engine.state import State

BAND_STEPS = 6
"""How near each other those with no `band` must start, to be roused together."""
_PATIENCE = stalemate.QUIET_ROUNDS - 2
_PATIENCE_IF_ALL_STAY = 3
"""The quiet rounds after which nobody stays put any longer."""


def _words(name: str) -> list[str]:
    return [it for it in re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold())) if it != "the"]


def named(name: str, creatures: Iterable[Creature]) -> list[Creature]:
    """Those with that name or id, or else of that kind, or else with those words among theirs."""
    words, listed = _words(name), list(creatures)
    return (
        [it for it in listed if it.id == name]
        or [it for it in listed if words in (_words(it.name), _words(it.id))]
        or [it for it in listed if words == _words(it.sheet.kind)]
        or [it for it in listed if words and set(words) <= set(_words(f"{it.name} {it.sheet.kind}"))]
    )


def ward_of(state: State, guard: Creature) -> Creature | None:
    """The nearest who is standing, of those that it is told to guard."""
    orders = guard.orders
    if orders.do != "guard":
        return None
    team = [it for it in state.creatures.values() if it.team == guard.team and it.id != guard.id]
    if orders.ward:
        team = named(orders.ward, team)
    else:
        team = [it for it in team if it.orders.do != "guard" and not it.waiting and _is_by(state, guard, it)]
        team = [it for it in team if it.conscious and it.orders.do != "keep-distance"] or team
    standing = [it for it in team if it.conscious]
    return min(standing, key=lambda it: space.steps_between(guard, it), default=None)


def _is_by(state: State, a: Creature, b: Creature) -> bool:
    return space.steps_between(a, b) <= BAND_STEPS and space.line_between(state, a, b)


def note_places(state: State) -> None:
    """Where each began, if a post or a band will depend on it."""
    waiting = {it.team for it in state.creatures.values() if it.sheet.orders.wait is not None}
    for creature in state.creatures.values():
        if creature.began is None and (creature.team in waiting or creature.orders.do == "hold"):
            creature.began = creature.at


def post_of(creature: Creature) -> Square:
    return creature.sheet.orders.square or creature.began or creature.at


def stays(state: State, creature: Creature) -> bool:
    """Whether its orders keep it from going to the enemy."""
    return creature.waiting or creature.orders.do == "hold" or ward_of(state, creature) is not None


def notices(state: State, waiter: Creature, other: Creature) -> bool:
    return (
        other.team != waiter.team
        and space.distance(state, waiter, other) <= (waiter.sheet.orders.wait or -1)
        and space.sees(state, waiter, other)
    )


def roused_with(state: State, first: Creature) -> list[Creature]:
    """All who are waiting in its band, itself first. An unnamed band spreads from neighbour to neighbour."""
    rest = [it for it in state.allies(first) if it.waiting and it.band == first.band]
    band = [first]
    if first.band:
        band += rest
    elif rest:
        for member in band:
            band += [it for it in rest if it not in band and _in_one_room(state.grid.shut, member, it)]
    return [it for it in band if it.waiting]


def will_wait(creature: Creature) -> bool:
    return creature.absent and creature.sheet.orders.wait is not None and not creature.roused


def yet_to_join(state: State, first: Creature) -> list[Creature]:
    """The latecomers of its named band who would wait on arriving."""
    everyone = state.creatures.values() if first.band else ()
    return [it for it in everyone if (it.team, it.band) == (first.team, first.band) and will_wait(it)]


def _in_one_room(rooms: Grid, member: Creature, waiter: Creature) -> bool:
    places = member.began or member.at, member.at
    return any(steps(at, waiter.at) <= BAND_STEPS and rooms.has_line(at, waiter.at) for at in places)


def is_outranged(state: State, creature: Creature, attacker: Creature) -> bool:
    """Whether it is down to half its hit points, with nobody to fight and no way to hit back."""
    near = threat.longest_reach(creature) + 1
    if 2 * creature.hp > creature.max_hp or any(
        space.steps_between(creature, foe) <= near for foe in state.enemies(creature)
    ):
        return False
    ranges = [strike.longest_shot(it) for it in creature.weapons if it.is_ranged]
    ranges += [it.range for it in spells.castable(creature) if it.damage]
    return space.steps_between(creature, attacker) > max([near, *ranges])


def general_alarm(state: State, creature: Creature) -> Alarm | None:
    """Why staying put would now throw the battle away, if it would."""
    objectives = state.objectives if state.on_map else ()
    for objective in objectives:
        nearly_held = objective.held and objective.rounds - objective.held <= 2
        if nearly_held and objective.team != creature.team:
            return "objective"
    if any(it.team == creature.team and it.held for it in objectives):
        return None
    quiet = stalemate.quiet_rounds(state)
    if quiet > _PATIENCE_IF_ALL_STAY and all(
        stays(state, it) for it in state.creatures.values() if it.conscious
    ):
        return "draw"
    return "draw" if state.on_map and quiet > _PATIENCE else None
