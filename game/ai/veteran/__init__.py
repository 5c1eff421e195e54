"""The veteran: it scores whole turns by exact odds and by where they end, then forecasts the best few.

It plans afresh before each command, so it makes the most of whatever the dice and interrupts have done.
"""

from game.ai import orders, recruit
from game.ai.decision import Decision, Thinking
from game.ai.veteran import boosts, magic, weights
from game.ai.veteran.candidates import gather, survey_the_board
from game.ai.veteran.coming_round import coming_round
from game.ai.veteran.effort import Effort
from game.ai.veteran.plans import Plan
from game.ai.veteran.reactions import answer
from game.ai.veteran.wording import explain, sentence
from game.engine.battle import refusal
from game.engine.commands import End
from game.engine.queries import legal
from game.engine.state import State

__all__ = ["answer", "choose"]


def choose(effort: Effort, state: State) -> Thinking:
    spent = not state.turn.actions and legal.untimely(state, state.active, "step")
    if spent or orders.is_idle(state, state.active):
        return Decision(End())
    if not state.enemies(state.active):
        # Until latecomers appear there is nothing to weigh, but it may get up, load or take a goal.
        return recruit.choose(state)
    return orders.with_orders_noted(state, (yield from _best(effort, state)))


def _best(effort: Effort, state: State) -> Thinking:
    planner = yield from survey_the_board(state)
    if action := magic.free_power(planner):
        return Decision(action.command, sentence(action.words))
    yield from gather(planner)
    squares, shortlist = planner.squares, _shortlist(state, planner.plans, effort.shortlist)
    if not shortlist:
        return Decision(End())
    best, most = shortlist[0], -1e9
    for plan in shortlist if len({plan.first for plan in shortlist}) > 1 else ():
        first_look = squares.danger(plan.end, plan.action.armour)
        score = plan.score + squares.caution * weights.REPLIES * (first_look + coming_round(squares, plan))
        if score > most + 1e-9:
            best, most = plan, score
        yield
    if action := boosts.boost(planner, best):
        return Decision(action.command, sentence(action.words))
    return Decision(best.first, explain(planner, best))


def _shortlist(state: State, plans: list[Plan], most: int) -> list[Plan]:
    """The best that the rules allow, with no more than two of a kind."""
    shortlist: list[Plan] = []
    kinds: list[object] = []
    for plan in sorted(plans, key=lambda plan: -plan.score):
        if len(shortlist) == most or (shortlist and plan.score < shortlist[0].score - 2):
            break
        kind = plan.action.command.do, [victim for victim, _ in plan.action.harms]
        if kinds.count(kind) < 2 and not refusal(state, plan.first):
            shortlist.append(plan)
            kinds.append(kind)
    return shortlist
