"""How much of a band turns out, and how dangerous that is. Whole numbers, so that all systems agree."""

from bisect import bisect_right
from dataclasses import dataclass

from game.content import Catalogue
from game.generator.band import Aim, Band, Troop
from game.generator.lots import Lots
from game.generator.recipe import Rank

BUDGETS = {0: 116, 1: 96, 2: 104, 3: 112, 4: 121, 5: 131, 6: 141, 7: 152}
"""The points of an ordinary fight, by depth."""
RANKS: dict[Rank, int] = {"fight": 100, "elite": 116, "boss": 125}
AIMS: dict[Aim, int] = {"rout": 100, "slay": 100, "hold": 100, "carry": 100}
"""How hard each makes a band, in percent."""
SWING = 10
"""A seed's budget is up to this many percent from the usual, so that a route has real choices."""
_DANGERS = (88, 100, 112, 126)
"""The percent of the depth's budget at which danger 2, 3, 4 and 5 begin."""
_VIGOUR = 60, 250


@dataclass(frozen=True)
class Muster:
    foes: tuple[Troop, ...]
    """One for each creature."""
    vigour: int
    """Percent of their usual hit points. It makes up for a band that cannot grow or shrink enough."""
    worth: int
    """In points."""


def muster(band: Band, points: int, catalogue: Catalogue, lots: Lots) -> Muster:
    """As near to `points` as the band comes."""
    # Rank by rank, so that a small budget still buys one of each.
    leader, *core = (
        it for n in range(max(it.count for it in band.troops)) for it in band.troops if it.count > n
    )
    foes, spent = [leader], leader.price(catalogue)
    for troop in (*core, *lots.shuffled(it for it in band.troops for _ in range(it.extra))):
        if 2 * spent + troop.price(catalogue) <= 2 * points:
            foes.append(troop)
            spent += troop.price(catalogue)
    vigour = 100
    if abs(points - spent) * 12 > points:
        # Twice the hit points make a band about half again as strong.
        vigour = min(
            max(100 + 20 * (10 * (points - spent) // spent + (points < spent)), _VIGOUR[0]), _VIGOUR[1]
        )
    return Muster(tuple(foes), vigour, spent * (100 + vigour) // 200)


def danger(threat: int, depth: int) -> int:
    """From 1 to 5, for a party as grown as is usual at that depth."""
    return 1 + bisect_right(_DANGERS, 100 * threat // BUDGETS[max(depth, 1)])
