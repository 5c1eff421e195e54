"""The rest of a clicked plan, such as the attack after a move, while its first command plays out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.grid import Square
from game.engine.queries.previews import path_of, preview
from game.engine.queries.rehearsal import Exposure
from game.engine.state import State

THINGS_CHANGED = "Things have changed, so the rest of that plan was not carried out."


class ClickedPlan(NamedTuple):
    commands: tuple[Command, ...]
    shown: Sequence[Exposure]
    """The attacks of opportunity that the player was shown."""


class PlanQueue:
    def __init__(self, notify: Callable[[str], object]) -> None:
        self._notify = notify
        self._plan: ClickedPlan | None = None
        self._turn = "", 0
        self._bound_for: Square | None = None

    @property
    def waiting(self) -> bool:
        return self._plan is not None

    def hold(self, plan: ClickedPlan, by: str, state: State) -> None:
        """Keep all but the first command, which `by` has just been given."""
        rest = plan.commands[1:]
        self._plan = ClickedPlan(rest, plan.shown) if rest else None
        self._turn = by, _turns_taken(state)
        self._bound_for = next(reversed(path_of(plan.commands[0])), None)

    def clear(self) -> None:
        self._plan = None

    def take(self, state: State) -> ClickedPlan | None:
        """What is left, if the turn is going to plan, and it is possible and provokes only what was shown."""
        plan, self._plan = self._plan, None
        if plan is None or self._turn != (state.turn.who, _turns_taken(state)):
            return None
        # One who was stopped short or floored would act at odds that were never shown.
        arrived = self._bound_for is None or (state.active.at == self._bound_for and not state.active.prone)
        with suppress(Refusal):
            if arrived and provocations(preview(state, plan.commands).exposures) <= provocations(plan.shown):
                return plan
        self._notify(THINGS_CHANGED)
        return None


def _turns_taken(state: State) -> int:
    return sum(creature.turns for creature in state.creatures.values())


def provocations(exposures: Sequence[Exposure]) -> set[tuple[str, str]]:
    return {(it.enemy, it.provocation) for it in exposures}
