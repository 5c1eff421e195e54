"""The question on show in the lab: who does what, in which position, and what the engine says of it."""

from dataclasses import dataclass, field, replace
from typing import Self

from game.drills.steps import Played
from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.events import Entry
from game.engine.queries.moments import Moment, foreseen
from game.engine.state import State, Switches


@dataclass(frozen=True, eq=False)
class Case:
    state: State
    """Just before the first command."""
    who: str
    commands: tuple[Command, ...]
    title: str = ""
    moments: list[Moment] = field(default_factory=list)
    refusal: Refusal | None = None
    log: list[Entry] = field(default_factory=list)
    """Empty unless it has been played."""

    @classmethod
    def asked(cls, state: State, commands: tuple[Command, ...], title: str = "") -> Self:
        """Commands that are not yet sent, for whoever's turn it is."""
        try:
            return cls(state, state.turn.who, commands, title, foreseen(state, commands))
        except Refusal as refusal:
            return cls(state, state.turn.who, commands, title, refusal=refusal)

    @classmethod
    def of_step(cls, played: Played, title: str = "") -> Self:
        step, state = played.step, played.before
        commands = (step.command,) if step.command else ()
        log = played.log if commands and not played.refusal else []
        return cls(state, step.by or state.turn.who, commands, title, played.moments, played.refusal, log)

    @property
    def happened(self) -> bool:
        return bool(self.log)

    def under(self, switches: Switches) -> Self:
        """The same question under other rules. No dice are rolled, even if it has been played."""
        return self.asked(replace(self.state.copy(), switches=switches), self.commands, self.title)
