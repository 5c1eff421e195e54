"""How much of a band turns out, and how dangerous that is. Whole numbers, so that all systems agree."""

from bisect import bisect_right
from dataclasses import dataclass

from game.content import Catalogue
from game.generator.band import Aim, Band, Troop
from game.generator.lots import Lots
from game.generator.recipe import Rank

BUDGETS = {0: 112, 1: 79, 2: 87, 3: 93, 4: 99, 5: 104, 6: 110, 7: 114}
"""The points of an ordinary fight, by depth."""
ADVANCES = {0: 0, 1: 0, 2: 4, 3: 6, 4: 8, 5: 10, 6: 12, 7: 14}
"""How many a party of four has taken between them, by depth."""
RANKS: dict[Rank, int] = {"fight": 100, "elite": 112, "boss": 126}
AIMS: dict[Aim, int] = {"rout": 100, "slay": 100, "hold": 118, "carry": 104}
"""How hard each makes a band, in percent."""
SWINGS: dict[Rank, int] = {"fight": 10, "elite": 4, "boss": 0}
"""A seed's budget is up to this many percent from the usual, so that a route has real choices."""
_DANGERS = (86, 97, 108, 119)
"""The percent of the depth's budget at which danger 2, 3, 4 and 5 begin."""
_EDGES = -4, 8
USUAL_CROWD = 8
"""Past this many, extra points make foes better and not more, as crowds are slow to fight."""


@dataclass(frozen=True)
class Muster:
    foes: tuple[Troop, ...]
    """One for each creature."""
    edge: int
    """It makes up what numbers do not. Each step is +1 to attack and a tenth more hit points."""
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
        has_room = len(foes) < max(USUAL_CROWD, 1 + len(core))
        if has_room and 2 * spent + troop.price(catalogue) <= 2 * points:
            foes.append(troop)
            spent += troop.price(catalogue)
    edge = max(_EDGES[0], min(_EDGES[1], (20 * (points - spent) + spent) // (2 * spent)))
    return Muster(tuple(foes), edge, spent * (10 + edge) // 10)


def danger(threat: int, depth: int) -> int:
    """From 1 to 5, for a party as grown as is usual at that depth."""
    return 1 + bisect_right(_DANGERS, 100 * threat // BUDGETS[depth])
