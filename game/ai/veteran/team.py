"""What a side as a whole is doing. Each of its creatures reads that from those who are nearest to it."""

from typing import Literal, NamedTuple

from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.survey import Survey
from game.engine.gear import Item
from game.engine.rules import objectives, orders, space, stalemate, strike
from game.engine.rules.strike import Situation
from game.engine.state import State

Stance = Literal["hold", "advance", "focus", "fall back", "contest"]

_STANDOFF = 3
"""The rounds with nobody hurt after which a side stops waiting for the other."""
_LONG_BATTLE = 8
"""Each round after this many counts as one of those, whoever is hurt."""
_TELLING = 1.5
"""The damage in a round by which a side must outshoot the other, for waiting to be worth its while."""


class TeamPlan(NamedTuple):
    stance: Stance
    caution: float
    """How much a blow that may come counts against one struck now."""
    pull: float
    """The worth of each square nearer the fight, as a share of an attack."""
    commitment: float
    """The share of the foes' first blows that the side will take in any case, and so need not be feared."""
    gathered: float
    """The share of its fighters who could come to blows this round."""
    is_screening: bool
    """It is a fighter, who waits by the shooters while they are winning."""
    mark: Combatant | None
    """The foe that its side can best bring down together."""


def team_plan(survey: Survey) -> TeamPlan:
    """It also raises the worth of hurting those foes whom its friends could finish."""
    me, stance = survey.me, _stance_in_a_fight(survey)
    edge = 0.0 if stance else _edge(survey)
    stance = stance or _stance_apart(survey, edge)
    urge = min(3.0, max(0.0, _rounds_idle(survey) - _STANDOFF) / 2)
    caution, pull, commitment = weights.CAUTION_APART, weights.PULL, 0.0
    if stance == "focus":
        caution, commitment = weights.CAUTION, weights.ENGAGED
        pull *= weights.JOINING + urge
    elif stance == "contest":
        caution, pull, commitment = weights.CAUTION, pull * weights.URGENCY, 1.0
    elif stance == "advance":
        pull *= weights.URGENCY + urge
        commitment = min(1.0, weights.COMMITMENT * _gathered(survey, 3) + urge / 3)
    if stance == "fall back":
        caution *= weights.FLIGHT
    if _is_being_shot_down(survey):
        caution, pull = caution * weights.SHOT_DOWN, pull / weights.SHOT_DOWN
    caution *= survey.patience * (1 if survey.allies else 0.6)
    gathered = 1.0 if stance in ("focus", "contest") else min(1.0, _gathered(survey, 2) + urge / 3)
    is_screening = stance != "advance" and edge > _TELLING and me.fights and me.creature.orders.do != "rush"
    return TeamPlan(stance, caution, pull, commitment, gathered, is_screening, _mark(survey))


def _stance_in_a_fight(survey: Survey) -> Stance | None:
    state, ours = survey.state, [survey.me, *survey.allies]
    if _is_losing_a_race(state, survey.me):
        return "contest"
    return "focus" if any(_at_blows(state, it, foe) for it in ours for foe in survey.foes) else None


def _stance_apart(survey: Survey, edge: float) -> Stance:
    state, ours = survey.state, [survey.me, *survey.allies]
    if not survey.joined:
        return "advance"
    if any(it.team == survey.me.team and it.held for it in state.objectives):
        return "hold"
    if edge > _TELLING and _rounds_idle(survey) <= _STANDOFF + 1:
        theirs, own = (sum([it.offence for it in side if it.fights]) for side in (survey.foes, ours))
        return "fall back" if theirs > 2 * own else "hold"
    if edge < -_TELLING or _rounds_idle(survey) > _STANDOFF or any(_waits(state, it) for it in survey.foes):
        return "advance"
    return "hold"


def _is_being_shot_down(survey: Survey) -> bool:
    """Looking one turn ahead, hanging back is always safer, and so it would hang back until it fell."""
    me = survey.me
    if not me.fights or me.hp >= me.creature.max_hp:
        return False
    fire = sum([_fire(survey.state, foe, [me]) for foe in survey.foes])
    return fire * weights.ROUNDS_LEFT * 2 > me.hp and _edge(survey) < -_TELLING


def _rounds_idle(survey: Survey) -> int:
    state = survey.state
    # The walk from one room or band to the next is no standoff.
    exploring = state.grid.doors or any(it.sheet.orders.wait is not None for it in state.creatures.values())
    if exploring:
        return stalemate.quiet_rounds(state)
    # Shots that achieve nothing are a standoff too.
    return max(state.round - state.last_damage, state.round - _LONG_BATTLE)


def _is_losing_a_race(state: State, me: Combatant) -> bool:
    """Whether an enemy is on its goal, or has its prize."""
    return state.on_map and any(
        any(it.team == aim.team for it in objectives.on_goal(state, aim))
        if aim.kind == "hold"
        else any(it.team == aim.team and it.carries(aim.target) for it in state.enemies(me.creature))
        for aim in state.objectives
        if aim.team != me.team
    )


def _at_blows(state: State, a: Combatant, b: Combatant) -> bool:
    reach = max([it.guard.reach[-1] for it in (a, b) if it.guard], default=1)
    near = space.steps_between(a.creature, b.creature) <= reach + 1
    return near and space.line_between(state, a.creature, b.creature)


def _waits(state: State, foe: Combatant) -> bool:
    return bool(foe.creature.prepared) or orders.stays(state, foe.creature)


def _edge(survey: Survey) -> float:
    """What its side gains by each round of waiting."""
    state, ours = survey.state, [survey.me, *survey.allies]
    return sum([_fire(state, it, survey.foes) for it in ours]) - sum(
        [_fire(state, it, ours) for it in survey.foes]
    )


def _fire(state: State, shooter: Combatant, targets: list[Combatant]) -> float:
    """The damage that it deals in a round if nobody comes any nearer."""
    most, shots = 0.0, [it for it in shooter.options if not (it.melee or it.gives_up_its_blade)]
    for target in targets if shots else ():
        distance = space.distance(state, shooter.creature, target.creature)
        for shot in shots:
            means = shot.means
            far = strike.longest_shot(means) if isinstance(means, Item) else shot.reach[-1]
            if distance <= far:
                damage = target.harm(shot, Situation(increments=strike.increments(means, distance))).damage
                damage -= max(0.0, target.loadout.recovery)
                if damage > most and space.line_between(state, shooter.creature, target.creature):
                    most = damage
    return most


def _gathered(survey: Survey, moves: int) -> float:
    """From 0 to 1, as more of its side's fighters are within so many moves of a foe."""
    state = survey.state
    fighters = [
        it for it in (survey.me, *survey.allies) if it.fights and not orders.stays(state, it.creature)
    ]
    near = [it for it in fighters if _steps_to_nearest(it, survey.foes) <= moves * it.creature.speed]
    return (len(near) / len(fighters)) ** 2 if fighters else 1.0


def _steps_to_nearest(it: Combatant, others: list[Combatant]) -> int:
    return min([space.steps_between(it.creature, other.creature) for other in others])


def _mark(survey: Survey) -> Combatant | None:
    """A blow counts for more on one whom its friends can also get at, above all before that one acts."""
    best, most = None, 0.0
    for foe in survey.foes:
        damage = 0.0
        for ally in survey.allies:
            if ally.favourite:
                beyond = space.steps_between(ally.creature, foe.creature) - ally.favourite.reach[-1]
                share = 1.0 if beyond <= 1 else 0.5 if beyond <= ally.creature.speed else 0.0
                damage += share * ally.offence * (1 if survey.acts_before(ally, foe) else weights.LATER)
        finish = min(1.0, damage / (1 + foe.hp))
        foe.power *= 1 + weights.FINISHING * finish
        if finish > 0.3 and finish * foe.power > most:
            best, most = foe, finish * foe.power
    return best
