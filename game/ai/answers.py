"""The standing answers that a player can leave for a creature's questions."""

from game.engine.questions import Answer, OpportunityQuestion, Question
from game.engine.rules.defence import best_defence


def automatic(question: Question) -> Answer:
    """Take the attack of opportunity, or try the defence that saves most, if any has a chance."""
    if isinstance(question, OpportunityQuestion):
        return Answer("attack")
    best = best_defence(question.options)
    return Answer(best.defence if best else "take")


def never(question: Question) -> Answer:
    return Answer("pass" if isinstance(question, OpportunityQuestion) else "take")
