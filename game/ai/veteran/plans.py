"""A whole turn: where to go, what to do there, and where to end."""

import math
from collections.abc import Callable, Container, Iterable
from functools import cached_property, partial
from typing import NamedTuple

from game.ai.matchups import ExpectedHarm
from game.ai.veteran import stakes
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import sight_lines
from game.ai.veteran.moves import MoveOption, MoveOptions
from game.ai.veteran.sampling import sample
from game.ai.veteran.square_values import SquareValues
from game.engine.checks import objection
from game.engine.commands import Command, End, FullAttack, Stand
from game.engine.grid import Square, body
from game.engine.rules import actions, opportunity
from game.engine.rules.strike import CHARGED

_ARMOUR = 0.09
"""The share of the blows met on a way that each point of AC stops."""
_MOST_ASKED = 200
"""Of how many squares it asks whether they are among some that cannot be listed."""
_UNSEEN = 0.5
"""How much better than the best that it has weighed another square might be."""


class ScoredAction(NamedTuple):
    command: Command
    value: float
    words: str
    armour: int = 0
    """What it adds to AC until the next turn."""
    harms: tuple[tuple[Combatant, ExpectedHarm], ...] = ()
    spare: float = 0.0
    """What it gains if a move action is left over, as for loading."""
    why: str = ""
    """What to say in place of `words` as it is done, when the log already tells what it is."""
    rooted: bool = False
    """Moving afterwards would undo it."""


NOTHING = ScoredAction(End(), 0.0, "")


class Opening(NamedTuple):
    """A move action that comes before the main one and may change it, such as loading. A drop may lead it."""

    commands: tuple[Command, ...]
    value: float
    words: str
    after: Combatant
    places: Container[Square] | None = None
    rooted: bool = False
    weakens: Combatant | None = None
    bonus: float = 0.0
    """What it adds to an attack on the foe that it `weakens`."""

    @property
    def comes_first(self) -> bool:
        """Nobody can step before standing up."""
        return isinstance(self.commands[0], Stand)


class Plan(NamedTuple):
    score: float
    before: MoveOption
    opening: Opening | None
    action: ScoredAction
    after: MoveOption

    @property
    def end(self) -> Square:
        return self.after.at

    @property
    def first(self) -> Command:
        if (
            self.before.gait
            and self.before.gait != "charge"
            and not (self.opening and self.opening.comes_first)
        ):
            return self.before.commands[0]
        if self.opening:
            return self.opening.commands[0]
        return self.after.commands[0] if self.action is NOTHING and self.after.gait else self.action.command


class Planner:
    """Collects plans that share an opening, and spend one more action on an action."""

    def __init__(
        self,
        squares: SquareValues,
        move_options: MoveOptions,
        plans: list[Plan],
        opening: Opening | None = None,
    ) -> None:
        self.squares, self.move_options, self.plans, self.opening = squares, move_options, plans, opening
        self.survey, self.state = squares.survey, squares.survey.state
        self.effort = self.survey.effort
        self.me = opening.after if opening else self.survey.me
        self.may_move = self.state.turn.actions == 2 and not opening
        self.range = self.me.creature.speed + 1 if self.may_move else 1
        """The most steps that it can go before an action."""
        self.handy = not objection(actions.check_handy, self.me.creature, "use")
        self.stay = MoveOption(self.me.at)
        self._retreats: dict[int, tuple[MoveOption, MoveOption]] = {}
        self._best = max([plan.score for plan in plans], default=-1e9)

    @cached_property
    def steps(self) -> list[MoveOption]:
        return self.move_options.steps(self.me)

    @cached_property
    def _all_moves(self) -> dict[Square, MoveOption]:
        ways = self.move_options.moves(self.me, "move") if self.may_move else {}
        post = self.squares.errand.station if ways and self.me.creature.orders.do == "hold" else None
        if post and self.me.at in post.places:
            return {at: way for at, way in ways.items() if at in post.places}
        return ways

    @cached_property
    def moves(self) -> list[MoveOption]:
        """Those that it has weighed."""
        trades = [way for way in self.move_options.trades.values() if way.at in self._all_moves]
        return sample(self.squares, self._all_moves, self.effort.squares) + trades

    @cached_property
    def reachable(self) -> set[Square]:
        return {self.me.at, *[way.at for way in self.steps], *self._all_moves}

    def spots(self, places: Container[Square] | None = None) -> list[tuple[float, MoveOption]]:
        """Ways to where an action could be done, the best place first."""
        if places is None:
            return self._anywhere
        near = [way for way in (self.stay, *self.steps) if way.at in places]
        ways = self._all_moves
        if isinstance(places, frozenset):
            far = {at: ways[at] for at in sorted(places) if at in ways}
        else:
            far = {
                way.at: way
                for way in list(ways.values())[:: len(ways) // _MOST_ASKED + 1]
                if way.at in places
            }
        return self._ranked(near, sample(self.squares, far, max(8, self.effort.squares // 2)))

    @cached_property
    def _anywhere(self) -> list[tuple[float, MoveOption]]:
        """What can be done from anywhere mostly provokes."""
        spots, provoking = self._ranked([self.stay, *self.steps], self.moves), self.move_options.provoking
        return sorted(spots, key=lambda spot: provoking(spot[1].at) - spot[0])

    @cached_property
    def _best_merit(self) -> float:
        return max([merit for merit, _ in self._anywhere])

    def _ranked(self, near: list[MoveOption], moves: list[MoveOption]) -> list[tuple[float, MoveOption]]:
        stepped = {way.at for way in near}
        ways = near + [way for way in moves if way.at not in stepped or way.toll < 0]
        spots = [(self._merit(way, 0) if way.gait else self._plan(way, NOTHING).score, way) for way in ways]
        return sorted(spots, key=lambda spot: -spot[0])

    def search(
        self,
        actions_at: Callable[[Square], Iterable[ScoredAction]],
        ceiling: float,
        places: Container[Square] | None = None,
    ) -> None:
        """Try an action from the best places, until even its `ceiling` could not make a better plan."""
        best, tries = self._best - self.effort.margin, self.effort.tries * (1 if places is None else 2)
        if self._best_merit + ceiling + _UNSEEN <= best:
            return
        for merit, way in self.spots(places):
            if not tries:
                return
            if merit + ceiling > best and (scores := [self.add(way, it) for it in actions_at(way.at)]):
                best, tries = max(best, max(scores) - self.effort.margin / 3), tries - 1

    def has_line(self, at: Square, foe: Combatant) -> bool:
        view = sight_lines(self.state.grid, foe.creature.squares)
        return any(view[square] for square in body(at, self.me.span))

    def risk(self, command: Command, at: Square) -> float:
        """What it pays in attacks of opportunity for giving the command on that square."""
        risk = self.move_options.provoking(at)
        return risk if risk and opportunity.provocation(self.state, self.survey.me.creature, command) else 0.0

    def could_beat(self, score: float) -> bool:
        return score > self._best - self.effort.margin / 4

    @property
    def best_action(self) -> float:
        """The worth of the action in the best plan so far."""
        return max(self.plans, key=lambda plan: plan.score).action.value if self.plans else 0.0

    def could_win(self, way: MoveOption, ceiling: float) -> bool:
        return self.could_beat(self.squares.value(way.at) - way.toll + ceiling)

    def add(
        self, way: MoveOption, action: ScoredAction, *, whole_turn: bool = False, check: Command | None = None
    ) -> float:
        """The engine must allow `check`, but is asked only if the plan is worth keeping."""
        plan = self._plan(way, action, whole_turn)
        if plan.score > self._best - self.effort.margin and (
            not check or actions.is_possible(self.state, self.me.creature, check)
        ):
            self.plans.append(plan)
            self._best = max(self._best, plan.score)
        return plan.score

    def _plan(self, way: MoveOption, action: ScoredAction, whole_turn: bool = False) -> Plan:
        stance = CHARGED.value if way.gait == "charge" else 0
        score, opening = action.value - way.toll * (1 - _ARMOUR * stance), self.opening
        if opening:
            score += opening.value - self.risk(
                opening.commands[-1], self.me.at if opening.comes_first else way.at
            )
            if action.harms and action.harms[0][0] is opening.weakens:
                score += opening.bonus
            if opening.places is not None and way.at not in opening.places:
                score = -math.inf
        spare = action.spare if self.may_move and not whole_turn else 0
        for foe, harm in action.harms if self.survey.bursting else ():
            if foe in self.survey.bursting:
                there = self.me.creature.placed(way.at)
                score -= harm.drops * stakes.burst_on(self.state, foe.creature, self.survey.me, there)
        if (
            way.gait
            or action.rooted
            or (opening and opening.rooted)
            or (whole_turn and not isinstance(action.command, FullAttack))
        ):
            ends = [MoveOption(way.at)]
            if way.gait in ("move", "charge") and action is not NOTHING and not action.rooted:
                ends += self.move_options.steps_after(way)
            end = max(ends, key=lambda it: self._merit(it, action.armour)) if len(ends) > 1 else ends[0]
            score += (spare if way.gait == "step" else 0) + self._merit(end, action.armour)
            return Plan(score, way, opening, action, end)
        stepping, moving = self._retreat(action.armour)
        near = self._merit(stepping, action.armour) + spare
        far = -math.inf if whole_turn else self._merit(moving, action.armour)
        return Plan(score + max(near, far), way, opening, action, stepping if near >= far else moving)

    def _merit(self, way: MoveOption, armour: int) -> float:
        return self.squares.value(way.at, armour) - way.toll * (1 - _ARMOUR * armour)

    def _retreat(self, armour: int) -> tuple[MoveOption, MoveOption]:
        """The best step and the best move with which to follow an action done on the spot."""
        if armour not in self._retreats:
            merit = partial(self._merit, armour=armour)
            self._retreats[armour] = (
                max([self.stay, *self.steps], key=merit),
                max([self.stay, *self.moves], key=merit),
            )
        return self._retreats[armour]
