"""Prepared actions whose condition only a person can judge, and the game master's call that fires one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.battle import refusal
from game.engine.checks import Refusal
from game.engine.commands import Call, Prepare
from game.engine.creature import Creature
from game.engine.state import State


class CalledPlan(NamedTuple):
    owner: Creature
    plan: Prepare
    text: str
    """Of the condition that is to be called."""
    armed: bool
    call: Call
    """Without a subject if it needs none, or else on the likeliest."""
    refusal: Refusal | None


def called_plans(state: State, creatures: Iterable[Creature]) -> Iterator[CalledPlan]:
    on_active = Call(state.turn.who)
    for owner in creatures:
        if not (owner.prepared and (plan := owner.prepared.plan)):
            continue
        if when := next((it for it in plan.conditions if it.event == "called"), None):
            calls = (Call(), on_active, *map(Call, state.order))
            call = next((it for it in calls if not refusal(state, it, owner.id)), on_active)
            yield CalledPlan(
                owner, plan, when.text, owner.prepared.armed, call, refusal(state, call, owner.id)
            )
