"""Attacks of opportunity."""

from collections.abc import Iterator

from game.engine.checks import Reason
from game.engine.commands import Attack, Cast, Command, FullAttack, Stow, Use
from game.engine.creature import Creature
from game.engine.events import Provocation
from game.engine.gear import UNARMED, Item
from game.engine.grid import Square
from game.engine.rules import attacks, hands, space, spells, threat
from game.engine.spell import Spell
from game.engine.state import State
from game.engine.traits import Trait, Waiver

FALLEN = Reason("Has fallen", "bleeding")
NO_WEAPON = Reason("No melee weapon readied", "opportunity")
NO_THREAT = Reason("Does not threaten that square", "threat")
SPENT = Reason("Has no attack of opportunity left this round", "opportunity")
UNSEEN = Reason("Cannot see its target", "line")
STRUCK = Reason("Has already struck at this movement", "opportunity")


PROVOCATIONS: dict[str, Provocation] = {
    "move": "moving",
    "run": "moving",
    "charge": "moving",
    "stand": "standing",
    "stow": "stowing",
    "pick-up": "picking-up",
    "load": "loading",
    "cast": "casting",
    "use": "using",
    "first-aid": "first-aid",
    "treat": "treating",
    "give": "giving",
    "shove": "manoeuvre",
    "trip": "manoeuvre",
}
"""The kinds of command that provoke as a rule. `provocation` knows the exceptions."""
_WAIVERS: dict[Provocation, Waiver] = {
    "shooting": "shooting-provokes",
    "unarmed": "unarmed-provokes",
    "casting": "casting-provokes",
    "standing": "standing-provokes",
    "manoeuvre": "manoeuvres-provoke",
}


def provocation(state: State, actor: Creature, command: Command) -> Provocation | None:
    """What a command that is allowed provokes for, if it does. For a charge, that is its movement."""
    return _unless_waived(actor, *_cause(state, actor, command))


def waived_by(state: State, actor: Creature, command: Command) -> Trait | None:
    """The trait but for which the command would provoke."""
    kind, weapon = _cause(state, actor, command)
    held = actor.held_traits(attacking=weapon is not None, weapon=weapon)
    return next((it for it, _ in held if kind in _WAIVERS and _WAIVERS[kind] in it.waives), None)


def _cause(state: State, actor: Creature, command: Command) -> tuple[Provocation | None, Item | None]:
    if isinstance(command, FullAttack):
        command = attacks.first_blow(command)
    if isinstance(command, Attack):
        weapon = attacks.check_attack(state, actor, command)
        return _weapon_cause(weapon), weapon
    kind = PROVOCATIONS.get(command.do)
    if isinstance(command, Cast | Use) and spells.spell_of(actor, command):
        kind = None if command.defensive else "casting"
    elif isinstance(command, Stow) and not hands.check_held(state, actor, command).weapon:
        kind = None
    return kind, None


def _weapon_cause(weapon: Item) -> Provocation | None:
    return "shooting" if weapon.is_ranged else "unarmed" if weapon is UNARMED else None


def attack_provocation(attacker: Creature, means: Item | Spell) -> Provocation | None:
    """What attacking with a weapon, or openly with a spell, provokes for."""
    if isinstance(means, Spell):
        return _unless_waived(attacker, "casting")
    return _unless_waived(attacker, _weapon_cause(means), means)


def _unless_waived(
    actor: Creature, kind: Provocation | None, weapon: Item | None = None
) -> Provocation | None:
    return None if kind in _WAIVERS and actor.waives(_WAIVERS[kind], weapon) else kind


def why_unarmed(creature: Creature) -> Reason:
    """For one with nothing that it could strike with."""
    if not creature.conscious:
        return FALLEN
    trait = creature.forbidden("actions")
    return Reason(f"Cannot act: {trait.name}", trait.id) if trait else NO_WEAPON


def hindrances(state: State, enemy: Creature, target: Creature, *, moving: bool) -> Iterator[Reason]:
    """Every reason why an enemy gets no attack when `target` provokes. None means that it does."""
    if not threat.threatens(state, enemy, target):
        yield NO_THREAT if threat.melee_weapons(enemy) else why_unarmed(enemy)
    if enemy.opportunities <= 0:
        yield SPENT
    if moving and (enemy.id, target.id) in state.turn.struck:
        yield STRUCK
    if not space.sees(state, enemy, target):
        yield UNSEEN


def may_strike(state: State, enemy: Creature, target: Creature, *, moving: bool = False) -> bool:
    if (
        enemy.team == target.team
        or not enemy.conscious
        or space.steps_between(enemy, target) > threat.longest_reach(enemy)
    ):
        return False
    return next(hindrances(state, enemy, target, moving=moving), None) is None


def strikers(state: State, target: Creature, *, moving: bool = False) -> list[Creature]:
    """Who could strike if `target` provoked where it stands, in the order they would."""
    return [enemy for enemy in state.in_order() if may_strike(state, enemy, target, moving=moving)]


def striking_zone(state: State, enemy: Creature, target: Creature, *, moving: bool = False) -> list[Square]:
    """Every place where `target` could stand in which the enemy would strike if it provoked."""
    zone = [
        at
        for weapon in threat.melee_weapons(enemy)
        for at in threat.places_in_reach(state, enemy, weapon, target.span, enemy)
    ]
    # Within its reach and with a line, where the target stands makes no more difference.
    strikes = zone and may_strike(state, enemy, target.placed(zone[0]), moving=moving)
    return list(dict.fromkeys(zone)) if strikes else []
