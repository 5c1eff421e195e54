"""The best of the plans, and the command that begins it."""

from collections.abc import Generator

from game.ai.veteran import boosts, magic, weights
from game.ai.veteran.candidates import gather, survey_the_board
from game.ai.veteran.coming_round import coming_round
from game.ai.veteran.effort import Effort
from game.ai.veteran.plans import Plan
from game.ai.veteran.wording import Choice, choice_of, sentence
from game.engine.battle import refusal
from game.engine.commands import End
from game.engine.state import State


def best_choice(effort: Effort, state: State) -> Generator[None, None, Choice]:
    planner = yield from survey_the_board(state, effort)
    if action := magic.free_power(planner):
        return Choice(action.command, action.words, sentence(action.words))
    yield from gather(planner)
    squares, shortlist = planner.squares, _shortlist(state, planner.plans, effort)
    if not shortlist:
        return Choice(End())
    best, most = shortlist[0], -1e9
    for plan in shortlist if len({plan.first for plan in shortlist}) > 1 else ():
        first_look = squares.danger(plan.end, plan.action.armour)
        score = plan.score + squares.caution * weights.REPLIES * (first_look + coming_round(squares, plan))
        if score > most + 1e-9:
            best, most = plan, score
        yield
    if action := boosts.boost(planner, best):
        return Choice(action.command, action.words, sentence(action.words))
    return choice_of(planner, best)


def _shortlist(state: State, plans: list[Plan], effort: Effort) -> list[Plan]:
    """The best that the rules allow, with no more than two of a kind."""
    shortlist: list[Plan] = []
    kinds: list[object] = []
    for plan in sorted(plans, key=lambda plan: -plan.score):
        if len(shortlist) == effort.shortlist or (
            shortlist and plan.score < shortlist[0].score - effort.margin
        ):
            break
        kind = plan.action.command.do, [victim for victim, _ in plan.action.harms]
        if kinds.count(kind) < 2 and not refusal(state, plan.first):
            shortlist.append(plan)
            kinds.append(kind)
    return shortlist
