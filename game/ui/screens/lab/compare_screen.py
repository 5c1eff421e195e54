"""One question under two sets of rules, side by side."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine.queries.previews import path_of
from game.engine.rules import space
from game.engine.state import Switches
from game.lab.case import Case
from game.scenario.presets import PRESETS, preset_of
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay, Space, space_of
from game.ui.board.view import Board
from game.ui.controls.offer import combined
from game.ui.controls.rule_switches import flips
from game.ui.screens.lab.case_offer import case_offer
from game.ui.screens.lab.case_words import question_of
from game.ui.screens.lab.comparing import Point, Reply, compare
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.send_row import send_row
from game.ui.shell.screen import OnShow, Screen
from game.ui.widgets import (
    Anchor,
    Box,
    Button,
    Clickable,
    Column,
    Dropdown,
    Icon,
    Label,
    Option,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    heading,
    plates,
    strong,
)
from game.ui.widgets.rich import plain
from game.ui.words.phrasing import counted

_QUESTIONS, _MARK, _GAP = 290, 30, 8
_WIDEST = 1500
_BUT = "This scene, but: "
_SUPPOSED = "Both sides take the same path, and suppose that every attack misses."


class CompareScreen(Screen):
    overlay = True
    least_room = (1500, 840)

    def __init__(self, lab: LabController, case: Case) -> None:
        super().__init__(lab.app)
        self._lab, own = lab, case.state.switches
        preset = preset_of(own)
        self._own = f"This scene: {preset.name}" if preset else "This scene's rules"
        presets = {it.name: it.applied(own) for it in PRESETS if it is not preset}
        flipped = {f"{_BUT}{name}": rules for name, rules in flips(own)}
        self._flips = {name: name.removeprefix(_BUT) for name in flipped}
        rule_sets: dict[str, Switches] = {self._own: own} | presets | flipped
        self._cases = {name: case.under(rules) for name, rules in rule_sets.items()}
        self._changing = {
            name: found
            for name, other in self._cases.items()
            if (found := [it for it in compare(self._cases[self._own], other) if it.differs])
        }
        self._chosen = [self._own, next((it for it in presets if it in self._changing), next(iter(presets)))]
        self._boards = [Board(lab.board.scenery, case.state) for _ in self._chosen]
        self._choose(0, self._own)

    @property
    def on_show(self) -> OnShow:
        return OnShow((self._cases[self._own].state,), self._lab.keeper.source)

    @property
    def _sides(self) -> list[Case]:
        return [self._cases[name] for name in self._chosen]

    def _choose(self, side: int, name: str) -> None:
        self._chosen[side] = name
        self._points = compare(*self._sides)
        # The table has the numbers, and a small board has no room for them.
        marks = [replace(case_offer(it).overlay, callouts=()) for it in self._sides]
        frame = _round_the_action(self._sides, marks)
        for board, case, overlay in zip(self._boards, self._sides, marks, strict=True):
            board.playback.jump(case.state, 0)
            board.overlay = combined(overlay, Overlay(coordinates=True))
            board.camera.bounds = frame
            board.camera.fit()

    def build(self) -> Widget:
        width, height = self.room
        left, tall = self._sides[0], height * 0.38
        close = Button("Close", self.app.pop, hotkey="esc", px=13)
        top = [self._summary(), self._side(0, tall), Widget(width=_MARK), self._side(1, tall)]
        parts = [
            heading(f"If {plain(question_of(left))}", close, icon="ui/differs"),
            Row(top, gap=_GAP, align="start", padding=(8, 0)),
            Scroll(Column([self._row(it) for it in self._points], gap=4), key="points", grow=1),
            Row([Text(_SUPPOSED, 14, theme.SECONDARY, grow=1), send_row(self._lab, self._sides)]),
        ]
        panel = Panel(
            Column(parts, gap=10), padding=(20, 14), width=min(_WIDEST, width - 40), height=height - 40
        )
        return Anchor(panel)

    def _summary(self) -> Widget:
        count, (left, right) = sum(it.differs for it in self._points), self._sides
        if count:
            rows: list[Widget] = [Text(counted(count, "difference"), 24, theme.GOLD, "title")]
            rows.append(Text("Each is marked, and comes first. Click an answer for its rule.", 15))
        else:
            same = left.state.switches == right.state.switches
            words = (
                "Both sides have the same rules." if same else "Both give the same answers to this question."
            )
            rows = [Text("Nothing differs", 24, face="title"), Text(words, 15)]
        return Column([*rows, *self._deciding()], gap=6, width=_QUESTIONS)

    def _deciding(self) -> list[Widget]:
        """Some switches change the defences against any blow, which is seldom what was asked."""
        changing = {name: found for name, found in self._changing.items() if name in self._flips}
        slight = [name for name, found in changing.items() if all(it.of_defences for it in found)]
        buttons = [
            Button(
                self._flips[name],
                partial(self._flip, name),
                px=13,
                align="start",
                selected=self._chosen == [self._own, name],
            )
            for name in changing
            if name not in slight
        ]
        words = (
            "A switch that changes this scene's answer:" if buttons else "No one switch changes the answer."
        )
        rows: list[Widget] = [Text(words, 14, theme.SECONDARY), *buttons]
        if slight:
            names = ", ".join(self._flips[name] for name in slight)
            rows.append(Text(f"Only the defences on offer change with: {names}.", 14, theme.SECONDARY))
        return rows

    def _flip(self, name: str) -> None:
        self._chosen[0] = self._own
        self._choose(1, name)

    def _side(self, side: int, height: float) -> Widget:
        options = [Option(name, name) for name in self._cases]
        key = ("left rules", "right rules")[side]
        menu = Dropdown(options, self._chosen[side], partial(self._choose, side), px=16, key=key)
        canvas = self._boards[side].canvas(self.scale, (0, 0, 0, 0))
        canvas.height = height
        return Column([menu, canvas], gap=6, grow=1)

    def _row(self, point: Point) -> Widget:
        ink = theme.TEXT if point.differs else theme.SECONDARY
        mark = (
            Icon("ui/differs", _MARK, theme.GOLD)
            if point.differs
            else Label(
                "=" if point.left and point.right else "", 22, theme.FAINT, align="centre", width=_MARK
            )
        )
        question = Text(point.question, 16, ink, "bold", width=_QUESTIONS)
        cells = [question, self._cell(point, point.left), mark, self._cell(point, point.right)]
        plate = plates.tinted(theme.GOLD) if point.differs else plates.INSET
        return Box(Row(cells, gap=_GAP), plate, padding=(8, 2))

    def _cell(self, point: Point, reply: Reply | None) -> Widget:
        if not reply:
            return Box(Text("Does not arise", 16, theme.SECONDARY), padding=(6, 3), grow=1)
        word = Text([strong(reply.word, theme.GOLD if point.differs else theme.TEXT)], 17)
        words = Column([word, Text(reply.reason, 15, theme.SECONDARY) if reply.reason else None], gap=0)
        rule = partial(self.app.routes.open_rule, reply.rule)
        return Clickable(words, rule, plate=None, padding=(6, 3), grow=1)


def _round_the_action(cases: list[Case], marks: list[Overlay]) -> Rect:
    """The squares of whoever has a part on either side, with room round them."""
    state = cases[0].state
    actor = state.creatures[cases[0].who]
    spaces = [Space.of(actor), *(Space(at, actor.span) for it in cases[0].commands for at in path_of(it))]
    for overlay in marks:
        places = [*(it.place for it in overlay.brackets), *(it.ally for it in overlay.flanks), *overlay.area]
        spaces += map(space_of, [*places, *(at for it in overlay.provoked for at in it.attackers)])
    if not cases[0].commands:
        spaces += map(Space.of, sorted(state.enemies(actor), key=partial(space.steps_between, actor))[:1])
    first, *rest = (Rect(it.at, (it.span, it.span)) for it in spaces)
    action = first.unionall(rest).inflate(2, 2)
    action.union_ip(action.move(0, -1))
    whole = Rect(0, 0, state.grid.width, state.grid.height).inflate(2, 2)
    # As wide as the canvas, since only squares within it get coordinates.
    wide = action.inflate(max(0, 2 * action.h - action.w), 0)
    return wide.clamp(whole).clip(whole)
