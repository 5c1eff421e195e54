"""A guess at what a creature is worth in an army, from how long it lasts and how hard it hits.

The constants are fitted to the game's own prices, and a test says how near they come.
"""

import math
from functools import lru_cache
from typing import NamedTuple, get_args

from game.engine.checks import total
from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.gear import UNARMED, Item
from game.engine.rules import rolls, strike, threat, traits
from game.engine.rules.strike import PLAIN, Situation
from game.engine.sheet import Sheet
from game.engine.traits import Payload, Save

MOST_POINTS = 9999
_FOE = Creature.fresh("foe", Sheet(natural_armour=5), "blue", (0, 0))
_FOES_ATTACK = 6
_ROUNDS = 4
_SITUATIONS = (PLAIN, 0.7), (Situation(flanking=True), 0.2), (Situation(charging=True), 0.1)
_HINDRANCE = 2
"""A condition, a fall, a push or a zone, as so much damage."""


class Measures(NamedTuple):
    """Each is a logarithm or a count, so that a weighted sum of them is the logarithm of a price."""

    lasting: float
    harm: float
    distance: float
    speed: float
    tricks: float
    magic: float


_SCALE, _WEIGHTS = 0.75, Measures(0.45, 0.36, 0.207, 0.376, 0.286, 0.083)


class Priced(NamedTuple):
    sheet: Sheet
    points: int


def guessed_price(sheet: Sheet, model: Priced | None = None) -> int:
    """With a `model` that it is like, that one's price is scaled by what has changed."""
    guess = _worth(sheet) * (model.points / _worth(model.sheet) if model else 1)
    return max(1, min(MOST_POINTS, round(guess)))


@lru_cache(maxsize=4096)
def _worth(sheet: Sheet) -> float:
    return _SCALE * math.exp(sum(a * b for a, b in zip(_WEIGHTS, measures(sheet), strict=True)))


def measures(sheet: Sheet) -> Measures:
    creature = Creature.fresh("", sheet, "red", (0, 0))
    weapons = creature.weapons or [UNARMED]
    stowed = [item for item in creature.pack if item.weapon]
    blow = max(_blow(creature, it) * (1 if it in weapons else 0.7) for it in (*weapons, *stowed))
    if creature.allowed("full-attack"):
        blow *= 1.4
    # The best that it has for each round of a fight, and a little for what it has to spare.
    turns = sorted([*_specials(creature), *[blow] * _ROUNDS], reverse=True)
    harm = (sum(turns[:_ROUNDS]) + 0.1 * blow) / _ROUNDS
    reaches = any(not it.is_ranged and threat.reach(creature, it)[-1] > 1 for it in weapons)
    caster = sheet.caster
    slots = sum(level * count for level, count in enumerate(caster.slots, 1)) if caster else 0
    return Measures(
        math.log(_lasting(creature)),
        math.log(0.5 + harm),
        1 if creature.spells or any(it.is_ranged for it in weapons) else 0.6 if reaches else 0,
        math.log(2 + creature.speed),
        math.log1p(sum(not it.is_harmful for it, _ in creature.held_traits())),
        math.log1p(slots * math.sqrt(len(creature.spells))),
    )


def _chance(margin: float) -> float:
    """Much as a d20 gives, but never flat, so that every point counts for something."""
    return 0.02 + 0.96 / (1 + math.exp(-max(-100, min(100, margin + 11)) / 4.6))


def _lasting(creature: Creature) -> float:
    """The damage that a usual foe must swing to fell it."""
    hit = _chance(_FOES_ATTACK - total(strike.armour_class(creature)))
    mending = sum(_mean(it.payload.healing) for it in traits.riders(creature, "turn-start"))
    potions = sum(_mean(it.potion) for it in creature.hands + creature.pack)
    saves = sum(rolls.saving_throw(creature, save).bonus for save in get_args(Save)) / 3
    hp = max(1, creature.max_hp) + 2 * mending + potions / 3
    return hp / (0.85 * hit + 0.15 * _chance(-7 - saves))


def _blow(creature: Creature, weapon: Item) -> float:
    harm = 0.0
    for situation, share in _SITUATIONS:
        it = strike.strike_in(PLAIN if weapon.is_ranged else situation, creature, _FOE, weapon)
        damage = max(1, it.damage.mean) * (1 + (21 - it.threat) / 20)
        damage += sum(_harm(rider.payload) for rider in it.riders)
        harm += share * _chance(it.check.bonus - it.ac) * damage
    return harm


def _specials(creature: Creature) -> list[float]:
    """What each use of a power, a scroll or a slot would do."""
    uses: list[float] = []
    for trait, _ in creature.held_traits():
        if power := trait.power:
            times = _ROUNDS if power.at_will else math.ceil(_ROUNDS / (power.recharge or _ROUNDS))
            uses += [_harm(power.payload, power.shape) * (0.5 if power.winds_up else 1)] * times
    caster = creature.sheet.caster
    level, slots = (caster.level, caster.slots) if caster else (1, ())
    scrolls = [item.scroll for item in creature.hands + creature.pack if item.scroll]
    uses += [_harm(spell.payload(level, 0, 0), spell.shape) for spell in scrolls]
    for rank, count in enumerate((_ROUNDS, *slots)):
        known = [_harm(it.payload(level, 0, 0), it.shape) for it in creature.spells if it.level == rank]
        uses += [max(known, default=0)] * min(count, _ROUNDS)
    return uses


def _harm(payload: Payload, shape: str = "") -> float:
    amount = _mean(payload.damage) + _mean(payload.healing) / 2
    amount += _HINDRANCE * bool(payload.leaves_something or payload.zone)
    lands = 0.8 if payload.half else 0.55 if payload.save or shape in ("ray", "melee") else 1
    return amount * lands * (2 if shape in ("cone", "line", "burst", "around", "allies") else 1)


def _mean(formula: Formula | None) -> float:
    return max(0, formula.mean) if formula else 0
