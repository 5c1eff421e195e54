"""What a wound or lying prone does, found by putting the rules to a plain creature with and without it."""

from functools import cache
from typing import NamedTuple, get_args

from game.engine.checks import Check, objection, total
from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.gear import Item, Shield, Weapon
from game.engine.rules import attacks, defence, movement, rolls, strike, wounds
from game.engine.sheet import Part, Sheet
from game.engine.spell import Spell
from game.engine.traits import Save

_DAMAGE = Formula((6,))
_SWORD = Item("sword", "a one-handed weapon", weapon=Weapon(_DAMAGE))
_GREATSWORD = Item("greatsword", "a two-handed weapon", hands=2, weapon=Weapon(_DAMAGE))
_SHIELD = Item("shield", "a shield", shield=Shield(1, 1))
_RAY = Spell("ray", "Ray", 0, "ray")


class WoundEffects(NamedTuple):
    rolls: tuple[str, ...]
    """These have Disadvantage while the part is Wounded, and fail once it is Disabled."""
    blinds: bool
    """This and the rest are for a Disabled part."""
    speed_share: float
    stops_attacks: bool
    barred_gaits: tuple[str, ...]
    dropped: tuple[str, ...]


class ProneEffects(NamedTuple):
    melee_attack: int
    melee_ac: int
    ranged_ac: int


def _plain(*hands: Item) -> Creature:
    return Creature.fresh("", Sheet(hands=hands, trained=(_SWORD.id, "shields")), "blue", (0, 0))


def _disabled(part: Part, *hands: Item) -> Creature:
    creature = _plain(*hands)
    creature.disabled = (part,)
    return creature


def _hindered_rolls(part: Part) -> tuple[str, ...]:
    creature = _plain(_SWORD, _SHIELD)
    creature.wounded = (part,)
    one_handed = strike.attack_check(creature, _SWORD, ())
    checks: dict[str, Check | None] = {
        "attacks": one_handed,
        "two-handed attacks": None if one_handed.edge else strike.attack_check(creature, _GREATSWORD, ()),
        "rays": strike.attack_check(creature, _RAY, ()),
        "Blocking": defence.block_check(creature),
        "Dodging": defence.dodge_check(creature),
        "Parrying": defence.parry_check(creature),
        "Concentration": rolls.concentration_check(creature),
        "Heal": rolls.heal_check(creature),
    } | {save.title(): rolls.saving_throw(creature, save) for save in get_args(Save)}
    return tuple(name for name, check in checks.items() if check and check.disadvantage)


@cache
def wound_effects(part: Part) -> WoundEffects:
    creature, gear = _disabled(part), (_SWORD, _GREATSWORD, _SHIELD)
    return WoundEffects(
        _hindered_rolls(part),
        creature.blinded,
        creature.speed / _plain().speed,
        objection(attacks.check_able, creature) is not None,
        tuple(gait for gait in (*movement.MOST_SPEEDS, "step") if movement.hindrance(creature, gait)),
        tuple(item.name for item in gear if wounds.next_to_drop(_disabled(part, item), part)),
    )


@cache
def prone_effects() -> ProneEffects:
    upright, prone = _plain(), _plain()
    prone.prone = True

    def attack(attacker: Creature, target: Creature, means: Item | Spell) -> strike.Strike:
        return strike.strike_in(strike.PLAIN, attacker, target, means, _DAMAGE)

    ac = total(strike.armour_class(upright))
    return ProneEffects(
        attack(prone, upright, _SWORD).check.bonus - attack(upright, upright, _SWORD).check.bonus,
        attack(upright, prone, _SWORD).ac - ac,
        attack(upright, prone, _RAY).ac - ac,
    )
