"""Widgets that arrange others. A child that is None is left out."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from pygame import FRect

from game.ui.widgets.base import Align, Extent, Padding, Widget, aligned, edges, inside
from game.ui.widgets.plates import Plate
from game.ui.widgets.scene import Scene

# Rows this near the visible part are laid out too, so that the keyboard can reach them.
_LOOKAHEAD = 150
_SLACK = 0.05


@dataclass(eq=False)
class Box(Widget):
    """A child with room round it, on a plate if there is one."""

    child: Widget
    plate: Plate | None = None
    _: KW_ONLY
    padding: Padding = 8
    shrinks = True

    def measure(self, room: float) -> Extent:
        left, top, right, bottom = edges(self.padding)
        width, height = self.child.size(max(0, room - left - right))
        return width + left + right, height + top + bottom

    def paint(self, scene: Scene, rect: FRect) -> None:
        if self.plate:
            scene.plate(self.plate, rect)
            if not self.adds_spot and self.plate.top:
                scene.covered.append(scene.pixels(rect).clip(scene.clip))
        self.child.show(scene, inside(rect, self.padding))


@dataclass(eq=False)
class Container(Widget):
    children: Sequence[Widget | None]
    _: KW_ONLY
    gap: float = 8
    padding: Padding = 0

    def __post_init__(self) -> None:
        self.members = [child for child in self.children if child is not None]
        self.gaps = self.gap * max(0, len(self.members) - 1)
        self._shares = sum([member.grow for member in self.members])

    def measure(self, room: float) -> Extent:
        if not self.padding and self.members:
            return self.content_size(room)
        left, top, right, bottom = edges(self.padding)
        width, height = self.content_size(max(0, room - left - right)) if self.members else (0, 0)
        return width + left + right, height + top + bottom

    def paint(self, scene: Scene, rect: FRect) -> None:
        if self.members:
            self.arrange(scene, inside(rect, self.padding) if self.padding else rect)

    def content_size(self, room: float) -> Extent:
        raise NotImplementedError

    def arrange(self, scene: Scene, rect: FRect) -> None:
        raise NotImplementedError

    def shared(self, wanted: list[float], room: float) -> list[float]:
        """Each member's length, once those that grow have shared what the others leave."""
        if not (shares := self._shares):
            return wanted
        pairs = list(zip(self.members, wanted, strict=True))
        left = max(0, room - self.gaps - sum([length for member, length in pairs if not member.grow]))
        return [left * member.grow / shares if member.grow else length for member, length in pairs]


@dataclass(eq=False, kw_only=True)
class Row(Container):
    """Left to right. `align` works across the line and `justify` along it."""

    align: Align = "centre"
    justify: Align = "start"
    shrinks = True

    def _widths(self, room: float) -> list[float]:
        widths = self.shared([member.size(room)[0] for member in self.members], room)
        excess = sum(widths) + self.gaps - room
        if excess <= _SLACK:
            return widths
        if soft := [i for i, member in enumerate(self.members) if member.shrinks and member.width is None]:
            widest = max(soft, key=widths.__getitem__)
            widths[widest] = max(0, widths[widest] - excess)
        return widths

    def content_size(self, room: float) -> Extent:
        wanted = [(member.size(room)[0], member.grow) for member in self.members]
        share = max([width / grow for width, grow in wanted if grow]) if self._shares else 0
        width = min(room, self.gaps + sum([share * grow if grow else width for width, grow in wanted]))
        return width, max([m.size(w)[1] for m, w in zip(self.members, self._widths(width), strict=True)])

    def arrange(self, scene: Scene, rect: FRect) -> None:
        widths = self._widths(rect.w)
        x, _ = aligned(self.justify, rect.x, rect.w, sum(widths) + self.gaps)
        for member, width in zip(self.members, widths, strict=True):
            align = "start" if self.align == "fill" and member.height is not None else self.align
            y, height = aligned(align, rect.y, rect.h, member.size(width)[1])
            member.show(scene, FRect(x, y, width, height))
            x += width + self.gap


@dataclass(eq=False, kw_only=True)
class Column(Container):
    """Top to bottom. `align` works across the line and `justify` along it."""

    align: Align = "fill"
    justify: Align = "start"
    shrinks = True

    def content_size(self, room: float) -> Extent:
        widths, heights = zip(*[member.size(room) for member in self.members], strict=True)
        return max(widths), sum(heights) + self.gaps

    def arrange(self, scene: Scene, rect: FRect) -> None:
        heights = self.shared([member.size(rect.w)[1] for member in self.members], rect.h)
        y, _ = aligned(self.justify, rect.y, rect.h, sum(heights) + self.gaps)
        top, bottom = scene.clip.top / scene.scale - _LOOKAHEAD, scene.clip.bottom / scene.scale + _LOOKAHEAD
        for member, height in zip(self.members, heights, strict=True):
            if y + height >= top and y <= bottom:
                align = "start" if self.align == "fill" and member.width is not None else self.align
                x, width = aligned(align, rect.x, rect.w, member.size(rect.w)[0])
                member.show(scene, FRect(x, y, width, height))
            y += height + self.gap


@dataclass(eq=False, kw_only=True)
class GridLayout(Container):
    """Equal columns, filled in reading order."""

    columns: int

    def _lines(self, room: float) -> Column:
        cell = max(0, room - self.gap * (self.columns - 1)) / self.columns
        cells = [Box(member, padding=0, width=cell) for member in self.members]
        starts = range(0, len(cells), self.columns)
        return Column(
            [Row(cells[i : i + self.columns], gap=self.gap, align="fill") for i in starts], gap=self.gap
        )

    def content_size(self, room: float) -> Extent:
        widest = max(member.size(room)[0] for member in self.members)
        width = min(room, (widest + self.gap) * self.columns - self.gap)
        return width, self._lines(width).size(width)[1]

    def arrange(self, scene: Scene, rect: FRect) -> None:
        self._lines(rect.w).show(scene, rect)


@dataclass(eq=False, kw_only=True)
class Wrap(Container):
    """Left to right, going on to a new line when there is no room."""

    justify: Align = "start"
    shrinks = True

    def _lines(self, room: float) -> Column:
        lines: list[list[Widget]] = []
        used = room
        for member in self.members:
            width = member.size(room)[0]
            if not lines or used + width > room + _SLACK:
                lines.append([])
                used = 0
            lines[-1].append(member)
            used += width + self.gap
        return Column([Row(line, gap=self.gap, justify=self.justify) for line in lines], gap=min(self.gap, 8))

    def content_size(self, room: float) -> Extent:
        return self._lines(room).size(room)

    def arrange(self, scene: Scene, rect: FRect) -> None:
        self._lines(rect.w).show(scene, rect)
