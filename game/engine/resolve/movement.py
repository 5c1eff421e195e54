"""Carrying out a movement, square by square."""

from contextlib import suppress
from functools import partial

from game.engine.checks import Refusal
from game.engine.commands import Charge, Move, Run, Stand, Step, Withdraw
from game.engine.creature import Creature
from game.engine.events import ConditionChanged, Foiled, Gait
from game.engine.grid import Path, Square
from game.engine.resolve import aftermath, harm, opportunity, prepared, strike, zones
from game.engine.resolve.resolution import Attempt, Resolution, Walk
from game.engine.rules.attacks import check_attack
from game.engine.rules.movement import check_square, links_for, safe_squares

_GAITS: dict[str, Gait] = {"move": "move", "run": "run", "withdraw": "withdraw"}


async def walk(resolution: Resolution, mover: Creature, path: Path, gait: Gait, *, safe: int | None) -> bool:
    """Returns whether the mover got to the end with nothing cutting it short.

    Leaving the first `safe` squares provokes nothing, nor does leaving any if it is None.
    """
    state, going = resolution.state, Walk(mover.id, [mover.at])
    trail, upsets = going.trail, (mover.falls, mover.stuns, mover.rolls)
    if state.turn.who == mover.id:
        state.turn = state.turn._replace(moved=True, stepped=state.turn.stepped or gait == "step")

    def on_course() -> bool:
        unmoved = mover.at == trail[-1] and not going.diverted
        return unmoved and not mover.prone and (mover.falls, mover.stuns, mover.rolls) == upsets

    def check(to: Square, last: bool) -> None:
        if not on_course() or going.halted or mover.forbidden("moving"):
            raise Refusal("movement", "The movement was cut short.")
        check_square(state, mover, mover.at, to, last=last)

    resolution.walks.append(going)
    waiting = len(resolution.fallen)
    for index, to in enumerate(path):
        attempt = Attempt(mover, partial(check, to, index == len(path) - 1))
        await prepared.before_step(resolution, attempt, to, first=index == 0)
        if safe is not None and index >= safe:
            await opportunity.offer(resolution, attempt, "moving")
        if not attempt.goes_on():
            resolution.emit(Foiled(mover.id))
            break
        diagonal = to[0] != mover.at[0] and to[1] != mover.at[1]
        if diagonal and state.switches.diagonals == "alternating":
            _, difficult = links_for(state, mover)[mover.at][to]
            mover.diagonals += not difficult
        harm.relocate(resolution, mover, to, gait)
        trail.append(to)
        zones.enter(resolution, mover, trail[-2])
        aftermath.settle(resolution, waiting)
        await prepared.checkpoint(resolution)
    arrived = len(trail) > len(path) and on_course()
    if not arrived:
        harm.displace(resolution, mover, harm.way_back(resolution, mover))
        aftermath.settle(resolution, waiting)
    resolution.walks.pop()
    return arrived


async def move(resolution: Resolution, mover: Creature, command: Move | Run | Withdraw) -> None:
    safe = safe_squares(resolution.state, command.do)
    await walk(resolution, mover, command.path, _GAITS[command.do], safe=safe)


async def step(resolution: Resolution, mover: Creature, command: Step) -> None:
    await walk(resolution, mover, (command.to,), "step", safe=None)


async def charge(resolution: Resolution, mover: Creature, command: Charge) -> None:
    mover.charged = True
    mover.defensive |= command.defensive
    weapon = check_attack(resolution.state, mover.placed(command.path[-1]), command)
    if not await walk(resolution, mover, command.path, "charge", safe=0):
        return
    still_armed = False
    with suppress(Refusal):
        still_armed = check_attack(resolution.state, mover, command).id == weapon.id
    if still_armed:
        await strike.attack(resolution, mover, command)
    else:
        resolution.emit(Foiled(mover.id))


async def roll_away(resolution: Resolution, roller: Creature, path: Path, succeeded: bool) -> None:
    """The movement of a Dodge & Roll."""
    roller.rolls += 1
    await walk(resolution, roller, path, "roll", safe=None if succeeded else 0)
    if not (succeeded and path):
        harm.knock_prone(resolution, roller)


async def stand(resolution: Resolution, creature: Creature, command: Stand) -> None:
    if await opportunity.survives(resolution, Attempt(creature), command):
        creature.prone = False
        resolution.emit(ConditionChanged(creature.id, "prone", False))
