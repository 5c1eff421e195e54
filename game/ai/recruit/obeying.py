"""The recruit's ways of keeping a station and of keeping its distance."""

from collections.abc import Iterator

from game.ai.decision import Decision
from game.ai.orders import Station
from game.ai.routes import zoned
from game.engine.commands import IT, Attack, Move, Prepare, Step, Trigger
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries import next_turn
from game.engine.rules import cover, movement, paths, space, threat
from game.engine.state import State


def _shoots(creature: Creature) -> bool:
    return any(it.is_ranged for it in creature.weapons[:1])


def resting_places(state: State, me: Creature, post: Station) -> frozenset[Square]:
    """Where at its station the enemy's shooters see least of it."""
    shooters = [] if _shoots(me) or me.orders.do == "guard" else [*filter(_shoots, state.enemies(me))]

    def exposure(at: Square) -> tuple[int, bool]:
        lines = [cover.clearest_line(state.grid, it.squares, me.placed(at).squares) for it in shooters]
        return sum(1 if line.cover else 2 for line in lines if line), at not in post.best

    free = {at: exposure(at) for at in post.places - zoned(state, me) if space.can_stop(state, me, at)}
    return frozenset(at for at, it in free.items() if it == min(free.values()))


def stand_ready() -> Decision:
    return Decision(Prepare(Trigger("in-range", "enemy"), Attack(IT)), "Waits for whoever comes.")


def _is_threatened(state: State, me: Creature) -> bool:
    return any(threat.threatens(state, foe, me) for foe in state.enemies(me))


def keep_away(state: State, me: Creature, longest: int) -> Iterator[Decision]:
    """A step out of reach before its shot, or a move after it, so that it never only flees."""
    foes, shunned = state.enemies(me), zoned(state, me)
    chargers = [(it, next_turn.mobility(it).charge + it.reach) for it in foes if not _shoots(it)]

    def peril(at: Square) -> int:
        return max([0] + [far + 1 - space.steps_between(it, me.placed(at)) for it, far in chargers])

    if _is_threatened(state, me):
        for to in sorted(movement.open_steps(state, me), key=peril):
            if to not in shunned and not _is_threatened(state, me.placed(to)):
                yield Decision(Step(to), "Steps out of reach.")
    elif not state.turn.standard and peril(me.at) and all(it.loaded for it in me.weapons):
        beside = [at for it in foes for at in state.grid.around(it.at, threat.longest_reach(it), it.span)]
        reach = paths.flood(state, me, me.speed, avoid=shunned.union(beside) - {me.at})
        for at in sorted(reach.stops(), key=lambda at: (peril(at), reach.cost(at))):
            there = me.placed(at)
            if (
                peril(at) < peril(me.at)
                and at not in shunned
                and any(
                    space.distance(state, there, it) <= longest and space.line_between(state, there, it)
                    for it in foes
                )
            ):
                yield Decision(Move(reach.path(at)), "Backs away from a charge.")
