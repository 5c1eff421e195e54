"""How much thought a level gives a turn. Each limit counts work, not time, so that seeds repeat."""

from typing import NamedTuple


class Effort(NamedTuple):
    squares: int
    """How many of the squares within a move are weighed."""
    tries: int
    """From how many squares one action is tried."""
    margin: float
    """How far behind the best a plan may be, and still be kept."""
    shortlist: int
    """How many plans get a forecast of the coming round."""


VETERAN = Effort(squares=16, tries=4, margin=0.2, shortlist=1)
MASTER = Effort(squares=160, tries=10, margin=3.0, shortlist=16)
