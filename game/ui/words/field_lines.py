"""Pushes, zones, doors, latecomers and alarms in words."""

from collections.abc import Sequence
from dataclasses import replace

from game.content.descriptions import describe_payload, describe_zone, in_words
from game.engine import events as ev
from game.engine.creature import Creature
from game.engine.grid import Square, door_name, square_name
from game.engine.orders import Alarm
from game.engine.rules import space
from game.engine.rules.zones import payload_of, under
from game.engine.state import Patch, State
from game.engine.traits import Zone
from game.ui.art import theme
from game.ui.widgets import TextPart
from game.ui.words.log_line import Detail, LogLine, quiet
from game.ui.words.phrasing import capitalised, compass, counted, name
from game.ui.words.traits import with_icon

_MET: dict[ev.Barrier, str] = {
    "wall": "slams into the wall",
    "door": "slams into the door",
    "obstacle": "slams into an obstacle",
    "pit": "goes over the edge of the pit, but clings on",
}
_ROUSED_BY: dict[Alarm, str] = {
    "seen": " at the sight of an enemy",
    "attacked": " by the fighting",
    "objective": ", as the battle is about to be lost",
    "draw": ", tired of waiting",
}
_POST_LEFT: dict[Alarm, str] = {
    "seen": "it has seen an enemy",
    "attacked": "it cannot hit back from there",
    "objective": "the battle is about to be lost",
    "draw": "nobody is coming",
}


def zone_title(zone: Zone) -> list[TextPart]:
    return with_icon("ui/warning", zone.name, theme.PROVOCATION)


def zone_lines(state: State, patch: Patch) -> list[str]:
    """What it does and how long it lasts, a short sentence at a time."""
    zone, caster = patch.zone, state.creatures.get(patch.caster or "")
    lines = describe_zone(replace(zone, payload=payload_of(patch)))
    lines += [f"Spares the {patch.team} team."] if patch.team else []
    if caster:
        return [*lines, f"{counted(patch.until - caster.turns, 'round')} left."]
    return lines if zone.trap else [*lines, "Lasts all battle."]


def square_notes(state: State, square: Square) -> list[tuple[str, list[str]]]:
    """What lies there or is coming, each with a title."""
    notes = []
    for it in state.creatures.values():
        if (blow := it.wind_up) and square in blow.squares and blow.trait.power:
            harm = capitalised(describe_payload(blow.trait.power.payload))
            notes.append((f"{blow.trait.name} lands here", [f"{harm}.", f"As {it.name}’s next turn starts."]))
        if it.absent and square in it.squares:
            notes.append((it.name, [capitalised(arrival(it))]))
    return notes + [(patch.zone.name, zone_lines(state, patch)) for patch in under(state, [square])]


def arrival(creature: Creature) -> str:
    return f"arrives at {square_name(creature.at)} by round {creature.arrives}."


def wave_due(state: State, wave: Sequence[Creature]) -> str:
    """Such as "arrive next round". They are all due in this round, or all in the next."""
    return (
        f"arrive{'s' * (len(wave) == 1)} {'next' if wave[0].arrives > max(1, state.round) else 'this'} round"
    )


def _where(squares: tuple[Square, ...]) -> str:
    return (
        in_words([*map(square_name, squares)]) if 0 < len(squares) <= 3 else counted(len(squares), "square")
    )


def field_line(event: ev.Event, state: State) -> LogLine | None:
    parts: list[TextPart]
    match event:
        case ev.Pushed(who=who, squares=squares, direction=direction):
            parts = [
                name(state.creatures[who]),
                f" is pushed {counted(squares, 'square')} {compass(direction)}",
            ]
            return LogLine(parts, [Detail("", "Pushes", "push")])
        case ev.Collided(who=who, place=place, met="creature"):
            others = space.standing_at(state, state.creatures[who], place)
            parts = [name(state.creatures[who]), " slams into ", name(others[0]) if others else "someone"]
            return LogLine(parts, [Detail("", "Pushes", "push")])
        case ev.Collided(who=who, met=met):
            creature = state.creatures[who]
            words = "stops in the air at the pit" if met == "pit" and creature.flies else _MET[met]
            return LogLine([name(creature), f" {words}"], [Detail("", "Pushes", "push")])
        case ev.ZoneChanged(zone=zone, squares=squares, how=how):
            words = {"laid": " covers ", "faded": " fades from ", "sprung": " sprung at "}[how]
            parts = [*zone_title(zone), quiet(words + _where(squares))]
            return LogLine(parts, [Detail("", "Zones", "zone")], theme.FAINT if how == "faded" else None)
        case ev.ZoneActed(who=who, zone=zone):
            parts = [*zone_title(zone), " acts on ", name(state.creatures[who])]
            return LogLine(parts, [Detail("", "Zones", "zone")])
        case ev.DoorWorked(who=who, door=door, is_open=is_open, beyond=beyond):
            words = f" {'opens' if is_open else 'closes'} the {door_name(door, beyond)}"
            return LogLine([name(state.creatures[who]), words], [Detail("", "Doors", "door")])
        case ev.Announced(coming=coming):
            wave = [state.creatures[id] for id in coming]
            colour = theme.team_colour(wave[0].team)
            parts = [
                *with_icon("ui/warning", in_words([it.name for it in wave]), colour),
                f" {wave_due(state, wave)}, at {_where(tuple(it.at for it in wave))}",
            ]
            return LogLine(parts, [Detail("", "Latecomers", "latecomer")], colour)
        case ev.Arrived(who=who):
            creature = state.creatures[who]
            parts = [name(creature), f" arrives at {square_name(creature.at)}"]
            return LogLine(parts, [Detail("", "Latecomers", "latecomer")], theme.team_colour(creature.team))
        case ev.Roused(who=who, alarm=alarm, others=others):
            verb = f" and {counted(len(others), 'other')} are" if others else " is"
            return LogLine([name(state.creatures[who]), f"{verb} roused", quiet(_ROUSED_BY[alarm])])
        case ev.PostLeft(who=who, alarm=alarm):
            return LogLine([name(state.creatures[who]), " leaves its post", quiet(f": {_POST_LEFT[alarm]}")])
    return None
