"""The rule switches, as the title screen and the skirmish builder offer them."""

from collections.abc import Callable
from functools import partial

from game.engine.state import Switches
from game.ui.widgets import Checkbox, Widget

_SWITCHES: tuple[tuple[str, str | bool, str | bool, str, str], ...] = (
    ("active_defence", True, False, "Active defence", "Block, Dodge, Dodge & Roll, Parry and aimed strikes."),
    ("diagonals", "alternating", "equal", "Alternating diagonals", "Every second diagonal step costs 2."),
    ("flanking", "opposite", "any-part", "Strict flanking", "Flankers must stand on opposite sides."),
    ("straight_lines", True, False, "Straight lines", "Runs and charges must go in a straight line."),
)
"""Each one's key, its value when ticked and when not, its label and its meaning."""


def switch_boxes(switches: Switches, on_change: Callable[[str, str | bool], object]) -> list[Widget]:
    def tick(key: str, on: str | bool, off: str | bool, ticked: bool) -> None:
        on_change(key, on if ticked else off)

    return [
        Checkbox(label, getattr(switches, key) == on, partial(tick, key, on, off), tip=meaning)
        for key, on, off, label, meaning in _SWITCHES
    ]
