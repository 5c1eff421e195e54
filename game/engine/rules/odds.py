"""The exact odds of an attack."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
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


def landings(
    blow: Strike, defences: dict[Defence, Check], guards: Collection[Check] = ()
) -> tuple[Landing, ...]:
    """If each of `guards` tries to block a hit, and the target then answers with the best of `defences`."""
    check = blow.check
    need = check.need(blow.ac)
    if not (defences or guards) or need > 20:
        hits = check.at_least(need)
        critical = check.at_least(max(need, blow.threat)) * hits
        return Landing(False, 0, hits - critical), Landing(True, 0, critical)
    parried = defence.parried_amounts(blow, defences)
    hits_of_each_kind = tuple(
        (
            tuple([(name, it.numbers) for name, it in checks.items()]),
            tuple([(less, outcomes.damage_of_hit(blow, is_critical, less).damage) for less in parried]),
            tuple([_met(guard, is_critical).numbers for guard in guards]),
        )
        for is_critical, checks in ((False, defences), (True, defence.against_critical(defences)))
    )
    return _defended_landings(check.numbers, need, blow.threat, hits_of_each_kind)


def _met(block: Check, critical: bool) -> Check:
    return defence.against_critical({"block": block})["block"] if critical else block


_Numbers = tuple[int, int]
_Hit = tuple[tuple[tuple[Defence, _Numbers], ...], tuple[tuple[int, float], ...], tuple[_Numbers, ...]]
"""The numbers of each defence against it, its mean damage by what is parried, and each guard's numbers."""


@lru_cache(maxsize=4096)
def _defended_landings(
    attack: tuple[int, int], need: int, threat: int, kinds: tuple[_Hit, ...]
) -> tuple[Landing, ...]:
    """It takes bare numbers, so that the many attacks that differ only in their reasons are worked once."""
    check = Check.of_numbers(*attack)
    confirms = check.at_least(need)
    found: dict[tuple[bool, int], float] = defaultdict(float)
    for is_critical, (checks, damages, guards) in zip((False, True), kinds, strict=True):
        outlook = defence.HitOutlook(
            {name: Check.of_numbers(*numbers) for name, numbers in checks},
            {parried: Outcome(damage, 0, 0) for parried, damage in damages},
        )
        for face in range(max(need, threat) if is_critical else need, 21):
            chance = check.at_least(face) - check.at_least(face + 1)
            if face >= threat:
                chance *= confirms if is_critical else 1 - confirms
            for guard in guards:
                chance *= 1 - Check.of_numbers(*guard).chance(face + check.bonus)
            for parried, share in outlook.past(defence.best_defence(outlook.options(face + check.bonus))):
                found[is_critical, parried] += chance * share
    return tuple(Landing(*way, chance) for way, chance in found.items())


def odds(blow: Strike) -> Odds:
    """Before any interruption or defence."""
    return summed(blow, landings(blow, {}))[0]


def defended_odds(state: State, blow: Strike) -> Odds:
    """As `odds`, after its guards and its target have done their best. A parried blow counts as stopped."""
    ways = landings(blow, defence.defences(state, blow), defence.guards(state, blow).values())
    return summed(blow, ways)[0]


def summed(
    blow: Strike, ways: Iterable[Landing], of_hit: Callable[[Strike, bool, int], Outcome] = outcomes.of_hit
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
