"""A field to type in: one line, or a few that wrap."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import lru_cache

import pygame
from pygame import FRect

from game.ui.art import sound, text, theme
from game.ui.widgets import plates
from game.ui.widgets.base import Extent, Widget, inside
from game.ui.widgets.scene import Callback, Pixel, Scene, Spot, WidgetMemory

_PX, _ROW = 15, 20


@dataclass(eq=False)
class TextField(Widget):
    """`autofocus` takes the keyboard when the field first appears, with its text selected."""

    value: str
    on_change: Callable[[str], object]
    _: KW_ONLY
    placeholder: str = ""
    icon: str = ""
    on_submit: Callback | None = None
    autofocus: bool = False
    longest: int = 200
    is_short: bool = False
    """Its text is centred, and selected whole on a click or a Tab, so that typing replaces it."""
    on_step: Callable[[int], object] | None = None
    """Told of the up and down keys, as 1 and -1."""
    rows: int = 1
    """With more than one, the text wraps, and scrolls to the caret."""
    adds_spot = True

    def measure(self, room: float) -> Extent:
        return min(room, 200), 14 + _ROW * self.rows

    def paint(self, scene: Scene, rect: FRect) -> None:
        memory, name = scene.memory, scene.name(self.key or self.placeholder or "field")
        if self.autofocus and name not in memory.values:
            memory.values[name], memory.focus = (0, len(self.value)), name
        if self.is_short and memory.focus != name:
            memory.values[name] = 0, self.longest
        box, focused = inside(rect, (34 if self.icon else 10, 7, 10, 7)), memory.focus == name
        starts = _row_starts(self.value, box.w) if self.rows > 1 else (0,)
        spans = list(zip(starts, (*starts[1:], len(self.value)), strict=True))
        editor = _LineEditor(self, memory, name)
        caret_row = bisect_right(starts, editor.caret) - 1
        top = max(0, caret_row - self.rows + 1) if focused else 0
        reach = self._width(starts[caret_row], editor.caret)
        left = box.x - (max(0, reach - box.w) if focused and self.rows == 1 else 0)
        if self.is_short:
            left = rect.centerx - text.width(self.value or self.placeholder, _PX) / 2
        first = box.centery - _ROW * (self.rows - 1) / 2

        def nearest(row: int, x: float) -> int:
            row = max(0, min(len(spans) - 1, row))
            start, end = spans[row]
            return min(
                range(start, end + (row == len(spans) - 1)), key=lambda i: abs(self._width(start, i) - x)
            )

        def slide(point: Pixel, pressed: bool) -> None:
            if self.is_short:
                editor.select_all()
            else:
                row = top + round((point[1] / scene.scale - first) / _ROW)
                editor.move(nearest(row, point[0] / scene.scale - left), select=not pressed)

        def press(key: str) -> bool:
            if self.rows == 1 or key not in ("up", "down"):
                return editor.press(key)
            editor.move(nearest(caret_row + (1 if key == "down" else -1), reach))
            return True

        spot = Spot(self.placeholder, self.key, self.tip, id=name, solid=True, slide=slide)
        spot.keys, spot.typed = press, editor.insert
        scene.add(spot, rect)
        scene.plate(replace(plates.SUNKEN, edge=theme.GOLD) if focused else plates.SUNKEN, rect)
        if self.icon:
            scene.icon(self.icon, theme.SECONDARY, FRect(rect.x + 9, rect.y, 17, rect.h))
        with scene.clipped(box.inflate(4, 10)):
            for row, (start, end) in list(enumerate(spans))[top : top + self.rows]:
                y = first + _ROW * (row - top)
                low, high = (left + self._width(start, max(start, min(end, it))) for it in editor.selection)
                if focused and high > low:
                    scene.fill(
                        theme.mix(theme.INK, theme.ALLY, 0.4), FRect(low, y - _ROW / 2, high - low, _ROW)
                    )
                if words := self.value[start:end].rstrip("\n"):
                    scene.write(words, _PX, theme.TEXT, "sans", left, y)
                if focused and row == caret_row:
                    scene.fill(theme.GOLD, FRect(left + reach, y - _ROW / 2, 1.5, _ROW))
            if not self.value:
                # It makes way for the caret.
                scene.write(
                    self.placeholder,
                    _PX,
                    theme.FAINT,
                    "sans",
                    left + 4 * (focused or not self.is_short),
                    first,
                )
        scene.says(self.value or self.placeholder, rect)

    def _width(self, start: int, end: int) -> float:
        return text.width(self.value[start:end].rstrip("\n"), _PX)


@lru_cache(maxsize=8)
def _row_starts(value: str, room: float) -> tuple[int, ...]:
    """A row ends after a space or a line break, or inside a word that is too long."""
    starts = [0]
    for word in re.finditer(r"\S{1,16}|\n", value):
        if word[0] == "\n":
            starts.append(word.end())
        elif word.start() > starts[-1] and text.width(value[starts[-1] : word.end()], _PX) > room:
            starts.append(word.start())
    return tuple(starts)


class _LineEditor:
    def __init__(self, field: TextField, memory: WidgetMemory, name: str) -> None:
        self._field, self._memory, self._name = field, memory, name
        end = len(field.value)
        anchor, caret = memory.values.get(name, (end, end))
        self._anchor: int = min(anchor, end)
        self.caret: int = min(caret, end)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self._anchor, self.caret), max(self._anchor, self.caret)

    def move(self, index: int, *, select: bool = False) -> None:
        self.caret = max(0, min(len(self._field.value), index))
        self._anchor = self._anchor if select else self.caret
        self._memory.keep(self._name, (self._anchor, self.caret))

    def select_all(self) -> None:
        self._anchor, self.caret = 0, len(self._field.value)
        self._memory.keep(self._name, (0, max(self.caret, self._field.longest)))

    def insert(self, typed: str) -> None:
        (low, high), value = self.selection, self._field.value
        room = max(0, self._field.longest - len(value) + high - low)
        typed = "".join(letter if letter.isprintable() else " " for letter in typed[:room])
        self._memory.keep(self._name, (low + len(typed), low + len(typed)))
        self._field.on_change(value[:low] + typed + value[high:])

    def press(self, name: str) -> bool:
        value, (low, high) = self._field.value, self.selection
        bare = name.replace("shift+", "")
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(value)}
        if bare in moves:
            self.move(moves[bare], select=bare != name)
        elif bare in ("backspace", "delete"):
            if low == high:
                self.move(moves["left" if bare == "backspace" else "right"], select=True)
            self.insert("")
        elif name == "ctrl+a":
            self.select_all()
        elif name in ("up", "down") and self._field.on_step:
            self._field.on_step(1 if name == "up" else -1)
            self.select_all()
        elif name in ("ctrl+c", "ctrl+x", "ctrl+v"):
            try:
                self._use_clipboard(name)
            except (pygame.error, UnicodeError):
                # Another program has the clipboard open, or has left something in it that is not text.
                sound.play("refuse")
        elif name == "enter" and self._field.on_submit:
            self._field.on_submit()
        else:
            # Letters arrive as text, and must not also work as hotkeys.
            return len(bare) == 1 or bare == "space"
        return True

    def _use_clipboard(self, name: str) -> None:
        low, high = self.selection
        if name == "ctrl+v":
            # A busy clipboard may also read as empty, which must not wipe out the selection.
            if pasted := pygame.scrap.get_text():
                self.insert(pasted)
        elif low < high:
            pygame.scrap.put_text(self._field.value[low:high])
            if name == "ctrl+x":
                self.insert("")
