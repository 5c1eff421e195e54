"""Who is still in a battle, and which objectives are met."""

from game.engine.checks import Refusal
from game.engine.commands import Concede
from game.engine.creature import Creature, Team
from game.engine.state import Objective, State


def standing_teams(state: State) -> set[Team]:
    """A team with someone yet to arrive is not beaten."""
    return {creature.team for creature in state.creatures.values() if creature.unbeaten}


def is_contested(state: State) -> bool:
    """Whether two teams are still standing. It is asked after every command, so it stops looking early."""
    first = None
    for creature in state.creatures.values():
        if creature.team != first and creature.conscious:
            if first:
                return True
            first = creature.team
    return False


def on_goal(state: State, objective: Objective) -> list[Creature]:
    """The conscious creatures on its goal squares."""
    return [
        c for c in state.creatures.values() if c.conscious and any(s in objective.squares for s in c.squares)
    ]


def is_met(state: State, objective: Objective) -> bool:
    if objective.kind == "hold":
        return objective.held >= objective.rounds
    if objective.kind == "slay":
        target = state.creatures[objective.target]
        return target.falls > 0 or target.hp < 0
    members = [creature for creature in on_goal(state, objective) if creature.team == objective.team]
    return any(member.carries(objective.target) for member in members)


def check_concede(state: State, creature: Creature, command: Concede) -> None:
    if not state.on_map:
        raise Refusal("objective", "Only a battle on a map can be conceded.")
    if creature.team not in standing_teams(state):
        raise Refusal("objective", f"The {creature.team} team is already out of the battle.")
