"""How much a map may hold. Each limit is checked before the memory for it is taken."""

from collections import Counter
from pathlib import Path

from game.formats.files import FileError

MAX_NESTING = 32
MAX_TILE_SIDE = 4096
MAX_PICTURE_SIDE = 16384
MAX_PICTURE_BYTES = 64 * 2**20
MAX_UVTT_BYTES = 64 * 2**20
MAX_UVTT_ELEMENTS = 200_000
MAX_PIXELS = 128_000_000
MAX_ELEMENTS = 1_000_000
TOTALS = {
    "layers": 256,
    "tilesets": 256,
    "objects": 10_000,
    "described tiles": 50_000,
    "properties": 200_000,
    "polygon points": 20_000,
    "cells in tile layers": 4_194_304,
    "squares under objects": 1_000_000,
    "squares along walls and doors": 100_000,
    "doors": 1_000,
    "lights": 1_000,
    "pixels of pictures": MAX_PIXELS,
}


class Allowance:
    """Counts what one map and the files that it names have used of the totals."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._used: Counter[str] = Counter()

    def spend(self, what: str, amount: int = 1) -> None:
        self._used[what] += amount
        if self._used[what] > TOTALS[what]:
            raise FileError(self._path, f"has more than the limit of {TOTALS[what]:,} {what}; use fewer")
