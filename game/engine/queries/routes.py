"""The safest way to a square."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from heapq import heappop, heappush
from itertools import pairwise

from game.engine.battle import refusal
from game.engine.checks import Refusal
from game.engine.commands import Command, Move, Run, Step, Withdraw
from game.engine.creature import Creature
from game.engine.grid import Path, Square, places_covering, square_name, steps
from game.engine.queries.ground import Hazard, hazard
from game.engine.queries.workings import Work, Workings, never
from game.engine.rules import actions, attacks, movement, odds, opportunity, paths, space, threat, zones
from game.engine.state import State

_HINDRANCE = 4
"""What being floored or held is worth, in hit points."""
_STRIDE = 64
"""How many squares a search visits between one chance to break off and the next."""


def dread(hazard: Hazard) -> float:
    """In hit points, for choosing between ways."""
    return hazard.damage + _HINDRANCE * hazard.halts


class Router:
    """Routes for one creature in one state. Keep it while the state lasts: it remembers what it works out.

    While `is_late` says so, any question that is put through it may raise `Unfinished`.
    With `stays`, no move or other opening is planned before an action unless it is asked for.
    """

    def __init__(
        self, state: State, mover: Creature, is_late: Callable[[], bool] = never, *, stays: bool = False
    ) -> None:
        self.stays = stays
        self.state, self.mover, self.workings = state, mover, Workings(is_late)
        self._links = movement.links_for(state, mover)
        self._barred, self._taken = movement.obstructions(state, mover)
        self._harm: list[int] = []
        """What each enemy's blow and each kind of zone would cost, in thousandths of a hit point."""

    def reach(self, gait: str) -> paths.Flood:
        """Everywhere that this kind of movement could go, straight lines aside."""
        most = movement.budget(self.state, self.mover, gait)
        headlong = gait in ("run", "charge") and bool(self._links.difficult)
        return self.workings.search(("reach", most, headlong), partial(self._flood, most, headlong))

    def _flood(self, most: int, headlong: bool) -> Work[paths.Flood]:
        for so_far in paths.flooding(self.state, self.mover, most, headlong=headlong):  # noqa: B007
            yield
        return so_far

    @cached_property
    def one_move(self) -> list[Square]:
        """Where a single move action could end."""
        reach, limit = self.reach("move"), 2 * self.mover.speed + 1
        return [to for to in reach.stops() if reach.halves[to] <= limit]

    @cached_property
    def _strikers(self) -> dict[Square, int]:
        """For each square, the enemies who would strike on its being left, one bit each."""
        state, mover, found = self.state, self.mover, dict[Square, int]()
        run = movement.budget(state, mover, "run")
        for enemy in state.enemies(mover):
            if space.steps_between(enemy, mover) > run + threat.longest_reach(enemy):
                continue
            if zone := opportunity.striking_zone(state, enemy, mover, moving=True):
                bit, blow = (
                    1 << len(self._harm),
                    attacks.opportunity_strike(state, enemy, mover.placed(min(zone)), moving=True),
                )
                self._harm.append(1 + round(1000 * odds.odds(blow).damage))
                for at in zone:
                    found[at] = found.get(at, 0) | bit
        return found

    @cached_property
    def _zones(self) -> dict[Square, int]:
        """As `_strikers`, for the kinds of zone that would act on its being entered."""
        bits, found = dict[str, int](), dict[Square, int]()
        for patch in self.state.zones:
            if patch.zone.id not in bits:
                risk = (
                    hazard(patch, self.mover, patch.square)
                    if zones.heeds(self.state, self.mover, patch)
                    else None
                )
                bits[patch.zone.id] = 1 << len(self._harm)
                self._harm.append(round(1000 * dread(risk)) if risk else 0)
            for at in places_covering([patch.square], self.mover.span):
                found[at] = found.get(at, 0) | bits[patch.zone.id]
        return found

    def safest(self, via: Sequence[Square], most: int, gait: str = "move") -> Path:
        """The path through `via`, costing `most` or less, that risks least and then costs least; or none."""
        return self.workings.search(
            ("safest", tuple(via), most, gait), partial(self._search, via, most, gait)
        )

    def _search(self, via: Sequence[Square], most: int, gait: str) -> Work[Path]:
        state, mover, headlong = self.state, self.mover, gait in ("run", "charge")
        if via[-1] in self._taken or via[-1] not in state.grid.walkable:
            return ()
        if headlong and state.switches.straight_lines:
            path = paths.straight(state, mover, via[-1], gait)
            return path if movement.path_cost(state, mover, path) <= most else ()
        links, barred, limit = self._links, self._barred, 2 * most + 1
        safe = movement.safe_squares(state, gait)
        strikers, zoned, harm = self._strikers if safe is not None else {}, self._zones, self._harm
        legs = [2 * steps(a, b) for a, b in pairwise(via)]
        beyond = [sum(legs[leg:]) for leg in range(len(via))]
        # An enemy strikes only once, so a square is worth revisiting only more cheaply or past other enemies.
        visits: list[dict[Square, list[tuple[int, int]]]] = [{} for _ in via]
        heap: list[tuple[int, int, int, int, int, int, Path]] = [(0, 0, 0, mover.diagonals % 2, 0, 0, ())]

        def cost_of(bits: int) -> int:
            return sum([harm[index] for index in range(bits.bit_length()) if bits >> index & 1])

        visited = 0
        while heap:
            if not (visited := visited + 1) % _STRIDE:
                yield
            risk, _, bends, spent, leg, struck, path = heappop(heap)
            at = path[-1] if path else mover.at
            while path and at == via[leg]:
                if (leg := leg + 1) == len(via):
                    return path
            if len(path) >= (safe or 0) and (new := strikers.get(at, 0) & ~struck):
                struck, risk = struck | new, risk + cost_of(new)
            (gx, gy), seen = via[leg], visits[leg]
            for to, (halves, difficult) in links[at].items():
                halves += spent
                dx, dy = abs(to[0] - gx), abs(to[1] - gy)
                least = halves + 2 * (dx if dx > dy else dy) + beyond[leg]
                if least > limit or to in barred or (headlong and difficult):
                    continue
                for cost, enemies in seen.get(to, ()):
                    if cost <= halves and not enemies & ~struck:
                        break
                else:
                    seen.setdefault(to, []).append((halves, struck))
                    bent = bends + 1 if to[0] != at[0] and to[1] != at[1] else bends
                    entered = zoned.get(to, 0) & ~struck
                    more = cost_of(entered) if entered else 0
                    heappush(heap, (risk + more, least, bent, halves, leg, struck | entered, (*path, to)))
        return ()

    def go(self, via: Sequence[Square], gait: str | None = None) -> Command:
        """The command that gets there. With no `gait`, the cheapest action that does. Raises a `Refusal`."""
        state, mover, to = self.state, self.mover, via[-1]
        if gait == "step":
            return self._allowed(Step(to))
        may_step = gait is None and len(via) == 1 and not refusal(state, Step(to), mover.id)
        if may_step and (
            state.turn.moved or self._strikers.get(mover.at) or refusal(state, Move((to,)), mover.id)
        ):
            return Step(to)
        actions.check_affordable(state, mover, gait or "move")
        movement.check_able(mover, gait or "move")
        movement.check_ground(state, mover, to)
        movement.check_room(state, mover, to, last=True)
        if gait in (None, "move"):
            for moves in range(1, state.turn.actions + 1):
                if self._near(to, moves * mover.speed) and (path := self.safest(via, moves * mover.speed)):
                    return self._allowed(Move(path))
        if gait in ("run", "withdraw") or (gait is None and state.turn.actions == 2):
            gait = gait or "run"
            if path := self.safest(via, movement.budget(state, mover, gait), gait):
                return self._allowed(Run(path) if gait == "run" else Withdraw(path))
        straight = gait == "run" and state.switches.straight_lines
        cause = "No straight run reaches" if straight else f"{mover.name} cannot get as far as"
        raise Refusal("movement" if gait in (None, "move") else gait or "", f"{cause} {square_name(to)}.")

    def _near(self, to: Square, most: int) -> bool:
        if steps(self.mover.at, to) > most:
            return False
        return self.reach("move").halves.get(to, 2 * most + 2) // 2 <= most

    def _allowed(self, command: Command) -> Command:
        actions.check(self.state, self.mover, command)
        return command
