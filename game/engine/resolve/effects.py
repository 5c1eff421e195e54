"""What spells leave behind: lasting effects and Weavestrain."""

from dataclasses import replace

from game.engine.creature import Creature
from game.engine.events import ConditionChanged, StrainChanged
from game.engine.gear import Item
from game.engine.resolve.resolution import Resolution
from game.engine.rules.hands import change
from game.engine.spell import Effect, Spell
from game.engine.state import Lying


def bestow(resolution: Resolution, caster: Creature, target: Creature, spell: Spell) -> None:
    assert spell.effect
    effect = Effect(spell.effect, spell.name, caster.id, caster.turns + spell.rounds, spell.power)
    if effect.kind == "enchanted":
        weapon = target.weapons[0]
        change(target, weapon, replace(weapon, enchantment=effect))
    else:
        target.effects += (effect,)
    resolution.emit(ConditionChanged(target.id, effect.kind, True))


def _end(resolution: Resolution, creature: Creature, ended: list[Effect]) -> None:
    creature.effects = tuple(effect for effect in creature.effects if effect not in ended)
    for kind in dict.fromkeys(effect.kind for effect in ended):
        if not creature.under(kind):
            resolution.emit(ConditionChanged(creature.id, kind, False))


def reveal(resolution: Resolution, creature: Creature) -> None:
    """Attacking ends the invisibility that a spell gave."""
    if creature.effects:
        _end(
            resolution,
            creature,
            [effect for effect in creature.effects if effect.kind == "invisible" and effect.caster],
        )


def expire(resolution: Resolution, caster: Creature) -> None:
    """End what this caster's new turn ends."""
    state = resolution.state

    def is_over(effect: Effect | None) -> bool:
        return effect is not None and effect.caster == caster.id and effect.until <= caster.turns

    def faded(item: Item) -> Item:
        return replace(item, enchantment=None) if is_over(item.enchantment) else item

    for creature in state.creatures.values():
        if creature.effects:
            _end(resolution, creature, [effect for effect in creature.effects if is_over(effect)])
        if any(is_over(item.enchantment) for item in creature.hands + creature.pack if item.enchantment):
            creature.hands, creature.pack = (
                tuple(map(faded, creature.hands)),
                tuple(map(faded, creature.pack)),
            )
            resolution.emit(ConditionChanged(creature.id, "enchanted", False))
    if any(lying.item.enchantment for lying in state.ground):
        state.ground = tuple(Lying(square, faded(item)) for square, item in state.ground)


def strain(resolution: Resolution, creature: Creature, stacks: int) -> None:
    change = max(stacks, -creature.weavestrain)
    if change:
        creature.weavestrain += change
        resolution.emit(StrainChanged(creature.id, change, creature.weavestrain))
