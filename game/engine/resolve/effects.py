"""Giving and ending the traits that are held for a time, and Weavestrain."""

from dataclasses import replace

from game.engine.creature import Creature
from game.engine.events import CalledOff, ConditionChanged, Lapsed, StrainChanged
from game.engine.gear import Item
from game.engine.resolve.resolution import Resolution
from game.engine.rules.effects import ended_by, is_due, slipped, with_effect
from game.engine.rules.hands import change
from game.engine.rules.turns import cut_short
from game.engine.state import Lying
from game.engine.traits import Effect, Ending


def _set_effects(creature: Creature, effects: tuple[Effect, ...]) -> None:
    """Attacks of opportunity are counted down, so those that a trait gives must come and go with it."""
    before, creature.effects = creature.most_opportunities, effects
    creature.opportunities = max(0, creature.opportunities + creature.most_opportunities - before)


def bestow(resolution: Resolution, target: Creature, effect: Effect) -> None:
    trait = effect.trait
    if not (target.conscious or trait.lingers) or (trait.on_weapon and not target.weapons):
        return
    if trait.on_weapon:
        weapon = target.weapons[0]
        change(target, weapon, replace(weapon, enchantment=effect))
    else:
        _set_effects(target, with_effect(target.effects, effect))
    resolution.emit(ConditionChanged(target.id, trait.id, True, trait))
    if "moving" in trait.forbids:
        resolution.halt(target)
    if "actions" in trait.forbids:
        had_prepared = target.prepared
        target.stuns += 1
        cut_short(resolution.state, target)
        if had_prepared:
            resolution.emit(Lapsed(target.id))
        call_off(resolution, target)
        loosen_holds(resolution)


def call_off(resolution: Resolution, creature: Creature) -> None:
    """Whatever it has wound up."""
    if wound_up := creature.wind_up:
        creature.wind_up = None
        resolution.emit(CalledOff(creature.id, wound_up.trait))


def lapse(resolution: Resolution, creature: Creature) -> None:
    """Its prepared action ends without firing."""
    creature.prepared = None
    resolution.emit(Lapsed(creature.id))


def loosen_holds(resolution: Resolution) -> None:
    """Called after anything that may change who threatens whom, or what is underfoot."""
    for creature in resolution.state.creatures.values():
        if creature.effects:
            end(resolution, creature, slipped(resolution.state, creature))


def end(resolution: Resolution, creature: Creature, ended: list[Effect]) -> None:
    if ended:
        _set_effects(creature, tuple(effect for effect in creature.effects if effect not in ended))
    for trait in dict.fromkeys(effect.trait for effect in ended):
        if not creature.under(trait.id):
            resolution.emit(ConditionChanged(creature.id, trait.id, False, trait))


def end_on(resolution: Resolution, creature: Creature, cause: Ending) -> None:
    if creature.effects:
        end(resolution, creature, ended_by(creature.effects, cause))


def expire(resolution: Resolution, caster: Creature) -> None:
    """End what this caster's new turn ends."""
    state = resolution.state

    def faded(item: Item) -> Item:
        over = item.enchantment and is_due(item.enchantment, caster)
        return replace(item, enchantment=None) if over else item

    for creature in state.creatures.values():
        if creature.effects:
            end(resolution, creature, [effect for effect in creature.effects if is_due(effect, caster)])
        for item in creature.hands + creature.pack:
            if item.enchantment and is_due(item.enchantment, caster):
                creature.hands = tuple(map(faded, creature.hands))
                creature.pack = tuple(map(faded, creature.pack))
                trait = item.enchantment.trait
                resolution.emit(ConditionChanged(creature.id, trait.id, False, trait))
    if any(lying.item.enchantment for lying in state.ground):
        state.ground = tuple(Lying(square, faded(item)) for square, item in state.ground)


def strain(resolution: Resolution, creature: Creature, stacks: int) -> None:
    added = max(stacks, -creature.weavestrain)
    if added:
        creature.weavestrain += added
        resolution.emit(StrainChanged(creature.id, added, creature.weavestrain))
