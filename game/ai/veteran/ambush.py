"""What a foe who has prepared may be waiting to do. It is taken to strike the first who comes in range."""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.matchups import AttackOption
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.survey import Survey
from game.ai.veteran.team import TeamPlan
from game.engine.grid import Square
from game.engine.rules import movement, space, threat
from game.engine.rules.strike import Situation

AS_PREPARED = Situation(prepared=True)


class Ambush(NamedTuple):
    foe: Combatant
    toll: float


def _lying_in_wait(survey: Survey) -> Iterator[tuple[Combatant, AttackOption]]:
    for foe in survey.foes:
        waits = foe.creature.prepared and foe.creature.prepared.armed
        if waits and foe.favourite and space.makes_out(foe.creature, survey.me.creature):
            yield foe, foe.favourite


def _toll(survey: Survey, team: TeamPlan, foe: Combatant, option: AttackOption) -> float:
    """Somebody must draw the blow if the side is to attack, so only the rest counts against going first."""
    me, harm = survey.me, survey.me.harm(option, AS_PREPARED)
    loss = me.loss(harm) + harm.drops * me.offence
    spared = team.gathered * weights.DRAWN * (survey.first_blow(foe) if foe.fights else loss)
    alone = 2 - team.gathered if foe.fights else 1
    return weights.AMBUSH * survey.patience * alone * max(0.1 * loss, loss - spared)


def ambushes(survey: Survey, team: TeamPlan) -> Iterator[tuple[Ambush, frozenset[Square]]]:
    """Each with the places that its foe could strike with a step, unless the thinker is in one already."""
    state, me = survey.state, survey.me
    for foe, option in _lying_in_wait(survey):
        if foe.guard and option.melee:
            weapon, spots = threat.melee_weapons(foe.creature)[0], movement.open_steps(state, foe.creature)
            places = frozenset().union(
                *[
                    threat.places_in_reach(state, foe.creature, weapon, me.span, foe.creature.placed(at))
                    for at in (foe.at, *spots)
                ]
            )
            if me.at not in places:
                yield Ambush(foe, _toll(survey, team, foe, option)), places


def watching(survey: Survey, team: TeamPlan) -> dict[Combatant, float]:
    """The shooters who cannot see the thinker now, each with the price of coming into its sight."""
    return {
        foe: _toll(survey, team, foe, option)
        for foe, option in _lying_in_wait(survey)
        if not option.melee and not space.line_between(survey.state, foe.creature, survey.me.creature)
    }
