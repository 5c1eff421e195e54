from random import Random

import pygame
import pytest
from pygame import Rect, Surface

from game.ui.shell.redrawing import Redrawer
from game.ui.widgets.scene import Layer, draw_layers
from tests.sweeps import sweep
from tests.ui.monkey import ENTRY_POINTS, Monkey

WINDOW = Rect(0, 0, 60, 40)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_whatever_comes_goes_or_changes_place_the_frame_is_as_if_drawn_whole():
    random, window, redrawer, frame = Random(1), Surface(WINDOW.size), Redrawer(), 0

    def picture(size, alpha):
        glass = Surface(size, pygame.SRCALPHA)
        glass.fill((random.randrange(256), frame % 256, 90, alpha))
        return glass

    def new_layer():
        box = Rect(random.randrange(50), random.randrange(30), 10, 10)
        if random.random() < 0.7:
            return Layer(picture(box.size, 120), box, Rect(0, 0, 10, 10))
        opaque = random.random() < 0.5

        def live(surface, place):
            surface.fill((frame % 256, 40, 7), place, 0 if opaque else pygame.BLEND_RGB_ADD)

        return Layer(live, box, box, opaque)

    layers = [new_layer() for _ in range(8)]
    for frame in range(400):
        taken = layers.pop(random.randrange(8))
        layers.insert(random.randrange(8), new_layer() if frame % 3 else taken)
        shown, whole = [Layer((9, 9, 9), WINDOW, WINDOW), *layers], Surface(WINDOW.size)
        draw_layers(whole, shown)
        for _ in range(2):
            redrawer.draw(window, shown)
            assert pixels(window) == pixels(whole)


def test_what_has_not_changed_is_left_alone_until_the_window_may_have_lost_it():
    window, redrawer, layers = Surface(WINDOW.size), Redrawer(), [Layer((9, 9, 9), WINDOW, WINDOW)]
    redrawer.draw(window, layers)
    window.fill("red")
    redrawer.draw(window, list(layers))
    assert window.get_at((0, 0)) == pygame.Color("red")
    redrawer.forget()
    redrawer.draw(window, layers)
    assert window.get_at((0, 0)) == (9, 9, 9)


@pytest.mark.slow
@pytest.mark.parametrize("seed", sweep(range(len(ENTRY_POINTS)), quick=1))
def test_no_screen_leaves_anything_stale_round_its_board(seed, monkeypatch):
    draw, compared = Redrawer.draw, []

    def checked(self, surface, layers):
        draw(self, surface, layers)
        ours, whole = surface.copy(), surface.copy()
        draw_layers(whole, [it for it in layers if not callable(it.what)])
        for box in [it.box for it in layers if callable(it.what)]:
            whole.blit(ours, box, box)
        compared.append(pixels(ours) == pixels(whole))

    monkeypatch.setattr(Redrawer, "draw", checked)
    monkey = Monkey(seed)
    try:
        monkey.run(25)
    finally:
        monkey.close()
    assert compared and all(compared)
