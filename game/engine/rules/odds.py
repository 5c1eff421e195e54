"""The exact odds of an attack."""

from functools import lru_cache

from game.engine.dice import Formula, damage_spread
from game.engine.questions import Odds
from game.engine.rules import defence
from game.engine.rules.strike import Strike
from game.engine.state import State


def odds(blow: Strike) -> Odds:
    """Before any interruption or defence."""
    check, hp = blow.check, blow.target.hp
    need = check.need(blow.ac)
    hit = check.at_least(need)
    critical = check.at_least(max(need, blow.threat)) * hit
    damage, drops, critical_drops = _harm(blow.damage, hp)
    return Odds(
        hit, critical, (hit + critical) * damage, (hit - critical) * drops + critical * critical_drops
    )


@lru_cache(maxsize=4096)
def _harm(damage: Formula, hp: int) -> tuple[float, float, float]:
    """A hit's mean damage and its chance to fell, and a critical's chance to fell."""
    return *defence.harm_done(damage_spread(damage), hp), defence.harm_done(damage_spread(damage, 2), hp)[1]


def defended_odds(state: State, blow: Strike) -> Odds:
    """As `odds`, if the target answers a hit with its best defence. A parried blow counts as stopped."""
    checks = defence.defences(state, blow)
    if not checks:
        return odds(blow)
    check, bonus = blow.check, blow.check.bonus
    need = check.need(blow.ac)
    confirms = check.at_least(need)
    hit = critical = damage = drops = 0.0
    for is_critical in (False, True):
        outlook = defence.Outlook(blow, checks, is_critical)
        for face in range(max(need, blow.threat) if is_critical else need, 21):
            chance = check.at_least(face) - check.at_least(face + 1)
            if face >= blow.threat:
                chance *= confirms if is_critical else 1 - confirms
            best = defence.best_defence(outlook.options(face + bonus))
            lands = chance * (1 - best.chance) if best else chance
            hit += lands
            critical += lands * is_critical
            damage += chance * (outlook.damage - (best.saves if best else 0))
            drops += chance * (best.drops if best else outlook.drops)
    return Odds(hit, critical, damage, drops)
