"""A playback with the whole map in view, on a simulated clock."""

import pygame

from game.ui.board.camera import Camera
from game.ui.board.playback.playback import Playback
from game.ui.board.view import playing_area


def camera_on(state, safe=(40, 70, 930, 520)):
    pygame.display.init()
    camera = Camera(playing_area(state.grid))
    camera.place(pygame.Rect(0, 0, 1280, 720), pygame.Rect(safe), 0.8)
    return camera


def playback_of(state, shown=0):
    return Playback(state, camera_on(state), shown)


def frames(playback, ms=10):
    """Plays until it has caught up, and gives each frame's length after the frame."""
    while playback.busy:
        playback.advance(ms)
        yield ms


class Blits(pygame.Surface):
    """A window that remembers where things were drawn on it."""

    def __init__(self):
        super().__init__((1280, 720))
        self.rects = []

    def blit(self, image, at, *more, **options):
        self.rects.append(image.get_rect(topleft=(at[0], at[1])))
