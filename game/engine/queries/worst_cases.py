"""The worst that a choice may lead to: a death, a fall, or the blows that follow a failed roll."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.creature import Creature
from game.engine.dice import Spread
from game.engine.grid import Path, Square
from game.engine.queries.rehearsal import Exposure, exposure
from game.engine.questions import ReactionQuestion
from game.engine.rules import areas, attacks, odds, opportunity, outcomes, resistance, threat, traits
from game.engine.rules.spells import CastSpell
from game.engine.rules.strike import Strike
from game.engine.state import State
from game.engine.traits import Payload, Trait


class Peril(NamedTuple):
    """What a payload may do to one creature."""

    creature: Creature
    falls: float
    dies: float


def peril(payload: Payload, victim: Creature) -> Peril:
    if not payload.damage:
        return Peril(victim, 0, 0)
    saves, survivable = outcomes.save_chance(payload, victim), victim.hp + victim.sheet.stamina - 1
    dies = 0.0
    for saved, chance in ((False, 1 - saves), (True, saves)):
        resisted = resistance.against_payload(victim, payload, saved=saved)
        dies += chance * outcomes.of_damage(payload.damage, 1, 0, survivable, resisted).drops
    return Peril(victim, outcomes.of_payload(payload, victim).drops, dies)


def backlash_fells(caster: Creature, cast_spell: CastSpell) -> float:
    """The chance that Overcasting fells one who is as it is now."""
    return outcomes.of_damage(cast_spell.backlash, 1, 0, caster.hp).drops if cast_spell.overcast else 0.0


def caught_by_its_fall(state: State, blow: Strike) -> list[tuple[Trait, Peril]]:
    """The attacker and those of its side on whom the target would burst, if the blow felled it."""
    attacker = blow.attacker
    there = state.with_creatures(attacker)
    return [
        (rider.trait, peril(rider.payload, it))
        for rider in traits.riders(blow.target, "fall")
        for it in areas.reached_from(there, blow.target, rider.clause.shape, rider.clause.range)
        if it.team == attacker.team
    ]


def provoked_fall(state: State, creature: Creature, exposures: Sequence[Exposure]) -> float:
    """The chance that these attacks of opportunity fell it, if all are taken and it makes no defence."""
    if len(exposures) == 1:
        return exposures[0].odds.drops
    left = {creature.hp: 1.0}
    for it in exposures:
        before, left = left, defaultdict(float)
        for loss, share in _losses(state, creature, it):
            for hp, chance in before.items():
                left[max(-1, hp - loss)] += chance * share
    return left.get(-1, 0.0)


def _losses(state: State, creature: Creature, it: Exposure) -> Spread:
    enemy, there = state.creatures[it.enemy], creature.placed(it.at)
    if not threat.threatens(state, enemy, there):
        # It strikes through a door that the plan has yet to open, so only the rehearsal knows the blow.
        return (0, 1 - it.odds.drops), (creature.hp + 1, it.odds.drops)
    blow = attacks.opportunity_strike(state, enemy, there, moving=it.provocation == "moving")
    hits = [
        (creature.hp - after.hp, lands * share)
        for critical, _, lands in odds.landings(blow, {})
        for after, share in outcomes.after_hit(blow, critical)[0].items()
    ]
    return (0, 1 - sum(chance for _, chance in hits)), *hits


def roll_exposures(state: State, roller: Creature, path: Path) -> tuple[Exposure, ...]:
    """The attacks of opportunity on a Dodge & Roll that fails."""
    found: dict[str, Exposure] = {}
    for at in (roller.at, *path)[: len(path)]:
        there = roller.placed(at)
        for enemy in opportunity.strikers(state, there, moving=True):
            if enemy.id not in found:
                found[enemy.id] = exposure(state, enemy, there, "moving")
    return tuple(found.values())


def roll_goes_wrong(question: ReactionQuestion) -> float:
    """The chance that a Dodge & Roll fails and the hit leaves the roller up, to move and provoke."""
    roll = next(it for it in question.options if it.defence == "roll")
    return (1 - roll.chance) * (1 - question.drops)


def safest_rolls(state: State, question: ReactionQuestion) -> dict[Path, tuple[Exposure, ...]]:
    """The safest way to each square of a Dodge & Roll, with what a failure provokes. The safest is first."""
    roller = state.creatures[question.who]
    risks = {path: roll_exposures(state, roller, path) for path in question.paths}
    ends: dict[Square, Path] = {}
    for path in sorted(risks, key=lambda path: (sum(it.odds.damage for it in risks[path]), len(path))):
        ends.setdefault(path[-1], path)
    return {path: risks[path] for path in ends.values()}
