"""The round that is likely to follow a plan, played out in expected values."""

from typing import NamedTuple

from game.ai.matchups import ExpectedHarm
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import OPEN, view_along
from game.ai.veteran.plans import Plan
from game.ai.veteran.square_values import SquareValues
from game.ai.veteran.threats import CLOSE, NextTurnThreat, Reply
from game.engine.rules import cover, space


class _Forecast:
    """How a creature stands, part-way through the round."""

    def __init__(self, combatant: Combatant) -> None:
        self.standing, self.hp = 1.0, float(combatant.hp)
        """The chance that it is still up, and its mean hit points if so."""
        self.stance, self.reacts = combatant.stance, float(combatant.reacts)

    def suffer(self, harm: ExpectedHarm, chance: float) -> None:
        drops = min(0.99, harm.drops * chance)
        lighter = max(0.0, harm.damage * chance - drops * (self.hp + 1))
        self.standing *= 1 - drops
        self.hp = max(0.0, self.hp - lighter / (1 - drops))
        self.reacts *= 1 - min(1.0, 1.4 * harm.hit) * chance


class Round(NamedTuple):
    """What stands to happen before its next turn."""

    dealt: float
    borne: float
    """By itself."""
    borne_by_friends: float
    standing: dict[Combatant, float]
    """The chance that each is still up."""


def coming_round(squares: SquareValues, plan: Plan) -> Round:
    survey, me = squares.survey, squares.survey.me
    state, moved = survey.state, me.creature.placed(plan.end)
    own_body = set(moved.squares)
    everyone = [moved if it is me else it.creature for it in survey.combatants]
    beside = [
        it
        for it in survey.foes
        if space.steps_between(it.creature, moved) <= (me.guard.reach[-1] if me.guard else 1)
    ]
    forecasts = {combatant: _Forecast(combatant) for combatant in survey.combatants}
    forecasts[me].stance += plan.action.armour
    for victim, harm in plan.action.harms:
        forecasts[victim].suffer(harm, 1)

    def reply(next_turn: NextTurnThreat, target: Combatant) -> Reply:
        actor, forecast, there = (
            next_turn.combatant,
            forecasts[target],
            moved if target is me else target.creature,
        )
        if target is me or (actor.team == me.team and target in beside):
            steps, access = next_turn.access(there.at, target.span, thinker=target is me)
            help = next_turn.help_against(there, everyone, access)
        else:
            steps, access, help = next_turn.on(target)
        melee, view, increments = access
        # Its first look left the thinker out, whose body may now be in the way.
        if view == OPEN and target is not me and next_turn.aims:
            line = cover.clearest_line(state.grid, actor.creature.squares, there.squares, own_body)
            access = melee, view_along(line), increments
        found = next_turn.reply(
            target, access, help, forecast.stance, round(forecast.hp), forecast.reacts > 0.5
        )
        if (
            target is me
            and me.guard
            and melee != CLOSE
            and squares.dangers.meets_with_reach(actor, me.guard, steps)
        ):
            return found._replace(value=squares.dangers.countered(actor, found.value, found.likelihood))
        return found

    dealt = borne = by_friends = 0.0
    for actor in [it for it in survey.combatants if it is not me]:
        next_turn = squares.threats[actor]
        forecasts[actor].stance, forecasts[actor].reacts = 0, float(state.switches.active_defence)
        options = sorted([(reply(next_turn, it), it) for it in actor.foes], key=lambda pair: -pair[0].value)
        chance = forecasts[actor].standing
        # It turns to its second choice where the first has already fallen.
        for best, target in options[:2]:
            share = chance * forecasts[target].standing
            if best.value > 0:
                if target is me:
                    borne += share * best.value
                elif target.team == me.team:
                    by_friends += share * best.value
                else:
                    dealt += share * best.value * (1 if actor.team == me.team else 0.5)
                forecasts[target].suffer(best.harm, chance * best.likelihood)
            chance -= share
    return Round(dealt, borne, by_friends, {it: forecast.standing for it, forecast in forecasts.items()})
