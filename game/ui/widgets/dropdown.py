"""Choosing one of several."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from pygame import FRect

from game.engine.checks import Refusal
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import plates
from game.ui.widgets.base import Tip, Widget
from game.ui.widgets.buttons import Button, Control
from game.ui.widgets.labels import Icon, Label
from game.ui.widgets.layout import Column, Row
from game.ui.widgets.panels import Panel
from game.ui.widgets.scene import Callback, Scene, Spot
from game.ui.widgets.scroll import Scroll

T = TypeVar("T")
_ROW = 31
_MOST_ROWS = 11.5


@dataclass(frozen=True)
class Option(Generic[T]):
    value: T
    label: str
    disabled: str | Refusal | None = None
    tip: Tip = None
    icon: str = ""


def choices(options: Sequence[Option[T]], value: T, on_change: Callable[[T], object]) -> Widget:
    """A few options side by side, with the chosen one lit."""

    def button(option: Option[T]) -> Widget:
        return Button(
            option.label,
            lambda: on_change(option.value),
            selected=option.value == value,
            disabled=option.disabled,
            tip=option.tip,
            grow=1,
        )

    return Row([button(option) for option in options], gap=6)


@dataclass(eq=False)
class Dropdown(Control, Generic[T]):
    """With a `colour` it is a chip, to stand as a word in a sentence."""

    options: Sequence[Option[T]]
    value: T
    on_change: Callable[[T], object]
    _: KW_ONLY
    colour: Colour | None = None
    px: float = 15
    placeholder: str = "Choose"

    @property
    def _label(self) -> str:
        return next((option.label for option in self.options if option.value == self.value), self.placeholder)

    def compose(self) -> Widget:
        ink = theme.FAINT if self.disabled else self.colour or theme.TEXT
        parts = [Label(self._label, self.px, ink, "bold", grow=1), Icon("ui/down", self.px * 0.95, ink)]
        return Row(parts, padding=(self.px * 0.7, 7, self.px * 0.5, 7))

    def paint(self, scene: Scene, rect: FRect) -> None:
        memory, name = scene.memory, scene.name(self.key or "dropdown")
        is_open = memory.values.get("open") == name
        if self.colour or is_open:
            plate = plates.tinted(self.colour or theme.GOLD, strong=is_open)
        else:
            plate = plates.RAISED
        self.offer(scene, rect, Spot(self._label, id=name, click=lambda: memory.keep("open", name)), plate)
        self.content.show(scene, rect)
        if is_open:
            scene.popups.append(_Menu(self, name, rect))


@dataclass(eq=False)
class _Menu(Widget, Generic[T]):
    owner: Dropdown[T]
    name: str
    under: FRect

    def paint(self, scene: Scene, rect: FRect) -> None:
        memory, owner = scene.memory, self.owner
        accent = owner.colour or theme.GOLD

        def close() -> None:
            memory.keep("open", None)
            memory.focus = memory.focus and self.name

        def row(option: Option[T]) -> Widget:
            def choose() -> None:
                close()
                owner.on_change(option.value)

            chosen = option.value == owner.value
            return _Choice(
                option.label, choose, chosen, accent, option.icon, disabled=option.disabled, tip=option.tip
            )

        scene.modal_from, scene.dismiss = len(scene.spots), close
        scene.add(Spot(solid=True, slide=lambda *_: close()), rect)
        index = next((i for i, option in enumerate(owner.options) if option.value == owner.value), 0)
        rows = Column([row(option) for option in owner.options], gap=0)
        listing = Scroll(rows, key=f"{self.name} list", most=_ROW * _MOST_ROWS, start=(index - 4) * _ROW)
        menu = Panel(listing, plates.framed(accent, 6), padding=5)
        width, height = menu.size(rect.w)
        below, above = rect.bottom - self.under.bottom - 12, self.under.top - rect.top - 12
        place = FRect(self.under.x, self.under.bottom + 6, max(width, self.under.w), min(height, below))
        if height > below and above > below:
            place.h = min(height, above)
            place.bottom = self.under.top - 6
        menu.show(scene, place.clamp(rect))


@dataclass(eq=False)
class _Choice(Control):
    label: str
    choose: Callback
    chosen: bool
    accent: Colour
    icon: str

    def compose(self) -> Widget:
        ink = theme.FAINT if self.disabled else theme.TEXT if self.chosen else theme.SECONDARY
        label = Label(self.label, 16, ink, "bold" if self.chosen else "sans", grow=1)
        mark = Icon(self.icon, 18, ink) if self.icon else None
        return Row(
            [mark, label, Icon("ui/yes", 16) if self.chosen else Widget(width=16)],
            padding=(10, 0),
            height=_ROW,
        )

    def paint(self, scene: Scene, rect: FRect) -> None:
        plate = plates.tinted(self.accent) if self.chosen else None
        self.offer(scene, rect, Spot(self.label, click=self.choose, current=self.chosen), plate)
        self.content.show(scene, rect)
