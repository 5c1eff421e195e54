"""The question on show in the lab: who does what, in which position, and what the engine says of it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from game.drills.steps import Played
from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.events import Entry
from game.engine.queries import why
from game.engine.queries.moments import Moment, foreseen
from game.engine.queries.previews import Preview, preview
from game.engine.state import State, Switches


@dataclass(frozen=True, eq=False)
class Case:
    state: State
    """Just before the first command."""
    who: str
    commands: tuple[Command, ...]
    moments: list[Moment] = field(default_factory=list)
    refusal: Refusal | None = None
    log: list[Entry] = field(default_factory=list)
    """Empty unless it has been played."""

    @classmethod
    def asked(cls, state: State, commands: tuple[Command, ...], by: str = "") -> Self:
        """Commands that are not yet sent, by default for whoever's turn it is."""
        who = by or state.turn.who
        if not commands:
            return cls.standing(state, who)
        try:
            return cls(state, who, commands, foreseen(state, commands, who))
        except Refusal as refusal:
            return cls(state, who, commands, refusal=refusal)

    @classmethod
    def standing(cls, state: State, who: str) -> Self:
        """With no command, the question is who would strike if it left its square."""
        actor = state.creatures[who]
        enemies = [it for it in state.in_order() if it.team != actor.team and it.alive]
        verdicts = tuple(why.attack_of_opportunity(state, it, actor, moving=True) for it in enemies)
        leaving = Moment(state, who, 0, 0, to=actor.at, opportunity=verdicts)
        return cls(state, who, (), [leaving] if enemies else [])

    @classmethod
    def of_step(cls, played: Played) -> Self:
        step, state = played.step, played.before
        commands = (step.command,) if step.command else ()
        log = played.log if commands and not played.refusal else []
        return cls(state, step.by or state.turn.who, commands, played.moments, played.refusal, log)

    @property
    def happened(self) -> bool:
        return bool(self.log)

    @cached_property
    def plan(self) -> Preview | None:
        """Its numbers, unless it is refused, is out of turn or has no command."""
        with suppress(Refusal):
            return preview(self.state, self.commands) if self.who == self.state.turn.who else None
        return None

    def under(self, switches: Switches) -> Self:
        """The same question under other rules. No dice are rolled, even if it has been played."""
        state = replace(self.state.copy(), switches=switches)
        return self.asked(state, self.commands, self.who)
