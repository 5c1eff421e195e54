"""Shutting a door on enemies who cannot open it."""

from dataclasses import replace

from game.ai import doorways
from game.ai.veteran import support, weights
from game.ai.veteran.plans import Planner, ScoredAction
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.rules import doors, space
from game.engine.state import State


def shut_doors(planner: Planner) -> None:
    state, me = planner.state, planner.me.creature
    near = [it for it in state.grid.doors if it.is_open and space.steps_to(me, it.at) <= me.speed + 1]
    if not (near and planner.handy and state.turn.actions):
        return
    foes = [it for it in state.creatures.values() if it.team != me.team and it.unbeaten]
    beasts = [it for it in foes if doorways.is_stopped_by_doors(it)]
    beasts = [it for it in beasts if doorways.are_joined(state, me.at, it.at)]
    for door in near if beasts else ():
        shut = replace(state, grid=state.grid.with_door(door.at, door.beyond, is_open=False))
        out = [it for it in beasts if not doorways.are_joined(shut, me.at, it.at)]
        rest = [it for it in foes if it.conscious and it not in out]
        # It must not shut a door that its side would only open again.
        if not (out and rest) or any(it.id in planner.survey.key_targets for it in out):
            continue
        needed = [it for it in _needed(state, me, rest) if doorways.are_joined(state, me.at, it)]
        if all(doorways.are_joined(shut, me.at, it) for it in needed):
            places = {
                at
                for at in planner.reachable
                if doors.within_reach(door, at, me.span)
                and shut.grid.fits(at, me.span)
                and doorways.are_joined(shut, me.at, at)
            }
            why = f"{out[0].name} cannot open a door"
            action = ScoredAction(doors.working(door), weights.SHUT_OUT * len(out), "shuts the door", why=why)
            support.offer(planner, action, places)


def _needed(state: State, me: Creature, foes: list[Creature]) -> list[Square]:
    """Where its friends, its other enemies and its objectives are."""
    aims = [it for it in state.objectives if it.team == me.team]
    prizes = [square for square, item in state.ground if any(it.target == item.id for it in aims)]
    return (
        [it.at for it in (*state.allies(me), *foes)] + prizes + [at for it in aims for at in it.squares[:1]]
    )
