"""The closed door that stands between a creature and where it wants to be."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.ai.routes import NO_WAY, RouteSearch
from game.engine.commands import Open
from game.engine.creature import Creature
from game.engine.grid import Door, Path, Square, places_covering, steps
from game.engine.rules import doors, movement, orders, paths, space, stalemate
from game.engine.state import State

_GATHERED, _BEHIND = 4, 12
"""In steps from a door: how near its friends should be, and how far off an enemy may lie in wait."""
_LONGEST_WAIT = 3
"""The quiet rounds for which it waits for a straggler."""


class Doorway(NamedTuple):
    places: frozenset[Square]
    """Where to go."""
    opening: Open | None
    """None for a beast, and for one who waits for its friends."""
    purpose: str


def are_joined(state: State, a: Square, b: Square) -> bool:
    """Whether there is a way on foot, with the doors as they stand."""
    return paths.least_cost(state, 1, frozenset([a]), frozenset([b])) is not None


def is_stopped_by_doors(creature: Creature) -> bool:
    """A flier may have a way round that no walker would find."""
    return bool(creature.forbidden("handling")) and not creature.flies


def is_shut_out(state: State, me: Creature, foe: Creature) -> bool:
    any_closed = state.grid.opened is not state.grid
    return any_closed and is_stopped_by_doors(foe) and not are_joined(state, me.at, foe.at)


def to_foes(state: State, me: Creature, foes: Sequence[Creature]) -> Doorway | None:
    """Those who are shut out are left there, while its side is getting on with another way to win."""
    busy = (
        any(it.team == me.team for it in state.objectives) and stalemate.quiet_rounds(state) <= _LONGEST_WAIT
    )
    if busy and all(is_shut_out(state, me, foe) for foe in foes):
        return None
    return doorway(state, me, places_covering([at for foe in foes for at in foe.squares], me.span))


def doorway(state: State, me: Creature, goals: frozenset[Square]) -> Doorway | None:
    """The first on the way to the nearest goal, unless going round costs no more than opening it."""
    grid = state.grid
    if grid.opened is grid:
        return None
    through = RouteSearch(state.with_doors_open(), me, goals)
    if not (door := _first_door(state, me, through.path())):
        return None
    handy = not me.forbidden("handling")
    limit = through.cost(me.at) + me.speed if handy else NO_WAY
    if RouteSearch(state, me, goals).cost(me.at, limit) < NO_WAY:
        return None
    near = [at for at in grid.around(door.at, me.span + 2) if grid.fits(at, me.span)]
    handles = frozenset(at for at in near if doors.within_reach(door, at, me.span))
    if not handy:
        # It leaves room for a friend who has hands.
        return Doorway(frozenset(near) - handles, None, "to wait for the door to be opened")
    if _awaits_friends(state, me, door):
        return Doorway(handles, None, "to gather at the door")
    return Doorway(handles, Open(door.at, door.beyond), "to get to the door")


def _first_door(state: State, me: Creature, path: Path) -> Door | None:
    links = movement.links_for(state, me)
    for at, to in pairwise((me.at, *path)):
        if to not in links[at]:
            return next(iter(doors.in_the_way(state.grid, at, me.span, to)), None)
    return None


def _awaits_friends(state: State, me: Creature, door: Door) -> bool:
    foes = state.enemies(me)
    if stalemate.quiet_rounds(state) > _LONGEST_WAIT or not any(
        orders.stays(state, foe) and steps(foe.at, door.at) <= _BEHIND for foe in foes
    ):
        return False
    coming = [
        it for it in state.allies(me) if it.speed and (it.orders.do == "guard" or not orders.stays(state, it))
    ]
    # One who is farther off than that is about some other business.
    return any(_GATHERED < space.steps_to(it, door.at) <= 4 * it.speed and not it.waiting for it in coming)
