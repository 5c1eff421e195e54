"""The veteran: it scores whole turns by exact odds and by where they end, then forecasts the best few.

It plans afresh before each command, so it makes the most of whatever the dice and interrupts have done.
"""

from collections.abc import Iterator

from game.ai.decision import Decision, Thinking
from game.ai.veteran import ambush, magic, strikes, support, weights
from game.ai.veteran.chores import chores
from game.ai.veteran.ground import Ground
from game.ai.veteran.plans import Deed, Plan, Planner
from game.ai.veteran.reactions import answer
from game.ai.veteran.replies import coming_round
from game.ai.veteran.survey import Survey
from game.ai.veteran.ways import Ways
from game.ai.veteran.wording import explain
from game.engine.battle import refusal
from game.engine.commands import End, Ready, Stand, Stow
from game.engine.state import State

__all__ = ["answer", "choose"]


def choose(state: State) -> Thinking:
    if (not state.turn.actions and state.turn.moved) or not state.enemies(state.active):
        return Decision(End())
    survey = Survey(state, state.active)
    yield from survey.weigh()
    ground = Ground(survey)
    yield from ground.study()
    plans: list[Plan] = []
    yield from _gather(Planner(ground, Ways(survey), plans))
    shortlist = _shortlist(state, plans)
    if not shortlist:
        return Decision(End())
    best, most = shortlist[0], -1e9
    for plan in shortlist if len({plan.first for plan in shortlist}) > 1 else ():
        first_look = ground.danger(plan.end, plan.deed.armour)
        score = plan.score + ground.caution * weights.REPLIES * (first_look + coming_round(ground, plan))
        if score > most + 1e-9:
            best, most = plan, score
        yield
    return Decision(best.first, explain(ground, best))


def _gather(planner: Planner) -> Iterator[None]:
    turn = planner.state.turn
    yield from planner.warm()
    if turn.standard:
        yield from _deeds(planner)
        support.care_for_friends(planner)
    for chore in chores(planner.ground) if turn.actions else ():
        alone = Deed(chore.commands[0], chore.value, chore.words)
        if chore.value > 0:
            support.offer(planner, alone, chore.places, provokes=chore.provokes)
        if turn.actions == 2:
            yield from _deeds(Planner(planner.ground, planner.ways, planner.plans, chore))
        yield
    ambush.ambushes(planner)
    yield from support.journeys(planner)


def _deeds(planner: Planner) -> Iterator[None]:
    """After a chore, only what it has made possible."""
    chore, before = planner.chore, planner.survey.me.creature
    last = chore.commands[-1] if chore else None
    everything = last is None or isinstance(last, Stand)
    if everything or planner.me.creature.weapons != before.weapons or planner.me.creature.shields:
        yield from strikes.attacks(planner)
    if everything or isinstance(last, Stow | Ready):
        yield from magic.castings(planner, last.item if isinstance(last, Ready) else "")
    support.drink(planner)


def _shortlist(state: State, plans: list[Plan]) -> list[Plan]:
    """The best that the rules allow, with no more than two of a kind."""
    shortlist: list[Plan] = []
    kinds: list[object] = []
    for plan in sorted(plans, key=lambda plan: -plan.score):
        if len(shortlist) == weights.SHORTLIST or (shortlist and plan.score < shortlist[0].score - 2):
            break
        kind = plan.deed.command.do, [victim for victim, _ in plan.deed.harms]
        if kinds.count(kind) < 2 and not refusal(state, plan.first):
            shortlist.append(plan)
            kinds.append(kind)
    return shortlist
