"""Carrying out a command, and the passing of turns and rounds."""

from collections.abc import Awaitable, Callable
from typing import Any

from game.engine.commands import Command, End, Prepare
from game.engine.creature import Creature
from game.engine.events import Declared, InitiativeRolled, Lapsed, RoundStarted, TurnStarted
from game.engine.resolve import (
    care,
    effects,
    hands,
    harm,
    movement,
    objectives,
    payloads,
    prepared,
    spells,
    strike,
)
from game.engine.resolve.resolution import Resolution
from game.engine.rules import actions, rolls, stalemate, traits
from game.engine.rules.turns import close_turn, open_turn
from game.engine.state import Turn

_RESOLVERS: dict[str, Callable[[Resolution, Creature, Any], Awaitable[None]]] = {
    "run": movement.move,
    "charge": movement.charge,
    "withdraw": movement.move,
    "prepare": prepared.prepare,
    "attack": strike.attack,
    "cast": spells.cast,
    "use": spells.use,
    "power": spells.use_power,
    "aid": care.aid,
    "full-defence": care.full_defence,
    "first-aid": care.first_aid,
    "treat": care.treat,
    "move": movement.move,
    "ready": hands.ready,
    "stow": hands.stow,
    "stand": movement.stand,
    "pick-up": hands.pick_up,
    "load": hands.load,
    "step": movement.step,
    "drop": hands.drop,
    "call": prepared.call,
    "rest": care.rest,
    "surgery": care.surgery,
    "rite": care.rite,
    "concede": objectives.concede,
}


async def begin(resolution: Resolution) -> None:
    state = resolution.state
    if not state.order:
        listed = list(state.creatures.values())
        rolled = [resolution.roll(rolls.initiative_check(creature), 0) for creature in listed]
        for creature, roll in zip(listed, rolled, strict=True):
            creature.initiative = roll.total
        state.order = tuple(c.id for c in sorted(listed, key=lambda c: (-c.initiative, -c.sheet.agility)))
        state.round, state.turn = 1, Turn(state.order[0])
        for creature, roll in zip(listed, rolled, strict=True):
            resolution.emit(InitiativeRolled(creature.id, roll))
    state.round, state.turn = 1, Turn(state.order[0])
    if state.on_map:
        state.least_gaps = tuple(stalemate.gaps(state).items())
    resolution.emit(RoundStarted(1))
    # A drill states the position as its first turn finds it, so nothing may change that first.
    await _start_turn(resolution, state.active, with_traits=state.on_map)
    if state.turn.cut_short or not state.active.can_act:
        await _run_on(resolution)


async def command(resolution: Resolution, actor: Creature, order: Command) -> None:
    state = resolution.state
    if actions.cost_of(order.do) != "any-time":
        actions.pay(state, actor, order)
    await perform(resolution, actor, order)
    if isinstance(order, End) or state.turn.cut_short or not state.active.can_act:
        await _run_on(resolution)
    else:
        objectives.judge(resolution)


async def _run_on(resolution: Resolution) -> None:
    """End this turn, and pass turns until one starts with its owner able to act."""
    state = resolution.state

    def play_stops() -> bool:
        return objectives.judge(resolution) or not any(it.conscious for it in state.creatures.values())

    while not play_stops():
        close_turn(state)
        await prepared.take_steps_away(resolution)
        if play_stops():
            return
        place = state.order.index(state.turn.who) + 1
        if place == len(state.order):
            if objectives.end_round(resolution):
                return
            state.round += 1
            resolution.emit(RoundStarted(state.round))
        await _start_turn(resolution, state.creatures[state.order[place % len(state.order)]])
        if state.active.can_act and not state.turn.cut_short:
            objectives.judge(resolution)
            return


async def _start_turn(resolution: Resolution, creature: Creature, *, with_traits: bool = True) -> None:
    lapsed = creature.prepared
    open_turn(resolution.state, creature)
    if creature.conscious:
        resolution.emit(TurnStarted(creature.id))
    if lapsed:
        resolution.emit(Lapsed(creature.id))
    effects.expire(resolution, creature)
    if creature.bleeding:
        harm.bleed(resolution, creature)
    elif with_traits and (riders := traits.riders(creature, "turn-start")):
        payloads.set_off(resolution, creature, riders, creature)
    await prepared.checkpoint(resolution)


async def perform(resolution: Resolution, actor: Creature, command: Command) -> None:
    """Carry out a command that has been checked and paid for."""
    if not isinstance(command, Prepare):
        resolution.emit(Declared(actor.id, command))
    if resolver := _RESOLVERS.get(command.do):
        await resolver(resolution, actor, command)
        if actions.cost_of(command.do) != "any-time":
            await prepared.checkpoint(resolution)
