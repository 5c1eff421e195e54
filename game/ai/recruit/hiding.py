"""What the recruit does when it can reach nobody."""

from collections.abc import Iterator

from game.ai.decision import Decision
from game.ai.routes import within_budget, zoned
from game.engine.commands import Move
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.rules import paths, space, spells
from game.engine.state import State

_MOVES_TO_SHELTER = 4


def hide(state: State, me: Creature) -> Iterator[Decision]:
    """Go to the nearest square that the fewest shooters see."""
    shooters = [
        foe
        for foe in state.enemies(me)
        if foe.shoots or any(it.damage and it.range > 1 for it in spells.castable(foe))
    ]

    def watchers(at: Square) -> int:
        there = me.placed(at)
        return sum([space.line_between(state, it, there) for it in shooters])

    if not (fewest := watchers(me.at)):
        return
    shunned = zoned(state, me)
    reach, best = paths.flood(state, me, _MOVES_TO_SHELTER * me.speed, avoid=shunned), me.at
    for at in sorted(reach.stops(), key=reach.cost):
        if fewest and at not in shunned and (count := watchers(at)) < fewest:
            best, fewest = at, count
    if path := within_budget(state, me, reach.path(best), me.speed * state.turn.actions):
        yield Decision(Move(path), "Can reach nobody, so gets out of sight.")
