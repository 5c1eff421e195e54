"""A screen, and the tree that shows its widgets and sends them input."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

import pygame
from pygame import FRect, Rect

from game.engine.checks import Refusal
from game.engine.state import State
from game.formats.settings import Settings
from game.ui.art import sound, theme
from game.ui.shell.navigation import Routes
from game.ui.shell.notices import rule_key
from game.ui.widgets import Column, Floating, Glyph, Panel, Text, Widget, card, keyboard, plates
from game.ui.widgets.base import Memo
from game.ui.widgets.pointer import Pointer
from game.ui.widgets.scene import Scene, Spot, WidgetMemory

BATTLEFIELD = "battlefield"
"""The key of a board that tooltips keep off."""
_TIP_SECONDS = 0.35
_TIP_WIDTH = 320


class OnShow(NamedTuple):
    """What has pages in the rulebook while a screen is open."""

    states: tuple[State, ...] = ()
    file: Path | None = None
    """Its map, drill or campaign, beside which more content may lie."""


class Host(Protocol):
    """What a screen may ask of the `App` that shows it."""

    routes: Routes
    settings: Settings
    surface: pygame.Surface
    screens: list["Screen"]
    autosaves: bool

    @property
    def top(self) -> "Screen": ...
    def push(self, screen: "Screen") -> None: ...
    def pop(self) -> None: ...
    def replace(self, screen: "Screen") -> None: ...
    def quit(self) -> None: ...
    def notify(self, words: str) -> None: ...
    def refuse(self, why: str | Refusal) -> None: ...
    def message(self, title: str, body: str) -> None: ...
    def change_settings(self, **changes: object) -> None: ...
    def remember(self, name: str, value: object) -> None: ...


class Screen:
    """`build` describes what is shown. It runs again after any widget's callback, and after `invalidate`."""

    overlay = False
    """An overlay is drawn over the screen beneath, which is dimmed and paused."""
    least_room = (1280, 720)
    """The interface is never scaled so large that fewer design units than these fit in the window."""

    def __init__(self, app: Host) -> None:
        self.app = app
        self.tree = WidgetTree(self)
        self._memos: dict[str, tuple[object, Memo]] = {}

    def build(self) -> Widget:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Called before each frame, to animate or to do a slice of work."""

    def tick(self) -> None:
        """Called about twice a second, even while no frames are drawn."""

    @property
    def busy(self) -> bool:
        """Whether an animation or some work is under way. Frames come at full rate until it is not."""
        return False

    @property
    def ambient(self) -> bool:
        """Whether something such as a flame keeps moving once the screen has settled."""
        return False

    @property
    def on_show(self) -> OnShow:
        return OnShow()

    @property
    def unsaved(self) -> str:
        """What closing the window would lose, as a sentence. If there is any, the player is asked first."""
        return ""

    def on_key(self, name: str) -> bool:
        """A key that no widget took. Returns whether it was used."""
        return False

    def on_file(self, path: Path) -> bool:
        """A file dropped on the window. Returns whether it was used."""
        return False

    def on_content_changed(self) -> None:
        """The player has saved or deleted a creature, on a screen above this one."""

    def on_close(self) -> None:
        """The screen has left the stack, or the game is quitting."""

    def on_crash(self) -> str:
        """Save the player's work in place of closing, and say in a line what became of it."""
        return ""

    @property
    def scale(self) -> float:
        """Window pixels to a design unit."""
        (width, height), (across, down) = self.app.surface.get_size(), self.least_room
        wanted = min(width / 1600, height / 900) * self.app.settings.interface_scale
        return max(0.1, min(wanted, width / across, height / down))

    @property
    def room(self) -> tuple[float, float]:
        """The window's size in design units."""
        width, height = self.app.surface.get_size()
        return width / self.scale, height / self.scale

    def invalidate(self) -> None:
        self.tree.stale = True

    def memo(self, name: str, inputs: object, build: Callable[[], Widget]) -> Widget:
        """What `build` returns, neither built, measured nor painted again while `inputs` stay equal."""
        if name not in self._memos or self._memos[name][0] != inputs:
            self._memos[name] = inputs, Memo(name, build())
        return self._memos[name][1]


class WidgetTree:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.memory = WidgetMemory()
        self.pointer = Pointer(self.memory, self._activate)
        self.scene = Scene(self.memory, 1, Rect())
        self.floating = self.scene
        """The focus ring, the tooltip and whatever is being dragged."""
        self.stale = True
        self._root = Widget()
        self._painted: object = None
        self._floated: object = None
        self._tip: tuple[str, float] = ("", 0)

    @property
    def waiting(self) -> bool:
        """Whether a tooltip is about to appear."""
        return bool(self._tip[0]) and self.memory.clock < self._tip[1]

    @property
    def rule(self) -> str:
        """The rule that bars whatever has the focus or lies under the pointer, if one does."""
        spots = [keyboard.focused(self.scene), *self.pointer.under]
        return next((s.disabled.rule for s in spots if s and isinstance(s.disabled, Refusal)), "")

    def refresh(self) -> None:
        """Bring the scene up to date, doing no more than has changed."""
        # What a new layout puts under the pointer may change the screen once more.
        for _ in range(2):
            self._paint()
            self.stale |= self.pointer.look(self.scene)
        self._float()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            keyboard.press(self.scene, keyboard.key_name(event), self._activate, self._screen.on_key)
            self.stale = True
        elif event.type == pygame.TEXTINPUT:
            if (focus := keyboard.focused(self.scene)) and focus.typed:
                focus.typed(event.text)
                self.stale = True
        elif self.pointer.handle(self.scene, event):
            self.stale = True

    def type_into(self, key: str, text: str = "") -> None:
        """Give the keyboard to the text field with that key, if it is on show."""
        self.refresh()
        for spot in self.scene.spots[self.scene.modal_from :]:
            if spot.key == key and spot.typed:
                self.memory.focus, self.stale = spot.id, True
                spot.typed(text)

    def leave(self) -> None:
        """The pointer has left the window, or another screen has covered this one."""
        self.pointer.position = None
        self.stale |= self.pointer.look(self.scene)

    def _activate(self, spot: Spot) -> None:
        if spot.disabled:
            self._screen.app.refuse(spot.disabled)
        elif spot.click:
            sound.play("click")
            spot.click()

    def _paint_inputs(self) -> object:
        memory = self.memory
        clock = self.scene.moving and memory.clock
        return memory.hovered, memory.pressed, memory.focus, memory.revision, clock

    def _paint(self) -> None:
        scale, window = self._screen.scale, self._screen.app.surface.get_rect()
        if self.stale or (scale, window) != (self.scene.scale, self.scene.window):
            self.stale = False
            self._root = self._screen.build()
        elif self._painted == self._paint_inputs():
            return
        self.scene = scene = Scene(self.memory, scale, window)
        self._root.show(scene, scene.units(window))
        for popup in scene.popups:
            popup.show(scene, scene.units(window))
        self._painted = self._paint_inputs()

    def _float(self) -> None:
        scene, pointer, clock = self.scene, self.pointer, self.memory.clock
        focus = keyboard.focused(scene)
        focus = None if focus and focus.typed else focus
        candidates = [] if self.memory.pressed else [focus, *pointer.under]
        tipped = next((spot for spot in candidates if spot and (spot.tip or spot.disabled)), None)
        if (name := tipped.id if tipped else "") != self._tip[0]:
            showing = self._tip[0] and not self.waiting
            self._tip = name, clock + (0 if showing else _TIP_SECONDS)
        inputs = scene, tipped, self.waiting, pointer.carried and pointer.position
        if inputs == self._floated:
            return
        self._floated = inputs
        self.floating = layer = Scene(self.memory, scene.scale, scene.window)
        if focus and focus.visible:
            layer.plate(plates.FOCUS, layer.units(focus.visible).inflate(6, 6))
        if pointer.carried and pointer.carried.cargo and pointer.position:
            ghost = pointer.carried.cargo[1]
            place = FRect((0, 0), ghost.size(layer.units(pointer.carried.rect).w))
            ghost.show(layer, place.move_to(center=layer.units(Rect(pointer.position, (0, 0))).center))
        elif tipped and not self.waiting:
            Floating(_tooltip(tipped), tipped.visible, _kept_clear(scene), side="above", gap=8).show(
                layer, layer.units(scene.window)
            )


def _kept_clear(scene: Scene) -> list[Rect]:
    """A battle's board and what lies above and below it, which leaves tooltips the side column."""
    boards = [spot.visible for spot in scene.spots if spot.key == BATTLEFIELD]
    return [
        part for it in boards for part in (it.union(it.move(0, -it.top)), scene.window.move(0, it.bottom))
    ]


def _tooltip(spot: Spot) -> Widget:
    tip = spot.tip() if callable(spot.tip) else spot.tip
    body = Text(tip, 14) if isinstance(tip, str) else tip
    assert body is None or isinstance(body, Widget)
    if isinstance(body, Panel):
        return (
            Column([body, _tooltip(Spot(disabled=spot.disabled))], width=body.width)
            if spot.disabled
            else body
        )
    rows = [body]
    if why := spot.disabled:
        words = why.reason if isinstance(why, Refusal) else why
        rows.append(Text([Glyph("ui/no", theme.PROVOCATION), " ", words], 14, theme.PROVOCATION))
        rows.append(rule_key() if isinstance(why, Refusal) else None)
    content = Column(rows, gap=6)
    content.width = content.size((body and body.width) or _TIP_WIDTH)[0]
    return card(content, theme.SECONDARY)
