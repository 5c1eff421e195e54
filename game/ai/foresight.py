"""The position that a bot would find after a command, if nothing came of the dice."""

from game.engine.commands import Command
from game.engine.queries.rehearsal import Exposure, rehearse
from game.engine.state import State


def foresee(state: State, command: Command) -> tuple[State, tuple[Exposure, ...]]:
    """With who may strike on the way. Raises the command's `Refusal`."""
    after, exposures = rehearse(state, [command])
    # A rehearsal leaves these out, and a bot heeds them.
    after.on_map = state.on_map
    for id, creature in after.creatures.items():
        if creature.can_act:
            creature.prepared = creature.prepared or state.creatures[id].prepared
    return after, exposures


def is_same_turn(before: State, after: State) -> bool:
    return not after.outcome and (after.turn.who, after.round) == (before.turn.who, before.round)
