"""Whether a question is put to a person, or answered by their creature's stance."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game import ai
from game.engine.questions import Answer, OpportunityQuestion, Question
from game.engine.state import State
from game.match.match import Match, Stance
from game.ui.controls.prompts import Prompt


def ask(
    match: Match,
    known: State,
    question: Question,
    on_answer: Callable[[Answer], None],
    on_new_stance: Callable[[], None],
) -> Prompt | Answer:
    stance = match.stance_on(question)
    if stance == "never":
        return ai.never(question)
    advice = ai.advise(match.free_of_orders(match.state), question, may_roll=stance != "automatic")
    hopeful = isinstance(question, OpportunityQuestion) or any(it.chance for it in question.options)
    if not ((stance == "ask" and hopeful) or (stance == "matters" and advice.dilemma)):
        return advice.answer

    def set_stance(new: Stance) -> None:
        change: dict[str, Any] = {
            "opportunity" if isinstance(question, OpportunityQuestion) else "reaction": new
        }
        match.stances[question.who] = replace(match.stances_of(question.who), **change)
        on_new_stance()

    name = match.human_of(question.who) if len(match.humans) > 1 else ""
    return Prompt(known, question, on_answer, set_stance, name, stance, advice)
