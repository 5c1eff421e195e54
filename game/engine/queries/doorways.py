"""Getting somewhere, or at someone, through closed doors: go, open, go on."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from heapq import heappop, heappush
from math import ceil

from game.engine.checks import Refusal
from game.engine.commands import Attack, Command, Move, Open, Step
from game.engine.creature import Creature
from game.engine.grid import Door, Path, Square, body, places_covering
from game.engine.queries import legal
from game.engine.queries.approaches import best_way
from game.engine.queries.previews import Preview, best_attack, path_of, previewed
from game.engine.queries.rehearsal import check_still_up, rehearse
from game.engine.queries.routes import Router
from game.engine.queries.workings import Work
from game.engine.rules import actions, attacks, doors, movement, space, threat, zones
from game.engine.state import State

_MOST_MOVES = 8
"""A way is looked for only so many move actions long, or a great map would be searched at every glance."""
_ZONE_TOLL = 4
"""How far round a way goes to miss a square of a zone, in half squares."""

Commands = tuple[Command, ...]
Finish = Callable[[Router], Commands]
"""What reaches the goal with no more doors to open. Raises a `Refusal`."""


@dataclass(frozen=True)
class Way:
    plan: Preview
    left: Commands = ()
    """What this turn has no room for. A `Move` here may be of any length."""
    soon: bool = True
    """Whether the next turn has room for all of it."""


class Doorways:
    """For the creature whose turn it is. Keep it while the state lasts, as with its `Router`."""

    def __init__(self, router: Router) -> None:
        self._router, self._state, self._mover = router, router.state, router.mover
        self._routers: dict[Commands, Router] = {(): router}

    def to_square(self, square: Square, gait: str | None = None) -> Way:
        def finish(router: Router) -> Commands:
            return (router.go([square], gait),)

        def haste(plan: Preview) -> tuple[float, ...]:
            return rehearse(self._state, plan.commands)[0].turn.actions, plan.worth

        fits = space.can_stop(self._state.with_doors_open(), self._mover, square)
        return self._best(finish, haste, [square] if fits else [], None)

    def to_attack(self, attack: Attack) -> Way:
        if self._router.stays:
            return Way(best_attack(self._router, attack))
        state, mover, target = self._state, self._mover, self._state.creatures[attack.target]
        actions.check_affordable(state, mover, "attack")
        attacks.check_able(mover)
        if space.line_between(state, mover, target):
            with suppress(Refusal):
                return Way(best_attack(self._router, attack))

        def finish(router: Router) -> Commands:
            return best_attack(router, attack).commands

        return self._best(finish, _worth, places_covering(target.squares, mover.span), attack)

    def to_door(self, door: Door) -> Way:
        """To open or close it. A closed one may be reached now and opened next turn."""
        command, mover = doors.working(door), self._mover
        if self._router.stays:
            return Way(best_way(self._router, command))

        def finish(router: Router) -> Commands:
            return best_way(router, command).commands

        near = self._state.grid.around(door.at, mover.span + 1)
        beside = [at for at in near if doors.within_reach(door, at, mover.span)]
        goals = [at for at in beside if space.can_stop(self._state, mover, at) and not door.is_open]
        return self._best(finish, _worth, goals, command)

    def beyond(self) -> frozenset[Square]:
        """Where it could move after opening a door from where it stands."""
        routers = [self._after(it) for it in self._openings]
        moving = [it for it in routers if not legal.untimely(it.state, it.mover, "move")]
        return frozenset(at for it in moving for at in it.reach("move").stops())

    def _best(
        self,
        finish: Finish,
        merit: Callable[[Preview], tuple[float, ...]],
        goals: Collection[Square],
        last: Command | None,
    ) -> Way:
        """What gets there this turn if anything does, and by a door only if that is better."""
        plans, refusals = [], []
        for first in (), *self._openings:
            try:
                plans.append(previewed(self._router, (*first, *finish(self._after(first)))))
            except Refusal as refused:
                refusals.append(refused)
        if plans:
            return Way(max(plans, key=merit) if len(plans) > 1 else plans[0])
        if way := goals and self._closed and self._set_out(finish, goals, last):
            return way
        raise refusals[0]

    def _after(self, commands: Commands) -> Router:
        if commands not in self._routers:
            state = rehearse(self._state, commands)[0]
            check_still_up(state, self._mover.id, commands)
            self._routers[commands] = Router(state, state.active, self._router.workings.is_late)
        return self._routers[commands]

    @cached_property
    def _closed(self) -> list[Door]:
        """Those near enough to be got to in this turn."""
        state, mover = self._state, self._mover
        if legal.untimely(state, mover, "open"):
            return []
        most = movement.budget(state, mover, "move") + 2
        return [it for it in state.grid.doors if not it.is_open and space.steps_to(mover, it.at) <= most]

    @cached_property
    def _openings(self) -> list[Commands]:
        """The ways to open a door without a move, after which the turn may still get somewhere."""
        state, mover, found = self._state, self._mover, list[Commands]()
        steps = movement.open_steps(state, mover) if actions.may_step(state, mover) else []
        for door in self._closed:
            if doors.within_reach(door, mover.at, mover.span):
                found.append((doors.working(door),))
            else:
                near = (to for to in steps if doors.within_reach(door, to, mover.span))
                found += [(Step(to), doors.working(door)) for to in near]
        return [it for it in found if self._can(it)]

    def _can(self, commands: Commands) -> bool:
        with suppress(Refusal):
            return bool(self._after(commands))
        return False

    def _set_out(self, finish: Finish, goals: Collection[Square], last: Command | None) -> Way | None:
        """Follow the quickest way as far as the turn allows, if that is at least to its first door."""
        done: Commands = ()
        left = _legs(self._router, goals, last)
        if not any(isinstance(it, Open) for it in left):
            return None
        while (more := _advance(self._after(done), left)) and self._can(done + more):
            done += more
            with suppress(Refusal):
                return Way(previewed(self._router, done + finish(self._after(done))))
            left = _legs(self._after(done), goals, last)
        if not (left and done and any(isinstance(it, Open) for it in (*done, left[0]))):
            return None
        return Way(previewed(self._router, done), left, _actions_for(self._after(done), left) <= 2)


def _worth(plan: Preview) -> tuple[float, ...]:
    return (plan.worth,)


def _advance(router: Router, legs: Commands) -> Commands:
    """The next thing that the turn has room for."""
    state, mover = router.state, router.mover
    if door := next((it for it in legs[:2] if isinstance(it, Open)), None):
        with suppress(Refusal):
            return best_way(router, door).commands
    for to in reversed(path_of(legs[0]) if legs else ()):
        if not zones.met(state, mover, body(to, mover.span)):
            with suppress(Refusal):
                return (router.go([to], "move"),)
    return ()


def _legs(router: Router, goals: Collection[Square], last: Command | None) -> Commands:
    """The quickest way as moves and openings, and then `last`. Empty if there is none."""
    state, mover, legs = router.state, router.mover, list[Command]()
    if (
        path := router.workings.search(("quickest", *goals), partial(_quickest, state, mover, goals))
    ) is None:
        return ()
    walked: Path = ()
    for at, to in zip((mover.at, *path), path, strict=False):
        for command in map(doors.working, doors.in_the_way(state.grid, at, mover.span, to)):
            if command not in legs:
                legs += [Move(walked), command] if walked else [command]
                walked = ()
        walked += (to,)
    if isinstance(last, Attack):
        places = (path[-len(walked) - 1] if len(walked) < len(path) else mover.at, *walked[:-1])
        state, target = state.with_doors_open() if legs else state, state.creatures[last.target]
        enough = (n for n, at in enumerate(places) if _could_strike(state, mover.placed(at), target))
        walked = walked[: next(enough, -1)]
    return (*legs, *([Move(walked)] if walked else []), *([last] if last else []))


def _could_strike(state: State, creature: Creature, target: Creature) -> bool:
    """One who shoots comes no nearer than it takes to see."""
    return (space.line_between if creature.shoots else threat.threatens)(state, creature, target)


def _quickest(state: State, mover: Creature, goals: Collection[Square]) -> Work[Path | None]:
    """An A* search in which a door costs a move action. A goal may be where an enemy stands."""
    links, (barred, _) = (
        movement.links_for(state.with_doors_open(), mover),
        movement.obstructions(state, mover),
    )
    shut = state.grid
    risky = places_covering((it.square for it in state.zones if zones.heeds(state, mover, it)), mover.span)
    # A shade over a move, so that of two equal ways the one with no door wins.
    toll, limit = 2 * mover.speed + 1, 2 * mover.speed * _MOST_MOVES
    plain, (columns, rows) = movement.links_for(state, mover), zip(*goals, strict=True)
    left, right, top, bottom = min(columns), max(columns), min(rows), max(rows)
    best, heap = {mover.at: 0}, [(0, 0, 0, mover.at, Path())]
    while heap:
        _, _, so_far, at, path = heappop(heap)
        if at in goals:
            return path
        if best[at] != so_far or at in barred:
            continue
        yield
        for to, (halves, _) in links[at].items():
            spent = so_far + halves + (_ZONE_TOLL if to in risky else 0)
            if to not in plain[at]:
                behind = doors.in_the_way(shut, at, mover.span, at)
                spent += toll * len(
                    [it for it in doors.in_the_way(shut, at, mover.span, to) if it not in behind]
                )
            across, down = max(left - to[0], to[0] - right, 0), max(top - to[1], to[1] - bottom, 0)
            least = spent + 2 * max(across, down)
            if least <= limit and spent < best.get(to, limit + 1):
                best[to] = spent
                # Of equal ways, the one that heads straight for the goal.
                heappush(heap, (least, across**2 + down**2, spent, to, (*path, to)))
    return None


def _actions_for(router: Router, commands: Commands) -> int:
    """A lone square is taken to be the 5-foot step."""
    state, mover, costs = router.state.with_doors_open(), router.mover, []
    for path in filter(None, map(path_of, commands)):
        costs.append(movement.path_cost(state, mover, path))
        mover = mover.placed(path[-1])
    moves = 0 if costs == [1] else sum(ceil(cost / mover.speed) for cost in costs)
    return moves + len(commands) - len(costs)
