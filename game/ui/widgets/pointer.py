"""Sends the mouse to the spots of a scene."""

import math
from collections.abc import Callable

import pygame

from game.ui.widgets.scene import Pixel, Scene, Spot, WidgetMemory

_DRAG_PIXELS = 6


class Pointer:
    """Each method returns whether a callback ran, so that the screen must be rebuilt."""

    def __init__(self, memory: WidgetMemory, activate: Callable[[Spot], None]) -> None:
        self._memory, self._activate = memory, activate
        self.position: Pixel | None = None
        self.under: list[Spot] = []
        self.carried: Spot | None = None
        self._held: Spot | None = None
        self._pressed_at: Pixel = (0, 0)
        self._last_pressed = ""
        self._buttons: set[int] = set()

    def look(self, scene: Scene) -> bool:
        """Find what is under the pointer, from the top down to the first solid thing."""
        found: list[Spot] = []
        for spot in reversed(scene.spots) if self.position else ():
            if self.position and spot.visible.collidepoint(self.position):
                found.append(spot)
                if spot.solid:
                    break
        before, self.under = self.under, found
        was, now = self._memory.hovered, frozenset(spot.id for spot in found)
        self._memory.hovered = now
        calls = [(spot.hover, False) for spot in before if spot.hover and spot.id not in now]
        calls += [(spot.hover, True) for spot in found if spot.hover and spot.id not in was]
        for hover, over in calls:
            hover(over)
        return bool(calls)

    def release(self) -> None:
        self._held = self.carried = None
        self._memory.pressed = ""
        self._buttons.clear()

    def handle(self, scene: Scene, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            # SDL sums a touchpad's small turns into `y`. pygame drops the events in between, so
            # `precise_y` does not add up.
            return bool(event.y) and self._wheel(scene, event)
        self.position = event.pos
        changed = self.look(scene)
        if held := self._held:
            self._held = next((spot for spot in scene.spots if spot.id == held.id), held)
        if event.type == pygame.MOUSEMOTION:
            return self._move(event) or changed
        if event.button > pygame.BUTTON_RIGHT:
            return changed
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._press(event) or changed
        return self._lift(event) or changed

    def _raw(self, event: pygame.Event) -> bool:
        candidates = [self._held] if self._held and not self.carried else self.under
        return any(spot.raw(event) for spot in candidates if spot.raw)

    def _wheel(self, scene: Scene, event: pygame.Event) -> bool:
        for spot in reversed(scene.spots[scene.modal_from :]):
            if self.position and spot.visible.collidepoint(self.position):
                if spot.wheel:
                    spot.wheel(event.y)
                    return False
                if spot.solid and not spot.reveal:
                    break
        return self._raw(event)

    def _move(self, event: pygame.Event) -> bool:
        held = self._held
        if held and not held.disabled:
            if held.slide:
                held.slide(event.pos, False)
                return True
            if held.cargo and math.dist(event.pos, self._pressed_at) > _DRAG_PIXELS:
                self.carried = held
        return self._raw(event)

    def _press(self, event: pygame.Event) -> bool:
        if event.button in self._buttons:
            self.release()
        self._buttons.add(event.button)
        if self._held:
            return self._raw(event)
        spot = next((s for s in self.under if s.click or s.slide or s.raw or s.cargo), None)
        self._memory.focus = spot.id if spot and spot.typed else ""
        if spot is None or not (spot.raw or event.button == pygame.BUTTON_LEFT):
            return False
        if self._was_meant_for_another(spot, event):
            return False
        self._held, self._pressed_at, self._memory.pressed = spot, event.pos, spot.id
        self._last_pressed = spot.id
        if spot.slide and not spot.disabled:
            spot.slide(event.pos, True)
            return True
        return self._raw(event)

    def _was_meant_for_another(self, spot: Spot, event: pygame.Event) -> bool:
        """The second half of a double click, on a button that the first half put under the pointer."""
        repeated = event.dict.get("clicks") == 2 and math.dist(event.pos, self._pressed_at) <= _DRAG_PIXELS
        return repeated and not spot.raw and spot.id != self._last_pressed

    def _lift(self, event: pygame.Event) -> bool:
        held, carried = self._held, self.carried
        self._buttons.discard(event.button)
        if held is None or not (held.raw or event.button == pygame.BUTTON_LEFT):
            return False
        if not (held.raw and self._buttons):
            self.release()
        if held.raw:
            return bool(held.raw(event))
        if carried and carried.cargo:
            if drop := next((spot.drop for spot in self.under if spot.drop), None):
                drop(carried.cargo[0], event.pos)
        elif held.id in self._memory.hovered and (held.click or held.disabled):
            self._activate(held)
        return True
