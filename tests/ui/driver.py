"""Drives the real App as a player would, with posted mouse and key events."""

from pathlib import Path

import pygame

from game.ui.routes import ScreenRoutes
from game.ui.shell.app import App

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT, "shift": pygame.KMOD_LSHIFT}
_KEYS = {"enter": "return", "esc": "escape"}


def first_launch(app):
    app.routes.start()


class Driver:
    """A target is a pixel, or the key, label or whole text of something on show.

    Every action lets the screen settle afterwards, unless `patient` is turned off.
    """

    def __init__(self, first, size=(1280, 720)):
        pygame.display.init()
        pygame.event.clear()
        self.app = App(ScreenRoutes, size)
        self.patient = True
        self._pointer = (0, 0)
        self._buttons = [0, 0, 0]
        if screen := first(self.app):
            self.app.push(screen)
        self.settle()

    @property
    def screen(self):
        return self.app.top

    def close(self):
        self.app.close()

    def settle(self):
        assert self.app.settle(), "the screen never settled"

    def texts(self):
        """Everything that can be read: the top screen, its tooltip and the notices."""
        tree = self.screen.tree
        shown = [words for words, _ in tree.scene.texts + tree.floating.texts]
        return shown + [notice.words for notice in self.app.notices.showing]

    def sees(self, fragment):
        return any(fragment in words for words in self.texts())

    def spot(self, name):
        """The topmost visible widget with this key or label, or None."""
        scene = self.screen.tree.scene
        spots = [spot for spot in reversed(scene.spots[scene.modal_from :]) if spot.visible]
        return next((s for s in spots if s.key == name), None) or next(
            (s for s in spots if s.label == name and s.focusable), None
        )

    def find(self, name):
        """The rectangle of a target, in pixels."""
        if spot := self.spot(name):
            return spot.visible
        for words, rect in reversed(self.screen.tree.scene.texts):
            if words == name:
                return rect
        raise AssertionError(f"{name!r} is not on show. These are: {self.texts()}")

    def hover(self, target):
        self._move(target)
        self._finish()

    def click(self, target, button=pygame.BUTTON_LEFT):
        self._move(target)
        self.app.frame(0, draw=False)
        # A click on the board counts only once its preview is up.
        while (controls := getattr(self.screen, "controls", None)) and controls.thinking:
            self.app.frame(0, draw=False)
        self._button(pygame.MOUSEBUTTONDOWN, button)
        self._button(pygame.MOUSEBUTTONUP, button)
        self._finish()

    def double_click(self, target):
        self.click(target)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._button(kind, pygame.BUTTON_LEFT, clicks=2)
        self._finish()

    def act(self, tile):
        """Click a tile of the action bar, opening its drawer if need be."""
        if not self.spot(tile):
            self.click("more")
        self.click(tile)

    def drag(self, source, target, button=pygame.BUTTON_LEFT):
        self._move(source)
        self._button(pygame.MOUSEBUTTONDOWN, button)
        self.app.frame(0, draw=False)
        self._move(target)
        self.app.frame(0)
        self._button(pygame.MOUSEBUTTONUP, button)
        self._finish()

    def wheel(self, target, notches):
        """Turn the wheel as a touchpad does, whose last small turn makes up a notch. Negative is down."""
        self._move(target)
        self._post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0, precise_y=notches / 10, flipped=False)
        self._finish()

    def choose(self, dropdown, option):
        """Open a drop-down and click an option, scrolling to it if need be."""
        self.click(dropdown)
        scene = self.screen.tree.scene
        menu = scene.spots[scene.modal_from + 1].visible.center
        for notches in [100] + [-4] * 50:
            if self.spot(option):
                break
            self.wheel(menu, notches)
        self.click(option)

    def press(self, *names):
        """Press and release keys such as `q`, `enter` or `ctrl+z`."""
        for name in names:
            *held, last = name.split("+")
            key = pygame.key.key_code(_KEYS.get(last, last))
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self._post(kind, key=key, mod=sum(_MODIFIERS[m] for m in held), unicode="", scancode=0)
            self._finish()

    def type(self, words):
        for letter in words:
            self._post(pygame.KEYDOWN, key=ord(letter.lower()), mod=0, unicode=letter, scancode=0)
            self._post(pygame.TEXTINPUT, text=letter)
            self._post(pygame.KEYUP, key=ord(letter.lower()), mod=0, unicode=letter, scancode=0)
        self._finish()

    def drop_file(self, path):
        self._post(pygame.DROPFILE, file=str(path))
        self._finish()

    def resize(self, size):
        self.app.window.size = size
        self._finish()

    def screenshot(self, path):
        self.app.frame(0)
        self.app.screenshot(Path(path))

    def _move(self, target):
        x, y = self.find(target).center if isinstance(target, str) else map(round, target)
        moved = (x - self._pointer[0], y - self._pointer[1])
        self._pointer = (x, y)
        self._post(pygame.MOUSEMOTION, pos=(x, y), rel=moved, buttons=tuple(self._buttons))

    def _button(self, kind, button, clicks=1):
        self._buttons[button - 1] = int(kind == pygame.MOUSEBUTTONDOWN)
        self._post(kind, pos=self._pointer, button=button, clicks=clicks)

    def _post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def _finish(self):
        if self.patient:
            self.settle()
        else:
            self.app.frame(1 / 60)
