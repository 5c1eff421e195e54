"""What a casting stands to do, and the chance of getting it off."""

from dataclasses import dataclass

from game.engine.commands import Cast, Use
from game.engine.creature import Creature
from game.engine.dice import Spread, damage_spread
from game.engine.grid import Square
from game.engine.rules import areas, defence, odds, opportunity, rolls, spells, strike
from game.engine.rules.spells import CastSpell
from game.engine.rules.strike import Strike
from game.engine.state import State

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


def forecast(state: State, caster: Creature, command: Cast | Use) -> Forecast:
    """The spell's effect if it is released. Raises a `Refusal` for a target or aim that is not allowed."""
    cast_spell = spells.cast_spell_of(caster, command)
    spell, target = cast_spell.spell, spells.check_target(state, caster, cast_spell.spell, command)
    if target and spell.shape == "ray":
        return Forecast(
            cast_spell, ray=strike.strike(state, caster, target, spell, ray_damage=cast_spell.damage)
        )
    if target:
        return Forecast(cast_spell, caught=(_caught(cast_spell, target),))
    assert command.aim is not None
    caught = tuple(_caught(cast_spell, victim) for victim in areas.caught(state, caster, spell, command.aim))
    return Forecast(cast_spell, areas.area(state, caster, spell, command.aim), caught)


def _caught(cast_spell: CastSpell, victim: Creature) -> Caught:
    spell = cast_spell.spell
    saves = rolls.saving_throw(victim, spell.save).chance(cast_spell.save_dc) if spell.save else None
    spread: Spread = ()
    for amount, chance in damage_spread(cast_spell.damage) if cast_spell.damage else ():
        saved = chance * (saves or 0)
        spread += ((amount, chance - saved), (cast_spell.after_save(amount), saved))
    return Caught(victim, saves, *defence.harm_done(spread, victim.hp))


@dataclass(frozen=True)
class Ways:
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


def ways_to_cast(state: State, caster: Creature, cast_spell: CastSpell) -> Ways | None:
    """None if nobody could strike, so that the two ways are the same."""
    strikers = opportunity.strikers(state, caster)
    if not strikers:
        return None
    unaided = caster.copy()
    unaided.aided = ()
    casting, damage = {caster.hp: 1.0}, 0.0
    for enemy in strikers:
        blow = strike.opportunity_strike(state, enemy, caster)
        chances = odds.odds(blow)
        damage += sum(casting.values()) * chances.damage
        before, casting = casting, {hp: chance * (1 - chances.hit) for hp, chance in casting.items()}
        for hp, chance in before.items():
            # The first check, made at the first loss of HP, uses up any aid.
            check = rolls.concentration_check(caster if hp == caster.hp else unaided)
            for times, lands in ((1, chances.hit - chances.critical), (2, chances.critical)):
                for amount, share in damage_spread(blow.damage, times):
                    if amount <= hp:
                        holds = check.chance(rolls.concentration_dc(amount, cast_spell.spell.level))
                        casting[hp - amount] = casting.get(hp - amount, 0) + chance * lands * share * holds
    defensively = rolls.concentration_check(caster, defensive=True).chance(cast_spell.defensive_dc)
    return Ways(defensively, sum(casting.values()), damage)
