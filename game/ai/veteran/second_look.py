"""The master's second look at a plan: the round that would follow, and how its side would then stand.

Each sign is a plain measure. What it is worth was learnt from play, and is in `weights.SIGNS`.
"""

from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.coming_round import coming_round
from game.ai.veteran.plans import Plan, Planner
from game.engine.creature import Creature
from game.engine.rules import space, strike, threat

Signs = dict[str, float]


def second_look(planner: Planner, plan: Plan) -> float:
    """What to add to the plan's score."""
    return worth_of(signs(planner, plan))


def worth_of(found: Signs) -> float:
    return sum([weights.SIGNS[name] * value for name, value in found.items()])


def signs(planner: Planner, plan: Plan) -> Signs:
    survey, me = planner.survey, planner.survey.me
    coming, there = coming_round(planner.squares, plan), me.creature.placed(plan.end)

    def falls(side: list[Combatant]) -> float:
        return sum([(1 - coming.standing[it]) * it.power for it in side])

    placing = _placing(planner, plan, there)
    placing["next blow"] = coming.standing[me] * _next_blow(planner, there, coming.standing)
    return {
        "dealt": coming.dealt,
        "borne": coming.borne,
        "borne by friends": coming.borne_by_friends,
        "own fall": falls([me]),
        "friends' falls": falls(survey.allies),
        "foes' falls": falls(survey.foes),
        **_deed(planner, plan),
        **{f"{'fighter' if me.fights else 'shooter'}: {name}": value for name, value in placing.items()},
    }


def _deed(planner: Planner, plan: Plan) -> Signs:
    order, action = planner.survey.combatants, plan.action
    harms = [(it, harm) for it, harm in action.harms if it.team != planner.me.team]
    return {
        "damage": sum([harm.damage for _, harm in harms]),
        "felling": sum([it.power * harm.drops for it, harm in harms]),
        "on one who acts soon": sum(
            [it.loss(harm) * (1 - order.index(it) / len(order)) for it, harm in harms]
        ),
        "blows met": plan.before.toll + plan.after.toll,
        "charging": float(plan.before.gait == "charge"),
    }


def _placing(planner: Planner, plan: Plan, there: Creature) -> Signs:
    """Distances are in half moves of six squares."""
    state, survey, squares = planner.state, planner.survey, planner.squares

    def nearest(it: Creature, others: list[Combatant], most: int) -> float:
        return min([most] + [space.steps_between(it, other.creature) for other in others]) / 3

    to_foe = nearest(there, survey.foes, 16)
    front = min([nearest(it.creature, survey.foes, 16) for it in survey.allies], default=to_foe)
    shooters = [it for it in survey.foes if not it.fights]
    return {
        "danger": squares.caution * squares.dangers.at(plan.end, plan.action.armour),
        "from a friend": nearest(there, survey.allies, 10),
        "from a foe": to_foe,
        "ahead": min(3.0, max(0.0, front - to_foe)),
        "threatened": sum([threat.threatens(state, it.creature, there) for it in survey.foes]),
        "at a shooter": float(any(threat.threatens(state, there, it.creature) for it in shooters)),
        "in sight": sum([squares.threats[it].access(plan.end, there.span)[1][1] / 2 for it in shooters]),
    }


def _next_blow(planner: Planner, there: Creature, standing: dict[Combatant, float]) -> float:
    """The best that it could strike from there next turn, if everyone stayed put."""
    option, best = planner.survey.me.favourite, 0.0
    for foe in planner.survey.foes if option else ():
        assert option
        near = space.steps_between(there, foe.creature) <= option.reach[-1] + option.melee
        if near and planner.has_line(there.at, foe):
            situation = strike.PLAIN
            if option.rolled:
                situation = strike.read_board(planner.state, there, foe.creature, option.means)[0]
            best = max(best, standing[foe] * foe.suffers(option, situation))
    return best
