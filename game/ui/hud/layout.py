"""Where a battle's panels go. They stand round the board, and none lies over it."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache

from pygame import FRect

from game.ui.shell.notices import ASIDE
from game.ui.shell.screen import BATTLEFIELD
from game.ui.widgets import Anchor, Canvas, Column, Widget, plates
from game.ui.widgets.scene import Scene

EDGE, GAP, SIDE, TITLE = 14, 8, 372, 330
_TOP, _LEAST_LOG, _SHORT_LOG, _LEAST_SHEET, _SHORT_SHEET = 92, 120, 196, 90, 160
_SMALL_CARDS = 124
"""The log leaves this much free above it, so that a move's card does not make it change size."""
_RIM = plates.Plate(None, None, plates.BRASS.edge, 0, 1.2)

Sized = Callable[[float], Widget]
"""Builds a widget that is at most so tall."""


def strip_room(width: float) -> float:
    return width - TITLE - SIDE - 2 * (EDGE + GAP)


@dataclass(eq=False)
class AroundBoard(Widget):
    """The board has what the rest leave. `above` is a band between it and the strip."""

    board: Canvas
    _: KW_ONLY
    title: Widget
    strip: Widget | None
    buttons: Widget
    side: Sized
    foot: Widget
    above: Widget | None = None

    def __post_init__(self) -> None:
        # It is painted more often than it is built.
        self.side = cache(self.side)

    def paint(self, scene: Scene, rect: FRect) -> None:
        inner = rect.inflate(-2 * EDGE, 0)
        foot = FRect(inner.x, 0, inner.w, self.foot.size(inner.w)[1]).move_to(bottom=rect.bottom - GAP)
        title = FRect((inner.x + 4, GAP), self.title.size(TITLE))
        side = FRect(inner.right - SIDE, _TOP, SIDE, max(0, foot.top - GAP - _TOP))
        across, top = max(0, side.left - GAP - inner.x), max(_TOP, title.bottom + 2)
        if self.above:
            band = FRect(inner.x, top, across, self.above.size(across)[1])
            self.above.show(scene, band)
            top = band.bottom + GAP
        board = FRect(inner.x, top, across, max(0, side.bottom - top))
        self.board.key = BATTLEFIELD
        self.board.show(scene, board)
        scene.plate(_RIM, board.inflate(2, 2))
        self.title.show(scene, title)
        if self.strip:
            Anchor(self.strip, "centre", "start").show(
                scene, FRect(inner.x + TITLE + GAP, 0, strip_room(rect.w), _TOP)
            )
        Anchor(self.buttons, "end", "start").show(scene, FRect(side.x, GAP, SIDE, _TOP - GAP))
        with scene.clipped(side.inflate(2 * plates.SHADOW, GAP)):
            self.side(side.h).show(scene, side)
        self.foot.show(scene, foot)


def above_a_short_log(height: float) -> float:
    """What a side column has left for a panel. In a small window the log gives way."""
    return height - GAP - 1 - (_SHORT_LOG if height > 3 * _SHORT_LOG else _LEAST_LOG)


def side_column(
    height: float,
    cards: Sequence[Widget | None],
    sheet: Sized | None,
    log: Sized,
    choices: Widget | None = None,
    *,
    whole: bool = False,
) -> Widget:
    """Cards from the top, a sheet in what they leave, and the log below, or `choices` in its place.

    A `whole` sheet may take all the height.
    """
    shown = [it for it in cards if it]
    above = len(shown)

    def left() -> float:
        return height - sum(it.size(SIDE)[1] + GAP for it in shown)

    if sheet:
        room = left() - (0 if whole else (choices or log(_SHORT_LOG)).size(SIDE)[1] + GAP)
        # In a small window the log gives way to it.
        room = room if choices else max(room, min(left(), _SHORT_SHEET))
        shown += [sheet(room)] if room >= _LEAST_SHEET else []
    most = next((it for it in (height - _SMALL_CARDS, height / 2, _SHORT_LOG, _LEAST_LOG) if it <= left()), 0)
    lowest = (choices or log(most)) if most else None
    rest = [*shown[above:], lowest and Anchor(lowest, "fill", "end", grow=1)]
    return Column([*shown[:above], Column(rest, gap=GAP, grow=1, key=ASIDE)], gap=GAP)
