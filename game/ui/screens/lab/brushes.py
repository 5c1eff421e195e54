"""What can be in hand, to put on the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from game.engine.grid import Edge, Square
from game.lab.history import Edit

Stroke = Literal["click", "drag", "box"]


@dataclass(frozen=True)
class Brush:
    """One for a `click` takes one square. A `drag` is freehand or a rectangle, as the player has chosen."""

    name: str
    use: Callable[[Sequence[Square]], object]
    """Changes the session, or raises a `Refusal`."""
    stroke: Stroke = "drag"
    advice: str = ""
    stays: bool = True
    """It is still in hand afterwards."""
    gives_way: bool = False
    """A click on a creature puts it down, and picks that creature up."""


@dataclass(frozen=True)
class EdgeBrush:
    """What a click puts on the nearest line between two squares, and a drag along a run of them."""

    name: str
    edit: Callable[[Sequence[Edge]], Edit]
