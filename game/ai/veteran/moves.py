"""Where the veteran can go this turn, and what attacks of opportunity and zones it would meet."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from game.ai.routes import is_deadly
from game.ai.veteran import footing, weights
from game.ai.veteran.ambush import Ambush
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import HORIZON
from game.ai.veteran.survey import Survey
from game.engine.commands import Command, Move, Run, Step, Withdraw
from game.engine.creature import Creature
from game.engine.grid import Path, Square, places_covering
from game.engine.queries import legal
from game.engine.queries.ground import hazard
from game.engine.rules import actions, movement, opportunity, paths, space, threat, zones
from game.engine.traits import Zone

_EFFORT = 0.004
"""The price of a square, so that it never moves for nothing."""

Met = Combatant | Zone | Ambush
"""On a way: a foe who strikes at the movement, a zone, or the reach of a foe who has prepared."""


class MoveOption(NamedTuple):
    at: Square
    gait: str = ""
    """Empty for staying put."""
    toll: float = 0.0
    flood: paths.Flood | None = None
    route: Path = ()
    lead: Command | None = None
    """A step that comes before the path, or a power that does for one."""
    words: str = ""
    why: str = ""
    """These two for a way that is no gait."""

    @property
    def path(self) -> Path:
        return self.flood.path(self.at) if self.flood else self.route

    @property
    def commands(self) -> list[Command]:
        if self.gait == "step":
            return [Step(self.at)]
        lead, path = [self.lead] if self.lead else [], self.path
        going = Run(path) if self.gait == "run" else Move(path) if self.gait == "move" else Withdraw(path)
        return [*lead, going] if path else lead


class MoveOptions:
    def __init__(
        self,
        survey: Survey,
        unavoidable: Container[Zone] = (),
        ambushes: Iterable[tuple[Ambush, frozenset[Square]]] = (),
    ) -> None:
        self._survey, self._state, self._me = survey, survey.state, survey.me
        state, me = survey.state, survey.me
        self.strikers: dict[Square, tuple[Combatant, ...]] = {}
        """Who would strike if it provoked on each square."""
        self._tolls: dict[Combatant, float] = {}
        self._leaving: dict[Met, float] = {}
        """What each foe's blow at a movement would cost it, and each zone."""
        self._zones: dict[Square, tuple[Zone | Ambush, ...]] = {}
        self.trades: dict[Square, MoveOption] = {}
        heed = 1 if survey.patience else weights.RECKLESS
        for foe in survey.foes:
            if zone := opportunity.striking_zone(state, foe.creature, me.creature):
                still, moving = (foe.opportunity_on(me, moving=it) for it in (False, True))
                relief, halts = self._relief(foe), foe.creature.allowed("halt-movers")
                self._tolls[foe] = heed * (me.loss(still) + still.drops * me.offence - relief)
                stopped = moving.hit if halts else moving.drops
                self._leaving[foe] = heed * (me.loss(moving) + stopped * me.offence - relief)
                for at in zone:
                    self.strikers[at] = (*self.strikers.get(at, ()), foe)
        for patch in state.zones:
            # A big body does not enter again what is under it already.
            if zones.heeds(state, me.creature, patch) and patch.square not in me.creature.squares:
                if patch.zone not in self._leaving:
                    stops = hazard(patch, me.creature, patch.square)
                    lost = stops.halts * me.offence if stops else 0
                    care = weights.SUNK if patch.zone in unavoidable else heed
                    care = 1 if is_deadly(state, patch, me.creature) else care
                    self._leaving[patch.zone] = care * (footing.zone_loss(me, patch) + lost)
                for at in places_covering([patch.square], me.span):
                    self._zones[at] = (*self._zones.get(at, ()), patch.zone)
        for ambush, places in () if me.creature.orders.do == "rush" else ambushes:
            self._leaving[ambush] = ambush.toll
            for at in places:
                self._zones[at] = (*self._zones.get(at, ()), ambush)
        self._spent = {foe for foe in self._tolls if (foe.id, me.id) in state.turn.struck}
        self._moves: dict[tuple[str, int], dict[Square, MoveOption]] = {}
        self._floods: dict[tuple[Square, int, bool, frozenset[Square]], paths.Flood] = {}

    def _relief(self, foe: Combatant) -> float:
        """What a friend who acts before this foe is spared, once its one attack has been drawn."""
        if not self._me.fights:
            return 0.0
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

    def provoking(self, at: Square, only: Combatant | None = None) -> float:
        if at not in self.strikers:
            return 0.0
        return sum([self._tolls[foe] for foe in self.strikers[at] if only in (None, foe)])

    def met(self, path: Path, safe: int | None = 0, start: Square | None = None) -> list[Met]:
        """Who would strike on the way, and what it would enter. `safe` is as `movement.safe_squares`."""
        left = () if safe is None else (start or self._me.at, *path[:-1])[safe:]
        met: list[Met] = [
            foe for at in left if at in self.strikers for foe in self.strikers[at] if foe not in self._spent
        ]
        if self._zones:
            met += [zone for at in path for zone in self._zones.get(at, ())]
        return list(dict.fromkeys(met))

    def toll(self, path: Path, safe: int | None = 0, start: Square | None = None) -> float:
        return sum([self._leaving[it] for it in self.met(path, safe, start)]) + _EFFORT * len(path)

    def skirted(self, way: MoveOption) -> list[Met]:
        """What the straight way there would have met, and this one does not."""
        if not way.flood or way.lead or way.gait == "withdraw":
            return []
        direct = self._flood(self._me.creature, way.flood.cost(way.at), way.gait == "charge").path(way.at)
        return [it for it in self.met(direct) if it not in self.met(way.path)]

    def steps(self, me: Combatant) -> list[MoveOption]:
        if legal.untimely(self._state, me.creature, "step"):
            return []
        return [
            MoveOption(to, "step", self.toll((to,), None))
            for to in movement.open_steps(self._state, me.creature)
        ]

    def steps_after(self, way: MoveOption) -> list[MoveOption]:
        """For one whose move leaves it the step."""
        me = self._me.creature
        if way.lead or not (me.allowed("step-and-move") and actions.may_step(self._state, me)):
            return []
        free = movement.open_steps(self._state, me.placed(way.at))
        return [MoveOption(to, "step", self.toll((to,), None)) for to in free]

    def moves(self, me: Combatant, gait: str, actions: int = 1) -> dict[Square, MoveOption]:
        """The cheapest of a few ways to each square: round every threat and zone, or straight there."""
        if legal.untimely(self._state, me.creature, gait):
            return {}
        creature = me.creature
        budget = actions * creature.speed if gait == "move" else movement.budget(self._state, creature, gait)
        if (gait, budget) not in self._moves:
            found = self._moves[gait, budget] = self._search(self._me.creature, gait, budget)
            if (
                gait == "move"
                and budget <= HORIZON
                and self._me.at in self.strikers
                and creature.allowed("step-and-move")
            ):
                self._slip_away(found, budget)
            if gait == "move" and actions == 1:
                found.update(self.trades)
        return self._moves[gait, budget]

    def _slip_away(self, found: dict[Square, MoveOption], budget: int) -> None:
        """Add the ways that begin with a step to where fewer would strike."""
        for step in self.steps(self._me):
            if self.provoking(step.at) < self.provoking(self._me.at):
                for at, way in self._search(self._me.creature.placed(step.at), "move", budget).items():
                    if at != self._me.at and (at not in found or step.toll + way.toll < found[at].toll):
                        found[at] = way._replace(toll=step.toll + way.toll, lead=Step(step.at))

    def _search(self, mover: Creature, gait: str, budget: int) -> dict[Square, MoveOption]:
        safe, start, headlong = movement.safe_squares(self._state, gait), mover.at, gait == "charge"
        direct = self._flood(mover, budget, headlong)
        # Those who threaten where it stands strike whichever way it goes, and only once.
        sunk = self._spent.union(self.strikers.get(start, ()) if safe == 0 else ())
        threatened = [
            at for at, foes in self.strikers.items() if safe is not None and not sunk.issuperset(foes)
        ]
        shunned = [
            frozenset(direct.halves.keys() & it) - {start}
            for it in ([*threatened, *self._zones], self._zones, ())
        ]
        careful, *others = (self._flood(mover, budget, headlong, it) for it in dict.fromkeys(shunned))
        leaving, halves = self.toll((start,), safe, start), careful.halves
        found = {at: MoveOption(at, gait, leaving + _EFFORT * halves[at], careful) for at in careful.stops()}
        for at in found.keys() & self._zones.keys():
            found[at] = found[at]._replace(toll=self.toll(careful.path(at), safe, start))
        drawing = min(self._leaving.values(), default=0) < 0
        for flood in others:
            for at in flood.stops():
                if at not in found or drawing or found[at].flood is not careful:
                    way = MoveOption(at, gait, self.toll(flood.path(at), safe, start), flood)
                    found[at] = way if at not in found or way.toll < found[at].toll else found[at]
        return found

    def _flood(
        self, mover: Creature, budget: int, headlong: bool, avoid: frozenset[Square] = frozenset()
    ) -> paths.Flood:
        if (key := (mover.at, budget, headlong, avoid)) not in self._floods:
            self._floods[key] = paths.flood(self._state, mover, budget, headlong=headlong, avoid=avoid)
        return self._floods[key]
