"""What it is worth to end the turn on a square."""

from collections.abc import Iterator
from functools import cached_property

from game.ai import orders
from game.ai.matchups import AttackOption
from game.ai.veteran import ambush, footing, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import OPEN, SightLines, sight_lines, walks
from game.ai.veteran.errand import Errand
from game.ai.veteran.pushing import NO_PUSH, Brinks, PushThreat
from game.ai.veteran.survey import Survey
from game.ai.veteran.team import team_plan
from game.ai.veteran.threats import CLOSE, MOVE, NO_HELP, Access, Help, Threats
from game.engine.creature import Creature
from game.engine.grid import Square, body, gap
from game.engine.rules import cover, movement, space, threat
from game.engine.rules.orders import notices
from game.engine.rules.strike import Situation

_WINS = 1000.0
_RUN_UP = 3
_SCREEN = 2
"""How many steps from its shooters a fighter waits."""


def either(a: float, b: float) -> float:
    """What a foe makes of a choice of two targets: a little more than the better."""
    return float((a**weights.CHOOSINESS + b**weights.CHOOSINESS) ** (1 / weights.CHOOSINESS))


_Sight = tuple[Combatant, Access, Help, bool, PushThreat]
"""How one foe could get at a square, and whether it would have to brave a longer reach."""


class SquareValues:
    """Run `study` before asking."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self._me = survey, survey.me
        self.team = team_plan(survey)
        self.threats = Threats(survey)
        self.elsewhere: dict[Combatant, float] = {}
        """What each foe gains by attacking somebody else."""
        self._sunk: dict[Combatant, float] = {}
        """What it will gain beyond that, whoever goes in first."""
        self.errand = Errand(survey)
        self.task = self.errand.task
        self.caution = weights.FLIGHT if self.errand.is_cut_off else self.team.caution
        self._taken: dict[Combatant, set[Square]] = {}
        self._dangers: dict[object, float] = {}
        self._values: dict[tuple[Square, int], float] = {}
        self._looks: dict[Square, tuple[float, list[_Sight]]] = {}

    def study(self) -> Iterator[None]:
        survey, state, me = self.survey, self.survey.state, self._me
        self._near: dict[Square, list[Creature]] = {}
        """The foes who would be next to it on each square, or threaten it there."""
        for foe in survey.foes:
            next_turn, best = self.threats[foe], 0.0
            for other in foe.foes:
                if other is not me:
                    _, access, help = next_turn.on(other)
                    best = max(
                        best, next_turn.reply(other, access, help, other.stance, other.hp, other.reacts).value
                    )
            self.elsewhere[foe] = best
            if self.team.commitment and survey.allies:
                self._sunk[foe] = max(0.0, survey.first_blow(foe) - best)
            yield
            steps = range(foe.guard.reach.stop if foe.guard else 2)
            for at in space.places_around(state.grid, me.span, foe.at, foe.span, steps):
                self._near.setdefault(at, []).append(foe.creature)
        self.footing = footing.footing(survey, self.threats, self.caution)
        self._brinks = Brinks(survey)
        self._watching = ambush.watching(survey, self.team)
        self._aim = me.favourite
        self._attack = max([1.5] + [foe.suffers(me.favourite) for foe in survey.foes[:3] if me.favourite])
        self._attack = min(self._attack, 2 * max(1.5, me.offence))
        self._marks = [
            (
                foe,
                sight_lines(state.grid, foe.creature.squares),
                cover.BodiesSeenFrom(foe.at, cover.bodies(state, me.id, foe.id)),
            )
            for foe in (() if me.fights else self.errand.prey)
        ]
        self._shy = weights.SHYNESS * self._attack * survey.patience * orders.keeps_distance(me.creature)
        self.aloof = bool(self._shy) and not orders.is_cornered(state, me.creature)
        """It will not come to blows."""
        self._speed = me.creature.speed
        self.best_prospect = _WINS if self.task else self._attack * (weights.PROSPECT + weights.BLUNDERS)
        self.best_prospect += weights.POSTED if self.errand.station else 0
        yield

    def value(self, at: Square, armour: int = 0) -> float:
        """With `armour` added to its AC until its next turn."""
        if (at, armour) not in self._values:
            self._values[at, armour] = self._look(at)[0] - self.caution * self.danger(at, armour)
        return self._values[at, armour]

    def danger(self, at: Square, armour: int) -> float:
        """How much better off the foes are for its being there. They will attack somebody, if they can."""
        danger, dangers = 0.0, self._dangers
        for sight in self._look(at)[1]:
            if (key := (sight, armour)) not in dangers:
                dangers[key] = found = self._danger_from(*sight, armour)
                if found and (sunk := self._sunk.get(sight[0])):
                    bare = self._danger_from(*sight, 0) if armour else found
                    dangers[key] = max(0.0, found - self.team.commitment * min(bare, sunk))
            danger += dangers[key]
        return danger

    def danger_before_its_turn(self, at: Square) -> float:
        survey = self.survey
        return sum(
            [self._danger_from(*it, 0) for it in self._look(at)[1] if survey.acts_before(it[0], survey.me)]
        )

    def on_a_brink(self, at: Square) -> bool:
        return any(max(sight[-1]) > 1 for sight in self._look(at)[1])

    def _danger_from(
        self, foe: Combatant, access: Access, help: Help, counters: bool, push: PushThreat, armour: int
    ) -> float:
        me = self._me
        reply = self.threats[foe].reply(me, access, help, me.stance + armour, me.hp, me.reacts)
        value = max(reply.value + push.riding, push.instead)
        if counters and me.guard and reply.option and reply.option.melee:
            value = max(0.0, self.countered(foe, value, reply.likelihood))
        return either(value, self.elsewhere[foe]) - self.elsewhere[foe]

    def _look(self, at: Square) -> tuple[float, list[_Sight]]:
        """The square's worth apart from danger, and how each foe could get at it."""
        if at in self._looks:
            return self._looks[at]
        me, worth, sights = self._me, self.prospect(at), list[_Sight]()
        if at in self.footing:
            worth += sum(self.footing[at].values())
        guard, near = me.guard, self._near.get(at)
        there = me.creature.placed(at) if near or self.survey.guards else me.creature
        company = near or (self.survey.guards and self.survey.protectors_of(there))
        brink = at in self._brinks.places
        nearness = 0.0
        for foe in self.survey.foes:
            next_turn = self.threats[foe]
            steps, access = next_turn.access(at, me.span)
            if self._shy and access[0]:
                nearness = max(nearness, 1 - 0.75 * steps / (max(steps, next_turn.mobility.charge) + 1))
            help = next_turn.help_against(there, near or (), access) if company else NO_HELP
            counters = guard is not None and self.meets_with_reach(foe, guard, steps)
            push = self._brinks.threat(at, next_turn, access) if brink else NO_PUSH
            sights.append((foe, access, help, counters, push))
            if access[1] and foe in self._watching:
                worth -= self._watching[foe]
            if guard and steps in guard.reach:
                worth += self._pressure(at, foe)
        worth -= self._shy * nearness
        if self.survey.sleepers:
            there = me.creature.placed(at)
            worth -= weights.WAKING * any(
                notices(self.survey.state, it, there) for it in self.survey.sleepers
            )
        self._looks[at] = worth, sights
        return worth, sights

    def countered(self, foe: Combatant, value: float, likelihood: float) -> float:
        """What is left of the worth of an attack that has to come through its reach."""
        blow = self._me.opportunity_on(foe, moving=True)
        halts = blow.hit if self._me.creature.allowed("halt-movers") else 0
        return (1 - halts) * value - likelihood * foe.loss(blow)

    def meets_with_reach(self, foe: Combatant, guard: AttackOption, steps: int) -> bool:
        """Whether the foe must walk through its reach to get at it."""
        if not foe.guard or not self._me.creature.opportunities:
            return False
        return foe.guard.reach[-1] < guard.reach[-1] < steps and steps > foe.guard.reach[-1] + 1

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

    def prospect(self, at: Square) -> float:
        """The pull of the objective or of its station, or else of next turn's attack."""
        if self.task:
            return self._task_value(self.errand.distance(at))
        if station := self.errand.station:
            return (
                self._attack_prospect(at, posted=True)
                + weights.POSTED * (at in station.best)
                - self.errand.straying(at)
            )
        return self._attack_prospect(at, posted=False)

    def _attack_prospect(self, at: Square, *, posted: bool) -> float:
        me = self._me
        pull = self.team.pull * (2 - self.survey.patience)
        if self._aim and not self._aim.melee:
            far = self._aim.reach[-1] + (self._speed // 2 if self._aim.cast_spell or self._shy else 0)
            share = 0.0
            for foe, view, bodies in self._marks:
                if max(gap(at, me.span, foe.at, foe.span)) <= far and view[at]:
                    share = 1 if view[at] == OPEN and not bodies.cover(at) else 0.5
                    if share == 1:
                        break
            if share:
                return self._attack * weights.PROSPECT * share
            return 0.0 if posted else -self._attack * pull * self.errand.distance(at) / 2
        if self.errand.is_cut_off:
            return -weights.SHELTER * self._seen_from(at)
        distance = 0 if posted else self.errand.distance(at)
        if me.creature.orders.do == "rush" and not self.errand.door:
            # If it cannot strike this turn, it leaves itself room to charge.
            distance = max(distance, _RUN_UP)
        if self.team.is_screening:
            shooters = [it.creature for it in self.survey.allies if not it.fights]
            beyond = min([space.steps_to(it, at) for it in shooters], default=0) - _SCREEN
            return -self._attack * pull * (max(0, beyond) + weights.SCREENING * distance)
        ready = weights.PROSPECT if distance <= 2 * self._speed else 0
        return self._attack * (ready - pull * (distance - 0.75 * min(distance, self._speed)))

    @cached_property
    def _vantages(self) -> list[SightLines]:
        """From some of the places that the foes who shoot could move to."""
        state, found = self.survey.state, []
        for foe in self.survey.foes:
            places = [] if foe.fights else list(walks(state, foe.creature, foe.at, foe.creature.speed))
            found += [sight_lines(state.grid, body(at, foe.span)) for at in places[:: len(places) // 12 + 1]]
        return found

    def _seen_from(self, at: Square) -> float:
        """The share of those that have a line to it."""
        seen = [any(view[it] for it in body(at, self._me.span)) for view in self._vantages]
        return sum(seen) / max(1, len(seen))

    def _task_value(self, distance: float) -> float:
        assert self.task
        objective = self.task.objective
        if objective.kind == "hold":
            urgency = (objective.held + 1) / max(1, objective.rounds)
            there = weights.ON_GOAL * (2 if self.team.stance == "contest" else 1)
            return -0.6 * distance if distance else there + weights.DECISIVE * urgency**2
        if self.task.fetch:
            return -0.6 * distance
        return -1.5 * distance if distance else _WINS
