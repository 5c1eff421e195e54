"""Computer players. They know only what the engine tells their team.

A bot keeps nothing between commands, so a battle that is undone or reloaded goes on as it would have.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.ai import recruit, veteran
from game.ai.advice import Advice, advise
from game.ai.answers import automatic, never
from game.ai.decision import Decision, Thinking
from game.ai.surrender import surrenders
from game.ai.veteran import effort
from game.engine.commands import Command, End
from game.engine.questions import Answer, Question
from game.engine.state import State

__all__ = [
    "HINTER",
    "LEVELS",
    "SHIPPED",
    "USUAL",
    "Advice",
    "Bot",
    "Decision",
    "Thinking",
    "advise",
    "answer",
    "automatic",
    "decide",
    "never",
    "surrenders",
    "think",
]


class Bot(NamedTuple):
    choose: Callable[[State], Command | Decision | Thinking]
    """Given its own copy of what its team knows."""
    answer: Callable[[State, Question], Answer] = lambda _, question: automatic(question)


LEVELS: dict[str, Bot] = {
    "recruit": Bot(recruit.choose),
    "veteran": Bot(partial(veteran.choose, effort.VETERAN), veteran.answer),
    "master": Bot(partial(veteran.choose, effort.MASTER), veteran.answer),
}
SHIPPED = frozenset(LEVELS.values())
"""The game's own, as opposed to those that a script registers."""
USUAL = "veteran"
"""Who plays a side for which nobody has been named."""
HINTER = LEVELS["master"]
"""Who gives hints, even after somebody's own bot has taken its name."""


def _bot(level: str) -> Bot:
    # A save may name somebody's own bot, which this run knows nothing of.
    return LEVELS.get(level) or LEVELS[USUAL]


def think(level: str | Bot, state: State) -> Thinking:
    """Choose the active creature's next command, pausing every millisecond or two. Drop it to cancel."""
    if state.active.waiting:
        return Decision(End())
    bot = level if isinstance(level, Bot) else _bot(level)
    chosen = bot.choose(state.seen_by([state.active.team]))
    if isinstance(chosen, Command):
        return Decision(chosen)
    return chosen if isinstance(chosen, Decision) else (yield from chosen)


def decide(level: str | Bot, state: State) -> Decision:
    """`think`, all in one go."""
    thinking = think(level, state)
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        decision: Decision = done.value
        return decision


def answer(level: str, state: State, question: Question) -> Answer:
    return _bot(level).answer(state.seen_by([state.creatures[question.who].team]), question)
