"""The combat log. Only the latest turns are put into words, each line once, so its length costs nothing."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from pygame import FRect

from game.engine import events as ev
from game.engine.events import Entry
from game.match.inputs import Note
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
from game.ui.words.log_line import Detail, quiet
from game.ui.words.turn_log import BEGINS_A_TURN, ToldLine, TurnLog

_OPEN_ROUNDS, _OPEN_TURNS = 2, 24
_INDENT, _GAP = 9, 7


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
class _Turn:
    start: int
    """Where it begins in the log."""
    end: int
    log: TurnLog | None = None
    told: int = 0
    """How many of its entries `log` has been given."""
    rows: dict[ToldLine, Widget] = field(default_factory=dict)


@dataclass
class _Round:
    number: int
    turns: list[_Turn]
    first: int | None = None
    """The first of its turns that is on show, once it has been unfolded."""
    seen: int = 0
    """How many turns it had when it was last on show."""
    rows: list[Widget] = field(default_factory=list)
    headings: dict[bool, Widget] = field(default_factory=dict)


def _between(notes: Sequence[Note], start: int, end: int) -> list[Note]:
    at = attrgetter("at")
    return list(notes[bisect_left(notes, start, key=at) : bisect_left(notes, end, key=at)])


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
        self._changes = self._scrolls = 0

    def follow_end(self) -> None:
        """Go back to the latest line, wherever it was scrolled to."""
        self._scrolls += 1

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
        inputs = self.expanded, self._changes, self._scrolls, dict(self._unfolded)
        if self._panels[0] != inputs:
            room = _OPEN_TURNS
            for round_ in filter(self._is_unfolded, reversed(self._rounds) if self.expanded else ()):
                self._tell_round(round_, _OPEN_TURNS if round_.number in self._unfolded else room)
                room = max(0, room - len(round_.turns))
            self._panels = inputs, {}
        if most not in (panels := self._panels[1]):
            panels[most] = Memo("log", self._build(most))
        return panels[most]

    def _follow(self, log: Sequence[Entry], shown: int, known: frozenset[str], notes: Sequence[Note]) -> None:
        kept = min(shown, len(self._entries))
        while kept and self._entries[kept - 1] is not log[kept - 1]:
            kept -= 1
        if known != self._known or _between(notes, 0, kept) != _between(self._notes, 0, kept):
            kept = 0
        if kept < len(self._entries):
            self._forget_from(kept)
        self._known, self._notes = known, _between(notes, 0, shown)
        for index in range(len(self._entries), shown):
            entry = log[index]
            if isinstance(entry.event, ev.RoundStarted) or not self._rounds:
                rolling = isinstance(entry.event, ev.InitiativeRolled)
                self._rounds.append(_Round(0 if rolling else entry.state.round, [_Turn(index, index)]))
            elif isinstance(entry.event, BEGINS_A_TURN):
                self._rounds[-1].turns.append(_Turn(index, index))
            self._rounds[-1].turns[-1].end = index + 1
            self._entries.append(entry)
            self._changes += 1

    def _forget_from(self, index: int) -> None:
        del self._entries[index:]
        self._explained = {it for it in self._explained if it < index}
        self._rounds = [it for it in self._rounds if it.turns[0].start < index]
        if self._rounds:
            *turns, last = (it for it in self._rounds[-1].turns if it.start < index)
            self._rounds[-1] = _Round(self._rounds[-1].number, [*turns, _Turn(last.start, index)])
        self._changes += 1

    def _is_unfolded(self, round_: _Round) -> bool:
        recent = round_.number > max(0, self._rounds[-1].number - _OPEN_ROUNDS)
        return self._unfolded.get(round_.number, recent)

    def _tell_round(self, round_: _Round, room: int) -> None:
        """Turns that are on show stay so. Of many that come at once, only the last `room` are told."""
        count = len(round_.turns)
        if round_.first is None or count - round_.seen > _OPEN_TURNS:
            round_.first = max(0, count - room)
        # Its first "turn" is only what happens as it begins, which is not worth a click.
        round_.first, round_.seen = round_.first if round_.first > 1 else 0, count
        round_.rows = [self._earlier(round_, round_.first)] if round_.first else []
        for turn in round_.turns[round_.first :]:
            if turn.start + turn.told < turn.end:
                self._tell_turn(turn)
            round_.rows += turn.rows.values()

    def _tell_turn(self, turn: _Turn) -> None:
        turn.log = turn.log or TurnLog(self._known, self._played)
        for index in range(turn.start + turn.told, turn.end):
            turn.log.add(
                index, self._entries[index], [it.text for it in _between(self._notes, index, index + 1)]
            )
        turn.told = turn.end - turn.start
        turn.rows = {told: turn.rows.get(told) or self._row(turn, told) for told in turn.log.lines}

    def _earlier(self, round_: _Round, first: int) -> Widget:
        def show_more() -> None:
            round_.first = max(0, first - _OPEN_TURNS)
            self._changes += 1

        words = Label("Show earlier turns", 13, theme.SECONDARY)
        row = Row([Icon("ui/up", 13, theme.FAINT), words], gap=6)
        return Clickable(row, show_more, plate=None, padding=(0, 3), key=f"log earlier {round_.number}")

    def _row(self, turn: _Turn, told: ToldLine) -> Widget:
        def explain() -> None:
            self._explained ^= {told.index}
            turn.rows[told] = self._row(turn, told)
            self._changes += 1

        line = told.line
        parts = [*line.parts]
        if told.reason:
            parts += ["  ", Glyph("ui/computer", theme.FAINT), quiet(f"\xa0{told.reason}")]
        row: Widget = Text(parts, 15)
        if line.details:
            row = Clickable(row, explain, plate=None, padding=0, key=f"log {told.index}")
        if told.index in self._explained:
            details = Column([self._detail(detail) for detail in line.details], gap=1)
            row = Column([row, Box(details, plates.SUNKEN, padding=(8, 6))], gap=2, padding=(0, 0, 0, 4))
        return _BarredLine(row, told.bars, told.opens)

    def _detail(self, detail: Detail) -> Widget:
        link = Span(detail.label, on_click=partial(self._open_rule, detail.rule))
        if not detail.value:
            return Text([link], 14, theme.GOLD, "bold")
        value = Label(detail.value, 14, face="bold", align="end", width=30)
        return Row([value, Text([link], 14, theme.SECONDARY, grow=1)], align="start")

    def _heading(self, round_: _Round) -> Widget:
        unfolded = self._is_unfolded(round_)
        if unfolded not in round_.headings:
            round_.headings[unfolded] = self._new_heading(round_, unfolded)
        return round_.headings[unfolded]

    def _new_heading(self, round_: _Round, unfolded: bool) -> Widget:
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
        lines = Scroll(Column(rows, gap=0), key=f"log lines {self._scrolls}", stick_to_end=True)
        return Panel(Column([head, lines], gap=0), padding=(14, 5, 10, 8), height=most)
