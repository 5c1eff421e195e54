"""When a person's turn ends itself, and what becomes of the Space that they were about to press."""

from game.engine.queries.spent_turn import anything_worth_doing
from game.engine.state import State
from game.match.match import Input, Match
from game.ui.controls.calls import called_plans

_LATE_SECONDS = 1.5


class TurnEnder:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._acted = False
        """Only a command ends a turn, so one that undoing or loading comes back to stays open."""
        self._late = 0.0
        self._ends: list[Input] = []

    @property
    def guarding(self) -> bool:
        """Whether an order to end the turn would be meant for the one that has just ended itself."""
        return self._late > 0

    def update(self, seconds: float) -> None:
        self._late = max(0.0, self._late - seconds)

    def acted(self) -> None:
        self._acted, self._late = True, 0.0

    def hold(self) -> None:
        self._acted, self._late = False, 0.0

    def is_due(self, known: State) -> bool:
        """True at most once for each command."""
        acted, self._acted = self._acted, False
        if not acted or anything_worth_doing(known):
            return False
        callable_now = any(it.armed for it in called_plans(known, known.creatures.values()))
        return not (callable_now or self._match.ending_costs_undo)

    def ended(self) -> None:
        """The match's last input is a turn's ending itself."""
        self._acted, self._late = False, _LATE_SECONDS
        self._ends.append(self._match.inputs[-1])

    def sent(self, input: Input) -> bool:
        return any(input is it for it in self._ends)
