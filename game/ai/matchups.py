"""The engine's odds for one creature against another, asked once and remembered.

Everything here is a pure function of its key, so what is already cached never changes a decision.
"""

from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from game.engine.checks import Check, Modifier, objection, total
from game.engine.commands import Cast, UsePower
from game.engine.creature import Creature
from game.engine.events import Defence
from game.engine.gear import UNARMED, Item
from game.engine.rules import (
    attacks,
    defence,
    odds,
    opportunity,
    outcomes,
    powers,
    space,
    spells,
    strike,
    threat,
    traits,
    zones,
)
from game.engine.rules.odds import Landing
from game.engine.rules.outcomes import Outcome
from game.engine.rules.spells import CastSpell
from game.engine.rules.strike import PLAIN, Situation, Strike
from game.engine.sheet import Sheet
from game.engine.state import Patch
from game.engine.traits import DamageKind, Effect, Payload, Power

# The fields of a creature that make no difference to a matchup, or that are added to it afterwards. Any
# other is part of the key, so a new field counts until somebody says that it need not.
_PASSING = {
    *("id", "name", "team", "at", "hp", "pack", "slots", "weavestrain", "recharging", "stable", "conceded"),
    *("initiative", "turns", "falls", "rolls", "reaction", "opportunities", "diagonals", "prepared"),
    *("full_defence", "defensive", "charged", "aid_coming", "aided", "taken_by"),
    *("stuns", "cleaved", "suffered", "wind_up", "arrives", "band", "began", "roused", "released"),
}
_KEPT = [it.name for it in fields(Creature) if it.name not in {*_PASSING, "sheet", "hands", "effects"}]
_kept = attrgetter(*_KEPT)
_UNHURT = 10**4


class ExpectedHarm(NamedTuple):
    hit: float
    critical: float
    damage: float
    """The mean, leaving out any beyond what fells the target."""
    drops: float
    payloads: tuple[tuple[Payload, float], ...] = ()
    """Each that may leave more than damage behind, with the chance that it does."""
    kind: DamageKind | None = None

    def times(self, chance: float) -> "ExpectedHarm":
        hit, critical, damage, drops, payloads, kind = self
        scaled = tuple((payload, chance * share) for payload, share in payloads)
        return ExpectedHarm(chance * hit, chance * critical, chance * damage, chance * drops, scaled, kind)


NO_HARM = ExpectedHarm(0, 0, 0, 0)


class AttackOption:
    """A weapon, a spell or a power, with the creature that would use it."""

    def __init__(self, user: Creature, what: Item | CastSpell, power: Power | None = None) -> None:
        self.user, self.power = user, power
        self.cast_spell = what if isinstance(what, CastSpell) else None
        self.means = means = what.spell if isinstance(what, CastSpell) else what
        if isinstance(means, Item):
            assert means.weapon
            self.melee, self.rolled, self.area = not means.is_ranged, True, False
            self.reach = threat.reach(user, means) if self.melee else range(means.weapon.increment + 1)
            """For a shot, only as far as it has no penalty."""
        else:
            self.melee, self.rolled = not strike.is_ranged(means), means.is_attack
            self.area = means.is_area or means.is_centred
            self.reach = space.TOUCH if self.melee else range(means.range + means.radius + 1)
        self.provokes = not power and opportunity.attack_provocation(user, means) is not None
        self.gives_up_its_blade = isinstance(means, Item) and means.is_thrown and means not in user.hands
        self.shapes_the_field = isinstance(means, Item) or not (
            means.is_friendly or (power and power.winds_up) or not (means.damage or self.area)
        )
        """Whether it bears on where to stand. A wind-up can be left in time, and a curse is hard to avoid."""


class Loadout:
    """What a creature fights with, apart from its place, its hit points and its stance."""

    def __init__(self, creature: Creature) -> None:
        self.creature, self.ac = creature, total(strike.armour_class(creature))
        weapons = [] if objection(attacks.check_able, creature) else creature.weapons or [UNARMED]
        self.weapons = [AttackOption(creature, weapon) for weapon in weapons]
        self.guard = next((it for it in self.weapons if it.means in threat.melee_weapons(creature)), None)
        """What it threatens with."""
        self.second = self._second_blow(creature)
        """What a full attack's second blow is made with, if it has one."""
        able = creature.can_act
        self.spells = {
            spell.id: AttackOption(creature, spells.cast_spell_of(creature, Cast(spell.id)))
            for spell in creature.spells
            if able and not objection(spells.check_able, creature, spell, Cast(spell.id))
        }
        self.powers = {
            id: AttackOption(creature, spells.cast_spell_of(creature, UsePower(id)), trait.power)
            for id, trait in (powers.granted(creature).items() if able else ())
        }
        self.recoveries = [
            (_recovery(it.payload, creature), it.clause.stopped_by)
            for it in traits.riders(creature, "turn-start")
            if it.clause.shape != "around"
        ]
        self.recovery = sum([amount for amount, _ in self.recoveries])
        """The hit points that it gains as each turn starts, or loses if negative."""

    def _second_blow(self, creature: Creature) -> AttackOption | None:
        if not (self.weapons and creature.allowed("full-attack")):
            return None
        weapon = attacks.weapons_in_turn(creature, second=True)[0]
        spent = weapon.is_thrown or (weapon.weapon and weapon.weapon.loads)
        return None if spent else next(it for it in self.weapons if it.means == weapon)


def has_spare_weapon(creature: Creature) -> bool:
    """Whether it would have something to fight with, after throwing what it holds."""
    return any(it.weapon for it in creature.pack) or any(it.is_natural for it in creature.hands)


def stance_of(creature: Creature, loadout: Loadout) -> int:
    """What the way it spent its last turn adds to its AC."""
    in_a_stance = creature.full_defence or creature.defensive or creature.charged
    return total(strike.armour_class(creature)) - loadout.ac if in_a_stance else 0


def _recovery(payload: Payload, creature: Creature) -> float:
    return (payload.healing.mean if payload.healing else 0) - outcomes.of_payload(payload, creature).damage


def loadout_of(creature: Creature) -> Loadout:
    hands = tuple([item if item.loaded else replace(item, loaded=True) for item in creature.hands])
    effects = tuple([Effect(effect.trait, power=effect.power) for effect in creature.effects])
    return _loadout(creature.sheet, hands, effects, _kept(creature))


@lru_cache(maxsize=512)
def _loadout(
    sheet: Sheet, hands: tuple[Item, ...], effects: tuple[Effect, ...], rest: tuple[Any, ...]
) -> Loadout:
    fresh = Creature.fresh("user", sheet, "blue", (0, 0))
    return Loadout(replace(fresh, hands=hands, effects=effects, **dict(zip(_KEPT, rest, strict=True))))


@lru_cache(maxsize=256)
def option_for(loadout: Loadout, what: Item | CastSpell) -> AttackOption:
    return AttackOption(loadout.creature, what)


class Matchup:
    """One attack option against one loadout."""

    def __init__(self, option: AttackOption, loadout: Loadout) -> None:
        self._option, self._target = option, loadout.creature.copy()
        self._target.id = "target"
        self._defences: dict[Defence, Check] | None = None
        self._harms: dict[object, ExpectedHarm] = {}
        self._strikes: dict[object, Strike] = {}
        self._landings: dict[object, tuple[Landing, ...]] = {}
        self._outcomes: dict[object, Outcome] = {}

    def unhurt(
        self, reacts: bool, situation: Situation = PLAIN, aid: int = 0, stance: int = 0
    ) -> ExpectedHarm:
        """To one with hit points to spare."""
        return self.harm(_UNHURT, situation, aid, stance, reacts)

    def harm(
        self,
        hp: int,
        situation: Situation,
        aid: int,
        stance: int,
        reacts: bool,
        guards: tuple[Check, ...] = (),
    ) -> ExpectedHarm:
        """`aid` is added to the attack roll, and `stance` to the AC. `guards` are its friends' Blocks."""
        key = hp, situation, aid, stance, reacts, guards
        if (found := self._harms.get(key)) is None:
            self._target.hp = hp
            rolled = self._option.rolled
            found = (
                self._of_strike(self.strike(situation, aid, stance), reacts, guards)
                if rolled
                else self._of_payload()
            )
            self._harms[key] = found
        return found

    def strike(self, situation: Situation, aid: int = 0, stance: int = 0) -> Strike:
        if (key := (situation, aid, stance)) not in self._strikes:
            option = self._option
            ray_damage = option.cast_spell.damage if option.cast_spell else None
            blow = strike.strike_in(situation, option.user, self._target, option.means, ray_damage)
            if aid:
                blow.check = replace(blow.check, modifiers=(*blow.check.modifiers, Modifier(aid, "", "")))
            blow.armour += (Modifier(stance, "", ""),)
            self._strikes[key] = blow
        return self._strikes[key]

    def _of_strike(self, blow: Strike, reacts: bool, guards: tuple[Check, ...]) -> ExpectedHarm:
        # The target's hit points sway its choice of defence only through what a rider deals.
        hp = blow.target.hp
        deciding = (hp, blow.riders, blow.part) if blow.riders_deal_damage else None
        key = blow.check.bonus, blow.ac, blow.damage, blow.resisted, reacts, guards, deciding
        if key not in self._landings:
            if self._defences is None:
                self._defences = defence.defences_in_the_open(blow)
            self._landings[key] = odds.landings(blow, self._defences if reacts else {}, guards)
        found, overkill = odds.summed(
            blow, self._landings[key], self._outcome if blow.riders else outcomes.of_hit
        )
        payloads = tuple([(rider.payload, rider.chance) for rider in found.riders])
        return ExpectedHarm(
            found.hit, found.critical, found.damage - overkill, found.drops, payloads, blow.kind
        )

    def _outcome(self, blow: Strike, critical: bool, parried: int) -> Outcome:
        key = blow.target.hp, blow.damage, blow.resisted, blow.riders, blow.part, critical, parried
        if key not in self._outcomes:
            self._outcomes[key] = outcomes.of_hit(blow, critical, parried)
        return self._outcomes[key]

    def _of_payload(self) -> ExpectedHarm:
        option, target = self._option, self._target
        assert option.cast_spell
        if option.cast_spell.spell.shape == "seen" and not space.makes_out(option.user, target):
            return NO_HARM
        payload = option.cast_spell.payload
        if not (zone := payload.zone):
            return harm_of(payload, target)
        laid = zones.payload_of(Patch(target.at, zone, payload.dc))
        return NO_HARM if zones.spares(zone, target) else harm_of(laid, target)


@lru_cache(maxsize=2048)
def harm_to(loadout: Loadout, hp: int, payload: Payload) -> ExpectedHarm:
    return harm_of(payload, loadout.creature.changed(hp=hp))


def harm_of(payload: Payload, target: Creature) -> ExpectedHarm:
    outcome = outcomes.of_payload(payload, target)
    lands = 1.0 if payload.half and payload.damage else 1 - outcomes.save_chance(payload, target)
    payloads = ((payload, outcome.riders[0]),) if payload.leaves_something else ()
    return ExpectedHarm(lands, 0, outcome.damage - outcome.overkill, outcome.drops, payloads, payload.look)


matchup = lru_cache(maxsize=2048)(Matchup)
