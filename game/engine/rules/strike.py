"""One attack's numbers, each with its reason. The roll, the preview and the AI all read them here."""

from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.checks import Check, Modifier, NamedDice, Reason, named, total
from game.engine.creature import Creature
from game.engine.dice import Formula, Purpose
from game.engine.gear import UNARMED, Item
from game.engine.grid import Square
from game.engine.rules import cover, resistance, rolls, space, threat, traits, wounds
from game.engine.rules.traits import Rider
from game.engine.sheet import SIZE_MODIFIER, Part
from game.engine.spell import Spell
from game.engine.state import State
from game.engine.traits import MOST_RIDERS, DamageKind, Fact

MOST_INCREMENTS = 10

DEFENSIVELY = Modifier(-4, "fighting defensively", "fight-defensively")
CHARGING = Modifier(2, "charge", "charge")
FLANKING = Modifier(2, "flanking", "flanking")
SECOND_ATTACK = Modifier(-5, "second attack", "full-attack")
INTO_MELEE = Modifier(-4, "into melee", "ranged")

# To AC.
COVER = Modifier(4, "cover", "cover")
FULL_DEFENCE = Modifier(4, "full defence", "full-defence")
DEFENDING = Modifier(2, "fighting defensively", "fight-defensively")
CHARGED = Modifier(-2, "charged", "charge")

_BASE_AC = Modifier(10, "base", "attack")
_SIZES = {size: Modifier(value, "size", "size") for size, value in SIZE_MODIFIER.items()}
_RAY: frozenset[Fact] = frozenset(["ranged"])
_TOUCH: frozenset[Fact] = frozenset(["melee"])
_SHOT: frozenset[Fact] = frozenset(["ranged", "weapon", "armed"])
_BLOW: frozenset[Fact] = frozenset(["melee", "weapon", "armed"])
_PUNCH: frozenset[Fact] = frozenset(["melee", "weapon"])


class Situation(NamedTuple):
    """All that an attack depends on besides the two creatures and the weapon or spell."""

    flanking: bool = False
    into_melee: bool = False
    cover: bool = False
    increments: int = 0
    """Of range, beyond the first."""
    charging: bool = False
    defensive: bool = False
    opportunity: bool = False
    part: Part | None = None
    leaving: bool = False
    """It is an attack of opportunity for leaving a square."""
    prepared: bool = False
    second: bool = False
    """It is the second blow of a full attack."""
    auras: tuple[Modifier, ...] = ()


PLAIN = Situation()


@dataclass
class Strike:
    attacker: Creature
    target: Creature
    means: Item | Spell
    ranged: bool
    check: Check
    armour: tuple[Modifier, ...]
    threat: int
    damage: Formula
    damage_modifiers: tuple[Modifier, ...]
    """The parts of the damage formula's bonus."""
    added_dice: tuple[NamedDice, ...]
    """The last of the damage formula's dice, which traits add."""
    riders: tuple[Rider, ...]
    """What follows, in order, if it deals damage and leaves its target conscious."""
    situation: Situation
    resisted: resistance.Resisted
    flanker: Creature | None = None
    cover: Square | None = None
    """A square that gives the target cover."""

    @property
    def riders_deal_damage(self) -> bool:
        return any(rider.payload.damage for rider in self.riders)

    @property
    def kind(self) -> DamageKind | None:
        return damage_kind(self.means)

    @property
    def part(self) -> Part | None:
        return self.situation.part

    def wounds(self, critical: bool) -> Part | None:
        return self.part if self.part and (critical or wounds.any_hit_wounds(self.target)) else None

    @property
    def ac(self) -> int:
        return total(self.armour)


def armour_class(
    creature: Creature, *, touch: bool = False, facts: Set[Fact] = frozenset()
) -> tuple[Modifier, ...]:
    """AC before prone and cover, against an attack of which `facts` hold."""
    sheet, worn = creature.sheet, creature.sheet.armour
    agility = sheet.modifier("agility") if creature.hp >= 0 else -5
    parts = [
        _BASE_AC,
        _SIZES[sheet.size],
        Modifier(min(agility, worn.agility_cap) if worn else agility, "Agility", "attack"),
    ]
    if not touch:
        if worn:
            parts.append(Modifier(worn.ac, worn.name.lower(), "attack"))
        if shields := creature.shields:
            parts.append(Modifier(max([shield.ac for shield in shields]), "shield", "hands"))
        if sheet.natural_armour:
            parts.append(Modifier(sheet.natural_armour, "natural armour", "attack"))
    if creature.full_defence:
        parts.append(FULL_DEFENCE)
    if creature.defensive:
        parts.append(DEFENDING)
    if creature.charged:
        parts.append(CHARGED)
    return named(*parts, *traits.modifiers(creature, "ac", facts))


def weapon_ability(creature: Creature, weapon: Item) -> Modifier:
    if weapon.is_ranged:
        return rolls.ability(creature, "agility")
    if weapon.weapon and weapon.weapon.finesse:
        return rolls.ability(creature, "strength", "agility")
    return rolls.ability(creature, "strength")


def damage_kind(means: Item | Spell) -> DamageKind | None:
    return means.look if isinstance(means, Spell) else means.weapon.deals if means.weapon else None


def is_ranged(means: Item | Spell) -> bool:
    return means.shape != "melee" if isinstance(means, Spell) else means.is_ranged


def usual_facts(means: Item | Spell) -> frozenset[Fact]:
    """What holds of every attack with it."""
    if isinstance(means, Spell):
        return _RAY if is_ranged(means) else _TOUCH
    return _SHOT if means.is_ranged else _PUNCH if means is UNARMED else _BLOW


def bare_attack_bonus(creature: Creature, means: Item | Spell) -> tuple[Modifier, ...]:
    """Base attack, ability and size."""
    if isinstance(means, Item):
        ability = weapon_ability(creature, means)
    elif is_ranged(means):
        ability = rolls.ability(creature, "agility")
    else:
        ability = rolls.ability(creature, "strength", "agility")
    return Modifier(creature.sheet.base_attack, "base attack", "attack"), ability, _SIZES[creature.sheet.size]


def attack_bonus(
    creature: Creature, means: Item | Spell, facts: Set[Fact] | None = None
) -> tuple[Modifier, ...]:
    """Base attack, ability, size and traits."""
    weapon = means if isinstance(means, Item) else None
    return named(
        *bare_attack_bonus(creature, means),
        *traits.modifiers(creature, "attack", facts or usual_facts(means), weapon),
    )


class Damage(NamedTuple):
    formula: Formula
    modifiers: tuple[Modifier, ...]
    added_dice: tuple[NamedDice, ...]


def weapon_damage(creature: Creature, weapon: Item, facts: Set[Fact] | None = None) -> Damage:
    assert weapon.weapon
    dice = weapon.weapon.damage
    parts = [Modifier(dice.bonus, weapon.name.lower(), "attack")]
    if weapon.is_thrown:
        parts.append(rolls.ability(creature, "strength"))
    elif not weapon.is_ranged:
        value, label, _ = weapon_ability(creature, weapon)
        if weapon.hands == 2 and value > 0:
            value, label = value * 3 // 2, f"{label}, two hands"
        parts.append(Modifier(value, label, "attack"))
    return _with_traits(dice.dice, parts, creature.additions("damage", facts or usual_facts(weapon), weapon))


def _with_traits(dice: tuple[int, ...], parts: list[Modifier], additions: list[NamedDice]) -> Damage:
    added_dice: tuple[NamedDice, ...] = ()
    for formula, label, rule in additions:
        parts.append(Modifier(formula.bonus, label, rule))
        if formula.dice:
            dice += formula.dice
            added_dice += (NamedDice(Formula(formula.dice), label, rule),)
    modifiers = named(*parts)
    return Damage(Formula(dice, total(modifiers)), modifiers, added_dice)


def arms_for(weapon: Item) -> tuple[Part, ...]:
    return ("weapon-arm", "off-arm") if weapon.hands == 2 else ("weapon-arm",)


def attack_check(
    attacker: Creature, means: Item | Spell, modifiers: tuple[Modifier, ...], target: Creature | None = None
) -> Check:
    disadvantage = (Reason("blinded", "blinded"),) if attacker.blinded else ()
    check = Check(Purpose.ATTACK, modifiers, disadvantage=disadvantage, is_attack=True)
    if target and space.hidden_from(attacker, target):
        check = rolls.hindered(check, Reason("invisible target", "invisible"))
    return rolls.relying_on(attacker, arms_for(means) if isinstance(means, Item) else ("head",), check)


def aiming(part: Part) -> Modifier:
    return Modifier(-8 if part == "head" else -4, f"aiming at the {part.replace('-', ' ')}", "aimed-strike")


def longest_shot(weapon: Item) -> int:
    return MOST_INCREMENTS * weapon.weapon.increment if weapon.weapon else 0


def increments(means: Item | Spell, distance: int) -> int:
    """How many range increments a shot flies beyond the first."""
    increment = means.weapon.increment if isinstance(means, Item) and means.weapon else 0
    return max(0, (distance - 1) // increment) if increment else 0


def facts_of(attacker: Creature, target: Creature, means: Item | Spell, situation: Situation) -> Set[Fact]:
    if not (attacker.has_traits or target.has_traits or (isinstance(means, Item) and means.traits)):
        return usual_facts(means)
    known: dict[Fact, bool] = {
        "flanking": situation.flanking,
        "charging": situation.charging,
        "opportunity": situation.opportunity,
        "leaving": situation.leaving,
        "prepared": situation.prepared,
        "unseen": space.hidden_from(target, attacker),
        "target-prone": target.prone,
        "target-helpless": not target.can_act,
        "target-blinded": target.blinded,
        "target-lighter": target.bulk < attacker.bulk,
    }
    return usual_facts(means).union([fact for fact, holds in known.items() if holds])


def strike_in(
    situation: Situation,
    attacker: Creature,
    target: Creature,
    means: Item | Spell,
    ray_damage: Formula | None = None,
) -> Strike:
    """The attack's numbers, with no look at the board. So it can be asked about what might be."""
    weapon = means if isinstance(means, Item) else None
    ranged, facts = is_ranged(means), facts_of(attacker, target, means, situation)
    bonus = [*attack_bonus(attacker, means, facts), *situation.auras]
    if situation.second:
        bonus.append(SECOND_ATTACK)
    if situation.defensive:
        bonus.append(DEFENSIVELY)
    if situation.charging:
        bonus.append(CHARGING)
    if attacker.aided:
        bonus.append(rolls.aided(attacker, "attack"))
    if situation.part:
        bonus.append(aiming(situation.part))
    if situation.into_melee and not attacker.waives("into-melee", means):
        bonus.append(INTO_MELEE)
    if situation.increments:
        bonus.append(Modifier(-2 * situation.increments, "range", "ranged"))
    if attacker.prone and not ranged:
        bonus.append(Modifier(-4, "prone", "prone"))
    if situation.flanking:
        bonus.append(FLANKING)
    armour = armour_class(target, touch=weapon is None, facts=facts)
    if target.prone:
        armour += (Modifier(4 if ranged else -4, "prone", "prone"),)
    if situation.cover and not attacker.waives("cover", means):
        armour += (COVER,)
    if weapon:
        damage = weapon_damage(attacker, weapon, facts)
    else:
        assert ray_damage is not None
        own = [Modifier(ray_damage.bonus, means.name, "casting")]
        damage = _with_traits(ray_damage.dice, own, attacker.additions("damage", facts))
    check = attack_check(attacker, means, named(*bonus), target)
    least = weapon.weapon.threat if weapon and weapon.weapon else 20
    riders = traits.riders(attacker, "hit", facts, weapon)
    if len(riders) > MOST_RIDERS:
        beyond = [it for it in riders if it.payload.rolls_dice][MOST_RIDERS:]
        riders = tuple(it for it in riders if it not in beyond)
    resisted = resistance.against(target, damage_kind(means), facts)
    return Strike(attacker, target, means, ranged, check, armour, least, *damage, riders, situation, resisted)


def read_board(
    state: State, attacker: Creature, target: Creature, means: Item | Spell, choices: Situation = PLAIN
) -> tuple[Situation, Creature | None, Square | None]:
    """The attacker's `choices` with what the board adds to them, and the flanker or the cover, if any."""
    if auras := traits.auras(state, attacker):
        choices = choices._replace(auras=auras)
    if not is_ranged(means):
        ally = threat.flanker(state, attacker, target)
        return (choices._replace(flanking=True) if ally else choices), ally, None
    shelter = cover.covering_square(state, attacker, target)
    engaged = bool(space.engaged_with(state, attacker, target))
    further = increments(means, space.distance(state, attacker, target))
    situation = choices._replace(into_melee=engaged, cover=shelter is not None, increments=further)
    return situation, None, shelter


def strike(
    state: State,
    attacker: Creature,
    target: Creature,
    means: Item | Spell,
    choices: Situation = PLAIN,
    ray_damage: Formula | None = None,
) -> Strike:
    """The attack as it stands now. Whether it is allowed is another question."""
    situation, ally, shelter = read_board(state, attacker, target, means, choices)
    blow = strike_in(situation, attacker, target, means, ray_damage)
    blow.flanker, blow.cover = ally, shelter
    return blow
