"""What it is worth to end the turn on a square."""

from collections.abc import Iterator

from game.ai import errands, reaching
from game.ai.veteran import weights
from game.ai.veteran.duels import Means
from game.ai.veteran.menace import CLOSE, MOVE, Access, Menace, is_engaged
from game.ai.veteran.survey import Piece, Survey
from game.ai.veteran.terrain import OPEN, Lure, lookout
from game.engine.gear import UNARMED
from game.engine.grid import Square, gap
from game.engine.rules import movement, space, strike, threat

_WINS = 1000.0


def either(a: float, b: float) -> float:
    """What a foe makes of a choice of two targets: a little more than the better."""
    return float((a**weights.CHOOSINESS + b**weights.CHOOSINESS) ** (1 / weights.CHOOSINESS))


def _splash(survey: Survey) -> dict[Square, float]:
    """What it risks by standing so near a friend that one spell could catch both."""
    risks: dict[Square, float] = {}
    for foe in survey.foes:
        for means in [it for it in foe.means if it.area][-1:]:
            assert means.cast_spell
            spread, far = 2 * max(1, means.cast_spell.spell.radius), foe.creature.speed + means.reach[-1]
            for ally in survey.allies:
                if space.steps_between(foe.creature, ally.creature) <= far:
                    risk = weights.SPLASH * min(ally.suffers(means), survey.me.suffers(means))
                    for at in survey.state.grid.around(ally.at, spread, ally.span):
                        risks[at] = max(risk, risks.get(at, 0))
    return risks


class Ground:
    """Run `study` before asking."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self._me = survey, survey.me
        self.caution = weights.CAUTION * survey.patience * (1 if survey.allies else 0.6)
        self.menaces: dict[Piece, Menace] = {}
        self.otherwise: dict[Piece, float] = {}
        """What each foe gains by attacking somebody else."""
        self.errand = errands.errand(survey.state, self._me.creature)
        self._dangers: dict[object, float] = {}
        self._values: dict[tuple[Square, int], float] = {}
        self._looks: dict[Square, tuple[float, list[tuple[Piece, Access, bool, bool]]]] = {}

    def study(self) -> Iterator[None]:
        survey, state, me = self.survey, self.survey.state, self._me
        places = [(piece, piece.at) for piece in survey.pieces if piece is not me]
        for piece, _ in places:
            self.menaces[piece] = Menace(survey, piece)
            yield
        self._beside: dict[Square, list[Piece]] = {}
        for foe in survey.foes:
            menace, best = self.menaces[foe], 0.0
            for other in foe.foes:
                if other is not me:
                    access, engaged = (
                        menace.access(other.at, other.span)[1],
                        is_engaged(foe, other.at, other.span, places),
                    )
                    best = max(
                        best, menace.reply(other, access, engaged, other.braced, other.hp, other.reacts).value
                    )
            self.otherwise[foe] = best
            for at in reaching.touching_places(state, me.creature, foe.creature):
                self._beside.setdefault(at, []).append(foe)
        self._splash = _splash(survey)
        self._aim = me.favourite
        self._attack = max([1.5] + [foe.suffers(me.favourite) for foe in survey.foes[:3] if me.favourite])
        self._attack = min(self._attack, 2 * max(1.5, me.offence))
        weapon = me.guard.thing if me.guard else UNARMED
        prey = [foe for foe in survey.foes if foe.id in survey.quarry] or survey.foes
        assert isinstance(weapon, type(UNARMED))
        goals = frozenset().union(
            *[reaching.striking_places(state, me.creature, f.creature, weapon) for f in prey]
        )
        self.lure = Lure(state, me.creature, self.errand.places if self.errand else goals)
        self._marks = [(foe, lookout(state.grid, foe.at)) for foe in prey]
        self._speed = me.creature.speed
        self.best_prospect = _WINS if self.errand else self._attack * (weights.PROSPECT + weights.BLUNDERS)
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
                dangers[key] = self._danger_from(*sight, armour)
            danger += dangers[key]
        return danger

    def _danger_from(self, foe: Piece, access: Access, engaged: bool, counters: bool, armour: int) -> float:
        me = self._me
        reply = self.menaces[foe].reply(me, access, engaged, me.braced + armour, me.hp, me.reacts)
        value = reply.value
        if counters and me.guard and reply.means and reply.means.melee:
            value = max(0.0, value - reply.likelihood * foe.suffers(me.guard))
        return either(value, self.otherwise[foe]) - self.otherwise[foe]

    def _look(self, at: Square) -> tuple[float, list[tuple[Piece, Access, bool, bool]]]:
        """The square's worth apart from danger, and how each foe could get at it."""
        if at in self._looks:
            return self._looks[at]
        me, worth, sights = self._me, self.prospect(at) - self.caution * self._splash.get(at, 0), []
        guard, beside = me.guard, self._beside.get(at)
        for foe in self.survey.foes:
            steps, access = self.menaces[foe].access(at, me.span)
            engaged = beside is not None and any(it is not foe and it.team == foe.team for it in beside)
            sights.append(
                (foe, access, engaged, guard is not None and self.meets_with_reach(foe, guard, steps))
            )
            if guard and steps in guard.reach and access[0] + access[1]:
                worth += self._pressure(at, foe, guard)
        self._looks[at] = worth, sights
        return worth, sights

    def meets_with_reach(self, foe: Piece, guard: Means, steps: int) -> bool:
        """Whether the foe must walk through its reach to get at it."""
        if not foe.guard or not self._me.creature.opportunities:
            return False
        return foe.guard.reach[-1] < guard.reach[-1] < steps and steps > foe.guard.reach[-1] + 1

    def _pressure(self, at: Square, foe: Piece, guard: Means) -> float:
        """What threatening a foe brings: attacks of opportunity, and flanks for friends who act first."""
        survey, state, worth = self.survey, self.survey.state, 0.0
        there = self._me.creature.placed(at)
        if not threat.threatens(state, there, foe.creature):
            return 0.0
        if there.opportunities and (foe.creature.prone or (foe.favourite and foe.favourite.provokes)):
            worth += foe.suffers(guard) * (0.9 if foe.creature.prone else weights.BLUNDERS)
        for ally in survey.allies:
            means, menace = ally.favourite, self.menaces[ally]
            if not (means and means is ally.guard and menace.access(foe.at, foe.span)[1][0] >= MOVE):
                continue
            places = reaching.places_around(state.grid, ally.span, foe.at, foe.span, means.reach)
            taken = movement.obstructions(state, ally.creature)[1] - {self._me.at}
            most = 2 if menace.access(foe.at, foe.span)[1][0] == CLOSE else 2 * menace.speed + 1
            if any(
                menace.walks.get(place, 999) <= most
                and place not in taken
                and threat.flanking_line(state, ally.creature.placed(place), there, foe.creature)
                for place in places
            ):
                gain = foe.suffers(means, strike.FLANKING.value) - foe.suffers(means)
                worth += gain * (0.8 if survey.acts_before(ally, foe) else 0.4)
        return worth

    def prospect(self, at: Square) -> float:
        """The pull of the objective, or else of next turn's attack."""
        me, distance = self._me, self.lure.distance(at)
        if self.errand:
            return self._duty(distance)
        pull = weights.PULL * (2 - self.survey.patience)
        if self._aim and not self._aim.melee:
            far = self._aim.reach[-1] + self._speed * bool(self._aim.cast_spell) // 2
            views = [view[at] for foe, view in self._marks if max(gap(at, me.span, foe.at, foe.span)) <= far]
            if any(views):
                return self._attack * weights.PROSPECT * (1 if OPEN in views else 0.6)
            return -self._attack * pull * distance / 2
        ready = weights.PROSPECT * (distance <= 2 * self._speed)
        return self._attack * (ready - pull * (distance - 0.75 * min(distance, self._speed)))

    def _duty(self, distance: float) -> float:
        assert self.errand
        objective = self.errand.objective
        if objective.kind == "hold":
            urgency = (objective.held + 1) / max(1, objective.rounds)
            return (4 + weights.DECISIVE * urgency**2) * (not distance) - 0.6 * distance
        if self.errand.fetch:
            return -0.6 * distance
        return -1.5 * distance if distance else _WINS
