"""The combat log. Older rounds are folded and each line is built once, so its length costs nothing."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from pygame import FRect

from game.engine import events as ev
from game.engine.commands import End
from game.engine.events import Entry
from game.match.match import Note
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import (
    Box,
    Clickable,
    Column,
    Divider,
    Glyph,
    Icon,
    KeyCap,
    Label,
    Panel,
    Row,
    Scroll,
    Span,
    Text,
    Widget,
    plates,
)
from game.ui.widgets.base import Extent, Memo, inside
from game.ui.widgets.scene import Scene
from game.ui.words.log_line import Detail, LogLine
from game.ui.words.narration import narrate
from game.ui.words.traits import landing

_OPEN_ROUNDS = 2
_INDENT, _GAP = 9, 9


def is_worth_a_line(entry: Entry, before: ev.Event | None) -> bool:
    """Whether an event adds anything to the line before it."""
    match entry.event:
        case ev.TurnStarted(who=who):
            return not entry.state.creatures[who].can_act
        case ev.Settled() | ev.ZoneActed() | ev.RoundStarted() | ev.Declared(command=End()):
            return False
        case ev.TraitActed(trait=trait):
            return not trait.sets_off
        case ev.SpellReleased(who=who, spell=spell):
            return landing(entry.state.creatures[who], spell) is not None
        case ev.Moved(gait=gait):
            return gait in ("roll", "displaced") or isinstance(before, ev.Triggered)
        case ev.SpellBegun(upcast=upcast, overcast=overcast):
            return bool(upcast or overcast)
        case ev.Handled() | ev.DoorWorked() | ev.ConditionChanged(condition="prone", holds=False):
            return not isinstance(before, ev.Declared)
    return True


@dataclass(eq=False)
class _BarredLine(Widget):
    """A line with a bar for its action, and one more for each interrupt that it lies within."""

    child: Widget
    bars: Sequence[Colour]
    opens: bool

    @property
    def _padding(self) -> tuple[float, float, float, float]:
        gap = _GAP if len(self.bars) == 1 else 4
        return _INDENT * len(self.bars) + 1, gap if self.opens else 0, 0, 0

    def measure(self, room: float) -> Extent:
        return room, self.child.size(max(0, room - self._padding[0]))[1] + self._padding[1]

    def paint(self, scene: Scene, rect: FRect) -> None:
        for depth, colour in enumerate(self.bars):
            gap = self._padding[1] if depth == len(self.bars) - 1 else 0
            bar = FRect(rect.x + depth * _INDENT, rect.y + gap, 2, rect.h - gap)
            scene.fill(theme.mix(colour, theme.PANEL_TOP, 0.3), bar)
        self.child.show(scene, inside(rect, self._padding))


@dataclass
class _Round:
    number: int
    start: int
    """Where it begins in the log."""
    narrated: int = 0
    rows: list[Widget] = field(default_factory=list)
    bars: list[Colour] = field(default_factory=list)
    whose: str = ""
    """The turn that the last row belongs to."""


class CombatLog:
    """Keep one for the life of a screen. `open_rule` is called with the id of a modifier's rule."""

    def __init__(self, open_rule: Callable[[str], object], played: Collection[str] = ()) -> None:
        self._played = played
        """The teams of people, whom no orders bind."""
        self.expanded = True
        self._open_rule = open_rule
        self._entries: list[Entry] = []
        self._rounds: list[_Round] = []
        self._known: frozenset[str] = frozenset()
        self._notes: Sequence[Note] = ()
        self._unfolded: dict[int, bool] = {}
        self._explained: set[int] = set()
        self._panels: tuple[object, dict[float, Widget]] = None, {}
        """By height, since pointing at one creature after another switches between two."""

    def toggle(self) -> None:
        self.expanded = not self.expanded

    def panel(
        self,
        log: Sequence[Entry],
        shown: int | None = None,
        known: Collection[str] = (),
        notes: Sequence[Note] = (),
        most: float = 450,
    ) -> Widget:
        """The first `shown` entries, with the plans of the `known` teams, `most` units tall."""
        self._follow(log, len(log) if shown is None else shown, frozenset(known), notes)
        unfolded = [round_ for round_ in self._rounds if self.expanded and self._is_unfolded(round_)]
        for round_ in unfolded:
            self._narrate_round(round_)
        inputs = (
            self.expanded,
            len(self._rounds),
            [(r.number, len(r.rows), r.rows[-1:]) for r in unfolded],
        )
        if self._panels[0] != inputs:
            self._panels = inputs, {}
        if most not in (panels := self._panels[1]):
            panels[most] = Memo("log", self._build(most))
        return panels[most]

    def _follow(self, log: Sequence[Entry], shown: int, known: frozenset[str], notes: Sequence[Note]) -> None:
        kept = min(shown, len(self._entries))
        while kept and self._entries[kept - 1] is not log[kept - 1]:
            kept -= 1
        settled = [note for note in notes if note.at < kept]
        if kept < len(self._entries) or known != self._known or settled != self._notes:
            del self._entries[kept:]
            self._rounds = [_Round(r.number, r.start) for r in self._rounds if r.start < kept]
            self._explained = {index for index in self._explained if index < kept}
        self._known, self._notes = known, [note for note in notes if note.at < shown]
        for index in range(kept, shown):
            entry = log[index]
            if isinstance(entry.event, ev.RoundStarted) or not self._rounds:
                rolling = isinstance(entry.event, ev.InitiativeRolled)
                self._rounds.append(_Round(0 if rolling else entry.state.round, index))
            self._entries.append(entry)

    def _is_unfolded(self, round_: _Round) -> bool:
        recent = round_.number > max(0, self._rounds[-1].number - _OPEN_ROUNDS)
        return self._unfolded.get(round_.number, recent)

    def _is_about_idle_orders(self, entry: Entry) -> bool:
        event = entry.event
        return (
            isinstance(event, ev.Roused | ev.PostLeft)
            and entry.state.creatures[event.who].team in self._played
        )

    def _narrate_round(self, round_: _Round) -> None:
        end = next((later.start for later in self._rounds if later.start > round_.start), len(self._entries))
        first, round_.narrated = round_.start + round_.narrated, end - round_.start
        notes = [note for note in self._notes if first <= note.at < end]
        for index in range(first, end):
            entry, before = self._entries[index], self._entries[index - 1].event if index else None
            if not is_worth_a_line(entry, before) or self._is_about_idle_orders(entry):
                continue
            line = narrate(entry, self._known, before)
            # A reaction is a part of the attack, and a prepared action of what set it off.
            depth = entry.depth - 1 if isinstance(entry.event, ev.Defended) else entry.depth
            opens = line.opens if not (depth and isinstance(entry.event, ev.Declared)) else None
            # What happens as a turn starts is no part of the last creature's act.
            if round_.rows and entry.state.turn.who != round_.whose:
                opens = opens or theme.FAINT
            round_.whose = entry.state.turn.who
            bars = [*round_.bars, *[theme.REACTION if round_.bars else theme.FAINT] * (depth + 1)][
                : depth + 1
            ]
            round_.bars = bars = [*bars[:depth], opens] if opens else bars
            round_.rows.append(_BarredLine(self._line(round_, index, line), bars, bool(opens)))
            for note in notes:
                if note.at == index:
                    words = Text([Glyph("ui/computer", theme.SECONDARY), " ", note.text], 13, theme.SECONDARY)
                    round_.rows.append(_BarredLine(words, bars, False))

    def _line(self, round_: _Round, index: int, line: LogLine) -> Widget:
        words = Text(line.parts, 15)
        if not line.details:
            return words

        def explain() -> None:
            self._explained ^= {index}
            round_.narrated, round_.rows, round_.bars = 0, [], []

        row = Clickable(words, explain, plate=None, padding=0, key=f"log {index}")
        if index not in self._explained:
            return row
        details = Column([self._detail(detail) for detail in line.details], gap=1)
        return Column([row, Box(details, plates.SUNKEN, padding=(8, 6))], gap=2, padding=(0, 0, 0, 4))

    def _detail(self, detail: Detail) -> Widget:
        link = Span(detail.label, on_click=partial(self._open_rule, detail.rule))
        if not detail.value:
            return Text([link], 14, theme.GOLD, "bold")
        value = Label(detail.value, 14, face="bold", align="end", width=30)
        return Row([value, Text([link], 14, theme.SECONDARY, grow=1)], align="start")

    def _heading(self, round_: _Round) -> Widget:
        unfolded = self._is_unfolded(round_)
        title = f"Round {round_.number}" if round_.number else "Initiative"
        mark = Icon("ui/down" if unfolded else "ui/right", 13, theme.FAINT)
        row = Row([Label(title, 12, theme.GOLD, "caps"), Divider(grow=1), mark], gap=6)
        fold = partial(self._unfolded.__setitem__, round_.number, not unfolded)
        return Box(Clickable(row, fold, plate=None, padding=(0, 2), key=f"log {title}"), padding=(0, 7, 0, 0))

    def _build(self, most: float) -> Widget:
        title = Row([Label("Combat log", 16, face="title", grow=1), KeyCap("l")])
        head = Clickable(title, self.toggle, plate=None, padding=(0, 2), hotkey="l", key="log")
        if not self.expanded:
            return Panel(head, padding=(14, 5))
        rows: list[Widget] = []
        for round_ in self._rounds:
            rows += [self._heading(round_), *(round_.rows if self._is_unfolded(round_) else ())]
        lines = Scroll(Column(rows, gap=0), key="log lines", stick_to_end=True)
        return Panel(Column([head, lines], gap=0), padding=(14, 5, 10, 8), height=most)
