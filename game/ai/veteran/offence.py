"""The damage that a creature deals and takes in a round, wherever it stands."""

from functools import lru_cache
from typing import NamedTuple

from game.ai.matchups import AttackOption, Loadout, Matchup
from game.engine.rules.strike import PLAIN, Situation
from game.engine.traits import Payload

_CROWD, _SUPPORT = 1.4, 3.0
"""How many an area is expected to catch, and the damage that a spell which deals none is as good as."""
_SELDOM, _SECOND_BLOW = 0.5, 0.6
"""In how many of its turns a caster gets to touch, and one with a full attack to make it."""
_ROUNDS, _RIDER = 3, 2.0
"""For how many rounds a harmful condition is counted at most, and the damage that each is as good as."""
_SECOND = Situation(second=True)

Sample = tuple[tuple[Loadout, tuple[AttackOption, ...]], ...]
"""Some foes, each with its ways to do harm."""


class Arms(NamedTuple):
    """All that a creature's offence depends on."""

    loadout: Loadout
    options: tuple[AttackOption, ...]
    supports: bool
    has_spare_weapon: bool
    slots: int


@lru_cache(maxsize=8192)
def offence_of(arms: Arms, sample: Sample, reacts: bool) -> tuple[float, AttackOption | None]:
    """The damage that it deals in a round, and what it deals most with."""
    steady, best, favourite, now_and_then = 0.0, 0.0, None, []
    for option in arms.options:
        if option.gives_up_its_blade and not arms.has_spare_weapon:
            continue
        damage = sum([_damage(option, it, reacts) for it, _ in sample]) / max(1, len(sample))
        # A caster seldom goes near enough to touch.
        damage *= _CROWD if option.area else _SELDOM if option.cast_spell and option.melee else 1
        if option.power and not option.power.at_will:
            now_and_then.append((damage, option.power.recharge or _ROUNDS))
            continue
        if damage > best:
            best, favourite = damage, option
        if not (option.cast_spell and option.cast_spell.spell.level):
            steady = max(steady, damage)
    if second := arms.loadout.second:
        more = sum([_damage(second, it, False, _SECOND) for it, _ in sample]) / max(1, len(sample))
        steady += _SECOND_BLOW * more
    best = max(best, steady, _SUPPORT if arms.supports else 0)
    offence = steady + (best - steady) * arms.slots / 3
    return offence + sum([max(0.0, damage - offence) / wait for damage, wait in now_and_then]), favourite


@lru_cache(maxsize=8192)
def exposure_of(loadout: Loadout, sample: Sample, reacts: bool) -> float:
    worst = [max([_damage(it, loadout, reacts) for it in options], default=0) for _, options in sample]
    return sum(worst) / max(1, len(sample))


@lru_cache(maxsize=16384)
def _damage(option: AttackOption, target: Loadout, reacts: bool, situation: Situation = PLAIN) -> float:
    """The mean, to one with hit points to spare."""
    harm = Matchup(option, target).unhurt(reacts, situation)
    riders = harm.payloads if option.rolled else ()
    return harm.damage + sum([chance * _as_damage(payload) for payload, chance in riders])


def _as_damage(payload: Payload) -> float:
    """A rough worth for what rides on a hit, since the exact one depends on the offence being worked out."""
    harmful = payload.effect and payload.effect.is_harmful
    return _RIDER * (min(payload.rounds or 1, _ROUNDS) if harmful else 1 if payload.knocks_prone else 0)
