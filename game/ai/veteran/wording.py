"""A plan in one line."""

from game.ai.veteran.ground import Ground
from game.ai.veteran.plans import NOTHING, Plan
from game.ai.veteran.ways import Way
from game.engine.commands import Prepare
from game.engine.grid import square_name

_VERBS = {"step": "steps", "move": "moves", "run": "runs", "withdraw": "withdraws"}


def explain(ground: Ground, plan: Plan) -> str:
    if plan.deed is NOTHING:
        parts = [_going(ground, way, why=True) for way in (plan.before, plan.after)]
    elif isinstance(plan.deed.command, Prepare) and plan.before.gait:
        # The step is there for all to see, so its reason must not give the secret away.
        parts = [_going(ground, plan.before, why=True)]
    elif plan.deed.why and (plan.before.gait == "charge" or plan.first is plan.deed.command):
        parts = [plan.deed.why]
    else:
        parts = [_going(ground, plan.before), plan.chore.words if plan.chore else "", plan.deed.words]
        if plan.chore and plan.chore.comes_first:
            parts[:2] = parts[1], parts[0]
    line = ", then ".join(filter(None, parts))
    return f"{line[0].upper()}{line[1:]}." if line else ""


def _going(ground: Ground, way: Way, *, why: bool = False) -> str:
    if way.gait not in _VERBS:
        return ""
    words, here = f"{_VERBS[way.gait]} to {square_name(way.at)}", ground.survey.me.at
    if way.toll < 0:
        return f"{words}, drawing an attack to spare a friend"
    if not why:
        return words
    safer = ground.caution * (ground.danger(here, 0) - ground.danger(way.at, 0))
    nearer = ground.prospect(way.at) - ground.prospect(here)
    pressing = ground.value(way.at) - ground.value(here) - safer - nearer
    aim = "for the objective" if ground.errand else "to be ready to attack"
    reasons = {"where it is safer": safer, aim: nearer, "to threaten a foe": pressing}
    return f"{words}, {max(reasons, key=reasons.__getitem__)}"
