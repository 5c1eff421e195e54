"""Making an attack: the roll, the confirmation, the reaction and the damage."""

from dataclasses import replace

from game.engine.checks import Refusal
from game.engine.commands import Attack, Charge
from game.engine.creature import Creature
from game.engine.events import AttackRolled, Confirmed, Defended, Foiled
from game.engine.gear import UNARMED, Item
from game.engine.questions import Answer, ReactionQuestion
from game.engine.rules import (
    defence,
    effects,
    hands,
    harm,
    movement,
    opportunity,
    prepared,
    rolls,
    strike,
    walking,
)
from game.engine.rules.strike import Strike
from game.engine.table import Act, Harm, Table


async def attack(table: Table, attacker: Creature, command: Attack | Charge) -> None:
    state = table.state
    weapon = strike.check_attack(state, attacker, command)
    attacker.defensive |= command.defensive

    def still_possible() -> None:
        if strike.check_attack(state, attacker, command).id != weapon.id:
            raise Refusal("attack", "The weapon is gone.")

    act = Act(attacker, still_possible)
    await prepared.interrupt(table, act, "attacks")
    if weapon is UNARMED or weapon.is_ranged:
        await opportunity.offer(table, act, "shooting" if weapon.is_ranged else "unarmed")
    if not act.goes_on():
        table.emit(Foiled(attacker.id))
        return
    blow = strike.declared_strike(state, attacker, command)
    if isinstance(blow.means, Item) and blow.means.weapon and blow.means.weapon.loads:
        hands.change(attacker, blow.means, replace(blow.means, loaded=False))
    await resolve(table, blow)


async def resolve(table: Table, blow: Strike) -> None:
    """Roll a strike, and let what waits for its damage answer."""
    await prepared.after_harm(table, await land(table, blow))


async def land(table: Table, blow: Strike) -> list[Harm]:
    attacker, target, check, ac = blow.attacker, blow.target, blow.check, blow.ac
    roll = rolls.roll_aided(table, attacker, "attack", check, ac)
    threat = roll.success and roll.natural >= blow.threat
    table.emit(AttackRolled(attacker.id, target.id, blow.means, roll, blow.armour, threat, blow.part))
    critical = False
    if threat:
        confirmation = table.roll(replace(check, name="Confirmation"), ac)
        table.emit(Confirmed(attacker.id, target.id, confirmation))
        critical = confirmation.success
    answer, defended = await _react(table, blow, roll.total, critical) if roll.success else (None, None)
    effects.reveal(table, attacker)
    if not roll.success:
        return []

    saved = defended is not None and defended.roll.success
    falls, harms = target.falls, []
    if not saved or (defended and defended.power):
        rolled = table.roll_dice(blow.damage, "Damage", blow.damage_modifiers, 1 + critical)
        amount = max(0, rolled.total - (defended.power if defended else 0))
        part = blow.wounds(critical)
        harms = [harm.damage(table, target, attacker, rolled, amount, part=part, critical=critical)]
    if answer and answer.choice == "roll" and target.falls == falls:
        with table.nested():
            await walking.roll_away(table, target, answer.path, saved)
    return harms


async def _react(
    table: Table, blow: Strike, total: int, critical: bool
) -> tuple[Answer | None, Defended | None]:
    state, target = table.state, blow.target
    checks = defence.defences(state, blow)
    if not checks:
        return None, None
    outlook = defence.Outlook(blow, checks, critical)
    paths = movement.roll_paths(state, target) if "roll" in checks else ()
    options = outlook.options(total)
    answer = await table.ask(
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
        )
    )
    chosen = next((option for option in options if option.defence == answer.choice), None)
    if chosen is None:
        return answer, None
    target.reaction = False
    roll = table.roll(chosen.check, total)
    parried = chosen.defence == "parry" and roll.success
    power = defence.parrying_power(target) * (2 if roll.natural == 20 else 1) if parried else 0
    defended = Defended(target.id, blow.attacker.id, chosen.defence, roll, power)
    with table.nested():
        table.emit(defended)
    return answer, defended
