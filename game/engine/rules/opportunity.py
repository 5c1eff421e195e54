"""Attacks of opportunity."""

from collections.abc import Iterator

from game.engine.checks import Reason
from game.engine.creature import Creature
from game.engine.rules import space, threat
from game.engine.state import State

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
