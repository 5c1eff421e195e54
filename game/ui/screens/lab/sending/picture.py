"""A diagram laid out as a page, with the real board in each panel."""

import io
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

import pygame
from pygame import FRect, Rect, Surface

from game.engine.creature import Creature
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.board.view import Board
from game.ui.hud import Portrait
from game.ui.screens.lab.backdrop import Backdrop
from game.ui.screens.lab.sending import key
from game.ui.screens.lab.sending.cast import cast_of, describe
from game.ui.screens.lab.sending.diagram import Diagram, Exhibit, Line
from game.ui.widgets import (
    Box,
    Canvas,
    Column,
    Divider,
    Label,
    Row,
    Text,
    Widget,
    Wrap,
    caption,
    plates,
    strong,
)
from game.ui.widgets.scene import Scene, WidgetMemory
from game.ui.words import phrasing
from game.ui.words.log_line import quiet

_MARGIN, _GAP, _PADDING, _WORDS = 22, 14, 14, 440
_LARGEST_SQUARE, _RIM = 76, 1.4
"""Of the ring of squares round the part shown, enough is left for the coordinates and for heads."""
_MOST_IN_CAST, _WIDEST_BESIDE = 16, 16
_STYLES = {"answer": (20, theme.GOLD), "question": (15, theme.TEXT), "plain": (15, theme.TEXT)}


def _line(line: Line) -> Widget:
    px, colour = _STYLES.get(line.kind, (13, theme.SECONDARY))
    words = Text(line.parts, px, colour, "bold" if line.kind in ("answer", "question") else "sans")
    return Box(words, padding=(12 * line.indent, 6 * (line.kind == "question"), 0, 0))


def _member(creature: Creature) -> Widget:
    words = Text([phrasing.name(creature), quiet(f"  {describe(creature)}")], 14)
    return Row([Portrait(creature, width=30, height=30), words], gap=7, padding=(0, 0, 10, 0))


class Pages:
    """Draws a diagram, whole or some panels at a time. `boards` are those of the last page drawn."""

    def __init__(self, diagram: Diagram, scale: float) -> None:
        self._diagram, self._scale = diagram, scale
        self._backdrop = Backdrop(diagram.scene, building=False)
        self.boards: list[Board] = []

    def draw(self, exhibits: Sequence[Exhibit]) -> Surface:
        self.boards = []
        wide = max(it.squares.w for it in self._diagram.exhibits) > 10
        columns = min(len(exhibits), 2 if wide or len(exhibits) == 4 else 3)
        cell = {1: 1340 if wide else 1060, 2: 700 if wide else 560, 3: 460}[columns]
        panels = [self._panel(it, cell, beside=columns == 1) for it in exhibits]
        rows = [Row(panels[i : i + columns], gap=_GAP, align="fill") for i in range(0, len(panels), columns)]
        page = Column([self._head(), *rows, *self._foot()], gap=_GAP, padding=_MARGIN)
        width = columns * (cell + _GAP) - _GAP + 2 * _MARGIN
        height = page.size(width)[1]
        surface = Surface((ceil(width * self._scale), ceil(height * self._scale)), depth=32)
        surface.fill(theme.BACKDROP)
        scene = Scene(WidgetMemory(), self._scale, surface.get_rect())
        page.show(scene, FRect(0, 0, width, height))
        scene.draw(surface)
        return surface

    def _head(self) -> Widget:
        diagram, cast = self._diagram, cast_of(self._diagram)
        notes = [Text(it, 15, theme.REACTION) for it in diagram.notes]
        members = Wrap([_member(it) for it in cast], gap=6) if 0 < len(cast) <= _MOST_IN_CAST else None
        return Column([Text(diagram.title, 27, face="title"), *notes, members], gap=7)

    def _foot(self) -> list[Widget]:
        rules = [
            Text([strong(f"{it.title}. ", theme.GOLD), f"“{it.words}”"], 15) for it in self._diagram.rules
        ]
        samples = key.marks_used(self._diagram)
        samples |= {words: self._ground(it) for words, it in list(key.features(self._diagram).items())[:10]}
        entries = [
            Row([sample, Label(words, 13, theme.SECONDARY)], gap=6, padding=(0, 0, 12, 0))
            for words, sample in samples.items()
        ]
        credit = (
            "Five-Foot Step, a d20 tactics game. A square is 5 feet. Figures stand where each action begins."
        )
        return [
            *([Column([caption("The rule", colour=theme.GOLD), *rules], gap=5)] if rules else []),
            Column([caption("Key") if entries else Divider(), Wrap(entries, gap=6)], gap=6),
            Text(credit, 12, theme.SECONDARY),
        ]

    def _board(self, state: State) -> Board:
        return Board(self._backdrop.scenery(replace(self._diagram.scene, state=state), building=False), state)

    def _ground(self, feature: key.Feature) -> Widget:
        def draw(surface: Surface, frame: Rect) -> None:
            state = feature.exhibit.state
            # These mark the ground, and anyone else would hide it.
            marking = {id: it for id, it in state.creatures.items() if it.absent or it.wind_up}
            board = self._board(replace(state, creatures=marking, order=tuple(marking)))
            board.camera.hold(feature.squares, frame, frame.h, self._scale)
            board.overlay = Overlay(traces_walls=not self._diagram.scene.design.look.draws_walls)
            board.draw(surface)

        return Canvas(draw, width=key.SIDE, height=key.SIDE)

    def _map(self, exhibit: Exhibit, room: float, tallest: float) -> Widget:
        across, down = exhibit.squares.w + _RIM, exhibit.squares.h + _RIM
        side = int(min(_LARGEST_SQUARE, room / across, tallest / down) * self._scale)
        board = self._board(exhibit.state)
        traced = not self._diagram.scene.design.look.draws_walls
        board.overlay = replace(exhibit.overlay, traces_walls=traced)
        self.boards.append(board)

        def draw(surface: Surface, frame: Rect) -> None:
            board.camera.hold(exhibit.squares.inflate(2, 2), frame, side, self._scale)
            board.draw(surface)

        return Canvas(draw, width=across * side / self._scale, height=down * side / self._scale)

    def _panel(self, exhibit: Exhibit, width: float, *, beside: bool) -> Widget:
        exhibits, room = self._diagram.exhibits, width - 2 * _PADDING
        numbered = len(exhibits) > 1 and not self._diagram.compares
        number = strong(f"{exhibits.index(exhibit) + 1}. ", theme.GOLD) if numbered else ""
        heading = [*map(_line, exhibit.earlier), Text([number, *exhibit.heading], 19, face="bold")]
        words = [_line(it) for it in exhibit.lines]
        body: Widget
        if beside and exhibit.squares.w <= _WIDEST_BESIDE:
            board = self._map(exhibit, room - _WORDS - _GAP, 720)
            body = Row([board, Column([*heading, *words], gap=3, grow=1)], gap=_GAP + 4, align="start")
        else:
            board = Row([self._map(exhibit, room, 900 if beside else 400)], justify="centre", padding=(0, 4))
            body = Column([heading[-1], board, *heading[:-1], *words], gap=3)
        return Box(body, plates.INSET, padding=_PADDING, width=width)


def png(diagram: Diagram) -> bytes:
    file = io.BytesIO()
    pygame.image.save(Pages(diagram, 1.25).draw(diagram.exhibits), file, "diagram.png")
    return file.getvalue()
