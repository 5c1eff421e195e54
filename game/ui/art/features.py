"""The pictures of `assets/features`, each of which covers one square. Shared: do not draw on them."""

import io
from functools import cache, lru_cache
from string import digits

import pygame
from pygame import Surface

from game.formats.files import ASSETS, list_files, read_text
from game.ui.art.own_pictures import own_picture
from game.ui.art.sprites import full_colour
from game.ui.art.theme import ENEMY, Colour

_FOLDER = ASSETS / "features"


@cache
def _stock_names() -> list[str]:
    return sorted(path.stem for path in list_files(_FOLDER, "*.svg"))


@lru_cache(maxsize=64)
def feature(name: str, px: int, accent: Colour = ENEMY) -> Surface:
    """`accent` takes the place of the enemy's red."""
    svg = read_text(_FOLDER / f"{name}.svg").replace(f"#{bytes(ENEMY).hex()}", f"#{bytes(accent).hex()}")
    return full_colour(pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (px, px)))


@lru_cache(maxsize=64)
def frames(picture: str, px: int, *, sprung: bool = False) -> list[Surface]:
    """A player's file, or the kit's picture: `fire-1` loops with `fire-2` and on. Empty if there is none."""
    if own := own_picture(picture):
        return [pygame.transform.smoothscale(own, (px, px))]
    spent = f"{picture.removesuffix('-set')}-sprung"
    if sprung and spent in _stock_names():
        return [feature(spent, px)]
    return [feature(it, px) for it in _stock_names() if it.rstrip(digits) == picture.rstrip(digits)]
