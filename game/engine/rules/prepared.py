"""What sets a prepared action off, what it would do now, and whether it could."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game.engine.checks import Refusal
from game.engine.commands import (
    IT,
    Aid,
    Attack,
    Call,
    Cast,
    Command,
    FirstAid,
    Heading,
    Move,
    PickUp,
    Prepare,
    PreparedMove,
    Treat,
    Use,
)
from game.engine.creature import Creature, Preparation
from game.engine.grid import Square, gap, reading_order
from game.engine.rules import actions, areas, movement, paths, space, spells
from game.engine.state import State

GROUPS = ("enemy", "ally", "anyone")

_TARGETED = (Attack, Cast, Use, Aid, FirstAid, Treat)


@dataclass(frozen=True)
class Response:
    """A prepared action with its blanks filled in."""

    command: Command
    step: Square | None = None
    """A 5-foot step to take first."""


def check_prepare(state: State, creature: Creature, plan: Prepare) -> None:
    """Only the form is checked: what is impossible now may be possible when it fires."""
    when, then = plan.when, plan.then
    moves = isinstance(then, PreparedMove)
    if not moves and (isinstance(then, Move) or actions.cost_of(then.do) not in ("standard", "move")):
        raise Refusal("prepare", "Only one standard or move action can be prepared.")
    if moves and plan.step:
        raise Refusal("prepare", "A prepared move cannot include a 5-foot step.")
    if when.who is None and when.event not in ("clear-area", "called"):
        raise Refusal("prepare", "The condition needs a subject.")
    if when.who is not None and when.who not in GROUPS:
        state.creature(when.who, "prepare")
    if when.event == "enters" and not when.squares:
        raise Refusal("prepare", "Mark at least one square to watch.")
    if when.count < 1 or when.over < 0 or (when.within or 0) < 0:
        raise Refusal("prepare", "The condition's numbers cannot be that low.")
    if isinstance(then, _TARGETED) and then.target not in (None, IT):
        state.creature(then.target, "prepare")
    spell = spells.spell_of(creature, then) if isinstance(then, Cast | Use) else None
    # What is not yet carried may turn out to be a scroll.
    unknown = isinstance(then, Use) and not creature.carries(then.item)
    if when.event == "clear-area" and not (unknown or (spell and spell.is_area)):
        raise Refusal("prepare", "Only an area spell can wait for a clear area.")


def is_subject(state: State, owner: Creature, plan: Prepare, other: Creature) -> bool:
    """Whether `other` is someone the condition is about, wherever it stands."""
    match plan.when.who:
        case "enemy":
            return other.team != owner.team
        case "ally":
            return other.team == owner.team and other.id != owner.id
        case "anyone":
            return other.id != owner.id
        case who:
            return other.id == who


def check_noticed(state: State, owner: Creature, plan: Prepare, subject: Creature) -> None:
    """Refuse a subject that is too far off, unseen or fallen to set the condition off."""
    when = plan.when
    if not subject.conscious and when.event not in ("damaged", "falls"):
        raise Refusal("prepare", f"{subject.name} has fallen.")
    if when.within is not None and space.distance(state, owner, subject) > when.within:
        raise Refusal("prepare", f"{subject.name} is not within {when.within}.")
    space.require_sight(state, owner, subject)


def crow_flies(creature: Creature, at: Square, other: Square, other_span: int) -> int:
    """The squared straight distance between bodies, were `creature` at `at`."""
    dx, dy = gap(at, creature.span, other, other_span)
    return dx * dx + dy * dy


def respond(state: State, owner: Creature, plan: Prepare, subject: Creature | None) -> Response:
    """What firing would do now. Refuses if the action is not possible."""
    then = plan.then
    if isinstance(then, PreparedMove):
        return Response(_prepared_move(state, owner, then.direction, subject))
    goal = (subject.at, subject.span) if subject else None
    if isinstance(then, PickUp):
        goal = then.square, 1
    elif isinstance(then, _TARGETED) and then.target:
        if then.target == IT:
            if subject is None and not _aims_itself(owner, then):
                raise Refusal("prepare", "There is nobody to act on.")
            then = replace(then, target=subject.id) if subject else then
        else:
            target = state.creature(then.target, "prepare")
            goal = target.at, target.span
    try:
        return Response(_possible(state, owner, plan, then))
    except Refusal:
        if plan.step != "toward":
            raise
        spot, span = goal or (owner.at, 1)
        steps = movement.open_steps(state, owner)
        for to in sorted(steps, key=lambda to: (crow_flies(owner, to, spot, span), reading_order(to))):
            with suppress(Refusal):
                return Response(_possible(state, owner.placed(to), plan, then), to)
        raise


def _aims_itself(owner: Creature, then: Command) -> bool:
    spell = spells.spell_of(owner, then) if isinstance(then, Cast | Use) else None
    return spell is not None and spell.is_area


def _possible(state: State, owner: Creature, plan: Prepare, then: Command) -> Command:
    if isinstance(then, Cast | Use) and _aims_itself(owner, then):
        spell = spells.check_means(owner, then)
        aim = then.aim or areas.best_aim(state, owner, spell)
        if aim is None:
            raise Refusal("prepare", "No aim catches an enemy and spares every friend.")
        areas.check_aim(state, owner, spell, aim)
        if plan.when.event == "clear-area" and areas.clear_catch(state, owner, spell, aim) < plan.when.count:
            raise Refusal("prepare", f"No aim catches {plan.when.count} enemies and spares every friend.")
        then = replace(then, aim=aim, target=None)
    actions.check_possible(state, owner, then)
    return then


def _prepared_move(state: State, owner: Creature, direction: Heading, subject: Creature | None) -> Move:
    if subject is None:
        raise Refusal("prepare", "There is nobody to move from or towards.")
    movement.check_able(owner, "move")
    reach, sign = paths.flood(state, owner, owner.speed), -1 if direction == "away" else 1

    def rank(at: Square) -> tuple[int, int, Square]:
        return sign * crow_flies(owner, at, subject.at, subject.span), reach.cost(at), reading_order(at)

    best = min([owner.at, *reach.stops()], key=rank)
    if best == owner.at:
        raise Refusal("prepare", f"No square within one move is any {'farther' if sign < 0 else 'nearer'}.")
    return Move(paths.shortest_of_cheapest(state, owner, best, reach.cost(best)))


def step_away(state: State, owner: Creature, subject: Creature) -> Square | None:
    def apart(at: Square) -> int:
        return crow_flies(owner, at, subject.at, subject.span)

    farther = [to for to in movement.open_steps(state, owner) if apart(to) > apart(owner.at)]
    return min(farther, key=lambda to: (-apart(to), reading_order(to)), default=None)


Sighting = tuple[str, Square | None]


def arm(state: State, owner: Creature) -> None:
    if owner.prepared and (plan := owner.prepared.plan):
        owner.prepared = Preparation(plan, True, facts(state, owner, plan))


def armed_plan(creature: Creature) -> Prepare | None:
    return creature.prepared.plan if creature.prepared and creature.prepared.armed else None


def facts(state: State, owner: Creature, plan: Prepare) -> tuple[Sighting, ...]:
    """What now holds of each subject. A checkpoint condition fires on a fact that is new."""
    when = plan.when
    found: list[Sighting] = []
    for subject in state.in_order():
        if not is_subject(state, owner, plan, subject):
            continue
        if when.event == "enters":
            found += [(subject.id, square) for square in subject.squares if square in when.squares]
        elif (when.event == "unengaged" and not space.engaged_with(state, owner, subject)) or (
            when.event == "in-range" and _response(state, owner, plan, subject)
        ):
            found.append((subject.id, None))
    return tuple(found)


def _response(state: State, owner: Creature, plan: Prepare, subject: Creature | None) -> Response | None:
    with suppress(Refusal):
        return respond(state, owner, plan, subject)
    return None


def notices(state: State, owner: Creature, plan: Prepare, subject: Creature) -> bool:
    with suppress(Refusal):
        check_noticed(state, owner, plan, subject)
        return is_subject(state, owner, plan, subject)
    return False


def check_call(state: State, owner: Creature, command: Call) -> tuple[Prepare, Creature | None, Response]:
    plan = armed_plan(owner)
    if plan is None or plan.when.event != "called":
        raise Refusal("prepare", f"{owner.name} has no armed action that waits to be called.")
    subject = state.creatures.get(plan.when.who or "")
    if command.target:
        subject = state.creature(command.target, "prepare")
    return plan, subject, respond(state, owner, plan, subject)
