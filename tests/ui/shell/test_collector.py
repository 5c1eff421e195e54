import gc
import weakref

import pygame
import pytest

from game.ui.widgets import Label
from tests.ui.sketches import showing


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.slow
def test_old_garbage_waits_until_the_window_has_rested(drive, monkeypatch):
    player, knot = drive(showing(lambda: Label("At rest"))), Knot()
    litter, still_there = weakref.ref(knot), []
    gc.collect()
    del knot
    for _ in range(20):
        gc.collect(1)

    def tick():
        still_there.append(litter() is not None)
        if len(still_there) == 6:
            player.app.quit()

    player.screen.tick = tick
    monkeypatch.setattr(pygame.time, "wait", lambda ms: ms)
    pygame.event.clear()
    player.app.run()
    assert still_there[0] and not still_there[-1]
