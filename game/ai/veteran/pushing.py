"""What a push would cost the one who is pushed, and where one is to be feared."""

from functools import lru_cache
from typing import NamedTuple

from game.ai.matchups import ExpectedHarm
from game.ai.veteran import footing, weights
from game.ai.veteran.combatant import FLOORING, Combatant
from game.ai.veteran.survey import Survey
from game.ai.veteran.threats import MOVE, Access, NextTurnThreat
from game.engine.creature import Creature
from game.engine.events import Barrier
from game.engine.grid import DIRECTIONS, Grid, Square, body, places_covering
from game.engine.queries.ground import PushCourse, push_course
from game.engine.rules import effects, pushes, space, threat, zones
from game.engine.sheet import Sheet, Size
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
def _brinks(grid: Grid, zoned: tuple[Square, ...], span: int) -> dict[Square, tuple[str, ...]]:
    found: dict[Square, tuple[str, ...]] = {}
    for x, y in places_covering([*grid.pits, *zoned], span):
        for name, (dx, dy) in DIRECTIONS.items():
            found[x - dx, y - dy] = (*found.get((x - dx, y - dy), ()), name)
    return found


def brinks(survey: Survey, who: Combatant) -> dict[Square, tuple[str, ...]]:
    """The places from which one square's push might end in a pit or a zone, with the directions."""
    return _brinks(survey.state.grid, tuple([it.square for it in survey.state.zones]), who.span)


class PushThreat(NamedTuple):
    """What a foe gains by pushing the thinker off a brink."""

    riding: float = 0.0
    """On top of its attack."""
    instead: float = 0.0


NO_PUSH = PushThreat()


class Brinks:
    """What the thinker would lose by being pushed from the places where that is to be feared."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._me, self.places = survey, survey.me, brinks(survey, survey.me)
        self._ground = State(survey.state.grid, {}, zones=survey.state.zones, turn=survey.state.turn)
        self._losses: dict[tuple[Square, str], float] = {}
        self._by_kind: dict[object, float] = {}
        """One pit or patch of fire is as bad as another."""

    def threat(self, at: Square, next_turn: NextTurnThreat, access: Access) -> PushThreat:
        melee, view, _ = access
        if melee < MOVE and not next_turn.pushes:
            return NO_PUSH
        foe, riding, instead = next_turn.combatant.creature, 0.0, 0.0
        near = self._loss_to(at, next_turn) if melee >= MOVE else 0.0
        for option, chance in next_turn.pushes:
            if option.melee:
                riding = max(riding, chance * near)
            elif view and space.steps_to(foe, at) <= option.reach[-1] + foe.speed:
                worst = max([self._loss(at, way) for way in self.places[at]])
                instead = max(instead, chance * weights.SHIFTS * worst)
        if near:
            instead = max(instead, weights.CHARGES * next_turn.shoves * near)
        return PushThreat(riding, instead)

    def _loss_to(self, at: Square, next_turn: NextTurnThreat) -> float:
        """By the worst of the ways in which this foe could get to push it."""
        foe, most, worst = next_turn.combatant, 2 * max(1, next_turn.mobility.move) + 1, 0.0
        for way in self.places[at]:
            behind = _behind(at, self._me.span, way, foe.span)
            if behind == foe.at or next_turn.walks.get(behind, 999) <= most:
                worst = max(worst, self._loss(at, way))
        return worst

    def _loss(self, at: Square, way: str) -> float:
        if (at, way) not in self._losses:
            ground, to = self._ground, pushes.beyond(at, way)
            there = self._me.creature.placed(at)
            zoned = ground.zones and zones.under(ground, body(to, there.span))
            patches = zones.met(ground, there, zones.newly_entered(there, at, to)) if zoned else []
            kind = _barrier(ground.grid, there.sheet.size, at, to), *[(it.zone, it.dc) for it in patches]
            if kind not in self._by_kind:
                # Any pusher on the far side sends it the same way.
                pusher = there.changed(id="", at=_behind(at, there.span, way, there.span))
                met = _met_on_the_way(self._survey, self._me, push_course(ground, pusher, there, 1))
                self._by_kind[kind] = sum([it.loss for it in met])
            self._losses[at, way] = self._by_kind[kind]
        return self._losses[at, way]


@lru_cache(maxsize=2048)
def _barrier(grid: Grid, size: Size, at: Square, to: Square) -> Barrier | None:
    return pushes.barrier(State(grid, {}), Creature.fresh("", Sheet(size=size), "blue", at), to)


def _behind(at: Square, span: int, way: str, pusher_span: int) -> Square:
    """Where a pusher would stand to send a body that way."""
    x, y = (
        own - pusher_span if step > 0 else own - span * step
        for own, step in zip(at, DIRECTIONS[way], strict=True)
    )
    return x, y
