"""Where the veteran can go this turn, and what attacks of opportunity it would pay to get there."""

from typing import NamedTuple

from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.survey import Survey
from game.engine.commands import Command, Move, Run, Step, Withdraw
from game.engine.grid import Path, Square
from game.engine.queries import legal
from game.engine.rules import movement, opportunity, paths, space, threat

_EFFORT = 0.004
"""The price of a square, so that it never moves for nothing."""


class MoveOption(NamedTuple):
    at: Square
    gait: str = ""
    """Empty for staying put."""
    toll: float = 0.0
    flood: paths.Flood | None = None
    route: Path = ()

    @property
    def path(self) -> Path:
        return self.flood.path(self.at) if self.flood else self.route

    @property
    def command(self) -> Command:
        if self.gait == "step":
            return Step(self.at)
        return (
            Run(self.path) if self.gait == "run" else (Move if self.gait == "move" else Withdraw)(self.path)
        )


class MoveOptions:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._state, self._me = survey, survey.state, survey.me
        state, me = survey.state, survey.me
        self.strikers: dict[Square, tuple[Combatant, ...]] = {}
        """Who would strike if it provoked on each square."""
        self._tolls: dict[Combatant, float] = {}
        for foe in survey.foes:
            if zone := opportunity.striking_zone(state, foe.creature, me.creature):
                harm = foe.opportunity_on(me)
                toll = me.loss(harm) + harm.drops * me.offence - self._relief(foe)
                self._tolls[foe] = toll if survey.patience else weights.RECKLESS * toll
                for at in zone:
                    self.strikers[at] = (*self.strikers.get(at, ()), foe)
        self._spent = {foe for foe in self._tolls if (foe.id, me.id) in state.turn.struck}
        self._moves: dict[tuple[str, int], dict[Square, MoveOption]] = {}
        self._floods: dict[tuple[int, bool], list[paths.Flood]] = {}

    def _relief(self, foe: Combatant) -> float:
        """What a friend who acts before this foe is spared, once its one attack has been drawn."""
        state, spared = self._state, [0.0]
        for ally in self._survey.allies if foe.guard and foe.creature.opportunities == 1 else ():
            if not (foe.guard and ally.favourite and self._survey.acts_before(ally, foe)):
                continue
            if threat.threatens(state, foe.creature, ally.creature):
                steps = map(ally.creature.placed, movement.open_steps(state, ally.creature))
                cornered = all(threat.threatens(state, foe.creature, there) for there in steps)
                if ally.creature.prone or (ally.favourite.provokes and cornered):
                    spared.append(ally.loss(foe.opportunity_on(ally)))
            elif ally.favourite.melee and ally.favourite.reach[-1] < foe.guard.reach[0]:
                apart = space.steps_between(ally.creature, foe.creature)
                if foe.guard.reach[-1] < apart <= ally.creature.speed + 1:
                    spared.append(0.5 * ally.loss(foe.opportunity_on(ally)))
        return max(spared)

    def provoking(self, at: Square) -> float:
        return sum([self._tolls[foe] for foe in self.strikers[at]]) if at in self.strikers else 0.0

    def toll(self, path: Path) -> float:
        left = (self._me.at, *path[:-1])
        struck = dict.fromkeys([foe for at in left if at in self.strikers for foe in self.strikers[at]])
        return sum([self._tolls[foe] for foe in struck if foe not in self._spent]) + _EFFORT * len(path)

    def steps(self, me: Combatant) -> list[MoveOption]:
        if legal.untimely(self._state, me.creature, "step"):
            return []
        return [MoveOption(to, "step", _EFFORT) for to in movement.open_steps(self._state, me.creature)]

    def moves(self, me: Combatant, gait: str, actions: int = 1) -> dict[Square, MoveOption]:
        """The cheaper of two ways to each square: round every threat, or straight there."""
        if legal.untimely(self._state, me.creature, gait):
            return {}
        creature = me.creature
        budget = actions * creature.speed if gait == "move" else movement.budget(self._state, creature, gait)
        if (gait, budget) not in self._moves:
            self._moves[gait, budget] = self._search(gait, budget)
        return self._moves[gait, budget]

    def _search(self, gait: str, budget: int) -> dict[Square, MoveOption]:
        *careful, direct = self._flood(budget, gait == "charge")
        leaving = 0.0 if gait == "withdraw" else self.toll(((0, 0),))
        found: dict[Square, MoveOption] = {}
        for flood in careful if careful and gait != "withdraw" else [direct]:
            halves = flood.halves
            found = {at: MoveOption(at, gait, leaving + _EFFORT * halves[at], flood) for at in flood.stops()}
        if careful and gait != "withdraw":
            drawing = min(self._tolls.values()) < 0
            for at in direct.stops():
                if at not in found or drawing:
                    way = MoveOption(at, gait, self.toll(direct.path(at)), direct)
                    found[at] = way if at not in found or way.toll < found[at].toll else found[at]
        return found

    def _flood(self, budget: int, headlong: bool) -> list[paths.Flood]:
        if (budget, headlong) not in self._floods:
            state, me = self._state, self._me.creature
            floods = [paths.flood(state, me, budget, headlong=headlong)]
            # Those who threaten where it stands strike whichever way it goes, and only once.
            sunk = self._spent.union(self.strikers.get(me.at, ()))
            avoid = {
                at
                for at, foes in self.strikers.items()
                if at in floods[0].halves and not sunk.issuperset(foes)
            }
            if avoid:
                floods.insert(0, paths.flood(state, me, budget, headlong=headlong, avoid=avoid))
            self._floods[budget, headlong] = floods
        return self._floods[budget, headlong]
