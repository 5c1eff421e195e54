"""Each theme's look, borrowed from a map that was drawn in it, and what is told at its stops."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.formats.files import MAPS
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.hud.menu_page import Backdrop

_MAPS = {"forest": "colliers-camp", "mine": "white-seam", "crypt": "chandlery"}
COLOURS: dict[str, Colour] = {
    "forest": theme.rgb("#a5d68a"),
    "mine": theme.rgb("#f5b87a"),
    "crypt": theme.rgb("#b9b0ee"),
}
FLAVOUR = {
    "cache": {
        "forest": "A hollow oak, with a sign on it that says NOT A CACHE. You can carry off one lot.",
        "mine": "The foreman’s locker has three shelves and a tripwire. You will have time for one shelf.",
        "crypt": "Somebody was buried with all that they might need. They will not miss a little of it.",
    },
    "shrine": {
        "forest": "A mossy stone with a bowl, and a face on it. It is the face of a horse dealer.",
        "mine": "The miners kept a saint in this niche, and paid her in candle ends. Prices have risen.",
        "crypt": "The name has been chiselled off the altar. Whoever it was is still open for business.",
    },
    "recruit": {
        "forest": "Strangers are arguing over a map. They have it upside down, but they are very well armed.",
        "mine": "They came down last week, with a larger party. They would rather not go into it.",
        "crypt": "Somebody knocks from inside a tomb, and asks whether it is safe to come out. You lie.",
    },
}
_SHADES = 0.1, 0.26, 0.32, 0.32, 0.32, 0.24


@lru_cache(maxsize=1)
def backdrop_of(name: str) -> Backdrop:
    """Kept, since a run goes through many screens in each stage."""
    return _load(name)


def _load(name: str) -> Backdrop:
    return Backdrop.of(MAPS / "campaign" / f"{_MAPS[name]}.tmx")


@lru_cache(maxsize=6)
def strip(name: str, size: tuple[int, int]) -> Surface:
    """A slice of the map in the theme's colour, and darkest at the left, where words go."""
    # Drawn small and enlarged, so that its rails and paths are too soft to be taken for ways.
    picture = pygame.transform.smoothscale(_load(name).lit((size[0] // 3 + 1, size[1] // 3 + 1)), size)
    shade = Surface((len(_SHADES), 1), depth=32)
    for x, amount in enumerate(_SHADES):
        shade.set_at((x, 0), theme.mix((0, 0, 0), theme.mix(COLOURS[name], theme.WHITE, 0.3), amount))
    picture.blit(pygame.transform.smoothscale(shade, size), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    picture.fill(theme.mix((0, 0, 0), COLOURS[name], 0.065), special_flags=pygame.BLEND_RGB_ADD)
    return picture
