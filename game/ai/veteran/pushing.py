"""What a push would cost the one who is pushed, and where one is to be feared."""

from functools import lru_cache
from typing import NamedTuple

from game.ai.matchups import ExpectedHarm
from game.ai.veteran import footing, weights
from game.ai.veteran.combatant import FLOORING, Combatant
from game.ai.veteran.survey import Survey
from game.ai.veteran.threats import MOVE, Access, NextTurnThreat
from game.engine.checks import objection
from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, Grid, Square, body, places_covering
from game.engine.queries.ground import PushCourse, push_course
from game.engine.rules import effects, manoeuvres, pushes, space, threat, zones
from game.engine.state import State


class Push(NamedTuple):
    loss: float
    words: str = ""
    """What does most of that."""


def push(survey: Survey, pusher: Creature, target: Combatant, squares: int) -> Push:
    state = survey.state
    course = push_course(state, pusher, target.creature, squares)
    parts = _met_on_the_way(survey, target, course)
    for exposure in course.exposures:
        if (striker := survey.combatant(exposure.enemy)) and striker.guard:
            blow = striker.opportunity_on(target, moving=True)
            parts.append(Push(target.loss(blow), f"past {striker.name}'s blade"))
    if course.path:
        moved = target.creature.placed(course.end)
        if wind_up := target.creature.wind_up:
            parts.append(Push(target.winding, f"to spoil its {wind_up.trait.name}"))
        held = [it for it in survey.combatants if any(e.holder == target.id for e in it.creature.effects)]
        if held and not threat.threatens(state, moved, pusher if held[0] is survey.me else held[0].creature):
            parts.append(
                Push(target.holding, f"to free {'itself' if held[0] is survey.me else held[0].name}")
            )
        if effects.ended_by(moved.effects, "push"):
            parts.append(Push(-weights.FREEDOM))
        before, after = (footing.unavoidable(survey, target, at) for at in (target.at, course.end))
        lying = footing.perils(survey, target, course.end)
        parts.append(Push(after - before, f"into {lying[0].name}" if lying else ""))
        if target.guard and not any(threat.threatens(state, moved, it.creature) for it in target.foes):
            parts.append(Push(weights.DRIVEN_OFF * target.offence, "out of reach"))
        parts.append(Push(_at_its_point(survey, pusher, target, moved), "to the end of its reach"))
    most = target.loss(ExpectedHarm(1, 0, target.hp + 1, 1))
    return Push(min(most, sum([it.loss for it in parts])), max(parts, default=Push(0)).words)


def _at_its_point(survey: Survey, pusher: Creature, target: Combatant, moved: Creature) -> float:
    """What the thinker gains if it has the longer weapon, and the foe must come past that again."""
    me = survey.me
    if not (
        me.guard and target.guard and target.team != me.team and target.guard.reach[-1] < me.guard.reach[-1]
    ):
        return 0.0
    before, after = (space.steps_between(pusher, it) for it in (target.creature, moved))
    if before <= target.guard.reach[-1] + 1 < after:
        return weights.BLUNDERS * target.loss(me.opportunity_on(target, moving=True))
    freed = before not in me.guard.reach and after in me.guard.reach
    return weights.PROSPECT * target.suffers(me.guard) if freed else 0.0


def riding(survey: Survey, pusher: Creature, target: Combatant, harm: ExpectedHarm) -> Push:
    """The push that comes with an attack, if one does. Its words are a clause to add to the attack's."""
    for payload, chance in harm.payloads:
        if payload.pushes:
            loss, words = push(survey, pusher, target, payload.pushes)
            return Push(chance * loss, f", to drive it {words}" if words.startswith(("into", "past")) else "")
    return Push(0.0)


def _met_on_the_way(survey: Survey, target: Combatant, course: PushCourse) -> list[Push]:
    parts = []
    if course.dice:
        hurt = course.collision
        floored = ((FLOORING, 1 - hurt.drops),) if course.floors else ()
        harm = ExpectedHarm(1, 0, hurt.damage - hurt.overkill, hurt.drops, floored)
        parts.append(
            Push(target.loss(harm), f"into {'someone' if course.met == 'creature' else f'the {course.met}'}")
        )
    for hazard in course.hazards:
        patch = next(
            it for it in zones.under(survey.state, body(hazard.at, target.span)) if it.zone == hazard.zone
        )
        parts.append(Push(footing.zone_loss(target, patch), f"into the {hazard.zone.name.lower()}"))
    return parts


@lru_cache(maxsize=16)
def _brinks(grid: Grid, zoned: tuple[Square, ...], span: int) -> frozenset[Square]:
    return places_covering({at for square in (*grid.pits, *zoned) for at in grid.around(square, 1)}, span)


def brinks(survey: Survey, who: Combatant) -> frozenset[Square]:
    """The places from which one square's push might end in a pit or a zone."""
    return _brinks(survey.state.grid, tuple([it.square for it in survey.state.zones]), who.span)


class PushThreat(NamedTuple):
    """What a foe gains by pushing the thinker off a brink."""

    riding: float = 0.0
    """On top of its attack."""
    instead: float = 0.0


NO_PUSH = PushThreat()


class Brink:
    """One place of the thinker's, with what it would lose by being pushed each way."""

    def __init__(self, survey: Survey, at: Square, known: dict[object, float]) -> None:
        """`known` is shared by its places, since one pit or patch of fire is as bad as another."""
        me, self._survey = survey.me, survey
        self._there = there = me.creature.placed(at)
        state, self._losses = State(survey.state.grid, {}), dict[str, float]()
        state.zones, state.turn = survey.state.zones, survey.state.turn
        for name, (dx, dy) in DIRECTIONS.items():
            to = at[0] + dx, at[1] + dy
            squares = body(to, me.span)
            if not state.grid.pits.isdisjoint(squares) or zones.under(state, squares):
                patches = zones.met(state, there, zones.newly_entered(there, at, to))
                key = pushes.barrier(state, there, to), *[(it.zone, it.dc) for it in patches]
                if key not in known:
                    # Any pusher on the far side sends it the same way.
                    pusher = there.placed((at[0] - dx * me.span, at[1] - dy * me.span))
                    pusher.id = ""
                    course = push_course(state, pusher, there, 1)
                    known[key] = sum([it.loss for it in _met_on_the_way(survey, me, course)])
                self._losses[name] = known[key]

    def threat_from(self, next_turn: NextTurnThreat, access: Access) -> PushThreat:
        state, foe, me = self._survey.state, next_turn.combatant, self._survey.me
        melee, view, _ = access
        riding = instead = 0.0
        near = self._loss_to(next_turn) if melee >= MOVE else 0.0
        for option in foe.options if foe.creature.has_traits or foe.creature.spells else ():
            chance = sum([chance for payload, chance in me.harm(option).payloads if payload.pushes])
            if option.melee:
                riding = max(riding, chance * near)
            elif (
                view
                and space.steps_between(foe.creature, self._there) <= option.reach[-1] + foe.creature.speed
            ):
                instead = max(instead, chance * weights.SHIFTS * max(self._losses.values(), default=0))
        if near and not objection(manoeuvres.check_able, state, foe.acting, "shove"):
            chance = manoeuvres.contest_in(foe.acting, self._there, "shove", flanking=False).chance
            instead = max(instead, weights.CHARGES * chance * near)
        return PushThreat(riding, instead)

    def _loss_to(self, next_turn: NextTurnThreat) -> float:
        """By the worst of the ways in which this foe could get to push it."""
        foe, there, most = next_turn.combatant, self._there, 2 * max(1, next_turn.mobility.move) + 1
        places = space.places_around(self._survey.state.grid, foe.span, there.at, there.span, space.TOUCH)
        ways = {
            pushes.direction(foe.creature.placed(at), there)
            for at in places
            if at == foe.at or next_turn.walks.get(at, 999) <= most
        }
        return max([loss for way, loss in self._losses.items() if way in ways], default=0.0)
