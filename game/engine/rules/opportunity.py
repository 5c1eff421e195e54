"""Attacks of opportunity."""

from collections.abc import Iterator

from game.engine.checks import Reason
from game.engine.creature import Creature
from game.engine.events import Foiled, Provocation, Provoked
from game.engine.questions import OpportunityQuestion
from game.engine.rules import attack, odds, space, strike, threat
from game.engine.state import State
from game.engine.table import Act, Table

FALLEN = Reason("Has fallen", "bleeding")
UNARMED = Reason("No melee weapon readied", "opportunity")
NO_THREAT = Reason("Does not threaten that square", "threat")
SPENT = Reason("Has no attack of opportunity left this round", "opportunity")
UNSEEN = Reason("Cannot see its target", "line")
STRUCK = Reason("Has already struck at this movement", "opportunity")


def hindrances(state: State, enemy: Creature, target: Creature, *, moving: bool) -> Iterator[Reason]:
    """Every reason why an enemy gets no attack when `target` provokes. None means that it does."""
    if not threat.threatens(state, enemy, target):
        yield FALLEN if not enemy.conscious else NO_THREAT if threat.melee_weapons(enemy) else UNARMED
    if enemy.opportunities <= 0:
        yield SPENT
    if moving and (enemy.id, target.id) in state.turn.struck:
        yield STRUCK
    if not space.sees(state, enemy, target):
        yield UNSEEN


def may_strike(state: State, enemy: Creature, target: Creature, *, moving: bool = False) -> bool:
    if enemy.team == target.team or space.steps_between(enemy, target) > threat.LONGEST_REACH:
        return False
    return next(hindrances(state, enemy, target, moving=moving), None) is None


def strikers(state: State, target: Creature, *, moving: bool = False) -> list[Creature]:
    """Who could strike if `target` provoked where it stands, in the order they would."""
    return [enemy for enemy in state.in_order() if may_strike(state, enemy, target, moving=moving)]


async def offer(table: Table, act: Act, provocation: Provocation) -> None:
    state, target, moving = table.state, act.actor, provocation == "moving"
    for enemy in state.in_order():
        if not may_strike(state, enemy, target, moving=moving):
            continue
        if not act.goes_on():
            return
        blow = strike.opportunity_strike(state, enemy, target)
        answer = await table.ask(OpportunityQuestion(enemy.id, target.id, provocation, odds.odds(blow)))
        taken = answer.choice == "attack"
        if taken:
            enemy.opportunities -= 1
            if moving:
                state.turn = state.turn._replace(struck=(*state.turn.struck, (enemy.id, target.id)))
        with table.nested():
            table.emit(Provoked(enemy.id, target.id, provocation, taken))
            if taken:
                await attack.resolve(table, blow)
                act.goes_on()


async def survives(table: Table, act: Act, provocation: Provocation) -> bool:
    """Provoke, and say whether the act can still be done."""
    await offer(table, act, provocation)
    if not act.goes_on():
        table.emit(Foiled(act.actor.id))
    return not act.spoilt
