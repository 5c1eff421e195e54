"""Carrying out a movement, square by square."""

from contextlib import suppress
from functools import partial

from game.engine.checks import Refusal
from game.engine.commands import Charge, Move, Run, Stand, Step, Withdraw
from game.engine.creature import Creature
from game.engine.events import ConditionChanged, Foiled, Gait, Moved
from game.engine.grid import Path, Square
from game.engine.resolve import harm, opportunity, prepared, strike
from game.engine.resolve.resolution import Attempt, Resolution
from game.engine.rules import space
from game.engine.rules.movement import check_square, links_for
from game.engine.rules.opportunity import PROVOCATIONS
from game.engine.rules.strike import check_attack

_GAITS: dict[str, Gait] = {"move": "move", "run": "run", "withdraw": "withdraw"}


async def walk(resolution: Resolution, mover: Creature, path: Path, gait: Gait, *, provoking: bool) -> bool:
    """Returns whether the mover got to the end with nothing cutting it short."""
    state, trail = resolution.state, [mover.at]
    falls, rolled = mover.falls, mover.rolls
    if state.turn.who == mover.id:
        state.turn = state.turn._replace(moved=True, stepped=state.turn.stepped or gait == "step")

    def on_course() -> bool:
        return (mover.falls, mover.rolls, mover.at, mover.prone) == (falls, rolled, trail[-1], False)

    def check(to: Square, last: bool) -> None:
        if not on_course() or mover.forbidden("moving"):
            raise Refusal("movement", "The movement was cut short.")
        check_square(state, mover, mover.at, to, last=last)

    resolution.walking.append(mover.id)
    for index, to in enumerate(path):
        attempt = Attempt(mover, partial(check, to, index == len(path) - 1))
        await prepared.before_step(resolution, attempt, to, first=index == 0)
        if provoking:
            await opportunity.offer(resolution, attempt, "moving")
        if not attempt.goes_on():
            resolution.emit(Foiled(mover.id))
            break
        _, difficult = links_for(state, mover)[mover.at][to]
        diagonal = to[0] != mover.at[0] and to[1] != mover.at[1]
        if diagonal and not difficult and state.switches.diagonals == "alternating":
            mover.diagonals += 1
        mover.at = to
        resolution.emit(Moved(mover.id, trail[-1], to, gait))
        trail.append(to)
        await prepared.checkpoint(resolution)
    resolution.walking.pop()
    arrived = len(trail) > len(path) and on_course()
    if not arrived:
        _go_back(resolution, mover, trail)
    return arrived


def _go_back(resolution: Resolution, mover: Creature, trail: list[Square]) -> None:
    room = next(
        (at for at in (mover.at, *reversed(trail)) if space.can_stop(resolution.state, mover, at)), None
    )
    # A roll in mid-move leaves the search to the move, whose trail is longer.
    if room or mover.id not in resolution.walking:
        harm.displace(resolution, mover, room or space.nearest_room(resolution.state, mover))


async def move(resolution: Resolution, mover: Creature, command: Move | Run | Withdraw) -> None:
    await walk(resolution, mover, command.path, _GAITS[command.do], provoking=command.do in PROVOCATIONS)


async def step(resolution: Resolution, mover: Creature, command: Step) -> None:
    await walk(resolution, mover, (command.to,), "step", provoking=False)


async def charge(resolution: Resolution, mover: Creature, command: Charge) -> None:
    mover.charged = True
    mover.defensive |= command.defensive
    weapon = check_attack(resolution.state, mover.placed(command.path[-1]), command)
    if not await walk(resolution, mover, command.path, "charge", provoking=True):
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
    await walk(resolution, roller, path, "roll", provoking=not succeeded)
    if not (succeeded and path):
        harm.knock_prone(resolution, roller)


async def stand(resolution: Resolution, creature: Creature, command: Stand) -> None:
    if await opportunity.survives(resolution, Attempt(creature), command):
        creature.prone = False
        resolution.emit(ConditionChanged(creature.id, "prone", False))
