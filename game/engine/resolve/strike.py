"""Making an attack: the roll, the confirmation, the damage and what follows it."""

from dataclasses import replace

from game.engine.checks import Refusal
from game.engine.commands import Attack, Charge, FullAttack
from game.engine.creature import Creature
from game.engine.dice import Purpose
from game.engine.events import AttackRolled, Confirmed, Foiled, Handled, TraitActed
from game.engine.gear import Item
from game.engine.resolve import (
    aftermath,
    effects,
    harm,
    movement,
    opportunity,
    payloads,
    prepared,
    pushes,
    reactions,
)
from game.engine.resolve.resolution import Attempt, Harm, Resolution
from game.engine.rules.attacks import check_attack, cleave_strike, declared_strike, first_blow, second_blow
from game.engine.rules.hands import change, without
from game.engine.rules.opportunity import attack_provocation
from game.engine.rules.strike import Situation, Strike
from game.engine.state import Lying
from game.engine.traits import Verb


async def attack(
    resolution: Resolution, attacker: Creature, command: Attack | Charge, *, second: bool = False
) -> None:
    state = resolution.state
    weapon = check_attack(state, attacker, command, second=second)
    attacker.defensive |= command.defensive

    def still_possible() -> None:
        now = check_attack(state, attacker, command, second=second)
        if (now.id, now.is_ranged) != (weapon.id, weapon.is_ranged):
            raise Refusal("attack", "The weapon is gone.")

    attempt = Attempt(attacker, still_possible)
    await prepared.interrupt(resolution, attempt, "attacks")
    await opportunity.offer(resolution, attempt, attack_provocation(attacker, weapon))
    if not attempt.goes_on():
        resolution.emit(Foiled(attacker.id))
        return
    manner = Situation(prepared=attacker.id in resolution.firing, second=second)
    blow, unbroken = declared_strike(state, attacker, command, manner), Attempt(attacker)
    _expend(resolution, blow)
    harms = await resolve(resolution, blow)
    if (
        any(it.felled for it in harms)
        and unbroken.goes_on()
        and (onward := cleave_strike(state, attacker, blow))
    ):
        attacker.cleaved = True
        _announce(resolution, onward, "cleave")
        await resolve(resolution, onward)


async def full_attack(resolution: Resolution, attacker: Creature, command: FullAttack) -> None:
    unbroken = Attempt(attacker)
    resolution.first_blows.append(attacker.id)
    await attack(resolution, attacker, first_blow(command))
    resolution.first_blows.pop()
    if unbroken.goes_on() and (again := second_blow(resolution.state, attacker, command)):
        await attack(resolution, attacker, again, second=True)


def _announce(resolution: Resolution, blow: Strike, verb: Verb) -> None:
    if trait := blow.attacker.allowed(verb):
        resolution.emit(TraitActed(blow.attacker.id, trait, blow.target.id))


def _expend(resolution: Resolution, blow: Strike) -> None:
    """A crossbow is left empty, and a thrown weapon falls at its target's feet."""
    attacker, held = blow.attacker, blow.attacker.held_weapon
    if not (held and held.weapon and isinstance(blow.means, Item) and blow.means.id == held.id):
        return
    if blow.means.is_thrown:
        attacker.hands = without(attacker.hands, held)
        if not held.weapon.breaks:
            resolution.state.ground += (Lying(blow.target.at, held),)
        resolution.emit(Handled(attacker.id, held, "thrown", blow.target.id))
        effects.loosen_holds(resolution)
    elif held.weapon.loads:
        change(attacker, held, replace(held, loaded=False))


async def resolve(resolution: Resolution, blow: Strike, *, halts: bool = False) -> list[Harm]:
    """Roll a strike, and let what waits for its damage answer. `halts` if damage ends a movement."""
    waiting = len(resolution.fallen)
    harms = await land(resolution, blow, halts=halts)
    aftermath.settle(resolution, waiting)
    await prepared.after_harm(resolution, harms)
    return harms


async def land(resolution: Resolution, blow: Strike, *, halts: bool = False) -> list[Harm]:
    attacker, target, check, ac = blow.attacker, blow.target, blow.check, blow.ac
    roll = resolution.roll_aided(attacker, "attack", check, ac)
    threat = roll.success and roll.natural >= blow.threat
    resolution.emit(AttackRolled(attacker.id, target.id, blow.means, roll, blow.armour, threat, blow.part))
    critical = False
    if threat:
        confirmation = resolution.roll(attacker, replace(check, name="Confirmation"), ac)
        resolution.emit(Confirmed(attacker.id, target.id, confirmation))
        critical = confirmation.success
    reaction = await reactions.answer(resolution, blow, roll, critical)
    effects.end_on(resolution, attacker, "attacking")
    falls, at, prone, harms = target.falls, target.at, target.prone, []
    if roll.success and (reaction.parried or not reaction.succeeded):
        harms = [await _hurt(resolution, blow, critical, reaction.parried)]
        if halts and harms[0].amount and target.conscious:
            resolution.halt(target)
            _announce(resolution, blow, "halt-movers")
    if reaction.roll is not None and target.falls == falls:
        free = (target.at, target.prone) == (at, prone) and target.can_act and not target.forbidden("moving")
        with resolution.nested():
            await movement.roll_away(resolution, target, reaction.roll if free else (), reaction.succeeded)
    return harms


async def _hurt(resolution: Resolution, blow: Strike, critical: bool, parried: int) -> Harm:
    """The damage, and whatever rides on it."""
    attacker, target = blow.attacker, blow.target
    rolled = resolution.roll_dice(
        attacker, blow.damage, Purpose.DAMAGE, blow.damage_modifiers, 2 if critical else 1, blow.added_dice
    )
    done = harm.damage(
        resolution,
        target,
        attacker,
        rolled,
        max(0, rolled.total - parried),
        part=blow.wounds(critical),
        critical=critical,
        kind=blow.kind,
        resisted=blow.resisted,
    )
    falls = target.falls
    for rider in blow.riders if done.amount else ():
        if target.falls == falls and (more := payloads.set_off(resolution, attacker, rider, target)):
            done = Harm(target, done.amount + more.harm.amount, done.felled or more.harm.felled)
            if rider.payload.pushes and not more.saved:
                await pushes.push(resolution, attacker, target, rider.payload.pushes)
    effects.loosen_holds(resolution)
    return done
