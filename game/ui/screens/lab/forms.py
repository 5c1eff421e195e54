"""The button that takes a brush in hand."""

from functools import partial

from game.ui.screens.lab.brushes import Brush, EdgeBrush
from game.ui.screens.lab.controller import LabController
from game.ui.widgets import Button, Widget


def brush_button(lab: LabController, brush: Brush | EdgeBrush, tip: str, label: str = "") -> Widget:
    chosen = lab.holds(brush.name)
    take = partial(setattr, lab, "brush", None if chosen else brush)
    return Button(label or brush.name, take, selected=chosen, tip=tip, px=14, key=brush.name)
