"""Making an attack: the roll, the confirmation, the reaction and the damage."""

from dataclasses import replace

from game.engine.checks import Refusal
from game.engine.commands import Attack, Charge
from game.engine.creature import Creature
from game.engine.dice import Purpose
from game.engine.events import AttackRolled, Confirmed, Defended, Foiled
from game.engine.gear import Item
from game.engine.questions import Answer, ReactionQuestion
from game.engine.resolve import effects, harm, movement, opportunity, payloads, prepared
from game.engine.resolve.resolution import Attempt, Harm, Resolution
from game.engine.rules import defence, odds
from game.engine.rules.hands import change
from game.engine.rules.movement import roll_paths
from game.engine.rules.opportunity import attack_provocation
from game.engine.rules.strike import Strike, check_attack, declared_strike


async def attack(resolution: Resolution, attacker: Creature, command: Attack | Charge) -> None:
    state = resolution.state
    weapon = check_attack(state, attacker, command)
    attacker.defensive |= command.defensive

    def still_possible() -> None:
        if check_attack(state, attacker, command).id != weapon.id:
            raise Refusal("attack", "The weapon is gone.")

    attempt = Attempt(attacker, still_possible)
    await prepared.interrupt(resolution, attempt, "attacks")
    await opportunity.offer(resolution, attempt, attack_provocation(attacker, weapon))
    if not attempt.goes_on():
        resolution.emit(Foiled(attacker.id))
        return
    blow = declared_strike(state, attacker, command)
    if isinstance(blow.means, Item) and blow.means.weapon and blow.means.weapon.loads:
        change(attacker, blow.means, replace(blow.means, loaded=False))
    await resolve(resolution, blow)


async def resolve(resolution: Resolution, blow: Strike) -> None:
    """Roll a strike, and let what waits for its damage answer."""
    await prepared.after_harm(resolution, await land(resolution, blow))


async def land(resolution: Resolution, blow: Strike) -> list[Harm]:
    attacker, target, check, ac = blow.attacker, blow.target, blow.check, blow.ac
    roll = resolution.roll_aided(attacker, "attack", check, ac)
    threat = roll.success and roll.natural >= blow.threat
    resolution.emit(AttackRolled(attacker.id, target.id, blow.means, roll, blow.armour, threat, blow.part))
    critical = False
    if threat:
        confirmation = resolution.roll(replace(check, name="Confirmation"), ac)
        resolution.emit(Confirmed(attacker.id, target.id, confirmation))
        critical = confirmation.success
    answer, defended = await _react(resolution, blow, roll.total, critical) if roll.success else (None, None)
    effects.end_on(resolution, attacker, "attacking")
    if not roll.success:
        return []

    saved = defended is not None and defended.roll.success
    falls, harms = target.falls, []
    if not saved or (defended and defended.power):
        rolled = resolution.roll_dice(
            blow.damage, Purpose.DAMAGE, blow.damage_modifiers, 2 if critical else 1, blow.added_dice
        )
        amount = max(0, rolled.total - (defended.power if defended else 0))
        part = blow.wounds(critical)
        done = harm.damage(resolution, target, attacker, rolled, amount, part=part, critical=critical)
        if amount and blow.riders:
            more = payloads.set_off(resolution, attacker, blow.riders, target)
            done = Harm(target, amount + more.amount, done.felled or more.felled)
        harms = [done]
    if answer and answer.choice == "roll" and target.falls == falls:
        with resolution.nested():
            await movement.roll_away(resolution, target, answer.path, saved)
    return harms


async def _react(
    resolution: Resolution, blow: Strike, total: int, critical: bool
) -> tuple[Answer | None, Defended | None]:
    state, target = resolution.state, blow.target
    checks = defence.defences(state, blow)
    if not checks:
        return None, None
    outlook = defence.HitOutlook.of(blow, checks, critical)
    paths = roll_paths(state, target) if "roll" in checks else ()
    options = outlook.options(total)
    answer = await resolution.ask(
        ReactionQuestion(
            target.id,
            blow.attacker.id,
            total,
            critical,
            outlook.damage,
            outlook.drops,
            options,
            paths,
            blow.wounds(critical),
            odds.summed(blow, [odds.Landing(critical, 0, 1.0)])[0].riders if blow.riders else (),
        )
    )
    chosen = next((option for option in options if option.defence == answer.choice), None)
    if chosen is None:
        return answer, None
    target.reaction = False
    roll = resolution.roll(chosen.check, total)
    parried = chosen.defence == "parry" and roll.success
    power = defence.parrying_power(target) * (2 if roll.natural == 20 else 1) if parried else 0
    defended = Defended(target.id, blow.attacker.id, chosen.defence, roll, power)
    with resolution.nested():
        resolution.emit(defended)
    return answer, defended
