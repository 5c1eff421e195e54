"""What a casting stands to do, and the chance of getting it off."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from game.engine.checks import objection
from game.engine.commands import Cast, Use, UsePower
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries.ground import PushCourse, area_pushes, hazard
from game.engine.rules import attacks, odds, opportunity, outcomes, powers, rolls, spells, strike, zones
from game.engine.rules.outcomes import Standing
from game.engine.rules.spells import CastSpell
from game.engine.rules.strike import Strike
from game.engine.spell import Spell
from game.engine.state import Patch, State
from game.engine.traits import Effect, Payload

_SPELL_WORTH = 10
"""In hit points, to set the chance of losing a spell against the blows that casting it openly invites."""


@dataclass(frozen=True)
class Caught:
    creature: Creature
    saves: float | None
    """Its chance, if the spell allows a save."""
    damage: float
    drops: float


@dataclass(frozen=True)
class Forecast:
    cast_spell: CastSpell
    squares: tuple[Square, ...] = ()
    caught: tuple[Caught, ...] = ()
    ray: Strike | None = None
    """A melee touch's too."""
    pushes: tuple[PushCourse, ...] = ()
    """If nobody saves."""

    @property
    def everyone(self) -> tuple[Caught, ...]:
        """With a ray's target, whose chance to be missed stands as its save."""
        if self.ray is None:
            return self.caught
        chances = odds.odds(self.ray)
        return (Caught(self.ray.target, 1 - chances.hit, chances.damage, chances.drops),)


def forecast(state: State, caster: Creature, command: spells.Magic) -> Forecast:
    """The spell's effect if it is released. Raises a `Refusal` for a target or aim that is not allowed."""
    cast_spell = spells.cast_spell_of(caster, command)
    spell, target = cast_spell.spell, spells.check_target(state, caster, cast_spell.spell, command)
    if target and spell.is_attack:
        return Forecast(
            cast_spell, ray=strike.strike(state, caster, target, spell, ray_damage=cast_spell.damage)
        )
    payload, victims = cast_spell.payload, spells.victims(state, caster, spell, command)
    squares = spells.squares_of(state, caster, spell, command)
    if isinstance(command, UsePower) and powers.power_of(caster, command.power)[1].winds_up:
        victims = [] if powers.is_wasted(caster, command.power) else [v for v in victims if v.id != caster.id]
    if payload.zone:
        caught = tuple(_in_new_zone(state, payload, victim) for victim in victims)
    else:
        caught = tuple(_caught(payload, victim) for victim in victims)
    courses = area_pushes(state, caster, victims, payload.pushes) if payload.pushes else []
    return Forecast(cast_spell, squares, caught, pushes=tuple(courses))


def _caught(payload: Payload, victim: Creature) -> Caught:
    outcome = outcomes.of_payload(payload, victim)
    saves = outcomes.save_chance(payload, victim) if payload.save else None
    return Caught(victim, saves, outcome.damage, outcome.drops)


def _in_new_zone(state: State, payload: Payload, victim: Creature) -> Caught:
    assert payload.zone
    patch = Patch(victim.at, payload.zone, payload.dc)
    risk = hazard(patch, victim, victim.at) if zones.heeds(state, victim, patch) else None
    return Caught(victim, risk.saves, risk.damage, risk.drops) if risk else Caught(victim, None, 0, 0)


@dataclass(frozen=True)
class CastingOdds:
    """For a threatened caster, the chance of releasing the spell each way."""

    defensively: float
    openly: float
    """Taking every attack of opportunity, with no Reaction."""
    damage: float
    """The mean that those attacks deal."""

    @property
    def defensive_is_best(self) -> bool:
        return self.defensively >= self.openly - self.damage / _SPELL_WORTH

    @property
    def best(self) -> float:
        return self.defensively if self.defensive_is_best else self.openly


def casting_odds(state: State, caster: Creature, command: spells.Magic) -> CastingOdds | None:
    """None if nobody could strike, so that the two ways are the same."""
    cast_spell = spells.cast_spell_of(caster, command)
    spell, strikers = cast_spell.spell, opportunity.strikers(state, caster)
    if isinstance(command, UsePower) or not strikers or not opportunity.attack_provocation(caster, spell):
        return None
    unaided = caster.copy()
    unaided.aided = ()

    @cache
    def holds(effects: tuple[Effect, ...], amount: int, first: bool) -> float:
        # The first check, made at the first loss of HP, uses up any aid.
        checker = (caster if first else unaided).copy()
        checker.effects = effects
        return rolls.concentration_check(checker).chance(rolls.concentration_dc(amount, spell.level))

    def concentrates(now: Standing, amount: int) -> float:
        return (
            holds(now.effects, amount, bool(caster.aided) and now.hp + amount == caster.hp)
            if now.hp >= 0
            else 0.0
        )

    casting, damage = {Standing.of(caster): 1.0}, 0.0
    for enemy in strikers:
        before, casting = casting, defaultdict(float)
        for standing, chance in before.items():
            target = standing.put_on(caster)
            if not (target.can_act and opportunity.may_strike(state, enemy, target)):
                casting[standing] += chance
                continue
            blow = attacks.opportunity_strike(state, enemy, target)
            chances = odds.odds(blow)
            damage += chance * chances.damage
            casting[standing] += chance * (1 - chances.hit)
            for critical, _, lands in odds.landings(blow, {}):
                for after, share in outcomes.after_hit(blow, critical, 0, concentrates)[0].items():
                    if share:
                        casting[after] += chance * lands * share
    openly = sum(
        chance for standing, chance in casting.items() if _can_finish(standing.put_on(caster), spell, command)
    )
    defensively = rolls.concentration_check(caster, defensive=True).chance(cast_spell.defensive_dc)
    return CastingOdds(defensively, openly, damage)


def _can_finish(caster: Creature, spell: Spell, command: Cast | Use) -> bool:
    cannot_see = caster.blinded and spell.shape == "seen"
    return caster.can_act and not cannot_see and not objection(spells.check_able, caster, spell, command)
