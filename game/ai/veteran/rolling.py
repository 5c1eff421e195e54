"""When Dodge & Roll is better than a dodge, and where to."""

from game.ai.veteran import footing, weights
from game.ai.veteran.combatant import FLOORING
from game.ai.veteran.moves import MoveOptions
from game.ai.veteran.square_values import SquareValues
from game.ai.veteran.survey import Survey
from game.engine.commands import Attack
from game.engine.grid import Path, Square
from game.engine.questions import ReactionQuestion
from game.engine.rules import actions, space, threat
from game.engine.rules.strike import Situation


def best_roll(survey: Survey, question: ReactionQuestion, chance: float) -> tuple[float, Path]:
    """What rolling gains over staying put, with the way. It gets there even if it fails, but prone."""
    state, me = survey.state, survey.me
    flanked = any(
        survey.acts_before(it, me)
        and threat.threatens(state, it.creature, me.creature)
        and threat.flanker(state, it.creature, me.creature)
        for it in survey.foes
    )
    # In its own turn, a roll would spoil whatever it is doing.
    if state.turn.who == me.id or not (flanked or question.more_to_come or footing.perils(survey, me, me.at)):
        return 0.0, ()
    squares, move_options = SquareValues(survey), MoveOptions(survey)

    def plight(at: Square) -> float:
        loss = footing.unavoidable(survey, me, at) + squares.caution * squares.dangers.before_its_turn(at)
        return loss + _second_blow(survey, question, at) - _readiness(squares, at)

    plights = {at: plight(at) for at in dict.fromkeys([me.at, *(path[-1] for path in question.paths)])}
    floored = me.aftereffects(FLOORING)[0] + me.winding

    def gain(path: Path) -> float:
        tolls = chance * move_options.toll(path, safe=None) + (1 - chance) * move_options.toll(path)
        return plights[me.at] - plights[path[-1]] - tolls - (1 - chance) * floored - chance * me.winding

    return max([(gain(path), path) for path in question.paths], default=(0.0, ()))


def _second_blow(survey: Survey, question: ReactionQuestion, at: Square) -> float:
    """It would have no Reaction left for it. One that goes to a friend instead is only half spared."""
    me, attacker = survey.me, survey.combatant(question.attacker)
    if not (question.more_to_come and attacker and (option := attacker.loadout.second)):
        return 0.0
    state, spent = survey.state.copy(), me.become(me.creature)
    state.creatures[me.id], spent.reacts = me.creature.placed(at), False
    loss = spent.suffers(option, Situation(second=True))
    if actions.is_possible(state, attacker.creature, Attack(me.id)):
        return loss
    return loss / 2 if threat.next_target(state, attacker.creature) else 0.0


def _readiness(squares: SquareValues, at: Square) -> float:
    """What it is worth to start its turn there."""
    me = squares.survey.me
    there, reach = me.creature.placed(at), me.guard.reach[-1] + 1 if me.guard else 0
    at_hand = any(space.steps_between(there, it.creature) <= reach for it in squares.survey.foes)
    return squares.prospects.of(at) + (
        weights.LOADED * me.offence if at_hand and me.favourite is me.guard else 0
    )
