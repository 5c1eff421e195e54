"""Widgets that lie over one another."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from pygame import FRect, Rect

from game.ui.widgets.base import Align, Extent, Padding, Widget, aligned, edges, inside
from game.ui.widgets.layout import Container
from game.ui.widgets.scene import Scene

Placement = Literal["below", "above", "right", "left"]
_SIDES: tuple[Placement, ...] = ("below", "above", "right", "left")
_WINDOW_MARGIN = 6


class Stack(Container):
    """Each child over the one before, filling the whole space unless it is an `Anchor`."""

    def content_size(self, room: float) -> Extent:
        sizes = [member.size(room) for member in self.members]
        return max(width for width, _ in sizes), max(height for _, height in sizes)

    def arrange(self, scene: Scene, rect: FRect) -> None:
        for member in self.members:
            member.show(scene, rect)


@dataclass(eq=False)
class Anchor(Widget):
    """Holds its child, at its own size, against an edge or corner of a `Stack`."""

    child: Widget
    across: Align = "centre"
    down: Align = "centre"
    margin: Padding = 0

    def measure(self, room: float) -> Extent:
        left, top, right, bottom = edges(self.margin)
        width, height = self.child.size(max(0, room - left - right))
        return width + left + right, height + top + bottom

    def paint(self, scene: Scene, rect: FRect) -> None:
        rect = inside(rect, self.margin)
        width, height = self.child.size(rect.w)
        x, width = aligned(self.across, rect.x, rect.w, width)
        y, height = aligned(self.down, rect.y, rect.h, height)
        self.child.show(scene, FRect(x, y, width, height))


@dataclass(eq=False)
class Floating(Widget):
    """A card in a `Stack`, as close to `near` as it can be while covering neither that nor `avoid`.

    Both are in window pixels. If it can, it also keeps off the panels and cards that come before it.
    """

    child: Widget
    near: Rect | FRect
    avoid: Sequence[Rect | FRect] = ()
    _: KW_ONLY
    side: Placement = "below"
    gap: float = 10

    def paint(self, scene: Scene, rect: FRect) -> None:
        bounds = inside(rect, _WINDOW_MARGIN)
        width, height = self.child.size(bounds.w)
        card = FRect(0, 0, min(width, bounds.w), min(height, bounds.h))
        place = self._best_place(scene, card, bounds)
        self.child.show(scene, place)
        scene.covered.append(scene.pixels(place))

    def _best_place(self, scene: Scene, card: FRect, bounds: FRect) -> FRect:
        near = scene.units(self.near)
        barred = [near, *map(scene.units, self.avoid)]
        panels = [scene.units(rect) for rect in scene.covered]
        order = sorted(_SIDES, key=lambda side: side != self.side)
        close = [self._beside(card, near, side).clamp(bounds) for side in order]
        obstacles = barred + panels
        for place in close:
            if place.collidelist(obstacles) < 0:
                return place

        def cost(place: FRect) -> float:
            across = max(0, near.left - place.right, place.left - near.right)
            down = max(0, near.top - place.bottom, place.top - near.bottom)
            off_centre = abs(place.centerx - near.centerx) + abs(place.centery - near.centery)
            return (
                100 * _overlap(place, barred) + _overlap(place, panels) / 20 + across + down + off_centre / 4
            )

        # Slide each close place clear of whatever it covers, and those again.
        places, latest = list(close), close
        for _ in range(2):
            slid = {
                tuple(self._beside(place, obstacles[index], side, slide=True).clamp(bounds))
                for place in latest
                for index in place.collidelistall(obstacles)
                for side in _SIDES
            }
            latest = [FRect(place) for place in sorted(slid)]
            places += latest
        places += [self._beside(card, near.unionall(barred), side).clamp(bounds) for side in order]
        if all(place.collidelist(barred) >= 0 for place in places):
            across, down = (bounds.w - card.w) / 8, (bounds.h - card.h) / 4
            places += [
                card.move(bounds.x + x * across, bounds.y + y * down) for x in range(9) for y in range(5)
            ]
        return min(places, key=cost)

    def _beside(self, card: FRect, other: FRect, side: Placement, *, slide: bool = False) -> FRect:
        place = card.copy() if slide else card.move_to(center=other.center)
        match side:
            case "below":
                place.top = other.bottom + self.gap
            case "above":
                place.bottom = other.top - self.gap
            case "right":
                place.left = other.right + self.gap
            case "left":
                place.right = other.left - self.gap
        return place


def _overlap(place: FRect, others: list[FRect]) -> float:
    return sum((shared := place.clip(other)).w * shared.h for other in place.collideobjectsall(others))
