"""Prepared actions whose condition only a person can judge, and the game master's call that fires one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.battle import refusal
from game.engine.checks import Refusal
from game.engine.commands import Call, End, Prepare
from game.engine.creature import Creature
from game.engine.state import State
from game.match.match import Match
from game.ui.controls.plan_sentence import is_help


class CalledPlan(NamedTuple):
    owner: Creature
    plan: Prepare
    text: str
    """Of the condition that is to be called."""
    armed: bool
    call: Call
    """Without a subject if it needs none, or else on the likeliest."""
    refusal: Refusal | None


def called_plans(state: State, creatures: Iterable[Creature], *, apt: bool = False) -> Iterator[CalledPlan]:
    """With `apt`, help is offered only for a friend, and anything else only against an enemy."""
    for owner in creatures:
        if not (owner.prepared and (plan := owner.prepared.plan)):
            continue
        if when := next((it for it in plan.conditions if it.event == "called"), None):
            subjects = [state.active, *state.in_order()]
            if apt:
                helps = is_help(owner, plan.then)
                subjects = [
                    it for it in subjects if it.alive and (it.team == owner.team) == helps
                ] or subjects
            calls = [Call(it.id) for it in subjects]
            call = next((it for it in (Call(), *calls) if not refusal(state, it, owner.id)), calls[0])
            yield CalledPlan(
                owner, plan, when.text, owner.prepared.armed, call, refusal(state, call, owner.id)
            )


def hidden_plans(match: Match, known: State) -> list[Creature]:
    """Those with an armed, secret plan that may be waiting for a call: people's, and any handed back so."""
    called = {it.owner.id for it in called_plans(match.state, match.state.creatures.values())}
    armed = (it for it in known.creatures.values() if it.prepared and it.prepared.armed)
    secret = (it for it in armed if it.prepared and not it.prepared.plan)
    return [it for it in secret if match.human_of(it.id) or it.id in called]


class CallStop:
    """Holds the computer up whenever something has happened that a plan may have been waiting for."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._passed: object = None
        self._waived: set[tuple[str, int]] = set()

    def is_due(self) -> bool:
        if not self._match.game_master:
            return False
        return bool(self._awaited() - self._waived) and self._passed != self._moment()

    def go_on(self, *, for_good: bool = False) -> None:
        """`for_good` lets the plans that are now waiting go by without another stop."""
        self._passed = self._moment()
        if for_good:
            self._waived = {(it.id, it.turns) for it in self._match.state.creatures.values() if it.prepared}

    def _awaited(self) -> set[tuple[str, int]]:
        """Plans that could be called now. Any secret one counts, or the stop itself would tell of it."""
        known = self._match.state.seen_by(self._match.known_to())
        owners = [
            it.owner for it in called_plans(known, known.creatures.values(), apt=True) if not it.refusal
        ]
        return {(it.id, it.turns) for it in (*owners, *hidden_plans(self._match, known))}

    def _moment(self) -> object:
        deeds = (it for it in reversed(self._match.inputs) if not isinstance(it.command, End))
        return next(deeds, None), self._awaited()
