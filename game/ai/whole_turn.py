"""All that a bot would do with the rest of a turn, found by asking it again after each command."""

from collections.abc import Generator
from typing import NamedTuple

from game import ai
from game.ai.foresight import foresee, is_same_turn
from game.engine.checks import Refusal
from game.engine.commands import Command, End
from game.engine.queries.rehearsal import Exposure
from game.engine.state import State

_MOST_STAGES = 12
"""Free actions never run out, so a bot could go on for ever."""


class Stage(NamedTuple):
    before: State
    """The position in which it was chosen."""
    command: Command
    reason: str = ""
    exposures: tuple[Exposure, ...] = ()


Stages = tuple[Stage, ...]


def plan(bot: ai.Bot, state: State) -> Generator[None, None, Stages]:
    """At least one stage, up to `End` if the creature gets that far. It pauses as `ai.think` does.

    Each supposes that those before it were uneventful: every attack missed, and nothing prepared went off.
    """
    stages = list[Stage]()
    state = state.seen_by([state.active.team])
    while len(stages) < _MOST_STAGES:
        command, reason = yield from ai.think(bot, state)
        if isinstance(command, End):
            return (*stages, Stage(state, command, reason))
        try:
            after, exposures = foresee(state, command)
        except Refusal:
            # In a match, too, this ends a bot's turn.
            return (*stages, Stage(state, End()))
        stages.append(Stage(state, command, reason, exposures))
        if not is_same_turn(state, after):
            break
        state = after
        yield
    return tuple(stages)
