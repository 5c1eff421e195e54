"""Plans that shove or trip."""

from collections.abc import Iterator
from functools import partial

from game.ai import reaching
from game.ai.matchups import ExpectedHarm
from game.ai.veteran import pushing
from game.ai.veteran.combatant import FLOORING, Combatant
from game.ai.veteran.plans import Planner, ScoredAction
from game.engine.checks import Refusal, objection
from game.engine.commands import Shove, Trip
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import opportunity, pushes, space
from game.engine.rules.manoeuvres import Contest, Manoeuvre, check_able, contest, contest_in


def manoeuvres(planner: Planner) -> Iterator[None]:
    state, me = planner.state, planner.me
    if objection(check_able, state, me.creature, "shove"):
        return
    for foe in planner.survey.foes:
        touching = places = reaching.touching_places(state, me.creature, foe.creature)
        if me.guard and isinstance(me.guard.means, Item):
            places = touching | reaching.striking_places(state, me.creature, foe.creature, me.guard.means)
        if places.isdisjoint(planner.reachable):
            continue
        chance = contest_in(me.creature, foe.creature, "shove", flanking=True).chance
        tries = (
            (Shove(foe.id), _shoving, touching, _most_by_shoving(planner, foe)),
            (Trip(foe.id), _tripping, places, foe.aftereffects(FLOORING)[0]),
        )
        for command, scored, where, most in tries if chance else ():
            actions_at = partial(scored, planner, foe)
            for merit, way in planner.spots(where):
                if not planner.could_beat(merit + chance * most):
                    break
                if planner.could_beat(merit + chance * most - _risk(planner, foe, command, way.at)):
                    for action in actions_at(way.at):
                        planner.add(way, action)
        yield


def _most_by_shoving(planner: Planner, foe: Combatant) -> float:
    """A rough ceiling, which spares it the tracing of pushes where there is nothing to push into."""
    survey, brinks = planner.survey, pushing.brinks(planner.survey, foe)
    drop = not brinks.keys().isdisjoint(survey.state.grid.around(foe.at, 1)) or any(
        it.winding for it in survey.allies
    )
    damage = (pushes.FALL if drop else pushes.COLLISION).mean
    most = foe.loss(ExpectedHarm(1, 0, damage, min(1.0, damage / (1 + foe.hp)) ** 2, ((FLOORING, drop),)))
    for ally in survey.allies:
        if ally.guard and space.steps_between(ally.creature, foe.creature) <= ally.guard.reach[-1] + 1:
            most += foe.loss(ally.opportunity_on(foe, moving=True))
    return most + foe.winding + foe.holding


def _risk(planner: Planner, foe: Combatant, command: Manoeuvre, at: Square) -> float:
    """It provokes from its target alone."""
    risk = planner.move_options.provoking(at, foe)
    return risk if risk and opportunity.provocation(planner.state, planner.me.creature, command) else 0.0


def _contest(planner: Planner, command: Manoeuvre, at: Square) -> Contest | None:
    try:
        return contest(planner.state, planner.me.creature.placed(at), command)
    except Refusal:
        return None


def _shoving(planner: Planner, foe: Combatant, at: Square) -> Iterator[ScoredAction]:
    if odds := _contest(planner, command := Shove(foe.id), at):
        there = planner.me.creature.placed(at)
        near, far = (pushing.push(planner.survey, there, foe, squares) for squares in (1, 2))
        value = (odds.chance - odds.wide_chance) * near.loss + odds.wide_chance * far.loss
        how, chance = (near.words, odds.chance) if 2 * near.loss > far.loss else (far.words, odds.wide_chance)
        if value > 0:
            words = f"shoves {foe.name} {how} ({chance:.0%})"
            yield ScoredAction(command, value - _risk(planner, foe, command, at), words)


def _tripping(planner: Planner, foe: Combatant, at: Square) -> Iterator[ScoredAction]:
    if odds := _contest(planner, command := Trip(foe.id), at):
        wind_up = foe.creature.wind_up
        why = f"to spoil its {wind_up.trait.name}" if wind_up else "to leave it open on the ground"
        value = odds.chance * foe.aftereffects(FLOORING)[0] - _risk(planner, foe, command, at)
        yield ScoredAction(command, value, f"trips {foe.name}, {why} ({odds.chance:.0%})")
