"""Using the powers that traits grant."""

from game.engine.commands import UsePower
from game.engine.creature import Creature, WindUp
from game.engine.events import SpellReleased, WoundUp
from game.engine.resolve import aftermath, effects, harm, spells, zones
from game.engine.resolve.resolution import Resolution
from game.engine.rules import areas
from game.engine.rules.powers import as_spell, is_wasted, power_of, spend
from game.engine.rules.spells import cast_spell_of, squares_of


async def use(resolution: Resolution, creature: Creature, command: UsePower) -> None:
    state, (trait, power) = resolution.state, power_of(creature, command.power)
    cast_spell = cast_spell_of(creature, command)
    spend(creature, command.power)
    if power.winds_up:
        creature.wind_up = WindUp(trait, squares_of(state, creature, cast_spell.spell, command))
        resolution.emit(WoundUp(creature.id, trait, creature.wind_up.squares))
        if is_wasted(creature, command.power):
            effects.call_off(resolution, creature)
    elif power.swaps:
        _swap(resolution, creature, state.creature(command.target, "power"))
    else:
        await spells.release(resolution, creature, cast_spell, command)


def _swap(resolution: Resolution, creature: Creature, ally: Creature) -> None:
    state, here, there = resolution.state, creature.at, ally.at
    state.turn = state.turn._replace(moved=True)
    harm.relocate(resolution, creature, there, "traded")
    harm.relocate(resolution, ally, here, "traded")
    zones.enter(resolution, creature, here)
    zones.enter(resolution, ally, there)
    aftermath.settle(resolution)


async def land_wind_up(resolution: Resolution, creature: Creature) -> None:
    wound_up, creature.wind_up = creature.wind_up, None
    if wound_up and (power := wound_up.trait.power):
        squares = wound_up.squares
        resolution.emit(SpellReleased(creature.id, as_spell(wound_up.trait, power), None, squares, None))
        caught = [it for it in areas.standing_in(resolution.state, squares) if it is not creature]
        await spells.take_effect(resolution, creature, power.payload, caught, squares)
