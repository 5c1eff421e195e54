"""Carrying out a push, square by square."""

from functools import partial

from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.dice import Purpose
from game.engine.events import Barrier, Collided, Pushed
from game.engine.grid import Square
from game.engine.resolve import aftermath, effects, harm, opportunity, prepared, zones
from game.engine.resolve.resolution import Attempt, Resolution
from game.engine.rules.pushes import barrier, beyond, damage_at, direction, floors


async def push(resolution: Resolution, pusher: Creature, target: Creature, squares: int) -> None:
    state, way, falls = resolution.state, direction(pusher, target), target.falls
    if way is None or not target.conscious:
        return
    resolution.emit(Pushed(target.id, pusher.id, squares, way))

    def check(origin: Square, to: Square) -> None:
        if target.at != origin or barrier(state, target, to):
            raise Refusal("push", "The push was cut short.")

    for _ in range(squares):
        origin, to = target.at, beyond(target.at, way)
        if met := barrier(state, target, to):
            _collide(resolution, pusher, target, to, met)
            return
        attempt = Attempt(target, partial(check, origin, to), willing=False)
        await opportunity.offer(resolution, attempt, "moving", lambda enemy: enemy is not pusher)
        if not attempt.goes_on():
            return
        resolution.divert(target)
        waiting = len(resolution.fallen)
        harm.relocate(resolution, target, to, "pushed")
        effects.end_on(resolution, target, "push")
        zones.enter(resolution, target, origin)
        aftermath.settle(resolution, waiting)
        await prepared.checkpoint(resolution)
        if target.falls != falls or target.at != to:
            return


def _collide(resolution: Resolution, pusher: Creature, target: Creature, to: Square, met: Barrier) -> None:
    resolution.emit(Collided(target.id, to, met))
    if dice := damage_at(target, met):
        rolled = resolution.roll_dice(pusher, dice, Purpose.DAMAGE)
        harm.damage(resolution, target, pusher, rolled, rolled.total)
    if floors(target, met):
        harm.knock_prone(resolution, target)
