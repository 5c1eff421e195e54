"""Choosing a number."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from pygame import FRect

from game.ui.art import theme
from game.ui.widgets import plates
from game.ui.widgets.base import Widget
from game.ui.widgets.buttons import Button, Control
from game.ui.widgets.labels import Label
from game.ui.widgets.layout import Row
from game.ui.widgets.scene import Pixel, Scene, Spot
from game.ui.widgets.textfield import TextField

_KNOB = 14


@dataclass(eq=False)
class Slider(Control):
    value: float
    on_change: Callable[[float], object]
    _: KW_ONLY
    least: float = 0
    most: float = 1
    step: float = 0.05

    def compose(self) -> Widget:
        return Widget(width=180, height=28)

    def _set(self, value: float) -> None:
        stepped = self.least + round((value - self.least) / self.step) * self.step
        value = round(max(self.least, min(self.most, stepped)), 6)
        if value != self.value:
            self.on_change(value)

    def _key(self, name: str) -> bool:
        targets = {"left": self.value - self.step, "right": self.value + self.step}
        targets |= {"home": self.least, "end": self.most}
        if name in targets:
            self._set(targets[name])
        return name in targets

    def paint(self, scene: Scene, rect: FRect) -> None:
        track = FRect(rect.x + _KNOB, rect.centery - 3, max(1, rect.w - 2 * _KNOB), 6)
        span = self.most - self.least

        def slide(point: Pixel, _: bool) -> None:
            self._set(self.least + span * (point[0] / scene.scale - track.x) / track.w)

        self.offer(scene, rect, Spot("slider", slide=slide, keys=self._key), None)
        done = track.w * max(0, min(1, (self.value - self.least) / span)) if span else 0
        scene.plate(plates.flat(theme.LINE, 2), track)
        scene.fill(theme.FAINT if self.disabled else theme.GOLD, FRect(track.topleft, (done, track.h)))
        knob = FRect(0, 0, _KNOB, 20).move_to(center=(track.x + done, track.centery))
        scene.plate(plates.RAISED if self.disabled else plates.GILT, knob)


def stepper(
    name: str, value: int, on_change: Callable[[int], object], least: int = 0, most: int = 99
) -> Widget:
    """A whole number between two buttons, labelled "Lower `name`" and "Raise `name`"."""
    number = Label(str(value).replace("-", "−"), 16, face="bold", align="centre", width=36)
    return _between_buttons(number, name, value, on_change, least, most)


def number_field(
    name: str,
    value: int | str,
    on_change: Callable[[int | str], object],
    least: int = 0,
    most: int = 99,
    *,
    usual: int = 0,
    key: str = "",
) -> Widget:
    """A stepper that can be typed in too. What is typed comes as text, for its owner to judge.

    `usual` is shown faintly while it is blank, and stepped from while it holds no number.
    """
    words = str(value).strip().replace("−", "-")
    number = int(words) if re.fullmatch("[-+]?[0-9]+", words) else usual
    field = TextField(
        str(value), on_change, placeholder=str(usual), longest=8, is_short=True, key=key or name, width=54
    )
    field.on_step = lambda step: on_change(max(least, min(most, number + step)))
    return _between_buttons(field, name, number, on_change, least, most)


def _between_buttons(
    middle: Widget, name: str, value: int, on_change: Callable[[int], object], least: int, most: int
) -> Widget:
    def button(verb: str, icon: str, target: int, refusal: str) -> Widget:
        reason = None if least <= target <= most else refusal
        return Button(
            f"{verb} {name}", lambda: on_change(target), icon=icon, kind="icon", px=11, disabled=reason
        )

    lower = button("Lower", "ui/minus", min(value - 1, most), f"The least is {least}.")
    higher = button("Raise", "ui/plus", max(value + 1, least), f"The most is {most}.")
    return Row([lower, middle, higher], gap=2)
