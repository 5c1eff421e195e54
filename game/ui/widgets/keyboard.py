"""Sends the keyboard to the spots of a scene. Keys go by name: `q`, `space`, `enter`, `esc`, `ctrl+z`."""

from collections.abc import Callable
from string import ascii_lowercase, digits

import pygame

from game.ui.widgets.scene import Scene, Spot

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_NAMES = {"return": "enter", "escape": "esc"}
_CTRL = pygame.KMOD_CTRL | pygame.KMOD_META
_ALT = pygame.KMOD_ALT | pygame.KMOD_MODE
_SHORTCUTS = frozenset(ascii_lowercase + digits + ",.[]+-=")
_SIGNS = _SHORTCUTS - set(ascii_lowercase)
# What a US keyboard has in each place.
_NUMBER_ROW = dict(enumerate("1234567890", pygame.KSCAN_1))
_PLACES = dict(enumerate(ascii_lowercase, pygame.KSCAN_A)) | dict(enumerate("-=[]", pygame.KSCAN_MINUS))
_STOP_PLACES = {pygame.KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: "."}


def key_name(event: pygame.Event) -> str:
    """The same name on any keyboard layout. It is empty for a key that has none, such as ö or Volume Up."""
    alt, shift = event.mod & _ALT, event.mod & pygame.KMOD_SHIFT
    # On Windows, Ctrl with Alt is AltGr, which types.
    ctrl = event.mod & _CTRL and not alt
    # The number row is the action bar, even where it types - (French) or + (Czech).
    is_number = event.scancode in _NUMBER_ROW and not (alt or shift)
    if event.unicode in _SIGNS and not (ctrl or is_number):
        # Layouts differ in which need Shift or AltGr. Text input stays on everywhere so that SDL says.
        return str(event.unicode)
    name = _name_without_modifiers(event)
    return name and ("ctrl+" if ctrl else "alt+" if alt else "") + ("shift+" if shift else "") + name


def _name_without_modifiers(event: pygame.Event) -> str:
    """A key that bears no shortcut stands for the one that a US keyboard has in its place."""
    if event.scancode in _NUMBER_ROW:
        return _NUMBER_ROW[event.scancode]
    name = pygame.key.name(event.key)
    if name not in _SHORTCUTS and event.scancode in _PLACES:
        return _PLACES[event.scancode]
    if not name:
        # Only letters stand in for these: the French key in the comma's place bears the full stop.
        return _STOP_PLACES.get(event.scancode, "")
    is_keypad = len(name) == 3 and name[0] == "["
    return name[1] if is_keypad else _NAMES.get(name, name)


def focused(scene: Scene) -> Spot | None:
    return next((spot for spot in scene.spots[scene.modal_from :] if spot.id == scene.memory.focus), None)


def press(scene: Scene, name: str, activate: Callable[[Spot], None], fallback: Callable[[str], bool]) -> None:
    """Offer a key to the focused widget, then as a hotkey, then to `fallback`, then to move the focus."""
    spots, focus = scene.spots[scene.modal_from :], focused(scene)
    if not name or (focus and focus.keys and not focus.disabled and focus.keys(name)):
        return
    hotkey = next((spot for spot in reversed(spots) if spot.hotkey == name), None)
    if name == "esc" and scene.dismiss:
        scene.dismiss()
    elif focus and focus.click and (name == "enter" or (name == "space" and not hotkey)):
        activate(focus)
    elif focus and name in ARROWS:
        _focus(scene, _nearest(spots, focus, ARROWS[name]) or focus)
    elif hotkey:
        activate(hotkey)
    elif focus and name == "esc":
        scene.memory.focus = ""
    elif not scene.dismiss and fallback(name):
        return
    elif name in ("tab", "shift+tab", *ARROWS):
        order = [spot for spot in spots if spot.focusable]
        if name in ("shift+tab", "up", "left"):
            order.reverse()
        focus = focus or next((spot for spot in order if spot.current), None)
        if focus in order:
            _focus(scene, order[(order.index(focus) + 1) % len(order)])
        elif first := next((spot for spot in order if spot.visible), None):
            _focus(scene, first)
    elif name in ("page up", "page down") and (
        wheel := next((s.wheel for s in reversed(spots) if s.wheel), None)
    ):
        wheel(4 if name == "page up" else -4)


def _focus(scene: Scene, spot: Spot) -> None:
    scene.memory.focus = spot.id
    if spot.reveal:
        spot.reveal(spot.rect)


def _nearest(spots: list[Spot], start: Spot, direction: tuple[int, int]) -> Spot | None:
    def ahead(spot: Spot) -> int:
        (x, y), (from_x, from_y) = spot.rect.center, start.rect.center
        return (x - from_x) * direction[0] + (y - from_y) * direction[1]

    def aside(spot: Spot) -> int:
        a, b = start.rect, spot.rect
        return (
            max(0, a.left - b.right, b.left - a.right)
            if direction[1]
            else max(0, a.top - b.bottom, b.top - a.bottom)
        )

    candidates = [spot for spot in spots if spot.focusable and ahead(spot) > 2]
    return min(candidates, key=lambda spot: ahead(spot) + 4 * aside(spot), default=None)
