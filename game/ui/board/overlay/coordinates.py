"""The names of the columns and rows, spelt as the log spells them."""

from functools import lru_cache
from math import ceil

from pygame import Surface

from game.engine.grid import Grid, square_name
from game.ui.art import text, theme
from game.ui.board.camera import Camera
from game.ui.board.overlay.marks import Space
from game.ui.board.pen import Pen, chamfered

_TYPE, _SMALLEST_PX = 14, 12


def coordinates(camera: Camera, grid: Grid, pointer: Space | None) -> list[tuple[str, tuple[int, int], bool]]:
    """Each name, where its middle goes, and whether it is the pointer's.

    They run along the top and the left of the playing area, or of the safe rectangle when that is nearer.
    """
    px, safe, side, (left, top) = _type_px(camera), camera.safe, camera.square_px, camera.origin
    shown = camera.visible.clip(camera.bounds).clip(0, 0, grid.width, grid.height)
    corner = camera.to_screen(camera.bounds.topleft)
    ruler_x = round(max(corner.x + side / 2 - px, safe.left + 0.9 * px))
    ruler_y = round(max(corner.y + side / 2 - px, safe.top + 0.7 * px))
    # Small squares leave room for only every second or third name.
    every, (lit_x, lit_y) = ceil(1.5 * px / side), pointer.at if pointer else (None, None)
    names = []
    for x in range(shown.left, shown.right):
        middle = left + x * side + side // 2
        if (x == lit_x or not x % every) and ruler_x + px < middle < safe.right:
            names.append((_column(x), (middle, ruler_y), x == lit_x))
    for y in range(shown.top, shown.bottom):
        middle = top + y * side + side // 2
        if (y == lit_y or not y % every) and ruler_y + px < middle < safe.bottom:
            names.append((str(y + 1), (ruler_x, middle), y == lit_y))
    return names


def draw_coordinates(surface: Surface, camera: Camera, grid: Grid, pointer: Space | None) -> None:
    px = _type_px(camera)
    for name, middle, lit in sorted(coordinates(camera, grid, pointer), key=lambda it: it[2]):
        image = _label(name, px, lit)
        surface.blit(image, image.get_rect(center=middle))


def _type_px(camera: Camera) -> int:
    return max(_SMALLEST_PX, round(_TYPE * camera.scale))


@lru_cache(maxsize=256)
def _column(x: int) -> str:
    return square_name((x, 0)).removesuffix("1")


@lru_cache(maxsize=400)
def _label(name: str, px: int, lit: bool) -> Surface:
    words = text.render(name, px, theme.INK if lit else theme.SECONDARY, "bold")
    image = _plate(max(words.width + 6, words.height), words.height, lit).copy()
    image.blit(words, words.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=32)
def _plate(width: int, height: int, lit: bool) -> Surface:
    pen = Pen().fill(chamfered(0, 0, width, height, 3), *((theme.GOLD, 1) if lit else (theme.INK, 0.6)))
    return pen.sprite(100, ((0, 0), (width, height))).image
