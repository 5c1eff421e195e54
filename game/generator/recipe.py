"""All that decides a generated battle."""

from dataclasses import dataclass
from typing import Literal, get_args

Theme = Literal["forest", "mine", "crypt"]
Rank = Literal["fight", "elite", "boss"]
THEMES: tuple[str, ...] = get_args(Theme)
MAX_DEPTH = 7


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    theme: str = ""
    """If empty, the depth's, or with no depth the seed's."""
    depth: int = 0
    """From 1 to `MAX_DEPTH`. At 0 it is a hard but fair fight for a fresh party."""
    versus: bool = False
    band: str = ""
    layout: str = ""
    """The seed chooses a band or a layout that is not named, or that no longer exists."""
    rank: Rank = "fight"
    strength: int = 100
    """Percent of what is usual for the depth and rank."""


def theme_at(depth: int) -> str:
    return "forest" if depth <= 2 else "mine" if depth <= 5 else "crypt"
