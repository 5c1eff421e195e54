"""A plan in one line."""

from game.ai.veteran.moves import MoveOption
from game.ai.veteran.plans import NOTHING, Plan
from game.ai.veteran.square_values import SquareValues
from game.engine.commands import Prepare
from game.engine.grid import square_name

_VERBS = {"step": "steps", "move": "moves", "run": "runs", "withdraw": "withdraws"}


def explain(squares: SquareValues, plan: Plan) -> str:
    if plan.action is NOTHING:
        parts = [_going(squares, way, why=True) for way in (plan.before, plan.after)]
    elif isinstance(plan.action.command, Prepare) and plan.before.gait:
        # The step is there for all to see, so its reason must not give the secret away.
        parts = [_going(squares, plan.before, why=True)]
    elif plan.action.why and (plan.before.gait == "charge" or plan.first is plan.action.command):
        parts = [plan.action.why]
    else:
        parts = [_going(squares, plan.before), plan.opening.words if plan.opening else "", plan.action.words]
        if plan.opening and plan.opening.comes_first:
            parts[:2] = parts[1], parts[0]
    return sentence(", then ".join(filter(None, parts)))


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""


def _going(squares: SquareValues, way: MoveOption, *, why: bool = False) -> str:
    if way.gait not in _VERBS:
        return ""
    words, here = f"{_VERBS[way.gait]} to {square_name(way.at)}", squares.survey.me.at
    if way.toll < 0:
        return f"{words}, drawing an attack to spare a friend"
    if not why:
        return words
    safer = squares.caution * (squares.danger(here, 0) - squares.danger(way.at, 0))
    nearer = squares.prospect(way.at) - squares.prospect(here)
    pressing = squares.value(way.at) - squares.value(here) - safer - nearer
    aim = "for the objective" if squares.task else "to be ready to attack"
    reasons = {"where it is safer": safer, aim: nearer, "to threaten a foe": pressing}
    return f"{words}, {max(reasons, key=reasons.__getitem__)}"
