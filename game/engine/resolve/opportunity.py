"""Offering and making attacks of opportunity."""

from collections.abc import Callable

from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.events import Foiled, Provocation, Provoked
from game.engine.questions import OpportunityQuestion
from game.engine.resolve import strike
from game.engine.resolve.resolution import Attempt, Resolution
from game.engine.rules import odds
from game.engine.rules.attacks import opportunity_strike
from game.engine.rules.opportunity import may_strike, provocation


async def offer(
    resolution: Resolution,
    attempt: Attempt,
    cause: Provocation | None,
    among: Callable[[Creature], bool] | None = None,
) -> None:
    if cause is None:
        return
    state, target, moving = resolution.state, attempt.actor, cause == "moving"
    for enemy in state.in_order():
        if not may_strike(state, enemy, target, moving=moving) or (among and not among(enemy)):
            continue
        if not attempt.goes_on():
            return
        blow = opportunity_strike(state, enemy, target, moving=moving)
        halts = moving and attempt.willing and enemy.allowed("halt-movers") is not None
        answer = await resolution.ask(OpportunityQuestion(enemy.id, target.id, cause, odds.odds(blow), halts))
        taken = answer.choice == "attack"
        if taken:
            enemy.opportunities -= 1
            if moving:
                state.turn = state.turn._replace(struck=(*state.turn.struck, (enemy.id, target.id)))
        with resolution.nested():
            resolution.emit(Provoked(enemy.id, target.id, cause, taken))
            if taken:
                await strike.resolve(resolution, blow, halts=halts)
                attempt.goes_on()


async def survives(resolution: Resolution, attempt: Attempt, command: Command) -> bool:
    """Provoke if the command does, and say whether it can still be done."""
    if attempt.goes_on():
        await offer(resolution, attempt, provocation(resolution.state, attempt.actor, command))
    if not attempt.goes_on():
        resolution.emit(Foiled(attempt.actor.id))
    return not attempt.spoilt
