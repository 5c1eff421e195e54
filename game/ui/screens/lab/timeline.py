"""The timeline: one chip for each event, a lane lower for each interrupt that it lies within."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise

from pygame import FRect

from game.engine import events as ev
from game.engine.creature import TEAMS
from game.engine.grid import square_name
from game.lab.history import Played
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.hud.transport import Jump, transport_buttons
from game.ui.screens.lab.controller import LabController
from game.ui.widgets import (
    Clickable,
    Column,
    Divider,
    Glyph,
    Label,
    Panel,
    Row,
    Span,
    Text,
    TextPart,
    Widget,
    plates,
    strong,
)
from game.ui.widgets.scene import Scene, Spot
from game.ui.words import phrasing
from game.ui.words.narration import narrate

_LANES = ("Action", "Interrupt", "Reaction")
_GUTTER, _RULER, _WIDEST = 96, 22, 620


@dataclass
class _TimelineItem:
    """The entries before `stop`, back to the item before. Only the first has anything to tell."""

    played: Played
    start: int
    stop: int

    @property
    def entry(self) -> ev.Entry:
        return self.played.log[self.start - self.played.start]

    @property
    def lane(self) -> int:
        return max(2, self.entry.depth) if isinstance(self.entry.event, ev.Defended) else self.entry.depth

    @property
    def colour(self) -> Colour:
        if self.played.refusal or not self.played.step.command:
            return theme.ENEMY if self.played.refusal else theme.SECONDARY
        return (theme.MOVEMENT, theme.PROVOCATION, theme.REACTION)[min(2, self.lane)]

    @cached_property
    def parts(self) -> Sequence[TextPart]:
        step, event, state = self.played.step, self.entry.event, self.entry.state
        if refusal := self.played.refusal:
            return [Glyph("ui/no", theme.ENEMY), " ", refusal.reason]
        if not step.command:
            return [
                Glyph("ui/edit" if step.edit else "ui/yes"),
                " ",
                step.edit.label if step.edit else "Check",
            ]
        match event:
            case ev.Moved(who=who, to=to, gait="pushed" | "traded" | "displaced" as gait):
                return [phrasing.name(state.creatures[who]), strong(f" {gait} to {square_name(to)}")]
            case ev.Moved(to=to):
                return [strong(f"Enter {square_name(to)}")]
            case ev.Handled(item=item, how=how):
                return [f"{item.name} {phrasing.spaced(how)}"]
            case ev.Provoked(who=who, taken=taken):
                return [phrasing.name(state.creatures[who]), " strikes" if taken else " lets it go"]
            case ev.Prepared(who=who) | ev.Triggered(who=who):
                verb = " prepares" if isinstance(event, ev.Prepared) else " was waiting"
                return [
                    Glyph("commands/prepare", theme.REACTION),
                    " ",
                    phrasing.name(state.creatures[who]),
                    verb,
                ]
        return narrate(self.entry, TEAMS).parts

    @cached_property
    def words(self) -> Text:
        return Text(self.parts, 14)

    @property
    def width(self) -> float:
        return self.words.size(_WIDEST)[0] + 24


class Timeline:
    def __init__(self, lab: LabController) -> None:
        self._lab = lab
        self._history: object = None
        self._items: list[_TimelineItem] = []
        self.first = 0
        """The leftmost item on show."""

    def panel(self) -> Widget:
        lab, history = self._lab, self._lab.session.history
        if history is not self._history:
            spans = pairwise(lab.session.stops)
            self._history = history
            self._items = [_TimelineItem(it, a, b) for a, b in spans if (it := history.step_at(a + 1))]
        done = len([item for item in self._items if item.start < lab.shown])
        idle = None if self._items else "Nothing has happened yet."
        transport = transport_buttons(
            Jump("To the start", "home", partial(lab.go, 0)),
            Jump("To the end", "end", partial(lab.go, len(history.log))),
            lab.step,
            lab.toggle_play,
            playing=lab.playing,
            play_key="p",
            compact=True,
            disabled=idle,
        )
        count = Text(["Event ", strong(done), f" of {len(self._items)}"], 15, theme.SECONDARY)
        trail = Text(self._trail(done), 15, theme.SECONDARY, align="end", grow=1)
        top = Row([Label("Timeline", 20, face="title"), Row(transport, gap=5), count, trail], gap=16)
        return Panel(
            Column([top, Divider(), _Track(self, lab, self._items, done, grow=1)], gap=5),
            padding=(16, 10),
            grow=1,
        )

    def _trail(self, done: int) -> Sequence[TextPart]:
        """What the playhead lies within, outermost first."""
        within: dict[int, Span] = {}
        played = self._items[done - 1].played if done else None
        for item in (item for item in self._items[:done] if item.played is played):
            within = {depth: span for depth, span in within.items() if depth <= item.entry.depth}
            match item.entry.event:
                case ev.Declared(command=command) if not item.entry.depth:
                    name = phrasing.spaced(command.do).capitalize()
                case ev.Provoked() | ev.Triggered() as event:
                    name = "Attack of opportunity" if isinstance(event, ev.Provoked) else "Prepared action"
                case ev.Defended(defence=defence):
                    name = phrasing.DEFENCES[defence]
                case _:
                    continue
            within[item.entry.depth] = strong(name, item.colour)
        return [part for span in within.values() for part in ("  ›  ", span)][1:]


@dataclass(eq=False)
class _Track(Widget):
    timeline: Timeline
    lab: LabController
    items: list[_TimelineItem]
    done: int

    def _visible(self, room: float) -> list[tuple[int, _TimelineItem, float]]:
        """Scrolls no further than keeps the playhead, and the item after it, in sight."""
        items, done = self.items, self.done
        opening = next((i for i in range(done - 1, 0, -1) if items[i].start == items[i].played.start), 0)
        first = max(0, done - 16, min(self.timeline.first, opening - 1))
        while first < done - 1 and sum(item.width for item in items[first : done + 1]) > room:
            first += 1
        self.timeline.first, x, visible = first, 0.0, []
        for index, item in enumerate(items[first:], first):
            if x > room:
                break
            visible.append((index, item, x))
            x += item.width
        return visible

    def paint(self, scene: Scene, rect: FRect) -> None:
        track = FRect(rect.x + _GUTTER, rect.y, rect.w - _GUTTER, rect.h)
        visible = self._visible(track.w - 10)
        lanes = max([3, *(item.lane + 1 for _, item, _ in visible)])
        pitch = (rect.h - _RULER) / lanes
        for lane in range(lanes):
            events = [item.entry.event for _, item, _ in visible if item.lane == lane]
            nested = any(isinstance(event, ev.AttackRolled | ev.Provoked | ev.Triggered) for event in events)
            name = _LANES[min(lane, 1 if nested else 2)]
            Label(name, 14, theme.SECONDARY, "bold").show(
                scene, FRect(rect.x, rect.y + _RULER + lane * pitch, _GUTTER, pitch)
            )
        if not visible:
            hint = "Take an action, and its events and interrupts appear here to step through."
            Label(hint, 15, theme.FAINT, align="centre").show(scene, track)
            return
        scene.add(Spot(key="timeline", wheel=self._wheel), rect)
        head, before = track.x, list[FRect]()
        with scene.clipped(track.inflate(16, 0)):
            for index, item, x in visible:
                column = FRect(track.x + x, rect.y, item.width, rect.h)
                chip = FRect(column.x + 2, rect.y + _RULER + item.lane * pitch, column.w - 4, pitch).inflate(
                    0, -max(2, pitch - 38)
                )
                scene.fill(
                    theme.mix(theme.PANEL_TOP, theme.LINE, 1 if item.start == item.played.start else 0.4),
                    FRect(column.x, rect.y + _RULER, 1, rect.h - _RULER),
                )
                colour = theme.GOLD if index + 1 == self.done else theme.SECONDARY
                Label(str(index + 1), 13, colour, "bold", align="centre").show(
                    scene, FRect(column.topleft, (column.w, _RULER))
                )
                _join(scene, before, chip, item.colour)
                self._chip(item, index).show(scene, chip)
                before.append(chip)
                head = column.right if index < self.done else head
            scene.fill(theme.GOLD, FRect(head - 1, rect.y + 4, 2, rect.h - 4))
            scene.plate(plates.flat(theme.GOLD, 4), FRect(head - 7, rect.y + 1, 14, 16))

    def _wheel(self, notches: float) -> None:
        self.lab.step(-1 if notches > 0 else 1)
        self.lab.app.top.invalidate()

    def _chip(self, item: _TimelineItem, index: int) -> Widget:
        plate = plates.tinted(item.colour, strong=index + 1 == self.done)
        if index >= self.done:
            plate = replace(
                plate,
                top=theme.PANEL_BOTTOM,
                bottom=theme.PANEL_BOTTOM,
                edge=theme.mix(theme.PANEL_TOP, item.colour, 0.4),
            )
        told = narrate(item.entry, TEAMS).parts
        tip = Text(told, 14) if told and told != item.parts else None
        go = partial(self.lab.go, item.stop)
        return Clickable(
            Row([item.words]), go, plate=plate, padding=(9, 0), tip=tip, key=f"event {index + 1}"
        )


def _join(scene: Scene, before: list[FRect], chip: FRect, colour: Colour) -> None:
    """An elbow down from what was interrupted, or dots along a lane that has been waiting."""
    if before and (last := before[-1]).y < chip.y:
        x = last.right - 22
        scene.fill(colour, FRect(x, last.bottom, 1.5, chip.centery - last.bottom))
        scene.fill(colour, FRect(x, chip.centery - 1, chip.x - x, 1.5))
    elif waiting := next((it for it in reversed(before) if it.y <= chip.y), None):
        for dot in range(int(waiting.right) + 4, int(chip.x) - 4, 8) if waiting.y == chip.y else ():
            scene.fill(theme.mix(theme.PANEL_TOP, colour, 0.7), FRect(dot, chip.centery - 1, 3, 1.5))
