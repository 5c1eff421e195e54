"""A plan in one line."""

from game.ai.decision import MoveReason
from game.ai.veteran.moves import MoveOption
from game.ai.veteran.plans import NOTHING, Plan, Planner
from game.ai.veteran.square_values import SquareValues
from game.engine.commands import Prepare
from game.engine.grid import square_name
from game.engine.traits import Zone

_VERBS = {"step": "steps", "move": "moves", "run": "runs", "withdraw": "withdraws"}
_DRAWING = "drawing an attack to spare a friend"
_WORTH_SAYING = 0.5


def explain(planner: Planner, plan: Plan) -> str:
    action, opening = plan.action, plan.opening
    way = plan.before if plan.before.gait or action is not NOTHING else plan.after
    # A step is there for all to see, so its reason must not give a prepared action away.
    if action is NOTHING or (isinstance(action.command, Prepare) and way.gait):
        return (
            _after_going(way, _heeded(planner, way) or [_purpose(planner.squares, way)]) if way.gait else ""
        )
    if action.why and (way.gait == "charge" or plan.first is action.command):
        return sentence(", ".join([action.why, *(f"going {it}" for it in _skirting(planner, way))]))
    if way.gait in ("", "charge"):
        return sentence(", then ".join([opening.words, action.words] if opening else [action.words]))
    heeded = _heeded(planner, way)
    if opening and opening.comes_first:
        return sentence(", ".join([opening.words, f"then {_going(way)}", *heeded, f"then {action.words}"]))
    return _after_going(
        way, [*heeded, *([f"then {opening.words}"] if opening else []), f"then {action.words}"]
    )


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""


def _going(way: MoveOption) -> str:
    return way.words or f"{_VERBS[way.gait]} to {square_name(way.at)}"


def _after_going(way: MoveOption, rest: list[str]) -> MoveReason:
    reason = MoveReason(sentence(", ".join([_going(way), *rest])))
    reason.purpose = sentence(", ".join(rest))
    return reason


def _heeded(planner: Planner, way: MoveOption) -> list[str]:
    """What on the board, besides blows, made it go this way."""
    if way.why or way.toll < 0:
        return [way.why or _DRAWING]
    squares, start = planner.squares, planner.me.at
    here, there = (squares.footing.get(at, {}) for at in (start, way.at))
    gains = {reason: there.get(reason, 0) - here.get(reason, 0) for reason in here | there}
    best = max(gains, key=gains.__getitem__, default="")
    found = [best] if best and gains[best] > _WORTH_SAYING else []
    if squares.on_a_brink(start) and not squares.on_a_brink(way.at):
        found.append("where no push can send it into harm")
    if way.lead and way.gait == "move":
        found.append("slipping out of reach first")
    return (found + _skirting(planner, way))[:2]


def _skirting(planner: Planner, way: MoveOption) -> list[str]:
    found = []
    for it in planner.move_options.skirted(way):
        if isinstance(it, Zone):
            found.append(f"round the {it.name.lower()}")
        elif it.creature.allowed("halt-movers"):
            found.append(f"wide of {it.name}, who would stop it")
    return found


def _purpose(squares: SquareValues, way: MoveOption) -> str:
    here = squares.survey.me.at
    safer = squares.caution * (squares.danger(here, 0) - squares.danger(way.at, 0))
    nearer = squares.prospect(way.at) - squares.prospect(here)
    pressing = squares.value(way.at) - squares.value(here) - safer - nearer
    rest = "to keep out of reach" if squares.aloof else "to threaten a foe"
    reasons = {"where it is safer": safer, squares.errand.purpose: nearer, rest: pressing}
    return max(reasons, key=reasons.__getitem__)
