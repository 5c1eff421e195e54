"""What has happened since a person last had the mouse."""

from dataclasses import dataclass, field

from game.engine import events as ev
from game.engine.commands import Aid, Concede, End, FullDefence
from game.match.match import Match


@dataclass
class CreatureActivity:
    """What one creature has done. It holds nothing of any secret plan."""

    moved: bool = False
    missed: bool = False
    prepared: bool = False
    defended: bool = False
    aided: bool = False
    conceded: bool = False
    spells: list[str] = field(default_factory=list)
    dealt: dict[str, int] = field(default_factory=dict)
    healed: dict[str, int] = field(default_factory=dict)
    felled: list[str] = field(default_factory=list)


def entries_since(match: Match, person: str) -> list[ev.Entry]:
    """Their own last command is no news, but what the end of their turn set off is."""
    until = len(match.log)
    for sent in reversed(match.inputs):
        if match.human_of(sent.by) == person:
            return match.log[sent.at if isinstance(sent.command, End) else until :]
        until = sent.at
    return match.log


def activity_in(entries: list[ev.Entry]) -> dict[str, CreatureActivity]:
    """By creature, in the order in which they first did something."""
    found: dict[str, CreatureActivity] = {}

    def of(id: str) -> CreatureActivity:
        return found.setdefault(id, CreatureActivity())

    for entry in entries:
        match event := entry.event:
            case ev.Moved() if event.gait not in ("pushed", "displaced"):
                of(event.who).moved = True
            case ev.AttackRolled():
                of(event.who).missed = True
            case ev.Declared(command=Concede()):
                of(event.who).conceded = True
            case ev.Declared(command=FullDefence()):
                of(event.who).defended = True
            case ev.Declared(command=Aid()):
                of(event.who).aided = True
            case ev.Prepared():
                of(event.who).prepared = True
            case ev.SpellReleased():
                of(event.who).spells.append(event.spell.name)
            case ev.Healed() if event.amount:
                healed = of(event.by).healed
                healed[event.who] = healed.get(event.who, 0) + event.amount
            case ev.Damaged() if event.amount:
                activity = of(event.by)
                activity.missed = False
                activity.dealt[event.who] = activity.dealt.get(event.who, 0) + event.amount
                if event.felled:
                    activity.felled.append(event.who)
    return found
