"""The recruit's ways of keeping a station and of keeping its distance."""

from collections.abc import Iterator

from game.ai.decision import Decision
from game.ai.orders import Station, is_threatened
from game.ai.routes import zoned
from game.engine.commands import IT, Attack, Move, Prepare, Step, Trigger
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries import next_turn
from game.engine.rules import movement, paths, space, threat
from game.engine.state import State


def resting_places(state: State, me: Creature, post: Station) -> frozenset[Square]:
    """The best of its station, or failing that any of it, that is free and clear of zones."""
    free = frozenset(at for at in post.places - zoned(state, me) if space.can_stop(state, me, at))
    return free & post.best or free


def stand_ready() -> Decision:
    return Decision(Prepare(Trigger("in-range", "enemy"), Attack(IT)), "Waits for whoever comes.")


def keep_away(state: State, me: Creature, longest: int) -> Iterator[Decision]:
    """A step out of reach before its shot, or a move after it, so that it never only flees."""
    foes, shunned = state.enemies(me), zoned(state, me)
    chargers = [(it, next_turn.mobility(it).charge + it.reach) for it in foes if not it.shoots]

    def peril(at: Square) -> int:
        return max([0] + [far + 1 - space.steps_between(it, me.placed(at)) for it, far in chargers])

    if is_threatened(state, me):
        for to in sorted(movement.open_steps(state, me), key=peril):
            if to not in shunned and not is_threatened(state, me.placed(to)):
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
