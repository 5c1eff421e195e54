"""The best of the plans, and the command that begins it."""

import math
from collections.abc import Callable, Generator

from game.ai.veteran import boosts, magic
from game.ai.veteran.candidates import gather, survey_the_board
from game.ai.veteran.effort import Effort
from game.ai.veteran.plans import Plan, Planner
from game.ai.veteran.second_look import second_look
from game.ai.veteran.wording import Choice, choice_of, sentence
from game.engine.battle import refusal
from game.engine.commands import End
from game.engine.state import State

Pick = Callable[[Planner, list[Plan]], Generator[None, None, Plan]]


def best_at_second_look(planner: Planner, shortlist: list[Plan]) -> Generator[None, None, Plan]:
    best, most = shortlist[0], -math.inf
    for plan in shortlist if len({plan.first for plan in shortlist}) > 1 else ():
        if (score := plan.score + second_look(planner, plan)) > most + 1e-9:
            best, most = plan, score
        yield
    return best


def best_choice(
    effort: Effort, state: State, pick: Pick = best_at_second_look
) -> Generator[None, None, Choice]:
    planner = yield from survey_the_board(state, effort)
    if action := magic.free_power(planner):
        return Choice(action.command, action.words, sentence(action.words))
    yield from gather(planner)
    if not (shortlist := _shortlist(state, planner.plans, effort)):
        return Choice(End())
    best = yield from pick(planner, shortlist)
    if action := boosts.boost(planner, best):
        return Choice(action.command, action.words, sentence(action.words))
    return choice_of(planner, best)


def _shortlist(state: State, plans: list[Plan], effort: Effort) -> list[Plan]:
    """The best that the rules allow: at most three of a kind, and no two that begin and end alike."""
    shortlist: list[Plan] = []
    kinds: list[object] = []
    for plan in sorted(plans, key=lambda plan: -plan.score):
        if len(shortlist) == effort.shortlist or (
            shortlist and plan.score < shortlist[0].score - effort.margin
        ):
            break
        kind = plan.action.command.do, [victim for victim, _ in plan.action.harms]
        alike = any(it.end == plan.end and it.first == plan.first for it in shortlist)
        if kinds.count(kind) < 3 and not alike and not refusal(state, plan.first):
            shortlist.append(plan)
            kinds.append(kind)
    return shortlist
