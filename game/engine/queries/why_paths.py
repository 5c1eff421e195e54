"""Why a path is allowed, where a stricter switch would not allow it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.engine import events
from game.engine.checks import Reason
from game.engine.commands import Charge, Move, Run
from game.engine.creature import Creature
from game.engine.events import Entry
from game.engine.queries.cuts import Moment
from game.engine.queries.why import Topic, Verdict
from game.engine.rules import actions, movement, space
from game.engine.state import State

QUESTION = "May it go this way?"


def topics(log: Sequence[Entry], moment: Moment) -> Iterator[Topic]:
    """For the last square of a movement."""
    if len(moment.onward) != 1 or moment.gait not in ("move", "run", "charge"):
        return
    for entry in reversed(log[: moment.start]):
        match entry.event:
            case events.Declared(moment.who, Move() | Run() | Charge() as command):
                if reason := _allowance(entry.state, entry.state.creatures[moment.who], command):
                    allowed = Verdict(moment.who, True, "Allowed", reason, icon="ui/yes")
                    yield Topic(QUESTION, (allowed,))
                return


def _allowance(state: State, mover: Creature, command: Move | Run | Charge) -> Reason | None:
    path, straight = command.path, replace(state, switches=replace(state.switches, straight_lines=True))
    if not (isinstance(command, Move) or actions.is_possible(straight, mover, command)):
        passed = [it for at in path for it in space.standing_at(state, mover, at) if it.team == mover.team]
        if passed and isinstance(command, Charge):
            return Reason(f"{passed[0].name} is a friend, and lets even a charge by.", "charge")
        return Reason(f"A {command.do} need not be straight.", command.do)
    most = movement.budget(state, mover, command.do)
    if isinstance(command, Move):
        most = mover.speed * actions.actions_needed(state, mover, command)
    alternating = replace(state, switches=replace(state.switches, diagonals="alternating"))
    if movement.path_cost(alternating, mover, path) > most:
        cost = movement.path_cost(state, mover, path)
        return Reason(f"A diagonal costs no more than any square, so this is {cost} of {most}.", "movement")
    return None
