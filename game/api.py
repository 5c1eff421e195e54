"""What the package `game` exports."""

from collections.abc import Mapping
from pathlib import Path
from time import perf_counter
from typing import Any

from game import ai
from game.ai import USUAL, Decision
from game.ai.custom import enlist, register
from game.engine import commands, events
from game.engine.battle import Battle
from game.engine.battle import answers_to as legal_answers
from game.engine.checks import Refusal
from game.engine.queries.legal import legal_commands
from game.engine.queries.previews import preview
from game.engine.questions import Answer, Question
from game.engine.state import State
from game.formats.files import FileError
from game.scenario import load_scenario
from game.simulation import runner
from game.simulation.simulation_stats import simulation_stats_of

__all__ = [
    "Answer",
    "Battle",
    "Decision",
    "FileError",
    "Refusal",
    "answer",
    "commands",
    "decide",
    "events",
    "legal_answers",
    "legal_commands",
    "load",
    "preview",
    "register",
    "simulate",
]


def load(map: str | Path, *, seed: int = 1, rules: Mapping[str, object] | None = None) -> Battle:
    """The battle on a Tiled file or a shipped map, with initiative rolled."""
    return Battle(load_scenario(map, rules or {}).setup, seed)


def decide(level: str, state: State) -> Decision:
    """What an AI level would have the active creature do next."""
    return ai.decide(enlist(level), state)


def answer(level: str, state: State, question: Question) -> Answer:
    return ai.answer(enlist(level), state, question)


def simulate(
    map: str | Path,
    *,
    battles: int = 100,
    seed: int = 1,
    rules: Mapping[str, object] | None = None,
    jobs: int = 1,
    **players: str,
) -> dict[str, Any]:
    """The figures of `fivefoot simulate --json`. Name each team's player by its colour: blue="recruit"."""
    setup = load_scenario(map, rules or {}).setup
    if strangers := [team for team in players if team not in setup.teams]:
        raise ValueError(f"this map has no {strangers[0]} team; it has {' and '.join(setup.teams)}")
    levels = {team: players.get(team, USUAL) for team in setup.teams}
    start = perf_counter()
    results = list(runner.simulate(setup, levels, battles, seed, jobs))
    return simulation_stats_of(setup, levels, seed, results, perf_counter() - start)
