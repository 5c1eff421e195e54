"""How a map tells the AI to play a creature. No rule of the game depends on it."""

from dataclasses import dataclass
from typing import Literal

from game.engine.grid import MAX_SIDE, Square

ANY_DISTANCE = 2 * MAX_SIDE
Alarm = Literal["seen", "attacked", "objective", "draw"]
"""Why a creature stops waiting, or leaves its post."""


@dataclass(frozen=True)
class Orders:
    do: Literal["", "rush", "hold", "guard", "keep-distance"] = ""
    square: Square | None = None
    """To hold, if not the one that it starts on."""
    ward: str = ""
    """The name, id or kind of the ally to guard. With none, it picks one."""
    wait: int | None = None
    """It does nothing until it sees an enemy within so many squares, or its band is attacked."""


NO_ORDERS = Orders()
