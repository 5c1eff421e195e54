"""Carrying out a command, and the passing of turns and rounds."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, get_args

from game.engine.commands import Command, End, Prepare, WatchedAction
from game.engine.creature import Creature
from game.engine.events import (
    Announced,
    Arrived,
    Declared,
    Foiled,
    InitiativeRolled,
    Lapsed,
    RoundStarted,
    TurnStarted,
)
from game.engine.resolve import (
    aftermath,
    care,
    effects,
    hands,
    harm,
    manoeuvres,
    movement,
    objectives,
    orders,
    payloads,
    powers,
    prepared,
    spells,
    strike,
    zones,
)
from game.engine.resolve.resolution import Attempt, Resolution
from game.engine.rules import actions, rolls, stalemate, traits
from game.engine.rules.objectives import standing_teams
from game.engine.rules.orders import note_places
from game.engine.rules.turns import arrive, close_turn, is_due_to_arrive, is_imminent, open_turn
from game.engine.state import Turn
from game.engine.traits import DamageKind

_RESOLVERS: dict[str, Callable[[Resolution, Creature, Any], Awaitable[None]]] = {
    "run": movement.move,
    "charge": movement.charge,
    "withdraw": movement.move,
    "prepare": prepared.prepare,
    "attack": strike.attack,
    "cast": spells.cast,
    "use": spells.use,
    "power": powers.use,
    "full-attack": strike.full_attack,
    "shove": manoeuvres.manoeuvre,
    "trip": manoeuvres.manoeuvre,
    "escape": manoeuvres.escape,
    "give": hands.give,
    "open": hands.work_door,
    "close": hands.work_door,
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
_WATCHED = frozenset(get_args(WatchedAction)) - {"use", "shove", "trip"}
"""What `does` can wait for. The other three are a casting or an attack too, and interrupt themselves."""


async def begin(resolution: Resolution) -> None:
    state = resolution.state
    if not state.order:
        listed = list(state.creatures.values())
        # So that a battle which stops here for a real die can be shown.
        state.order, state.turn = tuple(state.creatures), Turn(listed[0].id)
        rolled = [resolution.roll(it, rolls.initiative_check(it), 0) for it in listed]
        for creature, roll in zip(listed, rolled, strict=True):
            creature.initiative = roll.total
        state.order = tuple(c.id for c in sorted(listed, key=lambda c: (-c.initiative, -c.sheet.agility)))
        state.round, state.turn = 1, Turn(state.order[0])
        for creature, roll in zip(listed, rolled, strict=True):
            resolution.emit(InitiativeRolled(creature.id, roll))
    state.round, state.turn = 1, Turn(state.order[0])
    if state.on_map:
        state.least_gaps = tuple(stalemate.gaps(state).items())
    note_places(state)
    _start_round(resolution)
    # A drill states the position as its first turn finds it, so nothing may change that first.
    await _start_turn(resolution, state.active, with_traits=state.on_map)
    if state.turn.cut_short or not state.active.can_act:
        await run_on(resolution)


async def command(resolution: Resolution, actor: Creature, order: Command) -> None:
    state = resolution.state
    if actions.cost_of(order.do) != "any-time":
        actions.pay(state, actor, order)
    logged = len(resolution.log)
    await perform(resolution, actor, order)
    orders.review(resolution, logged)
    if isinstance(order, End) or state.turn.cut_short or not state.active.can_act:
        await run_on(resolution)
    else:
        objectives.judge(resolution)


async def run_on(resolution: Resolution, first: int | None = None) -> None:
    """End this turn, and pass turns until one starts with its owner able to act.

    `first` is the place in the order to go on from, if that is not the next.
    """
    state = resolution.state
    following = None if first is None else state.order[first]

    def play_stops() -> bool:
        return objectives.judge(resolution) or not standing_teams(state)

    while not play_stops():
        close_turn(state)
        await prepared.take_steps_away(resolution)
        if play_stops():
            return
        place = state.order.index(following) if following else state.order.index(state.turn.who) + 1
        following = None
        if place == len(state.order):
            if objectives.end_round(resolution):
                return
            state.round += 1
            _start_round(resolution)
            orders.start_round(resolution)
        await _start_turn(resolution, state.creatures[state.order[place % len(state.order)]])
        if state.active.can_act and not state.turn.cut_short:
            objectives.judge(resolution)
            return


def _start_round(resolution: Resolution) -> None:
    state = resolution.state
    resolution.emit(RoundStarted(state.round))
    # Those due in this round were announced in the last, if there was one.
    imminent = [it for it in state.in_order() if is_imminent(state, it)]
    news = [it for it in imminent if it.arrives > state.round or state.round == 1]
    for wave in dict.fromkeys((it.team, it.arrives) for it in news):
        resolution.emit(Announced(tuple(it.id for it in news if (it.team, it.arrives) == wave)))


async def _start_turn(resolution: Resolution, creature: Creature, *, with_traits: bool = True) -> None:
    state, lapsed, suffered = resolution.state, creature.prepared, creature.suffered
    logged = len(resolution.log)
    if arriving := is_due_to_arrive(state, creature):
        arrive(state, creature)
    open_turn(state, creature)
    if creature.absent:
        return
    if arriving:
        resolution.emit(Arrived(creature.id))
    if creature.conscious:
        resolution.emit(TurnStarted(creature.id))
    if lapsed:
        resolution.emit(Lapsed(creature.id))
    effects.expire(resolution, creature)
    zones.expire(resolution, creature)
    if not creature.conscious:
        if creature.bleeding:
            harm.bleed(resolution, creature)
        return
    if arriving:
        zones.act(resolution, creature, creature.squares)
    if with_traits:
        await powers.land_wind_up(resolution, creature)
        _set_off_traits(resolution, creature, suffered)
        zones.start_turn(resolution, creature)
    aftermath.settle(resolution)
    await prepared.checkpoint(resolution)
    orders.review(resolution, logged)


def _set_off_traits(resolution: Resolution, creature: Creature, suffered: tuple[DamageKind, ...]) -> None:
    for rider in traits.riders(creature, "turn-start"):
        # An earlier payload may have ended the condition that this one belongs to.
        held = creature.conscious and any(it == rider.trait for it, _ in creature.held_traits())
        if held and not any(kind in rider.clause.stopped_by for kind in suffered + creature.suffered):
            if rider.clause.shape == "self":
                payloads.set_off(resolution, creature, rider, creature)
            else:
                payloads.spread(resolution, creature, rider)


async def perform(resolution: Resolution, actor: Creature, command: Command) -> None:
    """Carry out a command that has been checked and paid for."""
    if not isinstance(command, Prepare):
        resolution.emit(Declared(actor.id, command))
    if not (resolver := _RESOLVERS.get(command.do)):
        return
    waiting = len(resolution.fallen)
    if command.do not in _WATCHED or await _goes_ahead(resolution, actor, command):
        await resolver(resolution, actor, command)
    aftermath.settle(resolution, waiting)
    if actions.cost_of(command.do) != "any-time":
        await prepared.checkpoint(resolution)


async def _goes_ahead(resolution: Resolution, actor: Creature, command: Command) -> bool:
    attempt = Attempt(actor, partial(actions.check_possible, resolution.state, actor, command))
    logged = len(resolution.log)
    await prepared.interrupt(resolution, attempt, None, command.do)
    if len(resolution.log) > logged and not attempt.goes_on():
        resolution.emit(Foiled(actor.id))
    return not attempt.spoilt
