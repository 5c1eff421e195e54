"""A plan in one line."""

from game.ai.decision import MoveReason
from game.ai.veteran.moves import MoveOption
from game.ai.veteran.plans import NOTHING, Plan
from game.ai.veteran.square_values import SquareValues
from game.engine.commands import Prepare
from game.engine.grid import square_name

_VERBS = {"step": "steps", "move": "moves", "run": "runs", "withdraw": "withdraws"}
_DRAWING = "drawing an attack to spare a friend"


def explain(squares: SquareValues, plan: Plan) -> str:
    action, opening = plan.action, plan.opening
    way = plan.before if plan.before.gait or action is not NOTHING else plan.after
    # A step is there for all to see, so its reason must not give a prepared action away.
    if action is NOTHING or (isinstance(action.command, Prepare) and way.gait):
        return _after_going(way, [_purpose(squares, way)]) if way.gait else ""
    if action.why and (way.gait == "charge" or plan.first is action.command):
        return sentence(action.why)
    drawing = [_DRAWING] if way.toll < 0 else []
    if way.gait not in _VERBS:
        return sentence(", then ".join([opening.words, action.words] if opening else [action.words]))
    if opening and opening.comes_first:
        return sentence(", ".join([opening.words, f"then {_going(way)}", *drawing, f"then {action.words}"]))
    return _after_going(
        way, [*drawing, *([f"then {opening.words}"] if opening else []), f"then {action.words}"]
    )


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""


def _going(way: MoveOption) -> str:
    return f"{_VERBS[way.gait]} to {square_name(way.at)}"


def _after_going(way: MoveOption, rest: list[str]) -> MoveReason:
    reason = MoveReason(sentence(", ".join([_going(way), *rest])))
    reason.purpose = sentence(", ".join(rest))
    return reason


def _purpose(squares: SquareValues, way: MoveOption) -> str:
    if way.toll < 0:
        return _DRAWING
    here = squares.survey.me.at
    safer = squares.caution * (squares.danger(here, 0) - squares.danger(way.at, 0))
    nearer = squares.prospect(way.at) - squares.prospect(here)
    pressing = squares.value(way.at) - squares.value(here) - safer - nearer
    aim = "for the objective" if squares.task else "to be ready to attack"
    reasons = {"where it is safer": safer, aim: nearer, "to threaten a foe": pressing}
    return max(reasons, key=reasons.__getitem__)
