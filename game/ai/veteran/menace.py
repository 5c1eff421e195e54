"""What a creature could do on its next turn to somebody on a given square."""

from bisect import bisect_left
from typing import NamedTuple

from game.ai.veteran import weights
from game.ai.veteran.duels import Blow, Means, duel
from game.ai.veteran.survey import Piece, Survey
from game.ai.veteran.terrain import HIDDEN, OPEN, lookout, walks
from game.engine.grid import Square, gap
from game.engine.rules import movement, opportunity, strike

OUT_OF_REACH, CHARGE, MOVE, CLOSE = range(4)
_NO_BLOW = Blow(0, 0, 0, 0)

Access = tuple[int, int, int]
"""How it gets into melee, how the square looks to it, and how many of its missiles fall short."""


class Reply(NamedTuple):
    value: float
    blow: Blow = _NO_BLOW
    means: Means | None = None
    likelihood: float = 0.0


class Menace:
    def __init__(self, survey: Survey, piece: Piece) -> None:
        """The thinker is in nobody's way."""
        state, creature = survey.state, piece.creature
        self.piece, self._lookout = piece, lookout(state.grid, piece.at)
        held = creature.held_weapon
        # Standing up or loading takes the action that it would have moved with.
        self.speed = 0 if creature.prone or (held and not held.loaded) else creature.speed
        self._melee = [means for means in piece.means if means.melee]
        self._reach = max([means.reach[-1] for means in self._melee], default=0)
        self._shots = sorted([means for means in piece.means if not means.melee], key=self._range)
        self._ranges = [self._range(means) for means in self._shots]
        self.walks: dict[Square, int] = {}
        if self.speed and self._melee and piece.favourite in (*self._melee, None):
            others = {foe.id: foe.creature for foe in piece.foes if foe is not survey.me}
            world = state.copy()
            world.creatures = others
            blocked = frozenset(movement.obstructions(world, creature)[0])
            budget = 2 * self.speed + self._reach
            self.walks = walks(state.grid, state.switches, piece.span, piece.at, budget, blocked)
        self.toll = sum(
            piece.suffers(foe.guard)
            for foe in piece.foes
            if foe.guard and foe is not survey.me and opportunity.may_strike(state, foe.creature, creature)
        )
        """What leaving its square would cost it."""
        self._replies: dict[object, Reply] = {}

    def _range(self, means: Means) -> int:
        return means.reach[-1] + self.speed if means.cast_spell else 2 * means.reach[-1]

    def access(self, at: Square, span: int) -> tuple[int, Access]:
        """With the steps between them."""
        piece, view = self.piece, self._lookout[at]
        if span == piece.span == 1:
            dx, dy = abs(at[0] - piece.at[0]), abs(at[1] - piece.at[1])
            steps, walk = dx if dx > dy else dy, self.walks.get(at, 999)
        else:
            steps, shifts = max(gap(at, span, piece.at, piece.span)), range(1 - piece.span, span)
            walk = min([self.walks.get((at[0] + x, at[1] + y), 999) for x in shifts for y in shifts])
        walk = walk // 2 - self._reach
        if view and steps <= self._reach + 1:
            melee = CLOSE
        else:
            melee = (
                MOVE if walk <= self.speed else CHARGE if view and walk <= 2 * self.speed else OUT_OF_REACH
            )
        short = bisect_left(self._ranges, steps)
        return steps, (melee, view if short < len(self._ranges) else HIDDEN, short)

    def reply(
        self, target: Piece, access: Access, engaged: bool, armour: int, hp: int, reacts: bool
    ) -> Reply:
        """Its best attack. `engaged` is whether one of its friends stands next to the target."""
        key = target, access, engaged, armour, hp, reacts
        if key not in self._replies:
            best = Reply(0.0)
            for means, plus, cover, likelihood, toll in self._options(access, engaged):
                blow = duel(means, target.build).blow(hp, plus, armour + cover, reacts)
                value = target.loss(blow, hp)
                value = likelihood * max(0.3 * value, value - toll)
                if value > best.value:
                    best = Reply(value, blow, means, likelihood)
            self._replies[key] = best
        return self._replies[key]

    def _options(self, access: Access, engaged: bool) -> list[tuple[Means, int, int, float, float]]:
        melee, view, short = access
        options: list[tuple[Means, int, int, float, float]] = []
        if melee:
            plus, likelihood = (strike.CHARGING.value, weights.CHARGES) if melee == CHARGE else (0, 1.0)
            options += [(it, plus, 0, likelihood, self.toll * (melee != CLOSE)) for it in self._melee]
        for means in self._shots[short:]:
            plus = strike.INTO_MELEE.value * (engaged and means.rolled)
            if view:
                options.append((means, plus, strike.COVER.value * (view != OPEN and means.rolled), 1.0, 0.0))
            if view != OPEN and self.speed:
                options.append((means, plus, 0, weights.SHIFTS if view == HIDDEN else 0.8, self.toll))
        return options


def is_engaged(shooter: Piece, at: Square, span: int, friends: list[tuple[Piece, Square]]) -> bool:
    return any(
        friend.team == shooter.team and friend is not shooter and max(gap(at, span, where, friend.span)) <= 1
        for friend, where in friends
    )
