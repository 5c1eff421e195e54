"""What many battles add up to."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Any

from game.engine.commands import COMMANDS, PreparedMove
from game.engine.state import State
from game.simulation.runner import Levels, Result


def wilson_interval(wins: int, battles: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate, which stays honest near 0 and 1."""
    z2 = 1.96**2
    if not battles:
        return 0.0, 1.0
    middle = (wins + z2 / 2) / (battles + z2)
    half = sqrt(z2 * (wins * (battles - wins) / battles + z2 / 4)) / (battles + z2)
    return max(0.0, middle - half), min(1.0, middle + half)


def simulation_stats_of(
    setup: State, levels: Levels, seed: int, results: Sequence[Result], seconds: float
) -> dict[str, Any]:
    """The figures of `fivefoot simulate --json`, as plain data."""
    battles, some = len(results), max(1, len(results))
    winners = Counter(result.outcome.winner for result in results)
    thinking = sorted(ms for result in results for ms in result.think_ms) or [0.0]
    longest = max(results, key=lambda result: result.rounds, default=None)
    examples = {f"{r.outcome.winner} wins" if r.outcome.winner else "a draw": r.number for r in results[::-1]}
    return {
        "battles": battles,
        "wins": {team: winners[team] for team in setup.teams},
        "draws": winners[None],
        "intervals": {
            team: [round(x, 4) for x in wilson_interval(winners[team], battles)] for team in setup.teams
        },
        "endings": dict(Counter(result.outcome.how for result in results).most_common()),
        "rounds": dict(sorted(Counter(result.rounds for result in results).items())),
        "mean_rounds": round(sum(result.rounds for result in results) / some, 2),
        "turns": sum(result.turns for result in results),
        "refused": sum(result.refused for result in results),
        "commands": {
            do: sum(result.commands[do] for result in results) for do in COMMANDS if do != PreparedMove.do
        },
        "think_ms": {
            name: round(thinking[min(len(thinking) - 1, int(share * len(thinking)))], 2)
            for name, share in (("p50", 0.5), ("p95", 0.95), ("max", 1))
        },
        "creatures": {
            id: {
                "name": creature.name,
                "team": creature.team,
                "dealt": round(sum(result.dealt[id] for result in results) / some, 2),
                "taken": round(sum(result.taken[id] for result in results) / some, 2),
                "falls": round(sum(result.fell[id] for result in results) / some, 4),
            }
            for id, creature in setup.creatures.items()
        },
        "examples": dict(sorted(examples.items())) | ({"the longest": longest.number} if longest else {}),
        "seconds": round(seconds, 3),
        "seed": seed,
        "players": dict(levels),
    }
