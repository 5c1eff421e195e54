"""Sets of squares as the bits of an integer, so that lines and walks are followed from all at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from game.engine.grid import DIRECTIONS, Grid, Square, body, places_covering
from game.engine.queries.workings import Work
from game.engine.rules.movement import Links

Window = tuple[int, int, int, int]
"""Left, top, width and height, in squares."""

_PADDING = 4
"""Empty columns after each row, wider than any body, so that a shifted set does not wrap onto the map."""
_LINES_A_SLICE, _LINKS_A_SLICE = 200, 20


class Bitboard:
    """The numbering of one grid's squares."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self._stride = grid, grid.width + _PADDING
        self.open = self.within((0, 0, grid.width, grid.height)) & ~self.of(grid.walls)
        """Where a line can be."""
        self._clear: dict[Square, int] = {}
        for dx, dy in sorted(DIRECTIONS.values(), key=all):
            self._clear[dx, dy] = self._round_either_side(dx, dy) if dx and dy else self._across(dx, dy)
        self._walks: dict[int, Walks] = {}
        self._fitting: dict[int, int] = {}

    def _across(self, dx: int, dy: int) -> int:
        barred = self.of(a for a, b in self.grid.barred_edges if b == (a[0] + dx, a[1] + dy))
        return self.open & self.moved(self.open, -dx, -dy) & ~barred

    def _round_either_side(self, dx: int, dy: int) -> int:
        across, down = self._clear[dx, 0], self._clear[0, dy]
        return across & self.moved(down, -dx, 0) | down & self.moved(across, 0, -dy)

    def of(self, squares: Iterable[Square]) -> int:
        """Those that are off the map are left out."""
        width, height, stride = self.grid.width, self.grid.height, self._stride
        packed = bytearray(stride * height // 8 + 1)
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                index = y * stride + x
                packed[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(packed, "little")

    def within(self, window: Window) -> int:
        left, top, width, height = window
        row = self.of((x, 0) for x in range(left, left + width))
        return union(self.moved(row, 0, y) for y in range(max(0, top), min(top + height, self.grid.height)))

    def squares(self, bits: int) -> Iterator[Square]:
        digits, index = f"{bits:b}"[::-1], -1
        while (index := digits.find("1", index + 1)) >= 0:
            yield index % self._stride, index // self._stride

    def moved(self, bits: int, dx: int, dy: int) -> int:
        by = dy * self._stride + dx
        return bits << by if by >= 0 else bits >> -by

    def filled(self, places: int, span: int) -> int:
        """The squares of bodies at these places."""
        return union(self.moved(places, dx, dy) for dx, dy in body((0, 0), span))

    def covering(self, squares: int, span: int) -> int:
        """The places at which a body would fill any of these squares."""
        return union(self.moved(squares, -dx, -dy) for dx, dy in body((0, 0), span))

    def fitting(self, span: int) -> int:
        """The places at which a body could stand, were nobody in the way."""
        if span not in self._fitting:
            grid = self.grid
            places = ground = self.open & ~self.of(grid.flyable - grid.walkable)
            for dx, dy in body((0, 0), span):
                places &= self.moved(ground, -dx, -dy)
            beside = places_covering({a for a, _ in grid.barred_edges}, span) if span > 1 else ()
            self._fitting[span] = places & ~self.of(at for at in beside if grid.splits(at, span))
        return self._fitting[span]

    def lines(self, starts: int, steps: int, accepts: Callable[[int, int], bool]) -> Work[int]:
        """The ends of the unblocked lines from any of `starts`, whose column and row changes it `accepts`.

        Lines of nearly one slope cross the same squares at first, so each fan of them is followed as one
        until a corner parts it. A slope is the share of the way that is down, from 0 to 1.
        """
        found, count = starts if accepts(0, 0) else 0, 0
        for sx, sy in (1, 1), (-1, 1), (1, -1), (-1, -1):
            across, down, diagonal = (self.stepper(*it) for it in ((sx, 0), (0, sy), (sx, sy)))
            fans = [(0, 0, -1.0, 2.0, starts)]
            while fans:
                x, y, low, high, heads = fans.pop()
                if not heads:
                    continue
                if x or y:
                    slope = y / (x + y)
                    if (low < slope < high or low == slope == high) and accepts(sx * x, sy * y):
                        found |= heads
                corner = (2 * y + 1) / (2 * (x + y + 1))
                if low < corner and x < steps:
                    fans.append((x + 1, y, low, corner if corner < high else high, across(heads)))
                if high > corner and y < steps:
                    fans.append((x, y + 1, corner if corner > low else low, high, down(heads)))
                if (low < corner < high or low == corner == high) and x < steps > y:
                    fans.append((x + 1, y + 1, corner, corner, diagonal(heads)))
                count += 1
                if not count % _LINES_A_SLICE:
                    yield
        return found

    def stepper(self, dx: int, dy: int) -> Callable[[int], int]:
        """Takes lines on to the next square in one direction, and drops those that are blocked."""
        clear, by = self._clear[dx, dy], dy * self._stride + dx
        return (lambda bits: (bits & clear) << by) if by > 0 else (lambda bits: (bits & clear) >> -by)

    def walks(self, links: Links) -> "Walks":
        # Links cannot be hashed. Each is kept alive by its entry, so no other takes its id.
        if id(links) not in self._walks:
            self._walks = dict(list(self._walks.items())[-7:]) | {id(links): Walks(self, links)}
        return self._walks[id(links)]


class Walks:
    """The steps that terrain allows one kind of mover, read from its `Links` as a flood first needs them."""

    def __init__(self, board: Bitboard, links: Links) -> None:
        self._board, self._links, self._known = board, links, 0
        self._steps = defaultdict[tuple[int, int, int, bool], int](int)

    def flood(self, starts: dict[int, int], budget: int, barred: int, *, headlong: bool) -> Work[list[int]]:
        """As `paths.flood`: the places first reached at each cost, in order. `starts` is by half squares."""
        waiting, layers, done = defaultdict(int, starts), [], 0
        while waiting:
            spent = min(waiting)
            if not (layer := waiting.pop(spent) & ~done):
                continue
            layers.append(layer)
            done |= layer
            if spent + 2 <= 2 * budget + 1:
                yield from self._learn(layer)
                for (dx, dy, halves, difficult), allowed in self._steps.items():
                    if spent + halves <= 2 * budget + 1 and not (headlong and difficult):
                        waiting[spent + halves] |= self._board.moved(layer & allowed, dx, dy) & ~barred
        return layers

    def _learn(self, places: int) -> Work[None]:
        if unknown := places & ~self._known:
            for count, (x, y) in enumerate(self._board.squares(unknown), 1):
                bit = self._board.moved(1, x, y)
                for (to_x, to_y), (halves, difficult) in self._links[x, y].items():
                    self._steps[to_x - x, to_y - y, halves, difficult] |= bit
                if not count % _LINKS_A_SLICE:
                    yield
            self._known |= unknown
            yield


bitboard = lru_cache(maxsize=8)(Bitboard)


def union(sets: Iterable[int]) -> int:
    whole = 0
    for bits in sets:
        whole |= bits
    return whole
