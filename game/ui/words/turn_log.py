"""A turn as the log tells it: which events get a line, and which only add to an earlier one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from types import UnionType

from game.engine import commands as do
from game.engine import events as ev
from game.engine.events import Entry
from game.engine.rulings import Ruled, Ruling
from game.engine.state import State
from game.engine.traits import Trait
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import Glyph, TextPart
from game.ui.widgets.rich import plain
from game.ui.words import phrasing
from game.ui.words.log_line import LogLine
from game.ui.words.narration import depth_of_spell, narrate
from game.ui.words.reasons import reasons_in
from game.ui.words.ruling_lines import only_bears_out
from game.ui.words.traits import landing

BEGINS_A_TURN = ev.TurnStarted | ev.Bled | ev.InitiativeRolled
_DECLARED_AS: dict[str, type[do.Command] | UnionType] = {
    "readied": do.Ready,
    "stowed": do.Stow,
    "dropped": do.Drop,
    "picked-up": do.PickUp,
    "loaded": do.Load,
    "used": do.Use | do.Treat,
    "given": do.Give,
}
_JOINABLE = ev.ConditionChanged | ev.PartChanged | ev.Handled | ev.Foiled | ev.Pushed | ev.Collided
"""Lines that begin with a name and a verb, so that several about one creature make one sentence."""


@dataclass(frozen=True, eq=False)
class ToldLine:
    index: int
    """In the log, of the entry that began it."""
    entry: Entry
    line: LogLine
    bars: Sequence[Colour]
    """One for its action, and one more for each interrupt that it lies within."""
    opens: bool
    reason: str = ""
    """Why the computer did it."""


class TurnLog:
    """It is given a turn's entries in order. A line that an entry adds to is replaced, never changed."""

    def __init__(self, known: Collection[str] = (), played: Collection[str] = ()) -> None:
        self.lines: list[ToldLine] = []
        self._known = known
        self._played = played
        """The teams of people, whom no orders bind."""
        self._before: ev.Event | None = None
        self._was: State | None = None
        self._ruling: Ruling | None = None
        """The one whose events these are, if any."""
        self._declared: dict[str, int] = {}
        """The line of each creature's latest command."""
        self._reasons: set[str] = set()

    def add(self, index: int, entry: Entry, notes: Sequence[str] = ()) -> None:
        if isinstance(entry.event, Ruled | ev.Declared | ev.Triggered):
            self._ruling = entry.event.ruling if isinstance(entry.event, Ruled) else None
        if self._is_news(entry) and not (self._ruling and only_bears_out(self._ruling, entry.event)):
            line = narrate(entry, self._known, self._before, self._is_awaited(entry.event), self._was)
            if not (self._add_to_declaration(entry, line) or self._add_to_last(entry, line)):
                self._begin_line(index, entry, line, notes)
        self._before, self._was = entry.event, entry.state

    def _command_of(self, who: str) -> do.Command | None:
        event = self.lines[self._declared[who]].entry.event if who in self._declared else None
        return event.command if isinstance(event, ev.Declared) else None

    def _is_awaited(self, event: ev.Event) -> bool:
        """Whether the line above says whose roll this is and what for, or why the battle is over."""
        above = self.lines[-1].entry.event if self.lines else None
        match above, event:
            case ev.Declared(who, command), ev.Checked(who=roller, purpose=purpose):
                return (who, command.do) == (roller, purpose)
            case ev.Declared(command=do.Concede()), ev.BattleEnded():
                return True
            case Ruled(), ev.Checked(purpose="asked"):
                return True
        return False

    def _is_news(self, entry: Entry) -> bool:
        creatures, before = entry.state.creatures, self._before
        match entry.event:
            case ev.TurnStarted(who=who):
                return not creatures[who].can_act
            case ev.Settled() | ev.ZoneActed() | ev.RoundStarted() | ev.Declared(command=do.End()):
                return False
            case ev.Roused(who=who) | ev.PostLeft(who=who):
                return creatures[who].team not in self._played
            case ev.TraitActed(trait=trait):
                return not trait.sets_off
            case ev.SpellReleased(who=who, spell=spell):
                return landing(creatures[who], spell) is not None
            case ev.Moved(gait=gait):
                return gait in ("roll", "displaced") or isinstance(before, ev.Triggered)
            case ev.SpellBegun(upcast=upcast, overcast=overcast):
                return bool(upcast or overcast)
            case ev.DoorWorked() | ev.Handled(how="thrown"):
                return False
            case ev.Handled(who=who, item=item, how=how) if creatures[who].conscious:
                command = self._command_of(who)
                return (
                    not isinstance(command, _DECLARED_AS[how]) or getattr(command, "item", item.id) != item.id
                )
            case ev.Foiled(who=who):
                halted = isinstance(before, ev.TraitActed) and before.target == who
                return creatures[who].conscious and not halted
            case ev.ConditionChanged(who, "prone", False):
                return not isinstance(self._command_of(who), do.Stand)
            case ev.ConditionChanged(who, holds=False, trait=Trait() as trait):
                escaped = isinstance(before, ev.Checked) and (before.who, before.purpose) == (who, "escape")
                return not escaped and (creatures[who].conscious or trait.lingers)
        return True

    def _add_to_declaration(self, entry: Entry, line: LogLine) -> bool:
        """What only bears a command out needs no line. Its rule is still reached from the command's."""
        before, more = self._before, list[TextPart]()
        match entry.event:
            case ev.SpellBegun(who=who) as begun if isinstance(self._command_of(who), do.Cast):
                more = [depth_of_spell(begun)]
            case ev.WoundUp(who=who, squares=squares):
                more = [f": it lands on {phrasing.counted(len(squares), 'marked square')} next turn"]
            case ev.ConditionChanged(holds=True, trait=Trait()) if (
                isinstance(before, ev.SpellReleased)
                and before.spell.is_friendly
                and not (before.spell.is_area or before.spell.is_centred)
            ):
                who, more = before.who, [" ", line.parts[0]]
            case ev.ZoneChanged(how="laid", squares=squares) if isinstance(before, ev.SpellReleased):
                who = before.who
                if squares != (before.centre,):
                    return False
            case _:
                return False
        if who not in self._declared:
            return False
        told = self.lines[self._declared[who]]
        parts = [*told.line.parts, *more]
        if isinstance(entry.event, ev.SpellBegun) and entry.event.upcast:
            parts = [it.replace(", Depthcasting", "") if isinstance(it, str) else it for it in parts]
        self._amend(self._declared[who], parts, line)
        return True

    def _add_to_last(self, entry: Entry, line: LogLine) -> bool:
        """Such as `Bo falls unconscious and drops the mace`, or `Ann and Cy are blessed`."""
        event, last = entry.event, self.lines[-1] if self.lines else None
        match last and last.entry.event, event:
            case ev.Moved(who, gait="roll"), ev.Moved(roller, gait="roll") if who == roller:
                self._amend(-1, [*line.parts], line)
                return True
        if not (last and isinstance(event, _JOINABLE) and isinstance(last.entry.event, _JOINABLE)):
            return False
        if line.opens or (last.entry.depth, last.entry.state.turn.who) != (entry.depth, entry.state.turn.who):
            return False
        names = [phrasing.name(entry.state.creatures[it.who]) for it in (last.entry.event, event)]
        old, new = _after(names[0], last.line), _after(names[1], line)
        if old is None or new is None:
            return False
        parts = list(last.line.parts)
        if last.entry.event.who == event.who and old[0] not in (", ", " and "):
            if plain(old).startswith(" is ") and plain(new).startswith(" is ") and " and" not in old:
                new = [plain(new[:1]).removeprefix(" is"), *new[1:]]
            parts = [*("," if it == " and" else it for it in parts), " and", *new]
        elif plain(new).startswith(" is ") and parts[-1] in (plain(new), plural := " are" + plain(new)[3:]):
            if len(old) > 1 and parts[-1] != plural:
                return False
            parts = [*(", " if it == " and " else it for it in parts[:-1]), " and ", names[1], plural]
        else:
            return False
        self._amend(-1, parts, line)
        return True

    def _amend(self, at: int, parts: list[TextPart], added: LogLine) -> None:
        told = self.lines[at]
        details = [*told.line.details, *(it for it in added.details if it not in told.line.details)]
        self.lines[at] = replace(told, line=replace(told.line, parts=parts, details=details))

    def _begin_line(self, index: int, entry: Entry, line: LogLine, notes: Sequence[str]) -> None:
        event, last = entry.event, self.lines[-1] if self.lines else None
        # A reaction is a part of the attack, and a prepared action of what set it off.
        depth = entry.depth - 1 if isinstance(event, ev.Defended) else entry.depth
        opens = line.opens if not (depth and isinstance(event, ev.Declared)) else None
        # What happens as a turn starts is no part of the last creature's act.
        if not last or entry.state.turn.who != last.entry.state.turn.who:
            opens = opens or (None if isinstance(event, ev.InitiativeRolled) else theme.FAINT)
        bars = [*last.bars, *[theme.REACTION] * depth] if last else [theme.FAINT] * (depth + 1)
        bars = [*bars[:depth], opens or bars[depth]]
        reasons = [it for note in notes for it in reasons_in(note, plain(line.parts))]
        reason = ". ".join(it for it in reasons if it not in self._reasons)
        self._reasons.update(reasons)
        if isinstance(event, ev.Declared):
            self._declared[event.who] = len(self.lines)
        self.lines.append(ToldLine(index, entry, line, bars, bool(opens), reason))


def _after(name: TextPart, line: LogLine) -> list[TextPart] | None:
    """What follows the name, if the line begins with it, or with an icon and it."""
    parts = list(line.parts[2:] if isinstance(line.parts[0], Glyph) else line.parts)
    return parts[1:] if parts[0] == name else None
