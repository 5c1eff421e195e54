"""The best way to shove, trip, make a full attack or work a door."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from game.engine.checks import Refusal
from game.engine.commands import Close, Command, FullAttack, Move, Open, Stand, Step
from game.engine.grid import Square
from game.engine.queries import legal
from game.engine.queries.as_asked import as_asked
from game.engine.queries.ground import PushCourse
from game.engine.queries.previews import Preview, previewed
from game.engine.queries.routes import Router, dread
from game.engine.queries.workings import Work
from game.engine.rules import actions, movement
from game.engine.rules.manoeuvres import Manoeuvre

_UPSET = 3
"""What moving or flooring an enemy is worth in itself, in hit points."""


def shove_endings(plan: Preview) -> list[tuple[float, PushCourse]]:
    """Each different way that a shove can succeed, shortest first, with its chance."""
    if not (plan.contest and plan.pushes):
        return []
    (short, long), chance, wide = plan.pushes, plan.contest.chance, plan.contest.wide_chance
    endings = [(chance - wide, short), (wide, long)] if short.path else [(chance, short)]
    return [ending for ending in endings if ending[0]]


def best_way(
    router: Router, command: Manoeuvre | FullAttack | Open | Close, via: Sequence[Square] = ()
) -> Preview:
    """The best plan that ends in the command, or a `Refusal`.

    The last of `via` is where to act from, which may be where it stands.
    """
    if router.stays:
        return previewed(router, as_asked(router, [command], via))
    state, plans = router.state, []
    for first in _openings(router, command, via):
        with suppress(Refusal):
            plans.append(previewed(router, [*first, command]))
    if not plans:
        actions.check(state, router.mover, command)
        raise Refusal("threat", "That cannot be done from there.")
    return max(plans, key=_worth)


def _worth(plan: Preview) -> float:
    upset = _UPSET * plan.contest.chance if plan.contest else 0
    return plan.worth + upset + sum(chance * _harm(course) for chance, course in shove_endings(plan))


def _harm(course: PushCourse) -> float:
    blows = sum(it.odds.damage for it in course.exposures)
    return course.collision.damage + _UPSET * course.floors + blows + sum(map(dread, course.hazards))


def _openings(router: Router, command: Command, via: Sequence[Square]) -> Iterator[list[Command]]:
    state, actor = router.state, router.mover

    def serves(to: Square) -> bool:
        return actions.is_possible(state, actor.placed(to), command)

    if via and tuple(via) != (actor.at,):
        yield [router.go(via, "step" if isinstance(command, FullAttack) else None)]
        return
    yield [Stand()] if actor.prone and not serves(actor.at) else []
    if via:
        return
    if not legal.untimely(state, actor, "step"):
        for to in filter(serves, movement.open_steps(state, actor)):
            yield [Step(to)]
    spare = state.turn.actions - actions.actions_needed(state, actor, command)
    if spare > 0 and not legal.untimely(state, actor, "move"):
        for to in router.workings.search(("serving", command), partial(_serving, router.one_move, serves)):
            yield [Move(router.safest([to], actor.speed))]


def _serving(spots: Sequence[Square], serves: Callable[[Square], bool]) -> Work[list[Square]]:
    found = []
    for to in spots:
        found += [to] if serves(to) else []
        yield
    return found
