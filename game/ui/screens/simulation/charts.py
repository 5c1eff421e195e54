"""The small charts of a simulation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pygame import FRect

from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import Label, Widget
from game.ui.widgets.base import Extent
from game.ui.widgets.labels import EMPTY
from game.ui.widgets.scene import Scene, Spot
from game.ui.words.phrasing import percent

_LEAST_BARS, _BAR_ROOM, _LABEL = 8, 40, 17


@dataclass(eq=False)
class IntervalBar(Widget):
    """A chance as a mark between 0 and 1, in the band of its interval."""

    chance: float | None
    low: float
    high: float
    colour: Colour

    def measure(self, room: float) -> Extent:
        return 0, 16

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.fill(EMPTY, rect.inflate(0, -12))
        if self.chance is not None:
            band = FRect(rect.x + rect.w * self.low, rect.y + 3, rect.w * (self.high - self.low), 10)
            scene.fill(theme.mix(EMPTY, self.colour, 0.5), band)
            scene.fill(self.colour, FRect(rect.x + (rect.w - 3) * self.chance, rect.y, 3, rect.h))


@dataclass(eq=False)
class NestedBar(Widget):
    """Chances that each lie within the one before, from the same end."""

    parts: Sequence[tuple[float, Colour]]

    def measure(self, room: float) -> Extent:
        return 0, 10

    def paint(self, scene: Scene, rect: FRect) -> None:
        for chance, colour in (1, theme.mix(EMPTY, theme.INK, 0.4)), *self.parts:
            if chance:
                scene.fill(colour, FRect(rect.topleft, (rect.w * min(1, chance), rect.h)))


@dataclass(eq=False)
class RoundsChart(Widget):
    """Battles by their length. Lengths share a bar when there is no room for one each."""

    rounds: Mapping[int, int]

    def paint(self, scene: Scene, rect: FRect) -> None:
        floor = rect.bottom - _LABEL
        scene.fill(theme.LINE, FRect(rect.x, floor, rect.w, 1))
        if not (rounds := self.rounds):
            return
        first = max(min(1, *rounds), min(rounds) - 1)
        last = max(*rounds, first + _LEAST_BARS - 1)
        each = (last - first) // max(1, int(rect.w / _BAR_ROOM)) + 1
        bins = [range(low, low + each) for low in range(first, last + 1, each)]
        counts = [sum(rounds.get(length, 0) for length in lengths) for lengths in bins]
        step, tallest, battles = rect.w / len(bins), max(counts), sum(counts)
        for index, (lengths, count) in enumerate(zip(bins, counts, strict=True)):
            x, name = rect.x + index * step, f"{lengths[0]}–{lengths[-1]}" if each > 1 else str(lengths[0])
            Label(name, 12, theme.SECONDARY, "bold", align="centre").show(
                scene, FRect(x, floor + 2, step, _LABEL)
            )
            if not count:
                continue
            height = max(2, (rect.h - 2 * _LABEL) * count / tallest)
            colour = theme.GOLD if count == tallest else theme.mix(EMPTY, theme.GOLD, 0.6)
            scene.fill(colour, FRect(x + step * 0.12, floor - height, step * 0.76, height))
            share = Label(percent(count / battles), 12, align="centre")
            share.show(scene, FRect(x, floor - height - _LABEL, step, _LABEL))
            tip = f"{count:,} of {battles:,} ended in round {name}."
            scene.add(Spot(f"round {name}", tip=tip), FRect(x, rect.y, step, rect.h))
