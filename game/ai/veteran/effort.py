"""How much thought a level gives a turn. Each limit counts work, not time, so that seeds repeat."""

from typing import NamedTuple


class Effort(NamedTuple):
    shortlist: int
    """How many plans get a forecast of the coming round."""


VETERAN = Effort(shortlist=6)
MASTER = Effort(shortlist=16)
