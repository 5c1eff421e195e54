"""Carrying out a shove, a trip or an escape."""

from functools import partial

from game.engine.commands import Escape, Shove
from game.engine.creature import Creature
from game.engine.events import Checked, Foiled
from game.engine.resolve import aftermath, effects, harm, opportunity, prepared, pushes
from game.engine.resolve.resolution import Attempt, Resolution
from game.engine.rules.manoeuvres import MARGIN, Manoeuvre, check_manoeuvre, contest, escape_contest
from game.engine.rules.opportunity import provocation


async def manoeuvre(resolution: Resolution, actor: Creature, command: Manoeuvre) -> None:
    state, target = resolution.state, resolution.state.creatures[command.target]
    attempt = Attempt(actor, partial(check_manoeuvre, state, actor, command))
    await prepared.interrupt(resolution, attempt, "attacks", command.do)
    await opportunity.offer(resolution, attempt, provocation(state, actor, command), lambda it: it is target)
    if not attempt.goes_on():
        resolution.emit(Foiled(actor.id))
        return
    odds, waiting = contest(state, actor, command), len(resolution.fallen)
    roll, shoves = resolution.roll(actor, odds.check, odds.dc), isinstance(command, Shove)
    resolution.emit(Checked(actor.id, "shove" if shoves else "trip", roll, target.id))
    effects.end_on(resolution, actor, "attacking")
    if roll.success and shoves:
        await pushes.push(resolution, actor, target, 2 if roll.total >= odds.dc + MARGIN else 1)
        aftermath.settle(resolution, waiting)
    elif roll.success:
        harm.knock_prone(resolution, target)


async def escape(resolution: Resolution, creature: Creature, command: Escape) -> None:
    odds = escape_contest(creature)
    roll = resolution.roll(creature, odds.check, odds.dc)
    resolution.emit(Checked(creature.id, "escape", roll))
    if roll.success:
        effects.end_on(resolution, creature, "escape")
