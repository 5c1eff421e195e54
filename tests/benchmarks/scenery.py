"""Times the scenery while panning across a 100×100 map. Run: python tests/benchmarks/scenery.py"""

import random
import statistics
import time

import pygame

from game.engine.grid import Grid
from game.tiled.autotile import dress
from game.ui.board.scenery import Scenery


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - start)


if __name__ == "__main__":
    dice = random.Random(1)
    grid = Grid(tuple("".join(dice.choices(".#:+~", (80, 12, 3, 2, 3), k=100)) for _ in range(100)))
    scenery, ms = timed(lambda: Scenery(dress(grid)))
    print(f"dressing and lighting: {ms:.0f} ms")
    for size, square_px in (((1920, 1080), 86), ((3840, 2160), 173)):
        screen = pygame.Surface(size, depth=32)
        first, *rest = (
            timed(scenery.draw, screen, (-n * square_px // 7, -n * square_px // 14), square_px, 16 * n)[1]
            for n in range(400)
        )
        median, p95 = statistics.median(rest), statistics.quantiles(rest, n=20)[-1]
        print(f"{size[0]}×{size[1]}: first frame {first:.0f} ms, median {median:.1f} ms, p95 {p95:.1f} ms")
