"""The recruit: it goes the shortest way to the enemy it can best hurt, and heeds no threat."""

from collections.abc import Iterator

from game.ai import objective_tasks, orders
from game.ai.decision import Decision
from game.ai.recruit import attacking, habits, obeying, walking
from game.engine.battle import refusal
from game.engine.commands import End, Escape, FullDefence, Load, Move, Stand
from game.engine.creature import Creature
from game.engine.state import State

_DONE = Decision(End())


def choose(state: State) -> Decision:
    """The first choice that the rules allow."""
    if state.turn.actions and not orders.is_idle(state, state.active):
        for decision in _choices(state, state.active):
            spoils = state.active.wind_up and isinstance(decision.command, Move)
            if not spoils and not refusal(state, decision.command):
                return orders.with_orders_noted(state, decision)
    return _DONE


def _choices(state: State, me: Creature) -> Iterator[Decision]:
    if me.prone:
        yield Decision(Stand(), "Gets back up.")
    escape = [Decision(Escape(), "Struggles to get free.")] if me.effects else []
    if state.turn.actions == 2:
        yield from escape
    task = objective_tasks.task(state, me)
    # A move to attack may have made it the nearest to a goal. It strikes first, unless the enemy holds it.
    midway = task and task.objective.team == me.team and state.turn.moved and state.turn.standard
    if task and me.at not in task.places:
        if midway and not me.carries(task.objective.target):
            yield from attacking.attack(state, me, orders.quarry(state, me), may_move=False)
        yield from walking.go(state, me, task.places, task.reason)
    elif task and task.fetch:
        yield Decision(task.fetch, task.reason)
    post = None if task else orders.station(state, me)
    if post and me.at not in post.places and (state.turn.actions == 2 or not state.turn.standard):
        yield from walking.return_to(state, me, post)
    kept = task.places if task and me.at in task.places else post.places if post else None
    if orders.keeps_distance(me) and not kept:
        yield from obeying.keep_away(state, me, attacking.farthest(me))
    if state.turn.standard:
        yield from habits.heal(state, me, may_move=not post)
        yield from habits.drink(state, me)
    yield from habits.arm(state, me)
    foes = orders.quarry(state, me)
    if state.turn.standard:
        yield from attacking.attack(state, me, foes, may_move=not kept)
        if me.orders.do == "rush" and not kept:
            yield from attacking.charge(state, me, foes)
        yield from habits.fight_close(state, me, kept)
    yield from escape
    if (weapon := me.held_weapon) and not weapon.loaded:
        yield Decision(Load(), "Loads for the next shot.")
    if state.turn.standard and foes:
        yield from walking.advance(state, me, foes, kept)
        if post:
            if me.at not in (resting := obeying.resting_places(state, me, post)):
                yield from walking.go(state, me, resting, f"Moves {post.purpose}.")
            yield obeying.stand_ready()
        yield Decision(FullDefence(), "Can reach nobody, so stands on guard.")
