"""What one pass over the widgets leaves behind: pictures to blit, and spots that answer the pointer.

Widgets work in design units. Everything a scene stores is in window pixels.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import pygame
from pygame import FRect, Rect, Surface

from game.engine.checks import Refusal
from game.ui.art import icons, text
from game.ui.art.text import Face
from game.ui.art.theme import Colour
from game.ui.widgets import plates

Pixel = tuple[int, int]
Callback = Callable[[], object]
Drawing = Callable[[Surface, Rect], object]

_GLIDE_SECONDS = 0.4


class Layer(NamedTuple):
    what: Surface | Colour | Drawing
    """A picture must not be drawn on afterwards, since a frame that has the same one leaves it be."""
    box: Rect
    """What it covers of the window."""
    source: Rect
    """That part of a picture; or, for a colour or a drawing, its whole place."""
    opaque: bool = False


class Showable(Protocol):
    """All that a scene knows of a widget."""

    def size(self, room: float) -> tuple[float, float]: ...
    def show(self, scene: "Scene", rect: FRect) -> None: ...


@dataclass(eq=False)
class Spot:
    """A part of the window that answers the pointer or the keyboard."""

    label: str = ""
    key: str = ""
    tip: str | Showable | Callable[[], Showable] | None = None
    current: bool = False
    """With nothing focused, the arrow keys start from it."""
    solid: bool = False
    """Whatever lies beneath is out of the pointer's reach."""
    disabled: str | Refusal | None = None
    hotkey: str = ""
    click: Callback | None = None
    hover: Callable[[bool], object] | None = None
    slide: Callable[[Pixel, bool], object] | None = None
    """Follows the pointer while the button is down; told whether this is the press itself."""
    wheel: Callable[[float], object] | None = None
    keys: Callable[[str], bool] | None = None
    typed: Callable[[str], object] | None = None
    raw: Callable[[pygame.Event], object] | None = None
    cargo: tuple[object, Showable] | None = None
    drop: Callable[[Any, Pixel], object] | None = None
    id: str = ""
    rect: Rect = field(default_factory=Rect)
    visible: Rect = field(default_factory=Rect)
    reveal: Callable[[Rect], None] | None = None

    @property
    def focusable(self) -> bool:
        return bool(self.click or self.keys)


@dataclass
class WidgetMemory:
    """What outlives a rebuild of the widgets, by spot id."""

    hovered: frozenset[str] = frozenset()
    pressed: str = ""
    focus: str = ""
    clock: float = 0
    still: bool = False
    values: dict[str, Any] = field(default_factory=dict)
    revision: int = 0

    def keep(self, name: str, value: object) -> None:
        self.values[name] = value
        self.revision += 1

    def forget(self, key: str) -> None:
        """The widgets with this key start afresh, as if they had never been shown."""
        self.values = {name: it for name, it in self.values.items() if f"/{key}#" not in name}
        self.revision += 1


class Scene:
    def __init__(self, memory: WidgetMemory, scale: float, window: Rect, scope: str = "") -> None:
        self.memory, self.scale, self.window, self.scope = memory, scale, window, scope
        self.clip = window
        self.layers: list[Layer] = []
        self.spots: list[Spot] = []
        self.texts: list[tuple[str, Rect]] = []
        self.covered: list[Rect] = []
        """Where the panels are, for floating cards to keep off."""
        self.popups: list[Showable] = []
        self.modal_from = 0
        """Spots before this index lie under an open drop-down, which `dismiss` closes."""
        self.dismiss: Callback | None = None
        self.moving = False
        self._names: Counter[str] = Counter()

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.x * self.scale), round(rect.y * self.scale)
        return Rect(left, top, round(rect.right * self.scale) - left, round(rect.bottom * self.scale) - top)

    def units(self, rect: Rect | FRect) -> FRect:
        return FRect([value / self.scale for value in rect])

    def name(self, name: str) -> str:
        """An id that is the same after a rebuild, however many widgets share the name."""
        self._names[name] += 1
        return f"{self.scope}/{name}#{self._names[name]}"

    def add(self, spot: Spot, rect: FRect) -> str:
        spot.id = spot.id or self.name(spot.key or spot.label)
        spot.rect = self.pixels(rect)
        spot.visible = spot.rect.clip(self.clip)
        self.spots.append(spot)
        return spot.id

    def include(self, other: "Scene") -> None:
        self.layers += other.layers
        self.spots += other.spots
        self.texts += other.texts
        self.covered += other.covered
        self.popups += other.popups
        self.moving |= other.moving

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before, self.clip = self.clip, self.clip.clip(self.pixels(rect))
        yield
        self.clip = before

    def glide(self, name: str, target: float) -> float:
        """A number that eases towards `target` whenever that changes."""
        memory = self.memory
        start, goal, began = memory.values.get(f"glide:{name}", (target, target, 0))
        progress = min(1, (memory.clock - began) / _GLIDE_SECONDS)
        value: float = goal if progress == 1 else start + (goal - start) * progress**2 * (3 - 2 * progress)
        if memory.still:
            start = value = target
        if goal != target:
            start, began = value, memory.clock
        memory.values[f"glide:{name}"] = start, target, began
        self.moving |= value != target
        return value

    def blit(self, picture: Surface, place: Rect, only: Rect | None = None) -> None:
        if shown := (only or place).clip(self.clip):
            self.layers.append(Layer(picture, shown, shown.move(-place.x, -place.y)))

    def centre(self, picture: Surface, rect: FRect) -> None:
        self.blit(picture, picture.get_rect(center=self.pixels(rect).center))

    def stamp(self, name: str, inputs: object, rect: FRect, paint: Callable[["Scene"], object]) -> None:
        """What `paint` draws from 0, 0, kept as one movable picture while `inputs` stay equal."""
        place = self.pixels(rect)
        kept, picture = self.memory.values.get(f"stamp:{name}", (None, None))
        if kept != (inputs, self.scale):
            picture = Surface(place.size, pygame.SRCALPHA)
            paint(scene := Scene(self.memory, self.scale, picture.get_rect()))
            scene.draw(picture)
            self.memory.values[f"stamp:{name}"] = (inputs, self.scale), picture
        self.blit(picture, picture.get_rect(topleft=place.topleft))

    def live(self, drawing: Drawing, rect: FRect, *, opaque: bool = False) -> None:
        """Call `drawing` on every frame."""
        place = self.pixels(rect)
        if shown := place.clip(self.clip):
            self.layers.append(Layer(drawing, shown, place, opaque))

    def fill(self, colour: Colour, rect: FRect) -> None:
        place = self.pixels(rect)
        place.size = max(1, place.w), max(1, place.h)
        if shown := place.clip(self.clip):
            self.layers.append(Layer(colour, shown, place))

    def plate(self, plate: plates.Plate, rect: FRect) -> None:
        place = self.pixels(rect)
        if place.w > 1 and place.h > 1 and place.colliderect(self.clip):
            spread = 2 * plates.margin(plate, self.scale)
            picture, place = plates.picture(plate, place.size, self.scale), place.inflate(spread, spread)
            for part in plates.inked(plate, place, self.scale):
                self.blit(picture, place, part)

    def icon(self, name: str, colour: Colour, rect: FRect) -> None:
        self.centre(icons.icon(name, round(min(rect.size) * self.scale), colour), rect)

    def write(self, words: str, size: float, colour: Colour, face: Face, x: float, middle: float) -> None:
        """One run of text, starting at `x`, on the line whose middle is `middle`."""
        top = round((middle - size * text.LINE_HEIGHT / 2) * self.scale)
        if words.strip() and self.clip.top - size * 2 * self.scale < top < self.clip.bottom:
            picture = text.render(words, size * self.scale, colour, face)
            self.blit(picture, picture.get_rect(topleft=(round(x * self.scale), top)))

    def says(self, words: str, rect: FRect) -> None:
        """Note what can be read where."""
        if words and (shown := self.pixels(rect).clip(self.clip)):
            self.texts.append((words, shown))

    def draw(self, surface: Surface) -> None:
        draw_layers(surface, self.layers)


def draw_layers(surface: Surface, layers: Iterable[Layer]) -> None:
    clip = surface.get_clip()
    for what, box, source, _ in layers:
        if isinstance(what, Surface):
            surface.blit(what, box, source)
        elif isinstance(what, tuple):
            surface.fill(what, box)
        else:
            surface.set_clip(box)
            what(surface, source)
            surface.set_clip(clip)
