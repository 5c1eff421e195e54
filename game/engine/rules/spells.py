"""Whether a spell or scroll may be cast, and at what strength and price."""

from dataclasses import dataclass
from functools import cached_property

from game.engine.checks import Refusal
from game.engine.commands import Cast, Use, UsePower
from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import areas, attacks, hands, powers, space, traits
from game.engine.sheet import Part
from game.engine.spell import Spell
from game.engine.state import State
from game.engine.traits import Payload

Magic = Cast | Use | UsePower
"""The commands that are aimed and resolved as a spell."""


@dataclass(frozen=True)
class CastSpell:
    """One casting of a spell."""

    spell: Spell
    caster_level: int
    save_dc: int
    upcast: int = 0
    overcast: int = 0

    @cached_property
    def payload(self) -> Payload:
        return self.spell.payload(self.caster_level, self.upcast, self.save_dc)

    @property
    def damage(self) -> Formula | None:
        return self.payload.damage

    @property
    def healing(self) -> Formula | None:
        return self.payload.healing

    @property
    def defensive_dc(self) -> int:
        return 15 + self.spell.level

    @property
    def strain(self) -> int:
        return 1 if self.upcast or self.overcast else 0

    @property
    def backlash(self) -> Formula:
        """What Overcasting deals the caster."""
        return Formula((6,)) * self.overcast


def known_spell(caster: Creature, id: str) -> Spell:
    for spell in caster.spells:
        if spell.id == id:
            return spell
    raise Refusal("casting", f"{caster.name} does not know {id}.")


def spell_of(creature: Creature, command: Magic) -> Spell | None:
    """The spell that a command would cast, even from a scroll that is still in the pack."""
    if isinstance(command, Cast):
        return known_spell(creature, command.spell)
    if isinstance(command, UsePower):
        return powers.as_spell(*powers.power_of(creature, command.power))
    item = hands.find(creature.hands + creature.pack, command.item)
    return item.scroll if item else None


def from_a_scroll(spell: Spell) -> CastSpell:
    return CastSpell(spell, max(1, 2 * spell.level - 1), 10 + spell.level)


def cast_spell_of(caster: Creature, command: Magic) -> CastSpell:
    spell = spell_of(caster, command)
    assert spell
    if isinstance(command, UsePower):
        return CastSpell(spell, 1, powers.power_of(caster, command.power)[1].payload.dc)
    if isinstance(command, Use):
        return from_a_scroll(spell)
    training, spare = caster.sheet.caster, caster.casting_limit - spell.level
    assert training
    dc = 10 + spell.level + caster.sheet.modifier(training.ability)
    return CastSpell(spell, training.level, dc, max(0, spare) if command.depth else 0, max(0, -spare))


def has_hand_for(caster: Creature, spell: Spell) -> bool:
    return (
        not spell.needs_hand or caster.free_hands > 0 or any(i.weapon and i.hands == 2 for i in caster.hands)
    )


def has_slot_for(caster: Creature, spell: Spell) -> bool:
    return not spell.level or any(caster.slots[spell.level - 1 : spell.level])


def castable(caster: Creature) -> list[Spell]:
    """The spells that it has a slot for, and need not Overcast."""
    return [it for it in caster.spells if it.level <= caster.casting_limit and has_slot_for(caster, it)]


def check_slot(caster: Creature, spell: Spell) -> None:
    if not has_slot_for(caster, spell):
        raise Refusal("casting", f"{caster.name} has no level {spell.level} slot left.")


def check_depth(caster: Creature, spell: Spell) -> None:
    if not spell.can_upcast:
        raise Refusal("weavestrain", f"{spell.name} gains nothing from Depthcasting.")
    if caster.casting_limit <= spell.level:
        raise Refusal("weavestrain", f"Depthcasting {spell.name} needs a Casting Limit above {spell.level}.")


def check_means(caster: Creature, command: Magic) -> Spell:
    """Refuse a casting that the caster could not make at any target."""
    if isinstance(command, UsePower):
        powers.check_ready(caster, command.power)
        powers.check_footing(caster, command.power)
        return powers.as_spell(*powers.power_of(caster, command.power))
    if isinstance(command, Use):
        scroll = check_readied(caster, command).scroll
        assert scroll
        check_able(caster, scroll, command)
        return scroll
    spell = known_spell(caster, command.spell)
    check_slot(caster, spell)
    if command.depth:
        check_depth(caster, spell)
    check_able(caster, spell, command)
    return spell


def check_able(caster: Creature, spell: Spell, command: Cast | Use) -> None:
    """What the caster needs until the spell is released: eyes for a scroll, else a hand."""
    if refused := traits.ban_refusal(caster, "spells", "cast"):
        raise refused
    if isinstance(command, Use):
        if caster.blinded:
            raise Refusal("use", f"{caster.name} is blinded and cannot read a scroll.")
    elif not has_hand_for(caster, spell):
        raise Refusal("casting", f"{spell.name} needs a free hand.")


def part_named(command: Magic) -> Part | None:
    return None if isinstance(command, UsePower) else command.part


def check_target(state: State, caster: Creature, spell: Spell, command: Magic) -> Creature | None:
    """The creature that the spell is cast at; None for an area, or for those near the caster."""
    if spell.wounds and not part_named(command):
        raise Refusal("casting", f"{spell.name} needs a body part.")
    if spell.is_area:
        areas.check_aim(state, caster, spell, command.aim)
        return None
    rule = "power" if isinstance(command, UsePower) else "casting"
    if spell.is_centred:
        if command.target not in (None, caster.id):
            raise Refusal(rule, f"{spell.name} spreads from {caster.name}, and takes no target.")
        return None
    if not spell.is_friendly:
        return _check_foe(state, caster, spell, state.creature(command.target, rule), rule)
    target = caster if command.target in (None, caster.id) else state.creature(command.target, rule)
    if target is not caster:
        if spell.shape == "self" or target.team != caster.team:
            whom = "its caster" if spell.shape == "self" else "its caster or an ally"
            raise Refusal(rule, f"{spell.name} is for {whom}.")
        space.require_touch(state, caster, target, rule)
    if spell.effect and spell.effect.on_weapon and not target.weapons:
        raise Refusal(rule, f"{target.name} has no weapon readied.")
    if isinstance(command, UsePower) and powers.power_of(caster, command.power)[1].swaps:
        powers.check_swap(state, caster, target)
    return target


def _check_foe(state: State, caster: Creature, spell: Spell, target: Creature, rule: str) -> Creature:
    attacks.require_living_enemy(caster, target, rule)
    if rule == "power" and not (target.conscious or spell.damage):
        raise Refusal(rule, f"{target.name} has fallen.")
    if spell.shape == "melee":
        space.require_touch(state, caster, target, rule)
    elif space.distance(state, caster, target) > spell.range:
        raise Refusal(rule, f"{target.name} is beyond {spell.name}'s range of {spell.range}.")
    (space.require_sight if spell.shape == "seen" else space.require_line)(state, caster, target)
    return target


def victims(state: State, caster: Creature, spell: Spell, command: Magic) -> list[Creature]:
    """Whom it would fall on, in order. Refuses a target or an aim that is not allowed."""
    if target := check_target(state, caster, spell, command):
        return [target]
    if spell.is_centred:
        return areas.reached_from(state, caster, spell.shape, spell.range)
    assert command.aim is not None
    return areas.caught(state, caster, spell, command.aim)


def squares_of(state: State, caster: Creature, spell: Spell, command: Magic) -> tuple[Square, ...]:
    """The area of a casting that is allowed, if it has one."""
    if spell.shape == "allies":
        return tuple(state.grid.around(caster.at, spell.range, caster.span))
    if spell.shape == "around":
        return areas.squares_around(state, caster, spell.range)
    return areas.area(state, caster, spell, command.aim) if spell.is_area and command.aim else ()


def check_cast(state: State, caster: Creature, command: Magic) -> None:
    check_target(state, caster, check_means(caster, command), command)


def check_readied(creature: Creature, command: Use) -> Item:
    item = hands.find(creature.hands, command.item)
    if item is None:
        packed = hands.find(creature.pack, command.item)
        cause = (
            f"The {packed.name.lower()} must be readied first."
            if packed
            else f"{creature.name} has no {command.item}."
        )
        raise Refusal("hands", cause)
    if not (item.potion or item.scroll):
        raise Refusal("use", "Only a scroll or a potion can be used.")
    return item


def check_use(state: State, creature: Creature, command: Use) -> None:
    if check_readied(creature, command).scroll:
        check_cast(state, creature, command)
    else:
        drinker(state, creature, command)


def drinker(state: State, creature: Creature, command: Use) -> Creature:
    """Of a potion."""
    if command.target in (None, creature.id):
        return creature
    ally = state.creature(command.target, "use")
    if ally.team != creature.team or ally.conscious or not ally.alive:
        raise Refusal("use", "A potion is for its holder, or for an ally who is unconscious.")
    space.require_touch(state, creature, ally, "use")
    return ally
