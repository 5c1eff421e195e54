"""Asking for an active defence, and rolling it."""

from typing import NamedTuple

from game.engine.checks import Check, Roll
from game.engine.creature import Creature
from game.engine.events import Defence, Defended
from game.engine.grid import Path
from game.engine.questions import ReactionQuestion
from game.engine.resolve.resolution import Resolution
from game.engine.rules import defence, odds
from game.engine.rules.movement import roll_paths
from game.engine.rules.outcomes import Outcome
from game.engine.rules.strike import Strike


class Reaction(NamedTuple):
    succeeded: bool = False
    parried: int = 0
    roll: Path | None = None
    """Where a Dodge & Roll is to go."""


NONE = Reaction()


async def answer(resolution: Resolution, blow: Strike, attack: Roll, critical: bool) -> Reaction:
    """Each guard is asked in turn, and then the target."""
    state = resolution.state
    if not attack.success:
        return await _offer(resolution, blow.target, defence.against_a_miss(state, blow), blow, attack, False)
    for id, check in defence.guards(state, blow).items():
        reaction = await _offer(resolution, state.creatures[id], {"block": check}, blow, attack, critical)
        if reaction.succeeded:
            return reaction
    return await _offer(resolution, blow.target, defence.defences(state, blow), blow, attack, critical)


async def _offer(
    resolution: Resolution,
    who: Creature,
    checks: dict[Defence, Check],
    blow: Strike,
    attack: Roll,
    critical: bool,
) -> Reaction:
    if not checks:
        return NONE
    hit, protects = attack.success, blow.target.id if who.id != blow.target.id else None
    outlook = (
        defence.HitOutlook.of(blow, checks, critical)
        if hit
        else defence.HitOutlook(checks, {0: Outcome(0, 0, 0)})
    )
    options = outlook.options(attack.total)
    given = await resolution.ask(
        ReactionQuestion(
            who.id,
            blow.attacker.id,
            attack.total,
            critical,
            outlook.damage,
            outlook.drops,
            options,
            roll_paths(resolution.state, who) if "roll" in checks else (),
            blow.wounds(critical) if hit else None,
            odds.summed(blow, [odds.Landing(critical, 0, 1.0)])[0].riders if hit and blow.riders else (),
            protects,
            not hit,
            blow.attacker.id in resolution.first_blows,
        )
    )
    chosen = next((option for option in options if option.defence == given.choice), None)
    if chosen is None:
        return NONE
    who.reaction = False
    roll = resolution.roll_aided(who, defence.SKILLS[chosen.defence], chosen.check, attack.total)
    parries = chosen.defence == "parry" and roll.success
    power = defence.parrying_power(who) * (2 if roll.natural == 20 else 1) if parries else 0
    with resolution.nested():
        resolution.emit(Defended(who.id, blow.attacker.id, chosen.defence, roll, power, protects))
    return Reaction(roll.success, power, given.path if chosen.defence == "roll" else None)
