"""Carrying out a movement, square by square."""

from contextlib import suppress
from functools import partial

from game.engine.checks import Refusal
from game.engine.commands import Charge, Move, Run, Stand, Step, Withdraw
from game.engine.creature import Creature
from game.engine.events import ConditionChanged, Foiled, Gait, Moved
from game.engine.grid import Path, Square
from game.engine.rules import attack, harm, movement, opportunity, prepared, space, strike
from game.engine.state import State
from game.engine.table import Act, Table

_GAITS: dict[str, Gait] = {"move": "move", "run": "run", "withdraw": "withdraw"}


def provokes(gait: str) -> bool:
    return gait not in ("step", "withdraw")


async def walk(table: Table, mover: Creature, path: Path, gait: Gait, *, provoking: bool) -> bool:
    """Returns whether the mover got to the end with nothing cutting it short."""
    state, trail = table.state, [mover.at]
    falls, rolled = mover.falls, mover.rolls
    if state.turn.who == mover.id:
        state.turn = state.turn._replace(moved=True, stepped=state.turn.stepped or gait == "step")

    def on_course() -> bool:
        return (mover.falls, mover.rolls, mover.at, mover.prone) == (falls, rolled, trail[-1], False)

    def check(to: Square, last: bool) -> None:
        if not on_course():
            raise Refusal("movement", "The movement was cut short.")
        movement.check_square(state, mover, mover.at, to, last=last)

    table.walking.append(mover.id)
    for index, to in enumerate(path):
        act = Act(mover, partial(check, to, index == len(path) - 1))
        await prepared.before_step(table, act, to, first=index == 0)
        if provoking:
            await opportunity.offer(table, act, "moving")
        if not act.goes_on():
            table.emit(Foiled(mover.id))
            break
        _, difficult = movement.links_for(state, mover)[mover.at][to]
        diagonal = to[0] != mover.at[0] and to[1] != mover.at[1]
        mover.diagonals += diagonal and not difficult and state.switches.diagonals == "alternating"
        mover.at = to
        table.emit(Moved(mover.id, trail[-1], to, gait))
        trail.append(to)
        await prepared.checkpoint(table)
    table.walking.pop()
    arrived = len(trail) > len(path) and on_course()
    if not arrived:
        _go_back(table, mover, trail)
    return arrived


def _go_back(table: Table, mover: Creature, trail: list[Square]) -> None:
    room = next((at for at in (mover.at, *reversed(trail)) if space.can_stop(table.state, mover, at)), None)
    # A roll in mid-move leaves the search to the move, whose trail is longer.
    if room or mover.id not in table.walking:
        harm.displace(table, mover, room or space.nearest_room(table.state, mover))


async def move(table: Table, mover: Creature, command: Move | Run | Withdraw) -> None:
    await walk(table, mover, command.path, _GAITS[command.do], provoking=provokes(command.do))


async def step(table: Table, mover: Creature, command: Step) -> None:
    await walk(table, mover, (command.to,), "step", provoking=False)


async def charge(table: Table, mover: Creature, command: Charge) -> None:
    mover.charged = True
    mover.defensive |= command.defensive
    weapon = strike.check_attack(table.state, mover.placed(command.path[-1]), command)
    if not await walk(table, mover, command.path, "charge", provoking=True):
        return
    still_armed = False
    with suppress(Refusal):
        still_armed = strike.check_attack(table.state, mover, command).id == weapon.id
    if still_armed:
        await attack.attack(table, mover, command)
    else:
        table.emit(Foiled(mover.id))


async def roll_away(table: Table, roller: Creature, path: Path, succeeded: bool) -> None:
    """The movement of a Dodge & Roll."""
    roller.rolls += 1
    await walk(table, roller, path, "roll", provoking=not succeeded)
    if not (succeeded and path):
        harm.knock_prone(table, roller)


def check_stand(state: State, creature: Creature, command: Stand) -> None:
    if not creature.prone:
        raise Refusal("prone", f"{creature.name} is already standing.")


async def stand(table: Table, creature: Creature, command: Stand) -> None:
    if await opportunity.survives(table, Act(creature), "standing"):
        creature.prone = False
        table.emit(ConditionChanged(creature.id, "prone", False))
