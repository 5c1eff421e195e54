"""What draws the veteran to a square: its objective, its station, or next turn's attack."""

from functools import cached_property

from game.ai import orders
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import OPEN, SightLines, sight_lines, walks
from game.ai.veteran.errand import Errand
from game.ai.veteran.survey import Survey
from game.ai.veteran.team import TeamPlan
from game.engine.grid import Square, body, gap
from game.engine.rules import cover, space

_WINS = 1000.0
_RUN_UP = 3
_SCREEN = 2
"""How many steps from its shooters a fighter waits."""


class Prospects:
    def __init__(self, survey: Survey, team: TeamPlan, errand: Errand) -> None:
        self._survey, self._team, self._errand, self._me = survey, team, errand, survey.me
        self._pull, self._speed = team.pull * (2 - survey.patience), survey.me.creature.speed
        self.is_shy = bool(survey.patience) and orders.keeps_distance(survey.me.creature)

    @cached_property
    def attack(self) -> float:
        """The worth of an ordinary attack of its own."""
        me = self._me
        best = max([1.5] + [foe.suffers(me.favourite) for foe in self._survey.foes[:3] if me.favourite])
        return min(best, 2 * max(1.5, me.offence))

    @property
    def best(self) -> float:
        """More than any square is likely to be worth."""
        if self._errand.task:
            return _WINS
        return self.attack * (weights.PROSPECT + weights.BLUNDERS) + (
            weights.POSTED if self._errand.station else 0
        )

    def of(self, at: Square) -> float:
        errand, me = self._errand, self._me
        if errand.task:
            return self._of_task(errand.distance(at))
        worth = self._of_a_shot(at) if me.favourite and not me.fights else self._of_a_blow(at)
        if errand.station:
            worth += weights.POSTED * (at in errand.station.best) - errand.straying(at)
        return worth

    def _distance(self, at: Square) -> float:
        return 0 if self._errand.station else self._errand.distance(at)

    @cached_property
    def _targets(self) -> list[tuple[Combatant, int, SightLines, cover.BodiesSeenFrom]]:
        state, me = self._survey.state, self._me
        assert me.favourite
        far = me.favourite.reach[-1] + (self._speed // 2 if me.favourite.cast_spell or self.is_shy else 0)
        return [
            (
                foe,
                far,
                sight_lines(state.grid, foe.creature.squares),
                cover.BodiesSeenFrom(foe.at, cover.bodies(state, me.id, foe.id)),
            )
            for foe in self._errand.prey
        ]

    def _of_a_shot(self, at: Square) -> float:
        worth = 0.0
        for foe, far, view, bodies in self._targets:
            if max(gap(at, self._me.span, foe.at, foe.span)) <= far and view[at]:
                if view[at] == OPEN and not bodies.cover(at):
                    return self.attack * weights.PROSPECT
                worth = weights.PROSPECT / 2
        return self.attack * (worth or -self._pull * self._distance(at) / 2)

    def _of_a_blow(self, at: Square) -> float:
        if self._errand.is_cut_off:
            return -weights.SHELTER * self._seen_from(at)
        distance = self._distance(at)
        if self._me.creature.orders.do == "rush" and not self._errand.door:
            # If it cannot strike this turn, it leaves itself room to charge.
            distance = max(distance, _RUN_UP)
        if self._team.is_screening:
            shooters = [it.creature for it in self._survey.allies if not it.fights]
            beyond = min([space.steps_to(it, at) for it in shooters], default=0) - _SCREEN
            return -self.attack * self._pull * (max(0, beyond) + weights.SCREENING * distance)
        ready = weights.PROSPECT if distance <= 2 * self._speed else 0
        return self.attack * (ready - self._pull * (distance - 0.75 * min(distance, self._speed)))

    @cached_property
    def _vantages(self) -> list[SightLines]:
        """From some of the places that the foes who shoot could move to."""
        state, found = self._survey.state, []
        for foe in self._survey.foes:
            places = [] if foe.fights else list(walks(state, foe.creature, foe.at, foe.creature.speed))
            found += [sight_lines(state.grid, body(at, foe.span)) for at in places[:: len(places) // 12 + 1]]
        return found

    def _seen_from(self, at: Square) -> float:
        """The share of those that have a line to it."""
        seen = [any(view[it] for it in body(at, self._me.span)) for view in self._vantages]
        return sum(seen) / max(1, len(seen))

    def _of_task(self, distance: float) -> float:
        task = self._errand.task
        assert task
        objective = task.objective
        if objective.kind == "hold":
            urgency = (objective.held + 1) / max(1, objective.rounds)
            there = weights.ON_GOAL * (2 if self._team.stance == "contest" else 1)
            return -0.6 * distance if distance else there + weights.DECISIVE * urgency**2
        if task.fetch:
            return -0.6 * distance
        return -1.5 * distance if distance else _WINS
