"""The window, its stack of screens, and the loop that drives them."""

import io
from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec
import pygame

from game.engine.checks import Refusal
from game.formats.files import FileError, write_atomically
from game.formats.settings import Settings, load_settings, save_settings
from game.ui.art import icons, sound, theme
from game.ui.shell.collector import Collector
from game.ui.shell.dialogs import Message
from game.ui.shell.inputs import Inputs
from game.ui.shell.navigation import Routes
from game.ui.shell.notices import Notices
from game.ui.shell.redrawing import Redrawer
from game.ui.shell.screen import Screen
from game.ui.widgets.scene import Layer

DESIGN_SIZE = (1600, 900)
_SMALLEST = (960, 540)
_FRAME_RATE = 60
_NAP_MS, _AMBIENT_NAPS = 16, 5
_TICK_SECONDS = 0.5
_LONGEST_STEP = 0.1
_DIMMING = (90, 88, 108)
_NEW_SURFACE = (
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWEXPOSED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWDISPLAYCHANGED,
)


class App:
    """Screens know it as their `Host`."""

    def __init__(self, make_routes: Callable[["App"], Routes], size: tuple[int, int] | None = None) -> None:
        pygame.display.init()
        self.screens: list[Screen] = []
        self.routes = make_routes(self)
        self.notices = Notices()
        try:
            self.settings = load_settings()
        except FileError as error:
            self.settings = Settings()
            self.refuse(f"{error}. The default settings are in use, and that file will be kept.")
        self.window = pygame.Window("Five-Foot Step", size or _opening_size(), resizable=True)
        self.window.set_icon(icons.die(20, 5, 64, theme.GOLD))
        self.surface = self.window.get_surface()
        self._backdrop: pygame.Surface | None = None
        self._inputs = Inputs(self, self.notices, self.follow_window)
        self.autosaves = True
        self._unsaved = False
        self._since_tick = 0.0
        self._collector, self._redrawer = Collector(), Redrawer()
        pygame.key.set_repeat(350, 40)
        pygame.display.set_allow_screensaver(True)
        sound.set_volume(self.settings.volume)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self._restack([*self.screens, screen])

    def pop(self) -> None:
        """Close the top screen. Closing the last one ends the game."""
        self._restack(self.screens[:-1])

    def replace(self, screen: Screen) -> None:
        self._restack([*self.screens[:-1], screen])

    def reset(self, screen: Screen) -> None:
        """Close every screen, and show this one."""
        self._restack([screen])

    def quit(self) -> None:
        self._restack([])

    def notify(self, words: str) -> None:
        self.notices.add(words, "ui/info", theme.ALLY)

    def refuse(self, why: str | Refusal) -> None:
        """Say why something was not done. A `Refusal` leads on to its rule."""
        sound.play("refuse")
        reason, rule = (why.reason, why.rule) if isinstance(why, Refusal) else (why, "")
        self.notices.add(reason, "ui/warning", theme.PROVOCATION, rule)

    def message(self, title: str, body: str) -> None:
        self.push(Message(self, title, body))

    def change_settings(self, **changes: object) -> None:
        """Apply new settings at once. They are saved as soon as no slider is being dragged."""
        before, self.settings = self.settings, msgspec.structs.replace(self.settings, **changes)
        self._unsaved = True
        sound.set_volume(self.settings.volume)
        if before.full_screen != self.settings.full_screen:
            self._apply_full_screen()
        for screen in self.screens:
            screen.invalidate()

    def remember(self, name: str, value: object) -> None:
        """Keep plain JSON data for the next run, to be read from `settings.remembered`."""
        self.change_settings(remembered=self.settings.remembered | {name: value})

    @property
    def settled(self) -> bool:
        if not self.screens:
            return True
        tree = self.top.tree
        return not (self.top.busy or tree.stale or tree.scene.moving or tree.waiting)

    def frame(self, seconds: float, *, draw: bool = True) -> None:
        """Take the waiting events, move `seconds` on, and draw."""
        self.follow_window()
        for event in pygame.event.get():
            self._collector.disturb()
            if event.type in _NEW_SURFACE:
                self._redrawer.forget()
            self._inputs.handle(event)
        self.notices.update(seconds)
        self._tick(seconds)
        if self.screens:
            self.top.tree.memory.clock += seconds
            self.top.update(min(seconds, _LONGEST_STEP))
        if self.screens:
            self.top.tree.memory.still = self.settings.reduced_motion
            self.top.tree.refresh()
            if draw:
                self.draw()
        if self._unsaved and not (self.screens and self.top.tree.memory.pressed):
            self._save_settings()

    def settle(self, most_frames: int = 6000) -> bool:
        """Run frames, without waiting, until nothing is under way. Returns whether that came about."""
        self.frame(0, draw=False)
        for _ in range(most_frames):
            # Only a frame at rest is drawn, and drawing it may set something else going.
            resting = self.settled
            self.frame(0 if resting else _LONGEST_STEP, draw=resting)
            if resting and self.settled:
                return True
        self.frame(0)
        return False

    def draw(self) -> None:
        tree, window = self.top.tree, self.surface.get_rect()
        layers = [Layer(self._dimmed() if self.top.overlay else theme.BACKDROP, window, window)]
        for scene in tree.scene, tree.floating, self.notices.scene(tree.scene):
            layers += scene.layers
        self._redrawer.draw(self.surface, layers)

    def _dimmed(self) -> pygame.Surface:
        """What shows through an overlay."""
        if not self._backdrop or any(screen.tree.stale for screen in self._beneath()):
            self._backdrop = self.surface.copy()
            self._backdrop.fill(theme.BACKDROP)
            for screen in self._beneath():
                # Its clock has stopped, so whatever is sliding must arrive.
                screen.tree.memory.still, screen.tree.stale = True, True
                screen.tree.refresh()
                screen.tree.scene.draw(self._backdrop)
                self._backdrop.fill(_DIMMING, special_flags=pygame.BLEND_RGB_MULT)
        return self._backdrop

    def screenshot(self, path: Path) -> None:
        picture = io.BytesIO()
        pygame.image.save(self.surface, picture, "screenshot.png")
        write_atomically(path, picture.getvalue())

    def run(self) -> None:
        self.window.minimum_size = _SMALLEST
        if self.settings.full_screen:
            self._apply_full_screen()
        clock, was_settled = pygame.time.Clock(), False
        while self.screens:
            seconds = clock.tick(_FRAME_RATE) / 1000
            # Time spent asleep belongs to flames and notices, not to whatever the waking event starts.
            if was_settled and seconds > _LONGEST_STEP and pygame.event.peek():
                self.notices.update(seconds)
                seconds = 0
            self.frame(seconds)
            self.window.flip()
            was_settled = self.settled
            if not was_settled:
                self._collector.disturb()
            elif self.screens:
                self._sleep()

    def close(self) -> None:
        self.quit()
        self.window.destroy()
        self._collector.close()

    def _sleep(self) -> None:
        ticking = self.notices.showing or (self.top.ambient and not self.settings.reduced_motion)
        # pygame's own wait for an event wakes a thousand times a second.
        for _ in range(_AMBIENT_NAPS) if ticking else count():
            if pygame.event.peek():
                return
            seconds = pygame.time.wait(_NAP_MS) / 1000
            self._collector.rest(seconds)
            if self._tick(seconds):
                return

    def _tick(self, seconds: float) -> bool:
        """Says whether there is something new to draw."""
        self._since_tick += seconds
        if not self.screens or self._since_tick < _TICK_SECONDS:
            return False
        self._since_tick = 0
        self.top.tick()
        return bool(self.notices.showing) or not (self.screens and self.settled)

    def _beneath(self) -> list[Screen]:
        """The screens that show through the overlay on top."""
        lower = self.screens[:-1]
        return lower[max((i for i, screen in enumerate(lower) if not screen.overlay), default=0) :]

    def _restack(self, screens: list[Screen]) -> None:
        before, self.screens, self._backdrop = self.screens, screens, None
        position = before[-1].tree.pointer.position if before else None
        if before:
            before[-1].tree.pointer.release()
            before[-1].tree.leave()
        for screen in reversed(before):
            if screen not in screens:
                screen.on_close()
        if any(screen.on_show.states for screen in before if screen not in screens):
            # A battle leaves much behind, and a change of screen hides the pause.
            self._collector.catch_up()
        if screens:
            self.top.tree.pointer.position = position
            self.top.invalidate()

    def follow_window(self) -> None:
        self.surface = self.window.get_surface()
        if self._backdrop and self._backdrop.get_size() != self.surface.get_size():
            self._backdrop = None

    def _apply_full_screen(self) -> None:
        try:
            if self.settings.full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        except pygame.error as error:
            self.refuse(f"The window cannot be changed: {error}")
        self.follow_window()

    def _save_settings(self) -> None:
        self._unsaved = False
        try:
            save_settings(self.settings)
        except FileError as error:
            self.refuse(f"{error}. The settings will last until you quit.")


def _opening_size() -> tuple[int, int]:
    """The largest window of the design's shape that leaves the desktop a margin."""
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = 0.88 * min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    scale = max(scale, min(0.8, scale / 0.88))
    return round(DESIGN_SIZE[0] * scale), round(DESIGN_SIZE[1] * scale)
