"""Readying, stowing, dropping, giving, picking up and loading, and working doors."""

from dataclasses import replace
from functools import partial

from game.engine.commands import Close, Drop, Give, Load, Open, PickUp, Ready, Stow
from game.engine.creature import Creature
from game.engine.events import DoorWorked, Handled
from game.engine.resolve import effects, harm, opportunity
from game.engine.resolve.resolution import Attempt, Resolution
from game.engine.rules.hands import (
    change,
    check_give,
    check_held,
    check_load,
    check_pick_up,
    check_ready,
    no_room,
    without,
)


async def ready(resolution: Resolution, creature: Creature, command: Ready) -> None:
    item = check_ready(resolution.state, creature, command)
    creature.pack = without(creature.pack, item)
    creature.hands += (item,)
    resolution.emit(Handled(creature.id, item, "readied"))


async def stow(resolution: Resolution, creature: Creature, command: Stow) -> None:
    check = partial(check_held, resolution.state, creature, command)
    if not await opportunity.survives(resolution, Attempt(creature, check), command):
        return
    item = check()
    creature.hands = without(creature.hands, item)
    creature.pack += (item,)
    resolution.emit(Handled(creature.id, item, "stowed"))
    effects.loosen_holds(resolution)


async def give(resolution: Resolution, giver: Creature, command: Give) -> None:
    check = partial(check_give, resolution.state, giver, command)
    if not await opportunity.survives(resolution, Attempt(giver, check), command):
        return
    item = check()
    if item in giver.pack:
        giver.pack = without(giver.pack, item)
    else:
        giver.hands = without(giver.hands, item)
    resolution.state.creatures[command.target].pack += (item,)
    resolution.emit(Handled(giver.id, item, "given", command.target))
    effects.loosen_holds(resolution)


async def work_door(resolution: Resolution, creature: Creature, command: Open | Close) -> None:
    state, is_open = resolution.state, isinstance(command, Open)
    state.grid = state.grid.with_door(command.door, command.beyond, is_open=is_open)
    resolution.emit(DoorWorked(creature.id, command.door, is_open, command.beyond))
    effects.loosen_holds(resolution)


async def drop(resolution: Resolution, creature: Creature, command: Drop) -> None:
    harm.let_go(resolution, creature, check_held(resolution.state, creature, command))


async def pick_up(resolution: Resolution, creature: Creature, command: PickUp) -> None:
    check = partial(check_pick_up, resolution.state, creature, command)
    if await opportunity.survives(resolution, Attempt(creature, check), command):
        lying = check()
        resolution.state.ground = without(resolution.state.ground, lying)
        if no_room(creature, lying.item):
            creature.pack += (lying.item,)
        else:
            creature.hands += (lying.item,)
        resolution.emit(Handled(creature.id, lying.item, "picked-up"))


async def load(resolution: Resolution, creature: Creature, command: Load) -> None:
    check = partial(check_load, resolution.state, creature, command)
    if await opportunity.survives(resolution, Attempt(creature, check), command):
        item = check()
        change(creature, item, replace(item, loaded=True))
        resolution.emit(Handled(creature.id, item, "loaded"))
