"""A finished match, cut into turns."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.events import Event
from game.engine.state import State
from game.match.match import Match


class Act(NamedTuple):
    command: Command
    reason: str
    before: State
    events: list[Event]


@dataclass
class Turn:
    who: str
    acts: list[Act]
    end: State
    """Before the next creature's turn starts, unless this one was cut short."""
    earlier: "list[Turn]" = field(default_factory=list, repr=False)
    later: "list[Turn]" = field(default_factory=list, repr=False)
    """These two are everyone's turns, the nearest first."""

    @property
    def start(self) -> State:
        return self.acts[0].before

    @property
    def me(self) -> Creature:
        """As the turn began."""
        return self.start.creatures[self.who]

    @property
    def did(self) -> set[str]:
        return {act.command.do for act in self.acts} - {"end"}

    def events(self, kind):
        return [event for act in self.acts for event in act.events if isinstance(event, kind)]


def turns_of(match: Match) -> list[Turn]:
    reasons = {(note.at, note.who): note.text for note in match.notes}
    stops = [sent.at for sent in match.inputs[1:]] + [len(match.log)]
    acts = [
        Act(
            sent.command,
            reasons.get((sent.at, sent.by), ""),
            match.state_before(sent.at),
            [entry.event for entry in match.log[sent.at : stop]],
        )
        for sent, stop in zip(match.inputs, stops, strict=False)
    ]
    turns, done = [], 0
    for (who, _), group in groupby(acts, lambda act: (act.before.turn.who, act.before.active.turns)):
        own = list(group)
        done += len(own)
        ended = own[-1].command.do == "end"
        turns.append(Turn(who, own, own[-1].before if ended else match.state_before(stops[done - 1])))
    for index, turn in enumerate(turns):
        turn.earlier, turn.later = turns[:index][::-1], turns[index + 1 :]
    return turns
