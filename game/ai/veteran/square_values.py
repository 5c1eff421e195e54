"""What it is worth to end the turn on a square."""

from collections.abc import Iterator
from functools import cached_property

from game.ai import orders
from game.ai.veteran import ambush, footing, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.dangers import Dangers
from game.ai.veteran.errand import Errand
from game.ai.veteran.prospects import Prospects
from game.ai.veteran.survey import Survey
from game.ai.veteran.team import team_plan
from game.ai.veteran.threats import CLOSE, MOVE, Threats
from game.engine.grid import Square
from game.engine.queries import legal
from game.engine.rules import movement, space, threat
from game.engine.rules.orders import notices
from game.engine.rules.strike import Situation


class SquareValues:
    def __init__(self, survey: Survey) -> None:
        state, me = survey.state, survey.me
        self.survey, self._me = survey, me
        self.team, self.threats, self.errand = team_plan(survey), Threats(survey), Errand(survey)
        self.task = self.errand.task
        self.dangers = Dangers(survey, self.threats, self.team.commitment)
        self.prospects = Prospects(survey, self.team, self.errand)
        self.aloof = self.prospects.is_shy and not orders.is_cornered(state, me.creature)
        """It will not come to blows."""
        self._is_pinned = (
            state.turn.who == me.id
            and state.turn.moved
            and all(legal.untimely(state, me.creature, it) for it in ("step", "move"))
            and not me.creature.prone
        )
        """It will end its turn where it is, so only its armour can make a difference."""
        self._taken: dict[Combatant, set[Square]] = {}
        self._values: dict[tuple[Square, int], float] = {}
        self._worths: dict[Square, float] = {}

    @cached_property
    def caution(self) -> float:
        """One who can reach nobody has nothing to gain by daring."""
        return weights.CAUTION_APART if self.errand.is_cut_off else self.team.caution

    @cached_property
    def footing(self) -> footing.Footing:
        return footing.footing(self.survey, self.threats, self.caution)

    @cached_property
    def _watching(self) -> dict[Combatant, float]:
        return ambush.watching(self.survey, self.team)

    def study(self) -> Iterator[None]:
        """Work out each foe's next turn ahead of need, so that no one slice of thought is long."""
        for foe in () if self._is_pinned else self.survey.foes:
            self.dangers.elsewhere(foe)
            yield

    def value(self, at: Square, armour: int = 0) -> float:
        """With `armour` added to its AC until its next turn."""
        if (found := self._values.get((at, armour))) is None:
            if self._is_pinned:
                found = armour and self.caution * (self.dangers.at(at) - self.dangers.at(at, armour))
            else:
                found = self._worth(at) - self.caution * self.dangers.at(at, armour)
            self._values[at, armour] = found
        return found

    def _worth(self, at: Square) -> float:
        """Apart from danger."""
        if at in self._worths:
            return self._worths[at]
        survey, me, prospects, nearness = self.survey, self._me, self.prospects, 0.0
        worth = prospects.of(at) + (sum(self.footing[at].values()) if at in self.footing else 0)
        for steps, (foe, (melee, view, _), *_) in self.dangers.sights(at):
            if melee and prospects.is_shy:
                nearness = max(
                    nearness, 1 - 0.75 * steps / (max(steps, self.threats[foe].mobility.charge) + 1)
                )
            if view and foe in self._watching:
                worth -= self._watching[foe]
            if me.guard and steps in me.guard.reach:
                worth += self._pressure(at, foe)
        worth -= weights.SHYNESS * prospects.attack * survey.patience * nearness
        if survey.sleepers:
            there = me.creature.placed(at)
            worth -= weights.WAKING * any(notices(survey.state, it, there) for it in survey.sleepers)
        self._worths[at] = worth
        return worth

    def _pressure(self, at: Square, foe: Combatant) -> float:
        """What threatening a foe brings: attacks of opportunity, and flanks for friends who act first."""
        survey, state, worth = self.survey, self.survey.state, 0.0
        there = self._me.creature.placed(at)
        if not threat.threatens(state, there, foe.creature):
            return 0.0
        if there.opportunities and (foe.creature.prone or (foe.favourite and foe.favourite.provokes)):
            worth += foe.loss(self._me.opportunity_on(foe)) * (
                0.9 if foe.creature.prone else weights.BLUNDERS
            )
        for ally in survey.allies:
            if not ((option := ally.favourite) and option is ally.guard):
                continue
            if (next_turn := self.threats[ally]).on(foe)[1][0] < MOVE:
                continue
            places = space.places_around(state.grid, ally.span, foe.at, foe.span, option.reach)
            if ally not in self._taken:
                self._taken[ally] = movement.obstructions(state, ally.creature)[1] - {self._me.at}
            taken = self._taken[ally]
            most = 2 if next_turn.on(foe)[1][0] == CLOSE else 2 * next_turn.mobility.move + 1
            if any(
                next_turn.walks.get(place, 999) <= most
                and place not in taken
                and threat.flanking_line(state, ally.creature.placed(place), there, foe.creature)
                for place in places
            ):
                gain = foe.suffers(option, Situation(flanking=True)) - foe.suffers(option)
                worth += gain * (0.8 if survey.acts_before(ally, foe) else 0.4)
        return worth
