"""Rousing those who wait, and releasing those whose post has become pointless."""

from collections.abc import Iterator

from game.engine import events
from game.engine.commands import End
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.orders import Alarm
from game.engine.resolve.resolution import Resolution
from game.engine.rules import orders
from game.engine.state import State


def review(resolution: Resolution, since: int) -> None:
    """Act on whatever has been logged from that entry on."""
    state = resolution.state
    staying = [it for it in state.creatures.values() if orders.stays(state, it)]
    if state.outcome or not (staying or any(map(orders.will_wait, state.creatures.values()))):
        return
    for entry in resolution.log[since:]:
        _hear(resolution, entry.event, staying)
    for waiter in staying:
        if waiter.waiting and any(orders.notices(state, waiter, it) for it in state.enemies(waiter)):
            _rouse(resolution, waiter, "seen")


def start_round(resolution: Resolution) -> None:
    state = resolution.state
    staying = [it for it in state.creatures.values() if it.conscious and orders.stays(state, it)]
    for creature, alarm in [(it, orders.general_alarm(state, it)) for it in staying]:
        if alarm:
            _rouse(resolution, creature, alarm)
            _release(resolution, creature, alarm)


def _hear(resolution: Resolution, event: events.Event, staying: list[Creature]) -> None:
    state = resolution.state
    for victim in _troubled(state, event):
        _rouse(resolution, victim, "attacked")
    match event:
        case events.Moved(who=who, to=to):
            passing = state.creatures[who].placed(to)
            for waiter in staying:
                if waiter.waiting and orders.notices(state, waiter, passing):
                    _rouse(resolution, waiter, "seen")
        case events.Declared(who=who, command=command) if not isinstance(command, End):
            # Only a player would have it act, and is not to be told that it has woken.
            if state.creatures[who].waiting:
                state.creatures[who].roused = True
        case events.Damaged(who=who, by=by) if by in state.creatures:
            victim, attacker = state.creatures[who], state.creatures[by]
            if attacker.team != victim.team and orders.is_outranged(state, victim, attacker):
                _release(resolution, victim, "attacked")
        case events.Handled(who=who, item=item) if state.creatures[who].carries(item.id):
            team = state.creatures[who].team
            if any((it.kind, it.team, it.target) == ("carry", team, item.id) for it in state.objectives):
                for creature in staying:
                    if creature.team != team:
                        _rouse(resolution, creature, "objective")
                        _release(resolution, creature, "objective")


def _troubled(state: State, event: events.Event) -> Iterator[Creature]:
    """Those whom it hurts, or aims anything unfriendly at."""
    target: str | None = None
    squares: tuple[Square, ...] = ()
    match event:
        case events.Damaged(who=target) | events.ZoneActed(who=target) | events.AttackRolled(target=target):
            pass
        case events.Checked(purpose="shove" | "trip", target=target):
            pass
        case events.SpellReleased() if not event.spell.is_friendly:
            target, squares = event.target, event.squares
        case events.WoundUp(squares=squares) | events.ZoneChanged(squares=squares, how="laid"):
            pass
    for creature in state.creatures.values() if target or squares else ():
        if creature.id == target or (creature.conscious and not set(squares).isdisjoint(creature.squares)):
            yield creature


def _rouse(resolution: Resolution, first: Creature, alarm: Alarm) -> None:
    # The log says nothing of these, since nobody has seen them wait.
    for latecomer in orders.yet_to_join(resolution.state, first):
        latecomer.roused = True
    if band := orders.roused_with(resolution.state, first):
        for member in band:
            member.roused = True
        resolution.emit(events.Roused(band[0].id, alarm, tuple(it.id for it in band[1:])))


def _release(resolution: Resolution, creature: Creature, alarm: Alarm) -> None:
    """A guard goes wherever its ward does, so only a standoff parts them."""
    do = creature.orders.do
    if creature.conscious and (do == "hold" or (do == "guard" and alarm == "draw")):
        creature.released = True
        resolution.emit(events.PostLeft(creature.id, alarm))
