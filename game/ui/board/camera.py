"""Which part of the map is on screen, and how large."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import partial

import pygame
from pygame import FRect, Rect, Vector2

from game.engine.grid import Square
from game.ui.widgets.keyboard import ARROWS

_ZOOMS = (20, 26, 34, 44, 56, 72, 90, 112, 140)
"""Square sizes at the design scale. Every size needs its own pictures, so there are few."""
_LEGIBLE, _CLOSE_UP, _LARGEST_FIT = 28, (44, 72), 90
"""A map whose squares would be smaller than is legible opens on a close-up, and not whole."""
_MAX_SQUARE_PX = 288
_MARGIN, _CROP = 0.6, 0.8
_EASE_MS = 90
_KEY_STRIDE = 160
_DRAG_SLOP = 5
_POINTING_MS = 1200
"""For this long after the pointer last moved over the board, the player is taken to be aiming."""
_ZOOM_KEYS = {"=": 1, "+": 1, "-": -1}


class Camera:
    """Positions on the map are in squares, and positions on the screen in window pixels."""

    def __init__(self, bounds: Rect) -> None:
        self.bounds = bounds
        """The squares worth looking at."""
        self.frame = Rect(0, 0, 1600, 900)
        """Where the board is drawn."""
        self.safe = self.frame.copy()
        """The part of the frame that no panel covers."""
        self.scale = 1.0
        self.square_px = 72
        self._subject: Sequence[Square] = ()
        self._origin = Vector2()
        self._glide = Vector2()
        self._placed = False
        self._foot = 0.0
        self._fitted = True
        self._held = False
        self._pointer: tuple[int, int] | None = None
        self._dragged: float | None = None
        self._pointing_ms = 0.0
        self._unasked = False
        """Whether the glide is the game's idea, and not the player's."""
        self.fit()

    @property
    def origin(self) -> tuple[int, int]:
        """The top left corner of square a1."""
        return round(self._origin.x), round(self._origin.y)

    @property
    def moving(self) -> bool:
        return bool(self._glide)

    @property
    def visible(self) -> Rect:
        """The squares that are at least partly in the frame."""
        left, top = self.square_at(self.frame.topleft)
        right, bottom = self.square_at(self.frame.bottomright)
        return Rect(left, top, right - left + 1, bottom - top + 1)

    def to_screen(self, point: Vector2 | tuple[float, float]) -> Vector2:
        return Vector2(point) * self.square_px + self.origin

    def rect_of(self, at: Square, span: int = 1) -> Rect:
        return Rect(self.to_screen(at), (span * self.square_px, span * self.square_px))

    def square_at(self, pixel: tuple[int, int]) -> Square:
        x, y = self.origin
        return (pixel[0] - x) // self.square_px, (pixel[1] - y) // self.square_px

    def place(self, frame: Rect, safe: Rect, scale: float) -> None:
        """Follow the layout. A panel that opens changes only `safe`, and leaves the map where it is."""
        middle = (Vector2(self.safe.center) - self._origin) / self.square_px
        resized, ratio = (frame, scale) != (self.frame, self.scale), scale / self.scale
        rescaled = (frame.w, scale) != (self.frame.w, self.scale)
        first, self._placed = not self._placed, True
        self.frame, self.safe, self.scale = (
            frame.copy(),
            safe.clip(frame) if min(safe.size) > 0 else frame.copy(),
            scale,
        )
        if self._fitted and (resized or first):
            self.fit(self._subject)
        elif rescaled:
            self._look(middle, self.safe.center, round(self.square_px * ratio))

    def fit(self, subject: Sequence[Square] = ()) -> None:
        """Frame the whole map or, if that is too small to play on, any `subject`. Its last matters most."""
        self._subject = subject
        middle, size = Vector2(FRect(self.bounds).center), self._room_for(self.bounds)
        if subject and size < _LEGIBLE:
            wanted = Rect(subject[0], (1, 1)).unionall([Rect(at, (1, 1)) for at in subject]).inflate(2, 2)
            size = max(size, pygame.math.clamp(self._room_for(wanted), *_CLOSE_UP))
            window = FRect((0, 0), Vector2(self.safe.size) / (size * self.scale))
            window.center = FRect(wanted).center
            middle = Vector2(window.clamp(self.bounds).center)
        self._look(middle, self.safe.center, int(min(size, _LARGEST_FIT) * self.scale))
        self.show(subject[-1:], asked=True)
        self.arrive()
        self._fitted = True

    def hold(self, squares: Rect, frame: Rect, square_px: int, scale: float) -> None:
        """Put these squares in the middle of `frame`, and follow nothing that happens."""
        self.bounds, self.frame, self.safe, self.scale, self._held = squares, frame, frame, scale, True
        self._look(Vector2(FRect(squares).center), frame.center, square_px)

    def zoom(self, steps: int, pixel: tuple[int, int] | None = None) -> None:
        """Zoom in, or out for negative steps, keeping what is under `pixel` there."""
        pixel, size = pixel or self.safe.center, self.square_px
        sizes = [round(zoom * self.scale) for zoom in _ZOOMS]
        if (whole := max(1, int(self._room_for(self.bounds) * self.scale))) < sizes[0]:
            sizes.insert(0, whole)
        ahead = [s for s in (sizes if steps > 0 else sizes[::-1]) if (s - size) * steps > 0][: abs(steps)]
        if ahead:
            self._look((Vector2(pixel) - self._origin) / size, pixel, ahead[-1])

    def pan(self, by: Vector2 | tuple[float, float]) -> None:
        """Slide the map, as far as leaves some of it in the middle of the safe rectangle."""
        self._origin += by
        near = Vector2(self.safe.center) - Vector2(self.bounds.topleft) * self.square_px
        far = near - Vector2(self.bounds.size) * self.square_px
        self._origin.update([pygame.math.clamp(self._origin[i], far[i], near[i]) for i in (0, 1)])
        self._fitted = False

    def sees(self, squares: Iterable[Square]) -> bool:
        return all(self.safe.collidepoint(self.rect_of(square).center) for square in squares)

    def show(self, squares: Iterable[Square], *, asked: bool = False) -> None:
        """Glide the least that brings these squares into the safe rectangle; the last matters most.

        Unless the player `asked`, the board stays still under a pointer that is aiming.
        """
        rects = [self.rect_of(square) for square in squares]
        if not rects or self._held or self._dragged is not None or (self._pointing_ms > 0 and not asked):
            return
        self._unasked = not asked
        wanted = rects[0].unionall(rects)
        if self.safe.contains(wanted):
            self._glide = Vector2()
            return
        margin = 2 * _MARGIN * self.square_px
        if wanted.w + margin > self.safe.w or wanted.h + margin > self.safe.h:
            wanted = rects[-1]
        wanted = wanted.inflate(margin, margin)
        if wanted.colliderect(self.frame):
            self._glide = Vector2(wanted.clamp(self.safe).center) - wanted.center
            return
        # What was out of sight altogether goes as near the middle as leaves the view full of the map.
        whole = Rect(self.to_screen(self.bounds.topleft), Vector2(self.bounds.size) * self.square_px)
        view = self.safe.move_to(center=wanted.center).clamp(whole.union(wanted))
        self._glide = Vector2(self.safe.center) - view.center

    def bookmark(self) -> Callable[[], object]:
        """A way back to the present view."""
        return partial(vars(self).update, deepcopy(vars(self)))

    def clear_foot(self, tall: float, squares: Iterable[Square]) -> None:
        """A panel `tall` design units high lies along the bottom. If it has grown, show these above it."""
        if tall > self._foot > 0:
            self.safe.height = round(self.frame.bottom - tall * self.scale) - self.safe.top
            self.show(squares, asked=True)
        self._foot = tall

    def leave(self) -> None:
        """The pointer has left the board."""
        self._pointing_ms = 0

    def advance(self, ms: float) -> None:
        self._pointing_ms -= ms
        if self._glide:
            part = self._glide * (1 if self._glide.length() < 2 else 1 - 0.5 ** (ms * 1.5 / _EASE_MS))
            self._glide -= part
            self.pan(part)

    def arrive(self) -> None:
        """End a glide at once."""
        if self._glide:
            self.pan(self._glide)
            self._glide = Vector2()

    def handle(self, event: pygame.Event) -> bool:
        """The mouse. Says whether the event was used up: a right click that drags nothing is not."""
        self._pointer = getattr(event, "pos", self._pointer)
        if event.type == pygame.MOUSEWHEEL:
            self.zoom(event.y, self._pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (2, 3):
            self._dragged = 0
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (2, 3):
            dragged, self._dragged = self._dragged or 0, None
            return dragged > _DRAG_SLOP
        elif event.type == pygame.MOUSEMOTION and self._dragged is not None and any(event.buttons[1:]):
            self._dragged += Vector2(event.rel).length()
            self._glide = Vector2()
            self.pan(event.rel)
        else:
            self._dragged = None
            if event.type == pygame.MOUSEMOTION:
                self._pointing_ms = _POINTING_MS
                self._glide = Vector2() if self._unasked else self._glide
            return False
        return True

    def press(self, key: str) -> bool:
        """Pan with the arrows, zoom with + and −, or show the whole map with Home. Shift is ignored."""
        key = key.removeprefix("shift+")
        if key in ARROWS:
            self._glide, self._unasked = Vector2(ARROWS[key]) * -_KEY_STRIDE * self.scale, False
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key == "home":
            self.fit()
        else:
            return False
        return True

    def _room_for(self, squares: Rect) -> float:
        """The outermost squares are wall or margin, so a part of each may be cut off."""
        return min(self.safe.w / (squares.w - _CROP), self.safe.h / (squares.h - _CROP)) / self.scale

    def _look(self, point: Vector2, pixel: tuple[int, int], square_px: int) -> None:
        self.square_px = max(1, min(square_px, _MAX_SQUARE_PX))
        self._origin, self._glide = Vector2(pixel) - point * self.square_px, Vector2()
        self.pan((0, 0))
