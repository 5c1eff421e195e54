"""A map as Tiled exports it: tile and image layers, pixel for pixel, on a clear ground."""

import re

import pygame
from pygame import Surface

from game.formats.files import FileError
from game.tiled.limits import MAX_PIXELS
from game.tiled.model import TiledMap
from game.ui.board.map.painter import Painter


def plain_picture(tiled_map: TiledMap) -> Surface:
    size = tiled_map.grid.width * tiled_map.tile_size[0], tiled_map.grid.height * tiled_map.tile_size[1]
    if size[0] * size[1] > MAX_PIXELS:
        cause = f"would be {size[0]}×{size[1]} pixels, over the limit of {MAX_PIXELS:,}; leave out --plain"
        raise FileError(tiled_map.path, cause)
    painter = Painter(tiled_map, plain=True)

    def painted(surface: Surface) -> Surface:
        for stamp in painter.stamps(surface.get_rect()):
            painter.paint(surface, stamp, (0, 0), (1, 1), 0)
        return surface

    picture = painted(Surface(size, pygame.SRCALPHA))
    if pygame.mask.from_surface(picture, 0).count() > pygame.mask.from_surface(picture, 254).count():
        _mend(picture, painted(Surface(size, depth=32)))
    return picture


def _mend(picture: Surface, on_black: Surface) -> None:
    """pygame gets the alpha right, but not the colour, where one translucent pixel lies on another.

    On black the colour is right but multiplied by the alpha, so divide that out. Both surfaces hold
    blue, green, red and alpha bytes.
    """
    divided = [bytes(min(255, round(255 * n / max(alpha, 1))) for n in range(256)) for alpha in range(256)]
    target, source = picture.get_buffer(), on_black.get_buffer().raw
    for run in re.finditer(rb"(?s)([^\x00\xff])\1{0,4095}", target.raw[3::4]):
        pixels = bytearray(source[4 * run.start() : 4 * run.end()]).translate(divided[run[1][0]])
        pixels[3::4] = run[0]
        target.write(bytes(pixels), 4 * run.start())
