"""What sets a prepared action off, what it would do now, and whether it could."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game.engine.checks import Refusal
from game.engine.commands import (
    IT,
    MOST_CONDITIONS,
    Aid,
    Attack,
    Call,
    Cast,
    Close,
    Command,
    FirstAid,
    Give,
    Move,
    Open,
    PickUp,
    Prepare,
    PreparedMove,
    Shove,
    Step,
    Treat,
    Trigger,
    Trip,
    Use,
    UsePower,
)
from game.engine.creature import Creature, Preparation, Sighting
from game.engine.grid import Square, gap, reading_order, square_name
from game.engine.rules import actions, areas, movement, paths, powers, space, spells
from game.engine.state import State

GROUPS = ("enemy", "ally", "anyone")

TARGETED = (Attack, Shove, Trip, Cast, Use, UsePower, Give, Aid, FirstAid, Treat)


@dataclass(frozen=True)
class Response:
    """A prepared action with its blanks filled in."""

    command: Command
    step: Square | None = None
    """A 5-foot step to take first."""
    later: str | Square | None = None
    """For a step that is put off: whom it is away from, or where it is to."""


def check_prepare(state: State, creature: Creature, plan: Prepare) -> None:
    """Only the form is checked: what is impossible now may be possible when it fires."""
    then = plan.then
    if isinstance(then, PreparedMove):
        if plan.step:
            raise Refusal("prepare", "A prepared move cannot include a 5-foot step.")
        if (then.direction is None) == (then.to is None):
            raise Refusal("prepare", "A prepared move goes one way: away, toward, or to a square.")
    else:
        check_preparable(creature, then)
    if isinstance(then, TARGETED) and then.target not in (None, IT):
        state.creature(then.target, "prepare")
    if len(plan.conditions) > MOST_CONDITIONS:
        raise Refusal("prepare", f"An action can wait for {MOST_CONDITIONS} conditions at most.")
    # What is not yet carried may turn out to be a scroll.
    area = _aims_itself(creature, then) or (isinstance(then, Use) and not creature.carries(then.item))
    for when in plan.conditions:
        _check_condition(state, when, area=area)


def check_preparable(creature: Creature, then: Command) -> None:
    if isinstance(then, Move):
        raise Refusal(
            "prepare", "A prepared move finds its path when it fires: say away, toward, or to a square."
        )
    if isinstance(then, Step):
        raise Refusal("prepare", "A 5-foot step cannot be prepared alone, but can be added to an action.")
    if (cost := actions.cost_for(creature, then)) not in ("standard", "move"):
        what = "no action of a turn" if cost == "any-time" else f"a {cost} action"
        raise Refusal("prepare", f"That is {what}. Only one standard or move action can be prepared.")
    if isinstance(then, UsePower) and powers.power_of(creature, then.power)[1].swaps:
        raise Refusal(
            "prepare", "Trading places cannot be prepared: it would cancel any attack with no roll."
        )


def _check_condition(state: State, when: Trigger, *, area: bool) -> None:
    if when.who is None and when.event not in ("clear-area", "called"):
        raise Refusal("prepare", "The condition needs a subject.")
    if when.who is not None and when.who not in GROUPS:
        state.creature(when.who, "prepare")
    if when.event == "enters" and not when.squares:
        raise Refusal("prepare", "Mark at least one square to watch.")
    if when.event == "does" and not when.action:
        raise Refusal("prepare", "Name the action to wait for.")
    for key, least in ("count", 1), ("over", 0), ("within", 0):
        if (getattr(when, key) or 0) < least:
            raise Refusal("prepare", f"The condition's “{key}” cannot be under {least}.")
    if when.event == "clear-area" and not area:
        raise Refusal("prepare", "Only an area spell or power can wait for a clear area.")


def is_subject(owner: Creature, plan: Prepare, other: Creature) -> bool:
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
    if subject.absent:
        raise Refusal("latecomer", f"{subject.name} has not arrived.")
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
    """What firing a plan of one condition would do now. Refuses if the action is not possible."""
    then = plan.then
    if isinstance(then, PreparedMove):
        return Response(_prepared_move(state, owner, then, subject))
    goal = (subject.at, subject.span) if subject else None
    if isinstance(then, PickUp):
        goal = then.square, 1
    elif isinstance(then, Open | Close):
        goal = then.door, 1
    elif isinstance(then, TARGETED) and then.target:
        if then.target == IT:
            if subject is None and not _aims_itself(owner, then):
                raise Refusal("prepare", "There is nobody to act on.")
            then = replace(then, target=subject.id) if subject else then
        else:
            target = state.creature(then.target, "prepare")
            goal = target.at, target.span
    step = plan.step
    later = subject.id if step == "away" and subject else None if isinstance(step, str) else step
    if isinstance(later, tuple) and steps_first(owner, later, subject):
        if later in movement.open_steps(state, owner):
            return Response(_possible(state, owner.placed(later), plan, then), later)
        later = None
    try:
        return Response(_possible(state, owner, plan, then), later=later)
    except Refusal:
        if step != "toward":
            raise
        spot, span = goal or (owner.at, 1)
        steps = movement.open_steps(state, owner)
        for to in sorted(steps, key=lambda to: (crow_flies(owner, to, spot, span), reading_order(to))):
            with suppress(Refusal):
                return Response(_possible(state, owner.placed(to), plan, then), to)
        raise


def steps_first(owner: Creature, to: Square, subject: Creature | None) -> bool:
    return subject is None or crow_flies(owner, to, subject.at, subject.span) <= crow_flies(
        owner, owner.at, subject.at, subject.span
    )


def _aims_itself(owner: Creature, then: Command) -> bool:
    spell = spells.spell_of(owner, then) if isinstance(then, spells.Magic) else None
    return spell is not None and spell.is_area


def _possible(state: State, owner: Creature, plan: Prepare, then: Command) -> Command:
    if isinstance(then, spells.Magic) and _aims_itself(owner, then):
        spell = spells.check_means(owner, then)
        aim = then.aim or areas.best_aim(state, owner, spell)
        if aim is None:
            raise Refusal("prepare", "No aim catches an enemy and spares every friend.")
        areas.check_aim(state, owner, spell, aim)
        if plan.when.event == "clear-area" and areas.clear_catch(state, owner, spell, aim) < plan.when.count:
            enough = "an enemy" if plan.when.count == 1 else f"{plan.when.count} enemies"
            words = (
                f"Its aim does not catch {enough} and spare"
                if then.aim
                else f"No aim catches {enough} and spares"
            )
            raise Refusal("prepare", f"{words} every friend.")
        then = replace(then, aim=aim, target=None)
    actions.check_possible(state, owner, then)
    return then


def _prepared_move(state: State, owner: Creature, move: PreparedMove, subject: Creature | None) -> Move:
    movement.check_able(owner, "move")
    reach, sign = paths.flood(state, owner, owner.speed), -1 if move.direction == "away" else 1
    if move.to == owner.at:
        raise Refusal("prepare", f"{owner.name} is already at {square_name(owner.at)}.")
    if move.to:
        if move.to not in reach.stops():
            raise Refusal("prepare", f"No one move ends at {square_name(move.to)}.")
        return Move(paths.shortest_of_cheapest(state, owner, move.to, reach.cost(move.to)))
    if subject is None:
        raise Refusal("prepare", "There is nobody to move from or towards.")

    def rank(at: Square) -> tuple[int, int, Square]:
        return sign * crow_flies(owner, at, subject.at, subject.span), reach.cost(at), reading_order(at)

    best = min([owner.at, *reach.stops()], key=rank)
    if best == owner.at:
        raise Refusal("prepare", f"No square within one move is any {'farther' if sign < 0 else 'nearer'}.")
    return Move(paths.shortest_of_cheapest(state, owner, best, reach.cost(best)))


def step_put_off(state: State, owner: Creature, later: str | Square) -> Square | None:
    """Where `Response.later` comes to, now that its time has come."""
    if not isinstance(later, str):
        return later if later in movement.open_steps(state, owner) else None
    subject = state.creatures[later]

    def apart(at: Square) -> int:
        return crow_flies(owner, at, subject.at, subject.span)

    farther = [to for to in movement.open_steps(state, owner) if apart(to) > apart(owner.at)]
    return min(farther, key=lambda to: (-apart(to), reading_order(to)), default=None)


def arm(state: State, owner: Creature) -> None:
    if owner.prepared and (plan := owner.prepared.plan):
        first, *others = (facts(state, owner, it) for it in plan.alternatives)
        owner.prepared = Preparation(plan, True, first, tuple(others))


def armed_plan(creature: Creature) -> Prepare | None:
    return creature.prepared.plan if creature.prepared and creature.prepared.armed else None


def facts(state: State, owner: Creature, plan: Prepare) -> tuple[Sighting, ...]:
    """What now holds of each subject. A checkpoint condition fires on a fact that is new."""
    when = plan.when
    found: list[Sighting] = []
    for subject in state.in_order() if when.event in ("in-range", "unengaged", "enters") else ():
        if not is_subject(owner, plan, subject):
            continue
        if subject.absent:
            # It is adjacent to nobody already, so appearing is not breaking away.
            found += [(subject.id, None)] if when.event == "unengaged" else []
        elif when.event == "enters":
            found += [(subject.id, square) for square in subject.squares if square in when.squares]
        elif (when.event == "unengaged" and not space.engaged_with(state, owner, subject)) or (
            when.event == "in-range" and response_if_possible(state, owner, plan, subject)
        ):
            found.append((subject.id, None))
    return tuple(found)


def response_if_possible(
    state: State, owner: Creature, plan: Prepare, subject: Creature | None
) -> Response | None:
    with suppress(Refusal):
        return respond(state, owner, plan, subject)
    return None


def notices(state: State, owner: Creature, plan: Prepare, subject: Creature) -> bool:
    with suppress(Refusal):
        check_noticed(state, owner, plan, subject)
        return is_subject(owner, plan, subject)
    return False


def check_call(state: State, owner: Creature, command: Call) -> tuple[Prepare, Creature | None, Response]:
    if not (whole := owner.prepared and owner.prepared.plan):
        raise Refusal("prepare", f"{owner.name} has no prepared action to call.")
    if not (plan := next((it for it in whole.alternatives if it.when.event == "called"), None)):
        raise Refusal("prepare", f"{owner.name}'s action waits for its own condition, not for a call.")
    if not armed_plan(owner):
        raise Refusal("prepare", f"{owner.name}'s action cannot be called until its turn has ended.")
    subject = state.creatures.get(plan.when.who or "")
    if command.target:
        subject = state.creature(command.target, "prepare")
    return plan, subject, respond(state, owner, plan, subject)
