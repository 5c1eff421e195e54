"""How much thought a level gives a turn. Each limit counts work, not time, so that seeds repeat."""

import math
from typing import NamedTuple


class Effort(NamedTuple):
    squares: int
    """How many of the squares within a move are weighed."""
    tries: int
    """From how many squares one action is tried."""
    margin: float
    """How far behind the best a plan may be, and still be kept."""
    worthwhile: float
    """With an action worth this much at hand, it gives no thought to a long move or to full defence."""
    shortlist: int
    """How many plans get a forecast of the coming round."""


VETERAN = Effort(squares=12, tries=4, margin=0.2, worthwhile=2.5, shortlist=1)
MASTER = Effort(squares=48, tries=6, margin=3.0, worthwhile=math.inf, shortlist=12)
