"""When a person's turn ends itself, and what becomes of the Space that they were about to press."""

from itertools import takewhile

from game.engine.commands import End
from game.engine.queries.spent_turn import anything_worth_doing
from game.engine.state import State
from game.match.inputs import Input
from game.match.match import Match
from game.match.undoing import ending_costs_undo
from game.ui.controls.calls import called_plans

_LATE_SECONDS = 1.5


class TurnEnder:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._acted = False
        """Only a command ends a turn, so one that undoing or loading comes back to stays open."""
        self._late = 0.0
        self._unnoticed = False
        self._ends: list[Input] = []

    @property
    def guarding(self) -> bool:
        """Whether an order to end the turn would be meant for the one that has just ended itself."""
        if not self._unnoticed:
            return False
        # Until somebody else has done something, nothing may have drawn the eye to the change.
        latest = takewhile(lambda it: isinstance(it.command, End), reversed(self._match.inputs))
        return self.counting or any(it is self._ends[-1] for it in latest)

    @property
    def counting(self) -> bool:
        return self._unnoticed and self._late > 0

    def update(self, seconds: float) -> None:
        self._late = max(0.0, self._late - seconds)

    def acted(self) -> None:
        self._acted, self._unnoticed = True, False

    def hold(self) -> None:
        self._acted = self._unnoticed = False

    def is_due(self, known: State) -> bool:
        """True at most once for each command."""
        acted, self._acted = self._acted, False
        if not acted or anything_worth_doing(known):
            return False
        callable_now = any(it.armed for it in called_plans(known, known.creatures.values()))
        return not (callable_now or ending_costs_undo(self._match))

    def ended(self) -> None:
        """The match's last input is a turn's ending itself."""
        self._acted, self._unnoticed, self._late = False, True, _LATE_SECONDS
        self._ends.append(self._match.inputs[-1])

    def sent(self, input: Input) -> bool:
        return any(input is it for it in self._ends)
