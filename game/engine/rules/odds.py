"""The exact odds of an attack."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from game.engine.checks import Check
from game.engine.events import Defence
from game.engine.questions import Odds, RiderOdds
from game.engine.rules import defence, outcomes
from game.engine.rules.outcomes import Outcome
from game.engine.rules.strike import Strike
from game.engine.state import State


class Landing(NamedTuple):
    """One way for a blow to reach its target."""

    critical: bool
    parried: int
    """What a parry takes off the damage."""
    chance: float


def landings(blow: Strike, defences: dict[Defence, Check]) -> list[Landing]:
    """If the target answers a hit with the best of `defences`."""
    check, bonus = blow.check, blow.check.bonus
    need = check.need(blow.ac)
    hits, threatens_from = check.at_least(need), max(need, blow.threat)
    if not defences:
        critical = check.at_least(threatens_from) * hits
        return [Landing(False, 0, hits - critical), Landing(True, 0, critical)]
    found: dict[tuple[bool, int], float] = defaultdict(float)
    for is_critical in (False, True):
        outlook = defence.HitOutlook(blow, defences, is_critical)
        for face in range(threatens_from if is_critical else need, 21):
            chance = check.at_least(face) - check.at_least(face + 1)
            if face >= blow.threat:
                chance *= hits if is_critical else 1 - hits
            for parried, share in outlook.past(defence.best_defence(outlook.options(face + bonus))):
                found[is_critical, parried] += chance * share
    return [Landing(*way, chance) for way, chance in found.items()]


def odds(blow: Strike) -> Odds:
    """Before any interruption or defence."""
    return summed(blow, landings(blow, {}))[0]


def defended_odds(state: State, blow: Strike) -> Odds:
    """As `odds`, if the target answers a hit with its best defence. A parried blow counts as stopped."""
    return summed(blow, landings(blow, defence.defences(state, blow)))[0]


def summed(
    blow: Strike, ways: list[Landing], of_hit: Callable[[Strike, bool, int], Outcome] = outcomes.of_hit
) -> tuple[Odds, float]:
    """The odds, and the part of their damage that is beyond what fells the target."""
    hit = critical = damage = drops = overkill = 0.0
    riders = [0.0] * len(blow.riders)
    for is_critical, parried, chance in ways:
        if not parried:
            hit += chance
            critical += chance if is_critical else 0
        outcome = of_hit(blow, is_critical, parried)
        damage += chance * outcome.damage
        drops += chance * outcome.drops
        overkill += chance * outcome.overkill
        for index, share in enumerate(outcome.riders):
            riders[index] += chance * share
    if not riders:
        return Odds(hit, critical, damage, drops), overkill
    named = [RiderOdds(it.trait, it.payload, chance) for it, chance in zip(blow.riders, riders, strict=True)]
    return Odds(hit, critical, damage, drops, tuple(named)), overkill
