"""The chamfered plates that panels, buttons and chips are cut from."""

import io
from dataclasses import dataclass, replace
from functools import lru_cache

import pygame

from game.ui.art import theme
from game.ui.art.theme import Colour, mix

SHADOW = 8
_BRACKET = 22
_SHADES = 64


@dataclass(frozen=True)
class Plate:
    """A look, in design units: a gradient from `top` to `bottom` inside an `edge`."""

    top: Colour | None
    bottom: Colour | None
    edge: Colour | None
    cut: float = 6
    line: float = 1
    corners: Colour | None = None
    shadow: bool = False

    def lit(self, amount: float) -> "Plate":
        """The same plate under the pointer."""
        top, bottom = self.top or theme.PANEL_TOP, self.bottom or theme.PANEL_TOP
        return replace(
            self,
            top=mix(top, theme.WHITE, amount),
            bottom=mix(bottom, theme.WHITE, amount * 0.7),
            edge=self.edge and mix(self.edge, theme.WHITE, amount * 2.5),
        )


def flat(colour: Colour, cut: float = 0) -> Plate:
    return Plate(colour, colour, None, cut)


def tinted(colour: Colour, *, strong: bool = False) -> Plate:
    """A chip in a colour that has a meaning; `strong` marks the chosen one."""
    top = mix(theme.PANEL_BOTTOM, colour, 0.36 if strong else 0.26)
    edge = colour if strong else mix(theme.PANEL_TOP, colour, 0.6)
    return Plate(top, mix(theme.PANEL_BOTTOM, colour, 0.13), edge, line=2 if strong else 1)


def framed(accent: Colour, cut: float = 10) -> Plate:
    """A floating card, edged in the colour of what it is about."""
    top = mix(theme.PANEL_TOP, accent, 0.04)
    return Plate(top, theme.PANEL_BOTTOM, mix(theme.PANEL_TOP, accent, 0.75), cut, 1.3, shadow=True)


BRASS = Plate(theme.PANEL_TOP, theme.PANEL_BOTTOM, theme.rgb("#5e5040"), 10, 1.2, theme.GOLD, shadow=True)
RAISED = Plate(theme.RAISED, theme.rgb("#1f2236"), theme.rgb("#464b68"))
INSET = Plate(theme.rgb("#23263b"), theme.rgb("#1a1d2d"), theme.rgb("#33374f"))
SUNKEN = Plate(theme.BACKDROP, theme.BACKDROP, theme.LINE)
DIMMED = Plate(theme.rgb("#191b2a"), theme.rgb("#161826"), theme.rgb("#292c40"))
GILT = Plate(theme.rgb("#f3cd6e"), theme.rgb("#d39a36"), theme.rgb("#ffe9ac"))
FOCUS = Plate(None, None, theme.WHITE, 8, 2)


def _code(colour: Colour | None) -> str:
    return "none" if colour is None else f"#{bytes(colour).hex()}"


def _octagon(box: pygame.FRect, cut: float) -> str:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    return (
        f"M{left + cut},{top}H{right - cut}L{right},{top + cut}V{bottom - cut}L{right - cut},{bottom}"
        f"H{left + cut}L{left},{bottom - cut}V{top + cut}Z"
    )


def _brackets(box: pygame.FRect, cut: float, arm: float) -> str:
    return "".join(
        f"M{x},{y + down * arm}V{y + down * cut}L{x + across * cut},{y}H{x + across * arm}"
        for x, across in ((box.left, 1), (box.right, -1))
        for y, down in ((box.top, 1), (box.bottom, -1))
    )


def _line(plate: Plate, scale: float) -> int:
    return max(1, round(plate.line * scale)) if plate.edge else 0


@lru_cache(maxsize=200)
def _rasterise(plate: Plate, size: tuple[int, int], scale: float, plain_ends: int = 0) -> pygame.Surface:
    """The gradient leaves out `plain_ends` pixels at the top and the bottom."""
    spread, line = margin(plate, scale), _line(plate, scale)
    box = pygame.FRect((spread, spread), size).inflate(-line, -line)
    cut = min(plate.cut * scale, box.w / 2, box.h / 2)
    parts = []
    for ring in range(1, 5) if plate.shadow else ():
        reach = spread * ring / 5
        outline = _octagon(box.inflate(2 * reach, 2 * reach).move(0, spread / 5), cut + reach / 2)
        parts.append(f'<path d="{outline}" fill="#000000" fill-opacity="0.12"/>')
    if plate.top:
        first, last = box.top + plain_ends, box.bottom - plain_ends
        parts.append(
            f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="{first}" '
            f'y2="{last}"><stop offset="0" stop-color="{_code(plate.top)}"/>'
            f'<stop offset="1" stop-color="{_code(plate.bottom)}"/></linearGradient>'
        )
    fill = "url(#g)" if plate.top else "none"
    parts.append(
        f'<path d="{_octagon(box, cut)}" fill="{fill}" stroke="{_code(plate.edge)}" stroke-width="{line}"/>'
    )
    if plate.corners:
        arm = min(_BRACKET * scale, box.h / 2.5)
        parts.append(
            f'<path d="{_brackets(box, cut, arm)}" fill="none" stroke="{_code(plate.corners)}" '
            f'stroke-width="{2 * scale}"/>'
        )
    svg = f'<svg width="{size[0] + 2 * spread}" height="{size[1] + 2 * spread}">{"".join(parts)}</svg>'
    return pygame.image.load(io.BytesIO(svg.encode()), "plate.svg").convert_alpha()


def margin(plate: Plate, scale: float) -> int:
    """The pixels that a plate's picture spreads beyond its rectangle."""
    return round(SHADOW * scale) if plate.shadow else 0


def inked(plate: Plate, place: pygame.Rect, scale: float) -> list[pygame.Rect]:
    """The parts of its picture that are worth a blit, which for a bare frame are its four sides."""
    rim = round((plate.cut + plate.line + 3) * scale)
    if plate.top or plate.shadow or min(place.size) <= 4 * rim:
        return [place]
    level, upright = (
        pygame.Rect(place.topleft, (place.w, rim)),
        pygame.Rect(place.x, place.y + rim, rim, place.h - 2 * rim),
    )
    return [level, level.move_to(bottom=place.bottom), upright, upright.move_to(right=place.right)]


def _narrow(plate: Plate, end: int, height: int, scale: float) -> pygame.Surface:
    """The plate's two ends, with one column between. A tall one is drawn out from a short one."""
    width, short = 2 * end + 1, 3 * end
    if height < 2 * short:
        return _rasterise(plate, (width, height), scale)
    square, spread = _rasterise(plate, (width, short), scale, end), margin(plate, scale)
    across, cap = square.width, end + spread
    result = pygame.transform.scale(
        square.subsurface(0, square.height // 2, across, 1), (across, height + 2 * spread)
    )
    for source, target in (0, 0), (square.height - cap, result.height - cap):
        result.fill((0, 0, 0, 0), (0, target, across, cap))
        result.blit(square, (0, target), (0, source, across, cap), pygame.BLEND_RGBA_MAX)
    if plate.top and plate.bottom:
        inset, rows = spread + _line(plate, scale), height - 2 * end
        shades = pygame.Surface((1, _SHADES), depth=32)
        for y in range(_SHADES):
            shades.set_at((0, y), mix(plate.top, plate.bottom, y / (_SHADES - 1)))
        result.blit(pygame.transform.scale(shades, (across - 2 * inset, rows)), (inset, cap))
    return result


@lru_cache(maxsize=200)
def picture(plate: Plate, size: tuple[int, int], scale: float) -> pygame.Surface:
    """The plate at a size in pixels. Only its ends are rasterised; the middle is one column, stretched."""
    end = round((max(plate.cut, _BRACKET) + 3) * scale)
    middle = size[0] - 2 * end
    if middle <= 1:
        return _rasterise(plate, size, scale)
    narrow = _narrow(plate, end, size[1], scale)
    end += margin(plate, scale)
    height = narrow.get_height()
    result = pygame.transform.scale(narrow.subsurface(end, 0, 1, height), (2 * end + middle, height))
    for source, target in ((0, 0), (end + 1, end + middle)):
        result.fill((0, 0, 0, 0), (target, 0, end, height))
        result.blit(narrow, (target, 0), (source, 0, end, height), pygame.BLEND_RGBA_MAX)
    return result
