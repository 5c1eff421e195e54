"""Thin walls and the doors among them. They are low, and lie over the tints and under every figure."""

from collections import defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

from pygame import Rect, Surface

from game.engine.grid import Grid, Square
from game.ui.art import features, theme
from game.ui.art.sprites import AnchoredImage, draw_all
from game.ui.art.theme import Colour, rgb
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen, polygon, polyline

Walls = Literal["stone", "traced", "unseen"]


class _Stone(NamedTuple):
    top: Colour
    face: Colour
    joint: Colour


_STONES = {
    "mine": _Stone(rgb("#a08c94"), rgb("#534153"), rgb("#2e2436")),
    "crypt": _Stone(rgb("#8f9ab8"), rgb("#3a4263"), rgb("#20243c")),
    "forest": _Stone(rgb("#a3ab8c"), rgb("#4c5545"), rgb("#252d26")),
}


def draw_edges(surface: Surface, camera: Camera, grid: Grid, tileset: str, walls: Walls = "stone") -> None:
    """The stone is that of `tileset`, if it is one of the game's. Doors are always drawn."""
    stone = _STONES.get(tileset, _STONES["mine"])
    near = tuple(camera.visible.inflate(2, 2).clip(0, 0, grid.width + 1, grid.height + 1))
    if grid.thin_walls or grid.doors:
        draw_all(surface, _sprites(grid, near, stone, camera.square_px, walls), camera.origin)


@lru_cache(maxsize=4)
def _sprites(grid: Grid, near: tuple[int, ...], stone: _Stone, px: int, walls: Walls) -> list[AnchoredImage]:
    """Placed from the map's corner. A pier stands wherever a run of wall ends, turns or is met."""
    runs, doors, meeting = [], [], defaultdict[Square, list[bool]](list)
    shown = Rect(near).collidepoint
    for (_, row), (x, y) in [edge for edge in grid.thin_walls if shown(edge[1]) and walls != "unseen"]:
        upright = row == y
        if walls == "traced":
            runs.append(_trace(upright, px).placed((x * px, y * px)))
            continue
        runs.append(_run(stone, upright, px).placed((x * px, y * px)))
        for corner in (x, y), (x, y + 1) if upright else (x + 1, y):
            meeting[corner].append(upright)
    ends = (corner for corner, ways in meeting.items() if ways not in ([True] * 2, [False] * 2))
    piers = [_pier(stone, px).placed((x * px, y * px)) for x, y in ends]
    for (x, y), is_open, beyond in grid.doors:
        if beyond and shown(beyond):
            name = f"edge-door-{'open' if is_open else 'closed'}-{'ns' if beyond[1] == y else 'ew'}"
            place = (x + beyond[0]) * px // 2, (y + beyond[1]) * px // 2
            doors.append(AnchoredImage(features.feature(name, px), place))
    return runs + piers + doors


@lru_cache(maxsize=4)
def _trace(upright: bool, px: int) -> AnchoredImage:
    line = polyline((0, 0), (0, 100) if upright else (100, 0))
    width = max(6, 250 / px)
    return (
        Pen()
        .line(line, theme.INK, 2.3 * width, 0.55)
        .line(line, theme.TEXT, width, 0.85)
        .sprite(px, margin=110)
    )


def _box(left: float, top: float, right: float, bottom: float) -> str:
    return polygon((left, top), (right, top), (right, bottom), (left, bottom))


@lru_cache(maxsize=8)
def _run(stone: _Stone, upright: bool, px: int) -> AnchoredImage:
    """One square's length. It is drawn too long and cut off, so that neighbours join."""

    def point(along: float, across: float) -> tuple[float, float]:
        return (across, along) if upright else (along, across)

    def band(near: float, far: float) -> str:
        return _box(*point(-9, near), *point(109, far))

    top, brink, foot = (-9, 3, 10) if upright else (-15, -4, 12)
    course = brink if upright else (brink + foot) // 2
    joints = [(along, top, brink) for along in (17, 50, 83)]
    joints += [(along, brink, course) for along in (0, 33, 67, 100)]
    joints += [(along, course, foot) for along in (17, 50, 83)]
    mortar = "".join(polyline(point(along, a), point(along, b)) for along, a, b in joints)
    mortar += "".join(polyline(point(-9, across), point(109, across)) for across in (brink, course))
    pen = Pen().fill(band(foot, foot + 11), theme.INK, 0.3)
    pen.fill(band(top - 3, foot + 3), theme.INK)
    pen.fill(band(top, foot), stone.face).fill(band(top, brink), stone.top)
    pen.line(mortar, stone.joint, 1.5, 0.75)
    return pen.sprite(px, (point(0, top - 3), point(100, foot + 11)))


@lru_cache(maxsize=4)
def _pier(stone: _Stone, px: int) -> AnchoredImage:
    pen = Pen().fill(_box(-11, -19, 11, 13), stone.face, cased=True).fill(_box(-11, -19, 11, -3), stone.top)
    mortar = "".join(polyline((-11, y), (11, y)) for y in (-3, 5))
    return pen.line(mortar, stone.joint, 1.5).sprite(px, margin=22)
