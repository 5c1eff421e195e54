"""Objectives and outcomes in plain words."""

from game.engine.rules.stalemate import MOST_ROUNDS, QUIET_ROUNDS
from game.engine.state import Objective, Outcome, State
from game.ui.words.phrasing import counted, item_name, spaced

_ENDINGS = {
    "rout": "The losers have nobody left standing.",
    "slay": "The marked foe has fallen.",
    "carry": "The prize has been carried to its goal.",
    "hold": "The ground has been held.",
    "concession": "The losers have conceded.",
    "stalemate": f"{QUIET_ROUNDS} rounds have passed with no progress, or {MOST_ROUNDS} in all.",
}


def goal_name(goal: Objective) -> str:
    """In lower case, to follow "the"."""
    return spaced(goal.place.removeprefix("the-")[:30]) or "goal"


def objective(state: State, goal: Objective) -> str:
    if goal.kind == "slay":
        quarry = state.creatures[goal.target]
        return f"Bring down {quarry.name}" + (
            ", still up at 0 HP" if quarry.conscious and not quarry.hp else ""
        )
    if goal.kind == "carry":
        return f"Carry the {item_name(state, goal.target)} to the {goal_name(goal)}"
    return f"Hold the {goal_name(goal)} for {counted(goal.rounds, 'round')}"


def ending(outcome: Outcome) -> str:
    """Why the battle is over."""
    return "Nobody is left standing." if outcome == Outcome(None, "rout") else _ENDINGS[outcome.how]
