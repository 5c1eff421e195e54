"""Whether an attack may be made, with which weapon, and the strike that it then is."""

from game.engine.checks import Refusal, objection
from game.engine.commands import Attack, Charge, FullAttack
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import gap
from game.engine.rules import space, threat, traits
from game.engine.rules.strike import PLAIN, Situation, Strike, longest_shot, strike
from game.engine.state import State


class OutOfReach(Refusal):
    """A melee weapon cannot strike at that many steps."""


def declared_strike(
    state: State, attacker: Creature, command: Attack | Charge, manner: Situation = PLAIN
) -> Strike:
    """The strike of an attack action, or of a charge that has arrived. Refuses one that is not allowed.

    `manner` says whether it is prepared, or a second blow.
    """
    weapon = check_attack(state, attacker, command, second=manner.second)
    choices = manner._replace(
        charging=isinstance(command, Charge), defensive=command.defensive, part=command.part
    )
    return strike(state, attacker, state.creatures[command.target], weapon, choices)


def opportunity_choices(attacker: Creature, *, moving: bool = False) -> Situation:
    return Situation(defensive=attacker.defensive, opportunity=True, leaving=moving)


def opportunity_strike(state: State, attacker: Creature, target: Creature, *, moving: bool = False) -> Strike:
    weapon = threat.threatening_weapon(state, attacker, target)
    assert weapon
    return strike(state, attacker, target, weapon, opportunity_choices(attacker, moving=moving))


def require_living_enemy(attacker: Creature, target: Creature, rule: str) -> None:
    if target.team == attacker.team:
        raise Refusal(rule, f"{target.name} is not an enemy.")
    if not target.alive:
        raise Refusal(rule, f"{target.name} is out of the fight.")


def check_able(attacker: Creature) -> None:
    if attacker.effects and (refused := traits.ban_refusal(attacker, "actions", "attack")):
        raise refused
    if "weapon-arm" in attacker.disabled:
        raise Refusal("wounds", f"{attacker.name} cannot attack with a Disabled weapon arm.")


def weapons_in_turn(attacker: Creature, *, second: bool) -> list[Item]:
    """In the order that they are tried. Claws and a bite take turns in a full attack."""
    weapons = attacker.weapons or [UNARMED]
    return weapons[1:] + weapons[:1] if second and weapons[0].is_natural else weapons


def check_attack(state: State, attacker: Creature, command: Attack | Charge, *, second: bool = False) -> Item:
    """The weapon that the attack would use from where the attacker stands."""
    target = state.creature(command.target, "attack")
    require_living_enemy(attacker, target, "attack")
    if command.part and not state.switches.active_defence:
        raise Refusal("aimed-strike", "Aimed strikes are off, along with active defence.")
    check_able(attacker)
    refusals = []
    for weapon in [UNARMED] if command.unarmed else weapons_in_turn(attacker, second=second):
        refusal = _unfit(state, attacker, target, weapon, command)
        if refusal is None:
            space.require_line(state, attacker, target)
            return weapon
        refusals.append(refusal)
    raise refusals[0]


def _unfit(
    state: State, attacker: Creature, target: Creature, item: Item, command: Attack | Charge
) -> Refusal | None:
    weapon = item.weapon
    assert weapon
    if not weapon.increment:
        steps, reach = space.steps_between(attacker, target), threat.reach(attacker, item)
        if threat.reaches(state, attacker, item, gap(attacker.at, attacker.span, target.at, target.span)):
            return None
        where = "too close for a reach weapon" if steps < reach.start else "out of reach"
        return OutOfReach("threat", f"{target.name} is {where}.")
    if isinstance(command, Charge):
        return Refusal("charge", "A charge ends in a melee attack.")
    if command.defensive:
        return Refusal("fight-defensively", "Only a melee attack can be made defensively.")
    if not item.loaded:
        return Refusal("crossbow", f"The {item.name.lower()} is not loaded.")
    if attacker.prone and not weapon.loads:
        return Refusal("prone", f"The {item.name.lower()} cannot be shot while prone.")
    if space.distance(state, attacker, target) > longest_shot(item):
        return Refusal("ranged", f"{target.name} is beyond ten range increments.")
    return None


def farthest_attack(attacker: Creature) -> int:
    """No attack with what it holds now is allowed at more steps than this."""
    shots = [longest_shot(it) for it in attacker.weapons if it.loaded]
    return max([threat.longest_reach(attacker), *shots])


def check_second_attack(attacker: Creature) -> None:
    if not attacker.allowed("full-attack"):
        raise Refusal("full-attack", f"{attacker.name} has no second attack.")


def check_full_attack(state: State, attacker: Creature, command: FullAttack) -> None:
    check_second_attack(attacker)
    check_attack(state, attacker, first_blow(command))


def first_blow(command: FullAttack) -> Attack:
    return Attack(command.target, command.defensive)


def second_blow(state: State, attacker: Creature, command: FullAttack) -> Attack | None:
    """A full attack's, as things stand. None if it is lost."""
    for target in (state.creatures[command.target], threat.next_target(state, attacker)):
        if target and target.conscious:
            attack = Attack(target.id, command.defensive)
            if not objection(check_attack, state, attacker, attack):
                return attack
    return None


def second_strike(state: State, attacker: Creature, command: FullAttack) -> Strike | None:
    again = second_blow(state, attacker, command)
    return declared_strike(state, attacker, again, Situation(second=True)) if again else None


def cleave_strike(state: State, attacker: Creature, felling: Strike) -> Strike | None:
    """The blow that follows an attack action or a charge that has felled its target, if one does."""
    melee_weapon = not felling.ranged and felling.means is not UNARMED
    if not melee_weapon or attacker.cleaved or not attacker.allowed("cleave"):
        return None
    target = threat.next_target(state, attacker)
    if not (target and (weapon := threat.threatening_weapon(state, attacker, target))):
        return None
    return strike(state, attacker, target, weapon, Situation(defensive=felling.situation.defensive))
