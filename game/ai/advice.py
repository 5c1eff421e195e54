"""What a person is advised to answer, and whether the question is worth putting to them."""

from dataclasses import replace
from typing import NamedTuple

from game.ai import veteran
from game.engine.queries import opportunity_costs
from game.engine.questions import Answer, DefenceOption, OpportunityQuestion, Question, ReactionQuestion
from game.engine.rules import defence
from game.engine.state import State

_LONG_SHOT = 0.045
"""A defence that is less likely than one face of the die wastes the Reaction."""
_LAST_HOPE = 0.0095
"""Against a blow that will probably fell, there is nothing to keep it for, and 1% will do."""
_FAIR_CHANCE = 0.25
"""To give up a defence as likely as this is the player's to decide."""
_PERIL = 0.05
"""A smaller chance of being felled does not stop the battle."""


class Advice(NamedTuple):
    answer: Answer
    dilemma: str = ""
    """What makes it a real choice, in a sentence. It is empty if the answer is plain."""


def advise(state: State, question: Question, *, may_roll: bool = True) -> Advice:
    """The veteran's answer, with long shots left out. Without `may_roll`, one that moves nobody."""
    state = state.seen_by([state.creatures[question.who].team])
    if isinstance(question, OpportunityQuestion):
        return Advice(veteran.answer(state, question), _cost_of_striking(state, question))
    least = _LAST_HOPE if question.drops > 0.5 else _LONG_SHOT
    options = tuple(it for it in question.options if it.chance > least and (may_roll or it.defence != "roll"))
    if not options:
        return Advice(Answer("take"))
    rolls = any(it.defence == "roll" for it in options)
    question = replace(question, options=options, paths=question.paths if rolls else ())
    answer = veteran.answer(state, question)
    return Advice(answer, _dilemma(state, question, answer))


def _cost_of_striking(state: State, question: OpportunityQuestion) -> str:
    if lost := opportunity_costs.forfeited(state, question):
        return f"Striking ends {' and '.join(it.name for it in lost)}."
    if bursts := opportunity_costs.set_off(state, question):
        return f"Felling it sets off {' and '.join(it.name for it in bursts)} on your side."
    if rival := opportunity_costs.better_target(state, question):
        return f"{rival.name} may yet provoke, and this is the last one."
    return ""


def _dilemma(state: State, question: ReactionQuestion, answer: Answer) -> str:
    best = defence.best_defence(question.options)
    if question.drops >= _PERIL:
        return f"It could fell {state.creatures[question.protects or question.who].name}."
    if answer.choice == "roll":
        return "A roll would also get clear of worse."
    if not best:
        return ""
    if answer.choice == "take":
        return "The Reaction may be worth more later." if best.chance >= _FAIR_CHANCE else ""
    if question.wounds or question.riders:
        return _whole_or_likely(question.options, best)
    return ""


def _whole_or_likely(options: tuple[DefenceOption, ...], best: DefenceOption) -> str:
    """A parry that leaves any damage lets through whatever rides on the hit."""
    whole = defence.best_defence(tuple(it for it in options if it.defence != "parry"))
    torn = best.defence == "parry" and whole and whole.stops > best.stops + 0.05
    return "A parry is likelier, but may not stop it all." if torn else ""
