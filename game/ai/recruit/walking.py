"""How the recruit gets to a place or to the enemy, through doors and round zones."""

from collections.abc import Iterator

from game.ai import arming, doorways, orders, reaching
from game.ai.decision import Decision
from game.ai.recruit import attacking, habits, hiding, obeying
from game.ai.routes import NO_WAY, RouteSearch, shunned_zones, within_budget, zoned
from game.engine.commands import (
    Move,
)
from game.engine.creature import Creature
from game.engine.gear import UNARMED
from game.engine.grid import Square
from game.engine.rules import (
    movement,
    paths,
    space,
    threat,
)
from game.engine.state import State

_WITHIN_A_POST = 6
"""The longest walk from one square of a post to another."""


def return_to(state: State, me: Creature, post: orders.Station) -> Iterator[Decision]:
    places = obeying.resting_places(state, me, post) or post.places
    yield from go(state, me, places, f"Moves {post.purpose}.")


def advance(
    state: State, me: Creature, foes: list[Creature], post: frozenset[Square] | None
) -> Iterator[Decision]:
    """One who holds a post moves only within it."""
    weapon = next((weapon for weapon in me.weapons if not weapon.is_ranged), UNARMED)
    places = frozenset().union(*[reaching.striking_places(state, me, foe, weapon) for foe in foes])
    if me.at in places:
        return
    if post:
        yield from _walk(state, me, places & post, "Closes on the nearest enemy.", near_will_do=False)
    elif door := doorways.to_foes(state, me, foes):
        yield from _through(state, me, door)
        return
    else:
        yield from _walk(state, me, places, "Closes on the nearest enemy.")
    if post:
        return
    # One who is only waiting its turn in a queue keeps its place, and its weapon.
    cut_off = RouteSearch(state, me, places, zoned(state, me, deadly=True)).cost(me.at) == NO_WAY
    if cut_off:
        yield from habits.take_a_missile(state, me)
    shoots = attacking.farthest(me) > threat.longest_reach(me)
    if shoots or (cut_off and any(map(arming.is_missile, me.pack))):
        yield from _look_for_a_shot(state, me, foes)
    elif cut_off:
        yield from hiding.hide(state, me)


def _look_for_a_shot(state: State, me: Creature, foes: list[Creature]) -> Iterator[Decision]:
    """No way leads there, but a shot across a chasm may still come with getting nearer."""
    reach = paths.flood(state, me, me.speed, avoid=(shunned := zoned(state, me)))
    stops = [at for at in reach.stops() if at not in shunned]
    best = min([me.at, *stops], key=lambda at: min(space.steps_to(foe, at) for foe in foes))
    yield Decision(Move(reach.path(best)), "Looks for a shot.")


def go(state: State, me: Creature, places: frozenset[Square], reason: str) -> Iterator[Decision]:
    door = doorways.doorway(state, me, places)
    return _through(state, me, door) if door else _walk(state, me, places, reason)


def _through(state: State, me: Creature, door: doorways.Doorway) -> Iterator[Decision]:
    if me.at not in door.places:
        yield from _walk(state, me, door.places, f"Moves {door.purpose}.")
    elif door.opening:
        yield Decision(door.opening, "The way lies through this door.")


def _walk(
    state: State, me: Creature, places: frozenset[Square], reason: str, *, near_will_do: bool = True
) -> Iterator[Decision]:
    """Head for a free place, round any zone if it can, or failing that get as near as the crowd allows."""
    barred, taken = movement.obstructions(state, me)
    budget, shunned = me.speed * state.turn.actions, shunned_zones(state, me)
    tries = [(places - taken - it, barred | it) for it in shunned]
    for goals, closed in (*tries, (places - shunned[-1], set(shunned[-1]))) if near_will_do else tries:
        route = RouteSearch(state, me, goals, closed).path(NO_WAY if near_will_do else _WITHIN_A_POST)
        if path := within_budget(state, me, route, budget):
            yield Decision(Move(path), reason)
