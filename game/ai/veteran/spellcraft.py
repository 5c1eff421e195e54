"""What a spell is worth on one creature."""

from dataclasses import replace
from functools import lru_cache

from game.ai.veteran import weights
from game.ai.veteran.duels import Blow, Means, duel, scratch_resolution
from game.ai.veteran.strikes import wound_worth
from game.ai.veteran.survey import Piece, Survey
from game.engine.creature import Creature
from game.engine.dice import Formula, damage_spread
from game.engine.grid import Grid, Path, Square, gap
from game.engine.resolve import effects, harm
from game.engine.rules import defence, space
from game.engine.rules.spells import CastSpell
from game.engine.sheet import PARTS, Part
from game.engine.state import State, Switches

STABLE = 1.0
"""Stopping a friend's bleeding wins no battle, but is worth an idle action."""


def strain_price(me: Piece, cast_spell: CastSpell) -> float:
    """The backlash, and a lower Casting Limit for the slots that are left."""
    if not cast_spell.strain:
        return 0.0
    caster = me.creature
    barred = sum(caster.slots[max(0, caster.casting_limit - 1) :])
    price = weights.STRAIN * (0.5 + min(2, barred) + 2 * (caster.casting_limit == 0))
    if cast_spell.overcast:
        damage, drops = defence.harm_done(damage_spread(cast_spell.backlash), me.hp)
        price += me.loss(Blow(1, 0, damage, drops)) + drops * me.power
    return price


def bane(victim: Piece, means: Means) -> tuple[float, Part | None]:
    """What its side loses by a hostile spell, with the best part to name."""
    assert means.cast_spell
    spell, blow, part = means.cast_spell.spell, victim.blow(means), None
    value, lasting = victim.loss(blow), 0.0
    if spell.knocks_prone and not victim.creature.prone:
        lasting += 0.3 * victim.offence - 0.3 * victim.gain(
            victim.become(replace(victim.creature, prone=True))
        )
    if spell.effect and not victim.creature.under(spell.effect):
        lasting -= _effect(victim, means.cast_spell) * min(spell.rounds, victim.lifetime)
    if spell.wounds:
        worths = {part: wound_worth(victim, part) for part in PARTS}
        part = max(worths, key=worths.__getitem__)
        lasting += worths[part] * victim.lifetime
    return value + lasting * max(0.0, duel(means, victim.build).takes_hold - blow.drops), part


def _effect(piece: Piece, cast_spell: CastSpell) -> float:
    after = piece.creature.copy()
    effects.bestow(scratch_resolution(), replace(after, turns=0), after, cast_spell.spell)
    return piece.gain(piece.become(after))


def boon(survey: Survey, friend: Creature, cast_spell: CastSpell) -> float:
    """What a friendly spell does for a friend."""
    spell, value = (
        cast_spell.spell,
        healing(survey, friend, cast_spell.healing) if cast_spell.healing else 0.0,
    )
    piece = next((piece for piece in survey.pieces if piece.id == friend.id), None)
    if piece and spell.mends and (friend.wounded or friend.disabled):
        value += piece.gain(piece.become(replace(friend, wounded=(), disabled=()))) * piece.lifetime
    if piece and spell.effect and not friend.under(spell.effect):
        weapons = friend.weapons
        if spell.effect == "enchanted" and (not weapons or weapons[0].enchantment):
            return value
        near = any(space.steps_between(friend, foe.creature) <= 3 * foe.creature.speed for foe in survey.foes)
        # Invisibility ends with the first attack.
        rounds = 1 if spell.effect == "invisible" else min(spell.rounds, piece.lifetime)
        value += _effect(piece, cast_spell) * rounds * near * survey.patience
    return value


def healing(survey: Survey, patient: Creature, amount: Formula) -> float:
    piece = next((piece for piece in survey.pieces if piece.id == patient.id), None)
    if piece:
        healed = min(amount.mean, patient.sheet.max_hp - patient.hp)
        value = piece.loss(Blow(1, 0, healed, 0), patient.hp + round(healed))
        if patient.wounded:
            cured = patient.copy()
            harm.remove_wound(scratch_resolution(), cured, None)
            value += piece.gain(piece.become(cured)) * piece.lifetime
        return weights.HEALING * value
    if patient.conscious:
        return 0.0
    # It wakes prone and empty-handed, and so loses a turn of what it has left.
    woken = survey.me.become(replace(patient, hp=0, prone=False, hands=patient.sheet.hands))
    power = 0.6 * weights.ROUNDS_LEFT * woken.offence
    waking = [(patient.hp + roll, chance) for roll, chance in damage_spread(amount) if patient.hp + roll >= 0]
    value = sum([chance * (power + weights.HIT_POINT * hp) for hp, chance in waking])
    return weights.HEALING * value + STABLE * patient.bleeding


def centres(state: State, radius: int, victim: Creature) -> Path:
    """Where a burst could be centred so as to catch a creature."""
    return _centres(state.grid, state.switches, radius, victim.squares)


@lru_cache(maxsize=128)
def _centres(grid: Grid, switches: Switches, radius: int, squares: Path) -> Path:
    state, found = State(grid, {}, switches), dict[Square, None]()
    for square in squares:
        for centre in grid.around(square, radius):
            if space.measure(state, gap(centre, 1, square, 1)) <= radius and grid.has_line(centre, square):
                found[centre] = None
    return tuple(found)
