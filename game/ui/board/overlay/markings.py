"""How each set of squares looks: a border round it, and a small mark with its own shape and place."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import pygame
from pygame import Surface, Vector2

from game.engine.grid import Square
from game.ui.art import theme
from game.ui.art.sprites import AnchoredImage, trimmed
from game.ui.art.theme import Colour
from game.ui.board.pen import Pen, chamfered, ellipse, polygon, polyline

SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
_FRAME = chamfered(4.5, 4.5, 95.5, 95.5, 7)
_BLAZE = theme.rgb("#ff8f3a")
_PALE_BLUE = theme.mix(theme.MOVEMENT, theme.WHITE, 0.3)
_PALE_RED = theme.mix(theme.ENEMY, theme.WHITE, 0.3)
_MIDDLE = Vector2(50, 50)


def _one_move(pen: Pen) -> None:
    pen.fill(ellipse(_MIDDLE, 9), theme.INK, 0.5).fill(ellipse(_MIDDLE, 6.2), _PALE_BLUE)


def _two_moves(pen: Pen) -> None:
    dash = polyline((44, 50), (56, 50))
    pen.line(dash, theme.INK, 8, 0.4).line(dash, theme.TEXT, 3.6, 0.85)


def _threatened(pen: Pen) -> None:
    hatching = "".join(polyline((8, reach), (reach, 8)) for reach in (16, 27, 38))
    # Red is as light as the floor, so without the ink it would vanish in greyscale.
    pen.line(hatching, theme.INK, 8, 0.5).line(hatching, theme.mix(theme.ENEMY, theme.WHITE, 0.15), 3.4)


def _strike(pen: Pen) -> None:
    pen.fill(polygon((68, 10), (92, 10), (80, 30)), theme.mix(theme.ENEMY, theme.WHITE, 0.15), cased=True)


def _charge(pen: Pen) -> None:
    chevrons = "".join(polyline((x, 12), (x + 7, 20), (x, 28)) for x in (69, 81))
    pen.line(chevrons, theme.INK, 8.5, 0.7).line(chevrons, theme.PROVOCATION, 4)


def _shot(pen: Pen) -> None:
    ring = ellipse((81, 19), 6.5)
    pen.line(ring, theme.INK, 7, 0.4).line(ring, _PALE_RED, 3, 0.85)


def _tally(count: int) -> Callable[[Pen], None]:
    def draw(pen: Pen) -> None:
        for index in range(count):
            tick = polyline((74, 38 + 11 * index), (86, 38 + 11 * index))
            pen.line(tick, theme.INK, 7.5, 0.45).line(tick, _PALE_RED, 3.6)

    return draw


def _area(pen: Pen) -> None:
    dots = "".join(ellipse((x, y), 2.4) for x in (20, 50, 80) for y in (20, 50, 80))
    dots += "".join(ellipse((x, y), 2.4) for x in (35, 65) for y in (35, 65))
    pen.fill(_FRAME, _BLAZE, 0.3).fill(dots, theme.rgb("#ffe2a8"), 0.8)


def _watched(pen: Pen) -> None:
    diamond = polygon((50, 32), (68, 50), (50, 68), (32, 50))
    pen.fill(_FRAME, theme.REACTION, 0.16).line(diamond, theme.REACTION, 3.5, cased=True)


def _aura(pen: Pen) -> None:
    chevrons = "".join(polyline((10, y + 6), (17, y), (24, y + 6)) for y in (74, 83))
    pen.line(chevrons, theme.GOLD, 2.6, cased=True)


def _goal(pen: Pen) -> None:
    flag = polygon((42, 29), (68, 39), (42, 50))
    pen.fill(_FRAME, theme.GOLD, 0.14).fill(flag, theme.GOLD, cased=True)
    pen.line(polyline((40, 28), (40, 70)), theme.GOLD, 3.5, cased=True)


_PLUS = polyline((42, 50), (58, 50)) + polyline((50, 42), (50, 58))
_CROSS = polyline((36, 36), (64, 64)) + polyline((64, 36), (36, 64))
_PEAK = polyline((34, 62), (50, 34), (66, 62), (34, 62))
_BARS = "".join(polyline((34, y), (66, y)) for y in (36, 50, 64))


def _deploy(pen: Pen, colour: Colour = theme.ALLY, mark: str = _PLUS) -> None:
    pen.fill(_FRAME, colour, 0.16).line(mark, theme.TEXT, 2.5, 0.7)


def _pickable(pen: Pen) -> None:
    pen.line(_FRAME, theme.SUCCESS, 2.4, 0.85).line(ellipse(_MIDDLE, 9), theme.SUCCESS, 3.5, cased=True)


def _wash(colour: Colour, opacity: float, marks: str = "") -> Callable[[Pen], None]:
    """Each terrain has a mark of its own too, to tell it by on any picture."""

    def draw(pen: Pen) -> None:
        pen.fill(polygon((0, 0), (100, 0), (100, 100), (0, 100)), colour, opacity)
        if marks:
            pen.line(marks, theme.INK, 6, 0.4).line(marks, theme.TEXT, 2.5, 0.7)

    return draw


_SLANTS = "".join(polyline((x, 70), (x + 40, 30)) for x in (18, 42))
_WAVES = "".join(polyline((25, y), (37, y - 7), (50, y), (62, y - 7), (75, y)) for y in (44, 62))
_STONES = "".join(ellipse(at, 5) for at in ((32, 62), (52, 36), (68, 64)))


class Border(NamedTuple):
    colour: Colour
    dashed: bool = False
    inset: float = 0
    """Danger's lie a little within their regions, so that a move's can run beside them."""


class _Style(NamedTuple):
    pattern: Callable[[Pen], object]
    border: Border | None = None


Marking = Literal[
    "deploy",
    "shot",
    "charge",
    "strike",
    "two",
    "three",
    "two_moves",
    "one_move",
    "threatened",
    "aura",
    "goal",
    "area",
    "watched",
    "pickable",
    "deploy-red",
    "deploy-green",
    "deploy-gold",
    "wall",
    "pit",
    "obstacle",
    "difficult",
    "stroke",
    "rock",
]
DEPLOYS: dict[str, Marking] = {
    "blue": "deploy",
    "red": "deploy-red",
    "green": "deploy-green",
    "gold": "deploy-gold",
}
STYLES: dict[Marking, _Style] = {
    "deploy": _Style(_deploy, Border(theme.ALLY)),
    "shot": _Style(_shot),
    "charge": _Style(_charge, Border(theme.PROVOCATION, dashed=True, inset=7)),
    "strike": _Style(_strike, Border(theme.ENEMY, inset=7)),
    "two": _Style(_tally(2)),
    "three": _Style(_tally(3)),
    "two_moves": _Style(_two_moves, Border(theme.TEXT, dashed=True)),
    "one_move": _Style(_one_move, Border(_PALE_BLUE)),
    "threatened": _Style(_threatened),
    "aura": _Style(_aura, Border(theme.GOLD)),
    "goal": _Style(_goal, Border(theme.GOLD)),
    "area": _Style(_area, Border(_BLAZE)),
    "watched": _Style(_watched, Border(theme.REACTION)),
    "pickable": _Style(_pickable),
    "deploy-red": _Style(partial(_deploy, colour=theme.ENEMY, mark=_CROSS), Border(theme.ENEMY)),
    "deploy-green": _Style(
        partial(_deploy, colour=theme.TEAMS["green"], mark=_PEAK), Border(theme.TEAMS["green"])
    ),
    "deploy-gold": _Style(
        partial(_deploy, colour=theme.TEAMS["gold"], mark=_BARS), Border(theme.TEAMS["gold"])
    ),
    "wall": _Style(_wash(theme.INK, 0.5, _SLANTS), Border(theme.TEXT)),
    "pit": _Style(_wash(theme.MOVEMENT, 0.3, _WAVES), Border(theme.MOVEMENT, dashed=True)),
    "obstacle": _Style(_wash(theme.REACTION, 0.3, chamfered(32, 32, 68, 68, 5)), Border(theme.REACTION)),
    "difficult": _Style(_wash(theme.DAMAGE, 0.25, _STONES), Border(theme.DAMAGE, dashed=True)),
    "rock": _Style(lambda pen: pen.line(_FRAME, theme.SECONDARY, 2, 0.22)),
    "stroke": _Style(_wash(theme.GOLD, 0.35), Border(theme.GOLD)),
}
_CLOSE_UPS = {
    "threatened": ((23, 23), 44),
    "two": ((80, 43), 44),
    **dict.fromkeys(("strike", "charge", "shot"), ((80, 19), 40)),
}
"""The middle and the side of the part of a square that a swatch shows."""


@lru_cache(maxsize=48)
def stamp(marking: Marking, px: int) -> AnchoredImage:
    pen = Pen()
    STYLES[marking].pattern(pen)
    return trimmed(pen.sprite(px, ((0, 0), (100, 100))).image, Vector2())


@lru_cache(maxsize=96)
def border_line(border: Border, side: Square, px: int) -> AnchoredImage:
    """Along one side of a square, from its top left corner."""
    middle, along = _MIDDLE + Vector2(side) * (50 - border.inset), Vector2(side).rotate(90)
    runs = ((-42, -24), (-9, 9), (24, 42)) if border.dashed else ((-50, 50),)
    line = "".join(polyline(middle + along * start, middle + along * end) for start, end in runs)
    width = max(3.2 if border.dashed else 4.2, 130 / px)
    pen, ends = Pen(), (middle - along * 50, middle + along * 50)
    # A glow says which side is within.
    for depth in () if border.dashed else (7, 14, 21):
        pen.fill(polygon(*ends, *(end - Vector2(side) * depth for end in ends[::-1])), border.colour, 0.09)
    pen.line(line, theme.INK, width + 4, 0.45).line(line, border.colour, width, 0.85 if border.dashed else 1)
    image, offset = pen.sprite(px, ends, 22)
    return trimmed(image, -Vector2(offset))


@lru_cache(maxsize=32)
def swatch(marking: Marking, px: int) -> Surface:
    """One square as the board marks it, for a legend. A mark in a corner is shown close up."""
    image = Surface((px, px), pygame.SRCALPHA)
    style, pen = STYLES[marking], Pen()
    style.pattern(pen)
    (x, y), side = _CLOSE_UPS.get(marking, ((50, 50), 50))
    corners = (x - side / 2, y - side / 2), (x + side / 2, y + side / 2)
    image.blit(pen.sprite(px * 100 / side, corners).image)
    if style.border:
        for way in SIDES:
            border_line(style.border._replace(inset=3), way, px).draw(image, (0, 0))
    return image
