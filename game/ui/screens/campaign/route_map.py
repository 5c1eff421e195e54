"""The route as a picture: its stages, its places and the ways between them."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Surface

from game.campaign import way_ahead
from game.campaign.progress import Journey
from game.campaign.route import LANES
from game.campaign.run import Place
from game.ui.art import theme
from game.ui.art.figures import picture_of
from game.ui.hud.menu_page import miniature
from game.ui.hud.seeds import danger_marks
from game.ui.screens.campaign import scenes
from game.ui.screens.campaign.parts import item_picture, prose
from game.ui.screens.campaign.places import LOOKS
from game.ui.widgets import (
    Anchor,
    Box,
    Clickable,
    Column,
    Icon,
    KeyCap,
    Label,
    Row,
    Scroll,
    Text,
    Widget,
    plates,
)
from game.ui.widgets.scene import Scene

Standing = Literal["lost", "later", "open", "passed"]
"""Of a place or a way: out of reach, further on, next, or behind the party."""
Point = tuple[float, float]

_MARGIN, _WORDS, _MEDAL = 8, 0.235, 42
Stroke = Literal[Standing, "leftward", "traced"]
_STROKES: dict[Stroke, str] = {
    "lost": 'stroke="#6c7088" stroke-opacity="0.45" stroke-width="1.3" stroke-dasharray="2 6"',
    # Ways cross at a shallow angle, so those that go left are of another colour, and pass beneath.
    "leftward": 'stroke="#b58a5a" stroke-width="2"',
    "later": 'stroke="#b1b6ca" stroke-opacity="0.8" stroke-width="2"',
    "traced": 'stroke="#5cc4ff" stroke-width="3.6"',
    "open": 'stroke="#f3ead6" stroke-width="3.2" stroke-dasharray="7 6"',
    "passed": 'stroke="#e9b64d" stroke-width="4.5"',
}


class Where(NamedTuple):
    row: int
    lane: int


@dataclass(eq=False)
class RouteMap(Widget):
    """With a place `chosen` that the party can go to, whatever that would put out of reach is dimmed."""

    journey: Journey
    chosen: Where | None
    pointed: Where | None
    """The ways on from it, or else from the place chosen, are picked out."""
    on_choose: Callable[[Where], object]
    on_point: Callable[[Where, bool], object]

    def __post_init__(self) -> None:
        run = self._run = self.journey.run
        self._open = {Where(len(run.path), it.lane): it for it in run.ahead}
        self._reach = way_ahead.within_reach(run, self._open.get(self.chosen) if self.chosen else None)

    def paint(self, scene: Scene, rect: FRect) -> None:
        run = self._run
        self._pitch = (rect.h - 2 * _MARGIN) / len(run.rows)
        self._left = rect.w * _WORDS + 64
        self._lane = (rect.w - self._left + _MEDAL / 2) / LANES
        self._paint_stages(scene, rect)
        scene.blit(_ways_picture(tuple(self._ways()), rect.size, scene.scale), scene.pixels(rect))
        for row, places in enumerate(run.rows):
            for place in places:
                x, y = self._centre(row, place.lane)
                box = FRect(rect.x + x - _MEDAL / 2 - 3, 0, self._lane - 34, _MEDAL + 4)
                self._place(Where(row, place.lane), place).show(scene, box.move_to(centery=rect.y + y))
        if run.path:
            x, y = self._centre(len(run.path) - 1, run.path[-1])
            figure = FRect(0, 0, 58, 58).move_to(center=(rect.x + x - 42, rect.y + y - 2))
            Box(miniature(self.journey.progress.party[0], 58), padding=0, tip="You are here").show(
                scene, figure
            )

    def _centre(self, row: int, lane: int) -> Point:
        return self._left + lane * self._lane, _MARGIN + (row + 0.5) * self._pitch

    def _paint_stages(self, scene: Scene, rect: FRect) -> None:
        count = len(self._run.rows)
        for stage, group in groupby(range(count), partial(way_ahead.stage_of, self.journey)):
            rows, colour = list(group), scenes.COLOURS[stage.theme]
            top = _MARGIN + rows[0] * self._pitch if rows[0] else 0
            bottom = _MARGIN + (rows[-1] + 1) * self._pitch if rows[-1] + 1 < count else rect.h
            band = FRect(rect.x, rect.y + top, rect.w, bottom - top)
            scene.blit(scenes.strip(stage.theme, scene.pixels(band).size), scene.pixels(band))
            if rows[0]:
                scene.fill(theme.mix(theme.INK, colour, 0.35), FRect(band.topleft, (band.w, 1)))
            words = [Text(stage.name, 22, colour, "title"), Scroll(prose(stage.story, 15, theme.SECONDARY))]
            Column(words, gap=6, padding=(18, 14, 4, 6)).show(
                scene, FRect(band.topleft, (band.w * _WORDS, band.h))
            )

    def _standing(self, where: Where) -> Standing:
        if self._run.path[where.row : where.row + 1] == (where.lane,):
            return "passed"
        return "open" if where in self._open else "later" if where in self._reach else "lost"

    def _ways(self) -> Iterator[tuple[Stroke, Point, Point]]:
        for row, places in enumerate(self._run.rows):
            for place in places:
                for lane in place.onward:
                    start, end = Where(row, place.lane), Where(row + 1, lane)
                    standing: Stroke = self._standing(end)
                    if not (start in self._reach or self._standing(start) == "passed"):
                        standing = "lost"
                    elif standing == "open" and end == self.chosen:
                        standing = "passed"
                    elif standing == "later" and start == (self.pointed or self.chosen):
                        standing = "traced"
                    elif standing == "later" and lane < place.lane:
                        standing = "leftward"
                    yield standing, self._centre(*start), self._centre(*end)

    def _place(self, where: Where, place: Place) -> Widget:
        standing, chosen = self._standing(where), where == self.chosen
        ink = {"lost": theme.mix(theme.FAINT, theme.SECONDARY, 0.25), "passed": theme.GOLD}.get(
            standing, theme.TEXT
        )
        number = str(list(self._open).index(where) + 1) if standing == "open" else ""
        name = Label(place.band or place.title, 14, ink, "bold" if standing != "lost" else "sans")
        words = Column([name, _signs(place) if place.recipe and standing != "lost" else None], gap=0, grow=1)
        return Clickable(
            Row([_medal(place, standing), words, KeyCap(number) if number else None]),
            partial(self.on_choose, where),
            plate=plates.tinted(theme.ALLY) if number else None,
            selected=chosen,
            padding=(3, 2, 8, 2),
            hotkey=number,
            on_hover=partial(self.on_point, where),
            key=f"place {where.row} {where.lane}",
        )


def _medal(place: Place, standing: Standing) -> Widget:
    """Eight sides for a battle, and four for a stop."""
    colour, cut = LOOKS[place.kind].colour, 12 if place.recipe else _MEDAL / 2
    if standing == "passed":
        plate, colour = replace(plates.GILT, cut=cut), theme.INK
    elif standing == "lost":
        plate, colour = replace(plates.DIMMED, cut=cut), theme.mix(theme.INK, theme.FAINT, 0.8)
    else:
        plate = replace(
            plates.tinted(colour, strong=standing == "open" or place.kind in ("elite", "boss")), cut=cut
        )
    icon = Icon(f"places/{place.kind}", 26 if place.recipe else 21, colour)
    return Box(Anchor(icon), plate, padding=0, width=_MEDAL, height=_MEDAL)


def _signs(place: Place) -> Widget:
    """Its danger and its pay, at a glance."""
    signs = [danger_marks(place.danger, 52), Widget(width=4)]
    for reward in place.rewards:
        for icon, count, colour in (
            ("ui/pack", reward.supplies, theme.GOLD),
            ("ui/star", reward.advances, theme.REACTION),
        ):
            signs += [Icon(icon, 13, colour), Label(f"{count} ", 13, colour, "bold")] if count else []
        signs += [item_picture(picture_of(item), 19) for item in reward.loot[:1]]
    return Row(signs, gap=3, height=19)


@lru_cache(maxsize=4)
def _ways_picture(ways: tuple[tuple[Stroke, Point, Point], ...], size: Point, scale: float) -> Surface:
    paths = []
    for standing, stroke in _STROKES.items():
        curves = "".join(_curve(start, end) for kind, start, end in ways if kind == standing)
        casing = 'stroke="#14101c" stroke-opacity="0.8" stroke-width="7"'
        for style in (stroke,) if standing == "lost" else (casing, stroke):
            paths.append(f'<path d="{curves}" fill="none" {style}/>' if curves else "")
    svg = (
        f'<svg width="{round(size[0] * scale)}" height="{round(size[1] * scale)}">'
        f'<g transform="scale({scale})">{"".join(paths)}</g></svg>'
    )
    return pygame.image.load(io.BytesIO(svg.encode()), "ways.svg").convert_alpha()


def _curve(start: Point, end: Point) -> str:
    """It crosses midway between the rows, and so keeps off their words."""
    (x, y), (to_x, to_y) = start, end
    pull = (to_y - y) * 0.85
    return f"M{x:.1f},{y:.1f}C{x:.1f},{y + pull:.1f} {to_x:.1f},{to_y - pull:.1f} {to_x:.1f},{to_y:.1f}"
