"""The controls of the form, each bound to one key of the draft, with the loader's word on it below."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.content.editing import SheetDraft, limits
from game.ui.art import theme
from game.ui.widgets import Column, Glyph, Label, Row, Text, TextField, Widget, number_field
from game.ui.widgets.base import Tip

_LABEL = 70
# Past every limit, so that a long paste is refused in words and not cut short.
_LONGEST = 2000


@dataclass
class Fields:
    """A control's widget key is "creature" and the key that it sets."""

    draft: SheetDraft
    on_change: Callable[[SheetDraft, str], object]
    """It is also told which field is being typed in, if one is."""
    browse: Callable[[str], object]
    """Opens the list of what a key may hold."""

    def set(self, key: str, value: Any) -> None:
        self.on_change(self.draft.changed(key, value), "")

    def type(self, key: str, value: Any) -> None:
        self.on_change(self.draft.changed(key, value), key)

    def mistake(self, key: str, label: str = "") -> Widget | None:
        if not (words := self.draft.checked.mistakes.get(key)):
            return None
        parts = Glyph("ui/warning", theme.PROVOCATION), f" {label}: {words}" if label else f" {words}"
        return Text(parts, 14, theme.PROVOCATION, key=f"mistake {key}")

    def line(self, label: str, key: str, *controls: Widget | None, tip: Tip = None) -> Widget:
        name = Label(label, 14, theme.SECONDARY, width=_LABEL, height=34, tip=tip)
        return Row([name, Column([Row(controls, gap=6), self.mistake(key)], gap=3, grow=1)], align="start")

    def text(self, key: str, placeholder: str, *, autofocus: bool = False) -> Widget:
        return TextField(
            # A file may give it several lines.
            "".join(it if it.isprintable() else " " for it in self.draft[key]),
            partial(self.type, key),
            placeholder=placeholder,
            autofocus=autofocus,
            longest=_LONGEST,
            key=f"creature {key}",
            grow=1,
        )

    def number(self, label: str, key: str, usual: int, tip: Tip = None) -> Widget:
        """`usual` is what holds while it is blank."""
        value = self.draft[key]
        shown = "" if value is None or (key == "points" and value == 0) else value
        control = number_field(
            label, shown, partial(self.type, key), *limits(key), usual=usual, key=f"creature {key}"
        )
        return captioned(label, control, tip, wrong=key in self.draft.checked.mistakes)

    def numbers(self, cells: Sequence[tuple[str, str, int, Tip]], *more: Widget) -> Widget:
        """A row of them, each as for `number`."""
        labels = {key.partition(".")[0]: "" if "." in key else label for label, key, _, _ in cells}
        row = Row([*(self.number(*cell) for cell in cells), *more], gap=12, align="start")
        return Column([row, *(self.mistake(*it) for it in labels.items())], gap=4)


def captioned(label: str, control: Widget, tip: Tip = None, *, wrong: bool = False) -> Widget:
    name = Label(label, 13, theme.PROVOCATION if wrong else theme.SECONDARY, align="centre", tip=tip)
    return Column([name, control], gap=1)
