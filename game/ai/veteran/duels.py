"""The engine's odds for one creature against another, worked out once and remembered.

Everything here is a pure function of its key, so what is already cached never changes a decision.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.engine.battle import scratch
from game.engine.checks import Modifier, total
from game.engine.commands import Cast
from game.engine.creature import Creature
from game.engine.dice import NOTHING, Formula, Spread, damage_spread
from game.engine.gear import UNARMED, Item
from game.engine.grid import Grid
from game.engine.resolve.resolution import Resolution
from game.engine.rules import defence, odds, rolls, space, spells, strike, threat
from game.engine.rules.spells import CastSpell
from game.engine.sheet import Part, Sheet
from game.engine.spell import Effect
from game.engine.state import State

_OPEN_GROUND = State(Grid(("....",) * 2), {})


def scratch_resolution() -> Resolution:
    """For running a rule on a copy of a creature, to see what it would leave."""
    return scratch(_OPEN_GROUND.copy())


class Blow(NamedTuple):
    hit: float
    critical: float
    damage: float
    """The mean, leaving out any beyond what fells the target."""
    drops: float


class Means:
    """A weapon or a spell, with the creature that would use it."""

    def __init__(self, user: Creature, what: Item | CastSpell) -> None:
        self.user = user
        self.cast_spell = what if isinstance(what, CastSpell) else None
        self.thing = thing = what.spell if isinstance(what, CastSpell) else what
        if isinstance(thing, Item):
            assert thing.weapon
            self.melee, self.rolled, self.area = not thing.is_ranged, True, False
            self.reach = threat.reach(user, thing) if self.melee else range(thing.weapon.increment + 1)
        else:
            self.melee, self.rolled, self.area = False, thing.shape == "ray", thing.is_area
            self.reach = range(thing.range + thing.radius + 1)
        self.provokes = not self.melee or thing is UNARMED


class Build:
    """What a creature fights with, apart from its place, its hit points and its stance."""

    def __init__(self, creature: Creature) -> None:
        self.creature, self.ac = creature, total(strike.armour_class(creature))
        armed = "weapon-arm" not in creature.disabled
        self.weapons = [Means(creature, weapon) for weapon in creature.weapons or [UNARMED] if armed]
        self.spells = {
            spell.id: Means(creature, spells.cast_spell_of(creature, Cast(spell.id)))
            for spell in creature.spells
            if spells.has_hand_for(creature, spell) and not (creature.blinded and spell.shape == "seen")
        }


def build_of(c: Creature) -> Build:
    hands = tuple([item if item.loaded else replace(item, loaded=True) for item in c.hands])
    effects = tuple([Effect(effect.kind, power=effect.power) for effect in c.effects])
    return _build(c.sheet, hands, c.prone, c.wounded, c.disabled, effects)


@lru_cache(maxsize=256)
def _build(
    sheet: Sheet,
    hands: tuple[Item, ...],
    prone: bool,
    wounded: tuple[Part, ...],
    disabled: tuple[Part, ...],
    effects: tuple[Effect, ...],
) -> Build:
    fresh = Creature.fresh("user", sheet, "blue", (0, 0))
    return Build(
        replace(fresh, hands=hands, prone=prone, wounded=wounded, disabled=disabled, effects=effects)
    )


@lru_cache(maxsize=256)
def casting(build: Build, cast_spell: CastSpell) -> Means:
    return Means(build.creature, cast_spell)


class _Bites(dict[int, tuple[float, float]]):
    """By a target's hit points: the damage that counts, and the chance to fell it."""

    def __init__(self, spread: Spread) -> None:
        self.spread, self.mean = spread, defence.harm_done(spread, 0)[0]

    def __missing__(self, hp: int) -> tuple[float, float]:
        wasted, _ = defence.harm_done(self.spread, hp, hp + 1)
        self[hp] = self.mean - wasted, defence.harm_done(self.spread, hp)[1]
        return self[hp]


@lru_cache(maxsize=128)
def _bites(damage: Formula, times: int) -> _Bites:
    return _Bites(damage_spread(damage, times) if damage != NOTHING else ())


class Duel:
    """One means against one build, on open ground."""

    def __init__(self, means: Means, build: Build) -> None:
        target, cast_spell = replace(build.creature, id="target", team="red", at=(2, 0)), means.cast_spell
        self._chances: dict[tuple[int, int, bool], tuple[float, float, float, float]] = {}
        self.strike, self.takes_hold = None, 0.0
        """The chance that a spell that needs no attack roll has its whole effect."""
        damage = (cast_spell.damage or NOTHING) if cast_spell else None
        if means.rolled:
            self.strike = strike.strike(_OPEN_GROUND, means.user, target, means.thing, ray_damage=damage)
            self._usual, self._other = _bites(self.strike.damage, 1), _bites(self.strike.damage, 2)
        else:
            assert cast_spell and damage
            spell = cast_spell.spell
            seen = spell.shape != "seen" or space.sees(_OPEN_GROUND, means.user, target)
            saves = rolls.saving_throw(target, spell.save).chance(cast_spell.save_dc) if spell.save else 0.0
            self.takes_hold, self._saves = seen * (1 - saves), seen * saves
            self._usual = _bites(damage, 1)
            self._other = _Bites(
                tuple((cast_spell.after_save(amount), p) for amount, p in self._usual.spread)
            )

    def damage(self, reaction: bool) -> float:
        """The mean, to one with hit points to spare."""
        return self.blow(10**4, 0, 0, reaction).damage

    def blow(self, hp: int, plus: int = 0, armour: int = 0, reaction: bool = True) -> Blow:
        """With so much added to the attack roll and to the AC."""
        key = plus, armour, reaction
        hit, critical, usual, other = self._chances.get(key) or self._chances.setdefault(
            key, self._work(*key)
        )
        (damage, drops), (other_damage, other_drops) = self._usual[hp], self._other[hp]
        return Blow(hit, critical, usual * damage + other * other_damage, usual * drops + other * other_drops)

    def _work(self, plus: int, armour: int, reaction: bool) -> tuple[float, float, float, float]:
        """The chances to hit and to crit, and of each of the two kinds of damage."""
        if self.strike is None:
            return self.takes_hold + self._saves * bool(self._other.mean), 0, self.takes_hold, self._saves
        check = replace(self.strike.check, modifiers=(*self.strike.check.modifiers, Modifier(plus, "", "")))
        blow = replace(self.strike, check=check, armour=(*self.strike.armour, Modifier(armour, "", "")))
        found = odds.defended_odds(_OPEN_GROUND, blow) if reaction else odds.odds(blow)
        # What gets past a parry is counted as a little more of every hit.
        more = found.damage / ((found.hit + found.critical) * self._usual.mean or 1)
        return found.hit, found.critical, more * (found.hit - found.critical), more * found.critical


duel = lru_cache(maxsize=2048)(Duel)
