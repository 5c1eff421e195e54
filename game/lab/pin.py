"""A question that is held, to be asked again of whatever the scene becomes."""

from contextlib import suppress
from typing import NamedTuple

from game.drills.steps import Played
from game.engine.checks import Refusal
from game.engine.commands import Attack, Charge, Command, Step
from game.engine.grid import Square
from game.engine.queries.previews import best_charge, path_of
from game.engine.queries.routes import Router
from game.engine.state import State
from game.lab.case import Case
from game.lab.session import LabSession


class Pin(NamedTuple):
    who: str
    commands: tuple[Command, ...]
    origin: Square
    """Where it stood when the question was first asked."""
    played: bool = False
    """It is the timeline's next step, and has that step's dice."""

    @classmethod
    def of(cls, case: Case, *, played: bool = False) -> "Pin":
        return cls(case.who, case.commands, case.state.creatures[case.who].at, played)

    def fits(self, session: LabSession) -> bool:
        """Whether it can still be asked."""
        if not (session.between_steps and (actor := session.state.creatures.get(self.who))):
            return False
        targets = {target for it in self.commands if (target := getattr(it, "target", None))}
        # A drill may ask what the fallen can do.
        return (self.played or actor.conscious) and targets <= session.state.creatures.keys()

    def step(self, session: LabSession) -> Played | None:
        """The step that it was pinned on, for as long as that comes next and begins where it did."""
        found = next((it for it in session.history.played if it.start == session.cursor), None)
        if not (self.played and found and session.state.creatures[self.who].at == self.origin):
            return None
        by = found.step.by or found.before.turn.who
        return found if (by, found.step.command) == (self.who, *self.commands) else None

    def case(self, session: LabSession) -> Case:
        if step := self.step(session):
            return Case.of_step(step)
        if not self.commands:
            return Case.standing(session.state, self.who)
        state = session.as_turn_of(self.who)
        moved = state.active.at != self.origin
        return Case.asked(state, _rerouted(state, self.commands) if moved else self.commands)


def _rerouted(state: State, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """For a creature that was dragged elsewhere: to the same square or target, if there is still a way."""
    if not (commands and (path := path_of(first := commands[0]))) or isinstance(first, Step):
        return commands
    router = Router(state, state.active)
    with suppress(Refusal):
        if isinstance(first, Charge):
            blow = Attack(first.target, first.defensive, first.unarmed, first.part)
            return best_charge(router, blow).commands
        return router.go(path[-1:], first.do), *commands[1:]
    return commands
