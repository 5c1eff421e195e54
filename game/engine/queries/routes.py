"""The safest way to a square."""

from collections.abc import Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise

from game.engine.battle import refusal
from game.engine.checks import Refusal
from game.engine.commands import Command, Move, Run, Step, Withdraw
from game.engine.creature import Creature
from game.engine.grid import Path, Square, square_name, steps
from game.engine.rules import actions, movement, odds, opportunity, paths, space, strike, threat
from game.engine.state import State


class Router:
    """Routes for one creature in one state. Keep it while the state lasts: it remembers what it works out."""

    def __init__(self, state: State, mover: Creature) -> None:
        self.state, self.mover = state, mover
        self._links = movement.links_for(state, mover)
        self._barred, self._taken = movement.obstructions(state, mover)
        self._floods: dict[str, paths.Flood] = {}
        self._harm: list[int] = []
        """What each enemy's blow would cost, in thousandths of a hit point."""

    def reach(self, gait: str) -> paths.Flood:
        """Everywhere that this kind of movement could go, straight lines aside."""
        if gait not in self._floods:
            most = movement.budget(self.state, self.mover, gait)
            self._floods[gait] = paths.flood(self.state, self.mover, most, headlong=gait in ("run", "charge"))
        return self._floods[gait]

    @cached_property
    def _strikers(self) -> dict[Square, int]:
        """For each square, the enemies who would strike on its being left, one bit each."""
        state, mover, found = self.state, self.mover, dict[Square, int]()
        for enemy in state.enemies(mover):
            if space.steps_between(enemy, mover) > 4 * mover.speed + threat.LONGEST_REACH:
                continue
            if zone := opportunity.striking_zone(state, enemy, mover, moving=True):
                bit, blow = (
                    1 << len(self._harm),
                    strike.opportunity_strike(state, enemy, mover.placed(min(zone))),
                )
                self._harm.append(1 + round(1000 * odds.odds(blow).damage))
                for at in zone:
                    found[at] = found.get(at, 0) | bit
        return found

    def safest(self, via: Sequence[Square], most: int, gait: str = "move") -> Path:
        """The path through `via`, costing `most` or less, that risks least and then costs least; or none."""
        state, mover, headlong = self.state, self.mover, gait in ("run", "charge")
        if via[-1] in self._taken or via[-1] not in state.grid.walkable:
            return ()
        if headlong and state.switches.straight_lines:
            path = paths.straight(state, mover, via[-1], gait)
            return path if movement.path_cost(state, mover, path) <= most else ()
        links, barred, limit = self._links, self._barred, 2 * most + 1
        strikers, harm = self._strikers if gait != "withdraw" else {}, self._harm
        legs = [2 * steps(a, b) for a, b in pairwise(via)]
        beyond = [sum(legs[leg:]) for leg in range(len(via))]
        # An enemy strikes only once, so a square is worth revisiting only more cheaply or past other enemies.
        visits: list[dict[Square, list[tuple[int, int]]]] = [{} for _ in via]
        heap: list[tuple[int, int, int, int, int, int, Path]] = [(0, 0, 0, mover.diagonals % 2, 0, 0, ())]
        while heap:
            risk, _, bends, spent, leg, struck, path = heappop(heap)
            at = path[-1] if path else mover.at
            while path and at == via[leg]:
                if (leg := leg + 1) == len(via):
                    return path
            if new := strikers.get(at, 0) & ~struck:
                struck |= new
                risk += sum([harm[index] for index in range(new.bit_length()) if new >> index & 1])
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
                    heappush(heap, (risk, least, bent, halves, leg, struck, (*path, to)))
        return ()

    def go(self, via: Sequence[Square], gait: str | None = None) -> Command:
        """The command that gets there. With no `gait`, the cheapest action that does. Raises a `Refusal`."""
        state, mover, to = self.state, self.mover, via[-1]
        if gait == "step":
            return self._allowed(Step(to))
        may_step = gait is None and len(via) == 1 and not refusal(state, Step(to), mover.id)
        if may_step and (self._strikers.get(mover.at) or refusal(state, Move((to,)), mover.id)):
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
