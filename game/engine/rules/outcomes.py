"""What a blow that lands, or a payload, stands to do to its target. Every figure is exact."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.engine.creature import Creature
from game.engine.dice import Formula, Spread, damage_spread
from game.engine.rules import effects, hands, resistance, rolls, wounds
from game.engine.rules.resistance import UNRESISTED, Resisted
from game.engine.rules.strike import Strike
from game.engine.traits import Effect, Payload


class Outcome(NamedTuple):
    damage: float
    """The mean."""
    drops: float
    overkill: float
    """The part of `damage` that is beyond what fells the target."""
    riders: tuple[float, ...] = ()
    """For each of the strike's riders, the chance that it has its whole effect and leaves the target up."""


class Standing(NamedTuple):
    """What a blow can change that matters to the next die."""

    hp: int
    effects: tuple[Effect, ...]
    prone: bool

    @classmethod
    def of(cls, creature: Creature) -> "Standing":
        return cls(creature.hp, creature.effects, creature.prone)

    def put_on(self, creature: Creature) -> Creature:
        twin = creature.copy()
        twin.hp, twin.effects, twin.prone = self
        return twin

    def damaged(self, amount: int) -> "Standing":
        if not amount:
            return self
        left = self.effects
        if left and (ended := effects.ended_by(left, "damage")):
            left = tuple(it for it in left if it not in ended)
        return Standing(self.hp - amount, left, self.prone)


Survival = Callable[[Standing, int], float]
"""A chance to weigh by after each loss of HP, given the target then and the loss."""


def of_spread(spread: Spread, hp: int) -> Outcome:
    return Outcome(
        sum([amount * chance for amount, chance in spread]),
        sum([chance for amount, chance in spread if amount > hp >= 0]),
        sum([(amount - hp - 1) * chance for amount, chance in spread if amount > hp]),
    )


@lru_cache(maxsize=8192)
def of_damage(damage: Formula, times: int, parried: int, hp: int, resisted: Resisted = UNRESISTED) -> Outcome:
    spread = damage_spread(damage, times)
    return of_spread(tuple((resisted.of(max(0, it - parried)), chance) for it, chance in spread), hp)


def of_hit(blow: Strike, critical: bool, parried: int = 0) -> Outcome:
    """With whatever rides on it."""
    hp = blow.target.hp
    if not blow.riders:
        return of_damage(blow.damage, 2 if critical else 1, parried, hp, blow.resisted)
    standings, riders = after_hit(blow, critical, parried)
    spread = tuple((hp - standing.hp, chance) for standing, chance in standings.items())
    return of_spread(spread, hp)._replace(riders=riders)


def damage_of_hit(blow: Strike, critical: bool, parried: int = 0) -> Outcome:
    """As `of_hit`, but quicker, for a caller that does not read `riders`."""
    if blow.riders and blow.riders_deal_damage:
        return of_hit(blow, critical, parried)
    return of_damage(blow.damage, 2 if critical else 1, parried, blow.target.hp, blow.resisted)


def save_chance(payload: Payload, target: Creature) -> float:
    return rolls.saving_throw(target, payload.save).chance(payload.dc) if payload.save else 0.0


def of_payload(payload: Payload, target: Creature) -> Outcome:
    """The payload is its own one rider."""
    ways = list(_payload_ways(payload, target))
    takes_hold = sum([chance for saved, amount, chance in ways if not saved and amount <= target.hp])
    spread = tuple((amount, chance) for _, amount, chance in ways)
    return of_spread(spread, target.hp)._replace(riders=(takes_hold,))


def _payload_ways(payload: Payload, target: Creature) -> Iterator[tuple[bool, int, float]]:
    """Whether the save is made, the damage, and the chance of both."""
    saves = save_chance(payload, target)
    failed, saved = (resistance.against_payload(target, payload, saved=it) for it in (False, True))
    for amount, chance in damage_spread(payload.damage) if payload.damage else ((0, 1.0),):
        yield False, failed.of(amount), chance * (1 - saves)
        if saves:
            yield True, saved.of(amount), chance * saves


def after_hit(
    blow: Strike, critical: bool, parried: int = 0, survival: Survival = lambda *_: 1.0
) -> tuple[dict[Standing, float], tuple[float, ...]]:
    """Each way that a hit can leave its target, and the chance of each rider's taking hold."""
    unhurt, struck = Standing.of(blow.target), blow.target.copy()
    if (part := blow.wounds(critical)) and part not in struck.disabled:
        wounds.worsen(struck, part)
        while item := wounds.next_to_drop(struck, part):
            struck.hands = hands.without(struck.hands, item)
    standings: dict[Standing, float] = defaultdict(float)
    stopped = 0.0
    for rolled, chance in damage_spread(blow.damage, 2 if critical else 1):
        if (amount := blow.resisted.of(max(0, rolled - parried))) > 0:
            standing = unhurt.damaged(amount)
            standings[standing] += chance * survival(standing, amount)
        else:
            stopped += chance
    chances = []
    for rider in blow.riders:
        standings, took_hold = _after_rider(blow.attacker, struck, rider.payload, standings, survival)
        chances.append(took_hold)
    standings[unhurt] += stopped
    return standings, tuple(chances)


def _after_rider(
    attacker: Creature, struck: Creature, payload: Payload, before: dict[Standing, float], survival: Survival
) -> tuple[dict[Standing, float], float]:
    after: dict[Standing, float] = defaultdict(float)
    took_hold, new = (
        0.0,
        effects.effect_of(payload, attacker) if effects.takes_hold(payload, struck) else None,
    )
    ways: dict[object, list[tuple[bool, int, float]]] = {}
    for standing, share in before.items():
        key = standing.effects, standing.prone
        if standing.hp >= 0 and key not in ways:
            target = standing.put_on(struck)
            idle = effects.changes_nothing(payload, attacker, target)
            ways[key] = [] if idle else list(_payload_ways(payload, target))
        if standing.hp < 0 or not ways[key]:
            after[standing] += share
            continue
        for saved, amount, chance in ways[key]:
            now = standing.damaged(amount)
            chance *= share * (survival(now, amount) if amount else 1)
            if not saved and now.hp >= 0:
                took_hold += chance
                now = now._replace(prone=now.prone or payload.knocks_prone)
                if new:
                    now = now._replace(effects=effects.with_effect(now.effects, new))
            after[now] += chance
    return after, took_hold
