"""Ending a battle."""

from dataclasses import replace

from game.engine.commands import Concede
from game.engine.creature import Creature
from game.engine.events import BattleEnded, Held
from game.engine.resolve.resolution import Resolution
from game.engine.rules.objectives import (
    MOST_ROUNDS,
    QUIET_ROUNDS,
    is_contested,
    is_met,
    on_goal,
    standing_teams,
)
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
    if state.round >= MOST_ROUNDS:
        _end(resolution, Outcome(None, "stalemate"))
    if state.outcome or not state.on_map:
        return state.outcome is not None
    for index, objective in enumerate(state.objectives):
        if objective.kind == "hold":
            holds = {creature.team for creature in on_goal(state, objective)} == {objective.team}
            counted = replace(objective, held=objective.held + 1 if holds else 0)
            if counted != objective:
                state.objectives = (*state.objectives[:index], counted, *state.objectives[index + 1 :])
                resolution.emit(Held(counted))
    if not judge(resolution) and state.round - state.last_damage >= QUIET_ROUNDS:
        _end(resolution, Outcome(None, "stalemate"))
    return state.outcome is not None


async def concede(resolution: Resolution, creature: Creature, command: Concede) -> None:
    state = resolution.state
    others = standing_teams(state) - {creature.team}
    if len(others) <= 1:
        _end(resolution, Outcome(next(iter(others), None), "concession"))
        return
    for member in state.creatures.values():
        if member.team == creature.team:
            member.conceded, member.prepared = True, None
