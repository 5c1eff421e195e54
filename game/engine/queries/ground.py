"""What the ground would do to a creature that walks over it, or is pushed."""

from dataclasses import dataclass, replace

from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.events import Barrier
from game.engine.grid import Edge, Path, Square, edge_between
from game.engine.queries.rehearsal import Exposure, exposure
from game.engine.rules import effects, opportunity, outcomes, pushes, resistance, space, zones
from game.engine.state import Patch, State
from game.engine.traits import Zone


@dataclass(frozen=True)
class Hazard:
    """A zone that would act."""

    zone: Zone
    at: Square
    """Where the creature would be."""
    saves: float | None
    """Its chance, if the zone allows a save."""
    damage: float
    drops: float

    @property
    def halts(self) -> float:
        """The chance that it stops or hinders a mover."""
        payload = self.zone.payload
        hinders = payload.knocks_prone or (payload.effect and payload.effect.is_harmful)
        return 1.0 if self.zone.trap else 1 - (self.saves or 0) if hinders else 0.0


def hazard(patch: Patch, creature: Creature, at: Square) -> Hazard | None:
    """None if it would change nothing."""
    payload = zones.payload_of(patch)
    if not patch.zone.trap and effects.changes_nothing(payload, creature, creature):
        return None
    outcome = outcomes.of_payload(payload, creature)
    saves = outcomes.save_chance(payload, creature) if payload.save else None
    return Hazard(patch.zone, at, saves, outcome.damage, outcome.drops)


def hazards(state: State, creature: Creature, path: Path, *, pushed: bool = False) -> tuple[Hazard, ...]:
    """Each with the creature as it sets out, as far as it gets if it makes every save."""
    if pushed and (shed := effects.ended_by(creature.effects, "push")):
        creature = creature.copy()
        creature.effects = tuple(it for it in creature.effects if it not in shed)
    found: dict[str, Hazard | None] = {}
    for origin, to in zip((creature.at, *path), path if state.zones else (), strict=False):
        for patch in zones.met(state, creature, zones.newly_entered(creature, origin, to)):
            if patch.zone.id not in found:
                found[patch.zone.id] = hazard(patch, creature, to)
        if not pushed and any(it and it.zone.trap for it in found.values()):
            break
    return tuple(it for it in found.values() if it)


def winding_up_over(state: State, creature: Creature) -> list[Creature]:
    """The others whose wound-up blows will land where it stands."""
    squares = set(creature.squares)
    others = (it for it in state.creatures.values() if it.id != creature.id)
    return [it for it in others if it.wind_up and not squares.isdisjoint(it.wind_up.squares)]


@dataclass(frozen=True)
class PushCourse:
    """How a push would go if nothing cut it short."""

    target: Creature
    path: Path = ()
    exposures: tuple[Exposure, ...] = ()
    """The attacks of opportunity on the target."""
    hazards: tuple[Hazard, ...] = ()
    met: Barrier | None = None
    place: Square | None = None
    """Where it would have gone, but for what it met."""
    dice: Formula | None = None
    """What meeting that deals."""
    floors: bool = False
    blocker: Creature | None = None
    """Whom it met."""
    edge: Edge | None = None
    """The thin wall, or the door among them, that it met."""

    @property
    def end(self) -> Square:
        return self.path[-1] if self.path else self.target.at

    @property
    def collision(self) -> outcomes.Outcome:
        if not self.dice:
            return outcomes.Outcome(0, 0, 0)
        return outcomes.of_damage(self.dice, 1, 0, self.target.hp, resistance.against(self.target, None))


def push_course(state: State, pusher: Creature, target: Creature, squares: int) -> PushCourse:
    """The pusher may be a copy that stands elsewhere."""
    way = pushes.direction(pusher, target)
    if way is None or not target.conscious:
        return PushCourse(target)
    moved, exposures = target.copy(), dict[str, Exposure]()
    state = state.with_creatures(pusher, moved)
    course = PushCourse(target)
    for _ in range(squares):
        to = pushes.beyond(moved.at, way)
        if met := pushes.barrier(state, moved, to):
            dice, floors = pushes.damage_at(target, met), pushes.floors(target, met)
            blocker = space.standing_at(state, moved, to)[0] if met == "creature" else None
            edge = next((edge_between(*it) for it in state.grid.edges_met(moved.at, moved.span, to)), None)
            course = replace(course, met=met, place=to, dice=dice, floors=floors, blocker=blocker, edge=edge)
            break
        for enemy in opportunity.strikers(state, moved, moving=True):
            if enemy is not pusher and enemy.id not in exposures:
                exposures[enemy.id] = exposure(state, enemy, moved, "moving")
        moved.at, course = to, replace(course, path=(*course.path, to))
    risks = hazards(state, target, course.path, pushed=True)
    return replace(course, exposures=tuple(exposures.values()), hazards=risks)


def area_pushes(state: State, pusher: Creature, targets: list[Creature], squares: int) -> list[PushCourse]:
    """If every one of them is pushed, in the order that they would be.

    An enemy among them who saves stays where it is, so its blow is listed too.
    """
    courses, cleared = [], state
    for target in pushes.push_order(pusher, [it for it in targets if it.conscious]):
        course, alone = (push_course(it, pusher, target, squares) for it in (cleared, state))
        exposures = {it.enemy: it for it in alone.exposures + course.exposures}
        courses.append(replace(course, exposures=tuple(exposures.values())))
        cleared = cleared.with_creatures(target.placed(course.end))
    return courses
