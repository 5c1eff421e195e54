"""What the objectives, one's own and the enemy's, ask of a creature."""

from typing import NamedTuple

from game.ai import doorways
from game.ai.orders import pressing
from game.engine.commands import PickUp
from game.engine.creature import Creature
from game.engine.grid import Square, places_covering
from game.engine.rules import objectives, orders, space
from game.engine.state import Objective, State


class ObjectiveTask(NamedTuple):
    objective: Objective
    places: frozenset[Square]
    """Where the creature should stand."""
    reason: str
    fetch: PickUp | None = None
    """What to do there."""


def task(state: State, me: Creature) -> ObjectiveTask | None:
    """The job that falls to this creature, if one does. Each goes to the nearest, and the rest fight."""
    found = _task(state, me) if state.on_map else None
    if found is None or me.at in found.places or me.carries(found.objective.target):
        return found
    # It can wait for the end of this fight, rather than start another.
    waiters = [it for it in state.enemies(me) if it.waiting]
    if waiters and found.objective.team == me.team and pressing(state, me):
        there = me.placed(min(found.places, default=me.at))
        if any(orders.notices(state, it, there) for it in waiters) or doorways.doorway(
            state, me, found.places
        ):
            return None
    return found


def _task(state: State, me: Creature) -> ObjectiveTask | None:
    for objective in sorted(state.objectives, key=lambda objective: objective.team != me.team):
        ours = objective.team == me.team
        if objective.kind == "carry" and ours:
            if me.carries(objective.target):
                return ObjectiveTask(
                    objective, places_covering(objective.squares, me.span), "Carries the prize to the goal."
                )
            if not any(ally.carries(objective.target) for ally in state.allies(me)):
                for square, item in state.ground:
                    if item.id == objective.target and _is_nearest(state, me, (square,), needs_hands=True):
                        places = frozenset(
                            at
                            for at in state.grid.around(square, me.span)
                            if space.steps_to(there := me.placed(at), square) <= 1
                            and space.line_to(state, there, square)
                        )
                        reason = f"Goes for the {item.name.lower()}."
                        return ObjectiveTask(objective, places, reason, PickUp(item.id, square))
        elif objective.kind == "hold" and _is_nearest(state, me, objective.squares):
            if ours:
                return ObjectiveTask(
                    objective, places_covering(objective.squares, me.span), "Holds the goal."
                )
            if any(holder.team == objective.team for holder in objectives.on_goal(state, objective)):
                return ObjectiveTask(
                    objective, places_covering(objective.squares, me.span), "Contests the goal."
                )
    return None


def key_targets(state: State, me: Creature) -> set[str]:
    """The enemies whose fall would win the battle, or stop them from winning it."""
    wanted: set[str] = set()
    for objective in state.objectives if state.on_map else ():
        if objective.kind == "slay" and objective.team == me.team:
            wanted.add(objective.target)
        elif objective.kind == "carry":
            wanted.update(enemy.id for enemy in state.enemies(me) if enemy.carries(objective.target))
        elif objective.kind == "hold":
            wanted.update(c.id for c in objectives.on_goal(state, objective) if c.team != me.team)
    return wanted


def _is_nearest(
    state: State, me: Creature, squares: tuple[Square, ...], *, needs_hands: bool = False
) -> bool:
    """Of those whose orders leave them free to go, or keep them there."""
    team = [c for c in state.creatures.values() if c.team == me.team and c.conscious and c.speed]
    team = [c for c in team if c.at in squares or not orders.stays(state, c)]
    if needs_hands or state.grid.opened is not state.grid:
        handy = [c for c in team if not c.forbidden("handling") or (c.at in squares and not needs_hands)]
        team = handy if handy or needs_hands else team
    nearest = min(team, key=lambda c: min((space.steps_to(c, s) for s in squares), default=0), default=None)
    return nearest is not None and nearest.id == me.id
