"""What a creature's orders ask of it now, and what the enemy's mean for whom to fight first."""

from typing import NamedTuple

from game.ai import doorways
from game.ai.decision import Decision
from game.engine.creature import Creature
from game.engine.grid import Square, gap, steps
from game.engine.rules import cover, movement, orders, space, spells, threat
from game.engine.state import State

_GUARD_STEPS = 2
_EARSHOT = 6
"""With no enemy as near as this, or in sight, one who is at its station has nothing to do."""


class Station(NamedTuple):
    places: frozenset[Square]
    """Where it may stand."""
    best: frozenset[Square]
    """Where among those it stands when it has no cause not to."""
    purpose: str


def station(state: State, me: Creature) -> Station | None:
    """For one who holds a place, or guards somebody who is still standing."""
    grid = state.grid
    if me.orders.do == "hold":
        post = orders.post_of(me)
        near = [at for at in grid.around(post, 1) if grid.fits(at, me.span) and grid.has_line(post, at)]
        return (
            Station(frozenset(near), _shelter(state, me, post, near), "to be at its post") if near else None
        )
    if not (ward := orders.ward_of(state, me)):
        return None
    places = space.places_around(grid, me.span, ward.at, ward.span, range(1, _GUARD_STEPS + 1))
    beside = [at for at in places if max(gap(at, me.span, ward.at, ward.span)) == 1]
    if foe := min(quarry(state, me), key=lambda it: space.steps_between(it, ward), default=None):
        beside.sort(key=lambda at: ((at[0] - foe.at[0]) ** 2 + (at[1] - foe.at[1]) ** 2, at))
        beside = [at for at in beside if steps(at, foe.at) <= steps(beside[0], foe.at)][:3]
    return Station(places, frozenset(beside), f"to stay by {ward.name}") if places else None


def _shelter(state: State, me: Creature, post: Square, near: list[Square]) -> frozenset[Square]:
    """The post, or where shooters see least of it, while it cannot shoot back and has nobody's way to bar."""
    foes = state.enemies(me)
    if me.shoots or any(not it.shoots and space.steps_to(it, post) <= 2 * it.speed for it in foes):
        return frozenset([post])

    def exposure(at: Square) -> tuple[int, int]:
        body = me.placed(at).squares
        lines = [cover.clearest_line(state.grid, it.squares, body) for it in foes if it.shoots]
        return sum(1 if line.cover else 2 for line in lines if line), steps(at, post)

    exposures = {at: exposure(at) for at in near}
    return frozenset(at for at in near if exposures[at] == min(exposures.values()))


def is_idle(state: State, me: Creature) -> bool:
    """Whether it is at its station with nothing to do, and so can end its turn with no thought."""
    if not (post := station(state, me)) or me.at not in post.best or me.prone or me.effects:
        return False
    for other in state.creatures.values():
        near = other.alive and space.steps_between(me, other) <= _EARSHOT
        if other.team == me.team:
            if near and other.hp < other.max_hp:
                return False
        elif other.conscious and (near or space.line_between(state, me, other)):
            return False
    return all(it.loaded for it in me.weapons)


def keeps_distance(me: Creature) -> bool:
    """It has the order, and still has something to shoot or cast."""
    return me.orders.do == "keep-distance" and (
        any(it.is_ranged for it in me.weapons)
        or any(it.range > 1 and not it.is_friendly for it in spells.castable(me))
    )


def is_threatened(state: State, me: Creature) -> bool:
    return any(threat.threatens(state, foe, me) for foe in state.enemies(me))


def is_cornered(state: State, me: Creature) -> bool:
    """No step would take it out of reach."""
    return all(is_threatened(state, me.placed(at)) for at in (me.at, *movement.open_steps(state, me)))


def pressing(state: State, me: Creature) -> list[Creature]:
    """The enemies in the fight: not those who wait, are shut out, or keep a post that nobody has come to."""
    return [
        foe
        for foe in state.enemies(me)
        if not (foe.waiting or doorways.is_shut_out(state, me, foe))
        and (
            foe.roused
            or not orders.stays(state, foe)
            or any(space.line_between(state, it, foe) for it in (me, *state.allies(me)))
        )
    ]


def quarry(state: State, me: Creature) -> list[Creature]:
    """Whom to go for. Nobody wakes more while there is somebody to fight."""
    return pressing(state, me) or state.enemies(me)


def with_orders_noted(state: State, decision: Decision) -> Decision:
    """The first reason of a turn begins with the order behind it."""
    me, turn = state.active, state.turn
    if not (me.orders.do and decision.reason) or turn.actions < 2 or turn.stepped:
        return decision
    ward = orders.ward_of(state, me)
    order = {
        "rush": "Rushing in",
        "hold": "Holding its ground",
        "guard": ward and f"Guarding {ward.name}",
        "keep-distance": keeps_distance(me) and not is_cornered(state, me) and "Keeping its distance",
    }[me.orders.do]
    return decision._replace(reason=f"{order}. {decision.reason}") if order else decision
