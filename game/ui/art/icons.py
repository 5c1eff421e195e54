"""The icons of `assets/icons`, and a player's own, sharp at any size and in any colour."""

from functools import cache, lru_cache

import pygame

from game.formats.files import ASSETS, list_files
from game.ui.art import text, theme
from game.ui.art.own_pictures import own_picture
from game.ui.art.theme import Colour

_FOLDER = ASSETS / "icons"
_STAND_IN = "ui/star"


@cache
def _stock_names() -> frozenset[str]:
    return frozenset(f"{path.parent.name}/{path.stem}" for path in list_files(_FOLDER, "*/*.svg"))


def has_icon(name: str) -> bool:
    return name in _stock_names()


def _shape(name: str, px: int) -> pygame.Surface:
    if own := own_picture(name):
        return pygame.transform.smoothscale(own, [max(1, side * px // max(own.size)) for side in own.size])
    return pygame.image.load_sized_svg(_FOLDER / f"{name if has_icon(name) else _STAND_IN}.svg", (px, px))


@lru_cache(maxsize=400)
def icon(name: str, px: int, colour: Colour = theme.TEXT) -> pygame.Surface:
    """An icon such as `commands/attack`, or an SVG file's shape, `px` square. Shared: do not draw on it."""
    px = max(1, px)
    shape = _shape(name, px)
    result = pygame.Surface((px, px), pygame.SRCALPHA)
    result.blit(
        shape, ((px - shape.width) // 2, (px - shape.height) // 2), special_flags=pygame.BLEND_RGBA_MAX
    )
    result.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    result.fill((*colour, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return result


@lru_cache(maxsize=128)
def die(sides: int, value: int, px: int, colour: Colour = theme.TEXT) -> pygame.Surface:
    """A roll inside the shape of its die."""
    shape = f"dice/d{sides}" if has_icon(f"dice/d{sides}") else "dice/d6"
    if sides == 20:
        result = icon(shape, px, theme.mix(colour, theme.FAINT, 0.4)).copy()
        facet = icon("dice/d4", round(px * 0.86), colour)
        result.blit(facet, facet.get_rect(midtop=(px / 2, 0)))
    else:
        result = icon(shape, px, colour).copy()
    number = text.render(str(value), px * (0.56 if value < 100 else 0.42), theme.INK, "bold")
    result.blit(number, number.get_rect(center=(px / 2, px * (0.6 if sides == 4 else 0.5))))
    return result
