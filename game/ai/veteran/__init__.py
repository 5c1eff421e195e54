"""The veteran and the master: one mind, with less thought or more.

It decides each command from the position alone, so it makes the most of whatever the dice and interrupts have
done. Before it says what a move is for, it asks itself what it would do there.
"""

from collections import deque
from collections.abc import Generator

from game.ai import orders, recruit
from game.ai.decision import Decision, Thinking
from game.ai.foresight import foresee, is_same_turn
from game.ai.veteran.choosing import best_choice
from game.ai.veteran.effort import Effort
from game.ai.veteran.reactions import answer
from game.ai.veteran.wording import Choice, explain
from game.engine.commands import End, Move
from game.engine.queries import legal
from game.engine.state import State

__all__ = ["answer", "choose"]

_MOST_STAGES = 5
_foreseen: deque[tuple[Effort, State, Choice]] = deque(maxlen=2 * _MOST_STAGES)
"""It saves thinking twice about one position, and so never changes a decision."""


def choose(effort: Effort, state: State) -> Thinking:
    if not state.enemies(state.active):
        # Until latecomers appear there is nothing to weigh, but it may get up, load or take a goal.
        return recruit.choose(state)
    choices, now = [(yield from _choice(effort, state))], state
    while choices[-1].leads_on and len(choices) < _MOST_STAGES:
        now = foresee(now, choices[-1].command)[0]
        if not is_same_turn(state, now):
            break
        yield
        choices.append((yield from _choice(effort, now, keep=True)))
    if _goes_there_and_back(state, choices):
        return Decision(End())
    return orders.with_orders_noted(state, Decision(choices[0].command, explain(choices)))


def _goes_there_and_back(state: State, choices: list[Choice]) -> bool:
    """It would think better of its errand on arriving."""
    last = choices[-1].command
    only_moves = all(isinstance(it.command, Move) for it in choices)
    return only_moves and isinstance(last, Move) and last.path[-1] == state.active.at


def _choice(effort: Effort, state: State, *, keep: bool = False) -> Generator[None, None, Choice]:
    spent = not state.turn.actions and legal.untimely(state, state.active, "step")
    if spent or not state.enemies(state.active) or orders.is_idle(state, state.active):
        return Choice(End())
    for its_effort, position, choice in _foreseen:
        if its_effort == effort and position.turn == state.turn and position == state:
            return choice
    choice = yield from best_choice(effort, state)
    if keep:
        _foreseen.append((effort, state, choice))
    return choice
