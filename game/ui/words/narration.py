"""Each event as a line of words, with the named reasons behind its roll."""

from collections.abc import Collection

from game.engine import events as ev
from game.engine.commands import Concede
from game.engine.events import Entry
from game.engine.grid import square_name
from game.engine.rulings import Ruled
from game.engine.state import State
from game.engine.traits import Trait, Zone
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import Glyph, Span, TextPart, strong
from game.ui.words import objectives, phrasing
from game.ui.words.field_lines import field_line, zone_title
from game.ui.words.log_line import Detail, LogLine, quiet
from game.ui.words.phrasing import counted, name, number, spaced
from game.ui.words.roll_lines import roll_line
from game.ui.words.ruling_lines import ruling_line
from game.ui.words.traits import landing, trait_colour, trait_title

_CONDITIONS = {
    "unconscious": ("falls unconscious", "wakes"),
    "dead": ("dies", "lives"),
    "stable": ("is stable", "bleeds again"),
    "prone": ("falls prone", "is standing"),
}
_HANDLED = {
    "readied": "readies",
    "stowed": "stows",
    "dropped": "drops",
    "picked-up": "picks up",
    "loaded": "loads",
    "used": "uses",
    "given": "hands over",
    "thrown": "throws",
}
_GAITS = {"roll": "rolls", "step": "steps", "displaced": "is moved", "pushed": "is pushed"}


def _owed_to(cause: Trait | Zone, line: LogLine, opens: Colour | None) -> LogLine:
    """Such as `Poisoned: Orc takes 3 damage`."""
    title, rule = (trait_title(cause), cause.id) if isinstance(cause, Trait) else (zone_title(cause), "zone")
    return LogLine([*title, ": ", *line.parts], [Detail("", cause.name, rule), *line.details], opens)


def _opening(event: ev.Event, state: State, id: str, known: Collection[str]) -> LogLine | None:
    creature = state.creatures[id]
    who = name(creature)
    parts: list[TextPart]
    match event:
        case ev.Declared(command=Concede()):
            colour = theme.team_colour(creature.team)
            return LogLine([strong(creature.team.title(), colour), " concedes"], opens=colour)
        case ev.Declared(command=command):
            words = phrasing.statement(state, creature, command)
            return LogLine(words, opens=theme.team_colour(creature.team))
        case ev.Provoked(target=target, provocation=provocation, taken=taken):
            why = quiet(f"{state.creatures[target].name} {phrasing.PROVOCATIONS[provocation]}")
            act = " takes an attack of opportunity: " if taken else " passes up an attack of opportunity: "
            parts = [Glyph("commands/opportunity", theme.PROVOCATION), " ", who, act, why]
            return LogLine(parts, [Detail("", "Attacks of opportunity", "opportunity")], theme.PROVOCATION)
        case ev.Prepared(plan=plan) if plan and creature.team in known:
            return LogLine([who, " prepares: ", *phrasing.plan(state, creature, plan)], opens=theme.REACTION)
        case ev.Prepared():
            return LogLine([who, " prepares an action", quiet(", in secret")], opens=theme.REACTION)
        case ev.Triggered(plan=plan, subject=subject):
            cause = phrasing.conditions(state, plan, subject)
            parts = [Glyph("commands/prepare", theme.REACTION), " ", who, " was waiting: “", *cause, "”"]
            count = quiet(f"  Initiative is now {number(creature.initiative)}")
            # A drill may fix the order without any numbers.
            parts += [count] if any(it.initiative for it in state.creatures.values()) else []
            return LogLine(parts, [Detail("", "Prepared actions", "prepare")], theme.REACTION)
        case ev.TurnStarted() if trait := creature.forbidden("actions"):
            return _owed_to(trait, LogLine([who, " cannot act as its turn comes"]), theme.FAINT)
        case ev.Lapsed():
            return LogLine(
                [who, quiet(" waited in vain")], [Detail("", "Prepared actions", "prepare")], theme.FAINT
            )
    return None


def _trait_line(event: ev.Event, state: State, who: Span) -> LogLine | None:
    parts: list[TextPart]
    match event:
        case ev.TraitActed(trait=trait, target=target) if not trait.sets_off:
            verb = " stops " if "halt-movers" in trait.allows else " swings on at "
            parts = [*trait_title(trait), ": ", who, verb, name(state.creatures[target])]
        case ev.TraitSpread(who=id, trait=trait, squares=squares):
            if state.creatures[id].conscious:
                parts = ["spreads from ", who, " to everyone near" if squares else " to nearby allies"]
            else:
                parts = [who, f"’s fall is felt by {'everyone near' if squares else 'its allies'}"]
            return _owed_to(trait, LogLine(parts), theme.PROVOCATION)
        case ev.WoundUp(trait=trait, squares=squares):
            where = f" will land on {counted(len(squares), 'marked square')} as "
            parts = [*trait_title(trait), where, who, "’s next turn starts"]
        case ev.CalledOff(trait=trait):
            parts = [who, "’s ", *trait_title(trait), " is called off"]
        case ev.SpellReleased(who=id, spell=spell) if wound_up := landing(state.creatures[id], spell):
            return _owed_to(wound_up, LogLine([who, "’s blow lands"]), theme.ENEMY)
        case ev.TraitActed(trait=trait, target=target):
            parts = [*trait_title(trait), " acts on ", name(state.creatures[target])]
        case ev.ConditionChanged(trait=Trait() as trait, holds=holds):
            mark = Glyph(trait.icon, trait_colour(trait) if holds else theme.FAINT)
            parts = [mark, " ", who, f" {trait.gained if holds else trait.lost}"]
        case _:
            return None
    return LogLine(parts, [Detail("", trait.name, trait.id)])


def depth_of_spell(event: ev.SpellBegun) -> str:
    upcast = f", Depthcast by {event.upcast}" if event.upcast else ""
    return upcast + (f", Overcast by {event.overcast}" if event.overcast else "")


def _words(event: ev.Event) -> str:
    """What follows the creature's name."""
    match event:
        case ev.TurnStarted():
            return "begins a turn"
        case ev.Foiled():
            return "is stopped short"
        case ev.Moved(to=to, gait=gait):
            return f"{_GAITS.get(gait, 'moves')} to {square_name(to)}"
        case ev.ConditionChanged(condition=condition, holds=holds):
            begins, ends = _CONDITIONS[condition]
            return begins if holds else ends
        case ev.PartChanged(part=part, now=now):
            return f"is {'mended' if now == 'sound' else now.title()} in the {spaced(part)}"
        case ev.Handled(item=item, how=how):
            return f"{_HANDLED[how]} the {item.name.lower()}"
        case ev.SpellBegun(spell=spell):
            return f"begins {spell.name}{depth_of_spell(event)}"
        case ev.SpellReleased(spell=spell):
            return f"releases {spell.name}"
        case ev.SpellLost(spell=spell):
            return f"loses {spell.name}"
        case ev.StrainChanged(change=change, stacks=stacks):
            return f"{'gains' if change > 0 else 'sheds'} Weavestrain: {counted(stacks, 'stack')}"
    raise AssertionError(f"{event} has no narration")


def narrate(
    entry: Entry,
    known: Collection[str] = (),
    before: ev.Event | None = None,
    awaited: bool = False,
    was: State | None = None,
) -> LogLine:
    """A plan is told only if its owner's team is among those `known`. `Settled` has no words.

    If the event `before` is a trait or a zone acting, the line tells of both. If the event is `awaited`, the
    line leaves out what the declaration above it has said. `was` is the state before it.
    """
    event, state = entry.event, entry.state
    if line := field_line(event, state):
        return _with_cause(line, event, before)
    match event:
        case ev.Settled():
            return LogLine([])
        case Ruled():
            return ruling_line(event, state, was)
        case ev.RoundStarted(round=count):
            return LogLine([f"Round {count} begins"])
        case ev.Held(objective=goal):
            held = (
                f"has held the goal for {goal.held} of {goal.rounds} rounds"
                if goal.held
                else "loses the goal"
            )
            return LogLine(
                [strong(goal.team.title(), theme.team_colour(goal.team)), f" {held}"], opens=theme.GOLD
            )
        case ev.BattleEnded(outcome=outcome):
            result = strong(f"{outcome.winner.title()} wins. " if outcome.winner else "A draw. ", theme.GOLD)
            return LogLine([result, "" if awaited else objectives.ending(outcome)], opens=theme.GOLD)
    id = vars(event)["who"]
    who = name(state.creatures[id])
    line = (
        roll_line(event, state, who, by_trait=_cause(event, before) is not None, awaited=awaited)
        or _opening(event, state, id, known)
        or _trait_line(event, state, who)
        or LogLine([who, f" {_words(event)}"])
    )
    return _with_cause(line, event, before)


def _cause(event: ev.Event, before: ev.Event | None) -> Trait | Zone | None:
    id = getattr(event, "who", None)
    if isinstance(before, ev.TraitActed) and before.target == id and before.trait.sets_off:
        return before.trait
    return before.zone if isinstance(before, ev.ZoneActed) and before.who == id else None


def _with_cause(line: LogLine, event: ev.Event, before: ev.Event | None) -> LogLine:
    cause, on_itself = (
        _cause(event, before),
        isinstance(before, ev.TraitActed) and before.who == before.target,
    )
    return _owed_to(cause, line, theme.FAINT if on_itself else None) if cause else line
