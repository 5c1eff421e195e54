"""Ending a battle."""

from dataclasses import replace

from game.engine.commands import Concede
from game.engine.creature import Creature
from game.engine.events import BattleEnded, Held
from game.engine.resolve.resolution import Resolution
from game.engine.rules import stalemate
from game.engine.rules.objectives import is_contested, is_met, on_goal, standing_teams
from game.engine.state import Outcome


def _end(resolution: Resolution, outcome: Outcome) -> None:
    resolution.state.outcome = outcome
    resolution.emit(BattleEnded(outcome))


def judge(resolution: Resolution) -> bool:
    """End the battle if it is decided, and say whether it is over."""
    state = resolution.state
    if state.outcome:
        return True
    if not state.objectives and is_contested(state):
        return False
    standing = standing_teams(state)
    met = [o for o in state.objectives if state.on_map and o.team in standing and is_met(state, o)]
    if met:
        _end(resolution, Outcome(met[0].team, met[0].kind))
    elif len(standing) <= 1 and len(state.teams) > 1:
        _end(resolution, Outcome(next(iter(standing), None), "rout"))
    return state.outcome is not None


def end_round(resolution: Resolution) -> bool:
    """Count the round for those who hold a goal. Returns whether that, or a stalemate, ends the battle."""
    state = resolution.state
    if state.on_map:
        held = _count_holds(resolution)
        if judge(resolution):
            return True
        stalemate.count_round(state, held=held)
    stalled = state.on_map and stalemate.quiet_rounds(state) >= stalemate.QUIET_ROUNDS
    if stalled or state.round >= stalemate.MOST_ROUNDS:
        _end(resolution, Outcome(None, "stalemate"))
    return state.outcome is not None


def _count_holds(resolution: Resolution) -> bool:
    """Returns whether any goal is held."""
    state = resolution.state
    for index, objective in enumerate(state.objectives):
        if objective.kind == "hold":
            holds = {creature.team for creature in on_goal(state, objective)} == {objective.team}
            counted = replace(objective, held=objective.held + 1 if holds else 0)
            if counted != objective:
                state.objectives = (*state.objectives[:index], counted, *state.objectives[index + 1 :])
                resolution.emit(Held(counted))
    return any(objective.held for objective in state.objectives)


async def concede(resolution: Resolution, creature: Creature, command: Concede) -> None:
    state = resolution.state
    others = standing_teams(state) - {creature.team}
    if len(others) <= 1:
        _end(resolution, Outcome(next(iter(others), None), "concession"))
        return
    for member in state.creatures.values():
        if member.team == creature.team:
            member.conceded, member.prepared = True, None
