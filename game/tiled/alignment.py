"""Where the squares lie on a picture of a battle map."""

import re
from dataclasses import dataclass
from math import ceil

from game.engine.grid import MAX_SIDE
from game.tiled.limits import MAX_TILE_SIDE
from game.tiled.model import Size
from game.tiled.shapes import Point

LEAST_SQUARE = 4
"""In pixels."""
_USUAL_SQUARES = (70, 140, 100, 200, 128, 256, 72, 150, 300, 50, 64)
"""In pixels: what map makers export, the likeliest first."""
_USUAL_COUNT = 24
_COUNTS = re.compile(r"(?<![\d.,])(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_PIXELS = re.compile(r"(?<![\d.,x×])(\d{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Alignment:
    """All in the picture's pixels, which may be fractions."""

    picture: Size
    square: Point
    corner: Point = (0, 0)
    """Any point where the grid's lines cross."""

    @classmethod
    def of_squares(cls, picture: Size, squares: Point) -> "Alignment":
        return cls(picture, (picture[0] / squares[0], picture[1] / squares[1]))

    @property
    def origin(self) -> Point:
        """The corner of the first square. A square counts if its centre is on the picture."""
        x, y = ((at + side / 2) % side - side / 2 for at, side in zip(self.corner, self.square, strict=True))
        return x, y

    @property
    def squares(self) -> Size:
        across, down = (
            ceil((length - start) / side - 0.5)
            for length, start, side in zip(self.picture, self.origin, self.square, strict=True)
        )
        return across, down

    @property
    def problem(self) -> str:
        """Why no map can be made of it, if none can."""
        (across, down), (width, height) = self.squares, self.square
        if max(across, down) > MAX_SIDE:
            return f"{across}×{down} squares is over the limit of {MAX_SIDE}×{MAX_SIDE}"
        if min(across, down) < 2:
            return f"{across}×{down} squares is under the limit of 2×2"
        if min(width, height) < LEAST_SQUARE or max(width, height) > MAX_TILE_SIDE:
            limits = f"the limits are {LEAST_SQUARE} and {MAX_TILE_SIDE:,} a side"
            return f"its squares would be {width:.4g}×{height:.4g} pixels, and {limits}"
        return ""


def is_square(sides: Point) -> bool:
    return max(sides) < 1.1 * min(sides)


def guess(name: str, picture: Size) -> tuple[Alignment, str]:
    """The likeliest grid for a picture whose file has this name, and the reason."""
    for across, down in _COUNTS.findall(name):
        # A name may give the height first, or the size in pixels.
        for squares in (int(across), int(down)), (int(down), int(across)):
            found = Alignment.of_squares(picture, squares) if min(squares) > 1 else None
            if found and not found.problem and is_square(found.square):
                return found, "as its name says"
    for side in map(int, _PIXELS.findall(name)):
        if side and not (found := Alignment(picture, (side, side))).problem and min(found.squares) > 3:
            return found, "as its name says"
    for side in _USUAL_SQUARES:
        if all(length % side == 0 and 8 <= length / side <= 80 for length in picture):
            return Alignment(picture, (side, side)), "a usual size that fits it exactly"
    side = max(LEAST_SQUARE, min(min(picture) // 2, round(max(picture) / _USUAL_COUNT)))
    return Alignment(picture, (side, side)), "which is only a guess"
