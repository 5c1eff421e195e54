"""What many battles add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import Any, NamedTuple

from game.engine.commands import COMMANDS, PreparedMove
from game.engine.creature import Team
from game.engine.grid import Square
from game.engine.state import State
from game.simulation.runner import Levels, Result
from game.simulation.verdict import verdict_of

Figures = dict[str, Any]
"""What `fivefoot simulate --json` prints and the window shows, as plain data."""

SPENT = ("slots", "potions", "scrolls")
_BY_CREATURE = {
    "dealt": ("dealt", 2),
    "taken": ("taken", 2),
    "falls": ("fell", 4),
    "dies": ("died", 4),
    "left_down": ("left_down", 4),
} | {key: (key, 2) for key in SPENT}
"""Each of a creature's figures: the counter of a `Result` that it is the mean of, and its decimal places."""


def wilson_interval(wins: int, battles: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate, which stays honest near 0 and 1."""
    z2 = 1.96**2
    if not battles:
        return 0.0, 1.0
    middle = (wins + z2 / 2) / (battles + z2)
    half = sqrt(z2 * (wins * (battles - wins) / battles + z2 / 4)) / (battles + z2)
    return max(0.0, middle - half), min(1.0, middle + half)


class _Toll(NamedTuple):
    """What one battle cost one team. The greater is the worse."""

    died: int
    left_down: int
    not_won: bool
    fell: int
    taken: int
    number: int


class Tally:
    """Running totals, so that the figures cost little however often they are asked for."""

    def __init__(self, setup: State, levels: Levels, seed: int) -> None:
        self._setup, self._levels, self._seed = setup, levels, seed
        self.battles = self._turns = self._refused = 0
        self._winners: list[Team | None] = []
        self._endings: Counter[str] = Counter()
        self._rounds: Counter[int] = Counter()
        self._commands: Counter[str] = Counter()
        self._sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._damage: defaultdict[Square, float] = defaultdict(float)
        self._tolls: dict[Team, list[_Toll]] = {team: [] for team in setup.teams}
        self._members = {
            team: [id for id, it in setup.creatures.items() if it.team == team] for team in setup.teams
        }
        self._thinking: list[float] = []
        self._examples: dict[str, int] = {}
        self._longest: Result | None = None

    def add(self, result: Result) -> None:
        winner = result.outcome.winner
        self.battles += 1
        self._turns += result.turns
        self._refused += result.refused
        self._winners.append(winner)
        self._endings[result.outcome.how] += 1
        self._rounds[result.rounds] += 1
        self._commands.update(result.commands)
        self._thinking += result.think_ms
        self._examples.setdefault(f"{winner} wins" if winner else "a draw", result.number)
        if not self._longest or result.rounds > self._longest.rounds:
            self._longest = result
        for key, (counter, _) in _BY_CREATURE.items():
            self._sums[key].update(getattr(result, counter))
        for square, damage in result.damage_by_square.items():
            self._damage[square] += damage
        for team, members in self._members.items():
            died, left_down, fell, taken = (
                sum(counter[id] for id in members)
                for counter in (result.died, result.left_down, result.fell, result.taken)
            )
            self._tolls[team].append(_Toll(died, left_down, winner != team, fell, taken, result.number))

    def figures(self, seconds: float) -> Figures:
        battles, teams, winners = self.battles, self._setup.teams, Counter(self._winners)
        self._thinking.sort()
        thinking = self._thinking or [0.0]
        longest = {"the longest": self._longest.number} if self._longest else {}
        return {
            "battles": battles,
            "wins": {team: winners[team] for team in teams},
            "draws": winners[None],
            "intervals": {team: self._interval(winners[team]) for team in teams},
            "endings": dict(self._endings.most_common()),
            "rounds": dict(sorted(self._rounds.items())),
            "mean_rounds": self._mean(sum(rounds * count for rounds, count in self._rounds.items()), 2),
            "turns": self._turns,
            "refused": self._refused,
            "commands": {do: self._commands[do] for do in COMMANDS if do != PreparedMove.do},
            "think_ms": {
                name: round(thinking[min(len(thinking) - 1, int(share * len(thinking)))], 2)
                for name, share in (("p50", 0.5), ("p95", 0.95), ("max", 1))
            },
            "teams": {team: self._team(team, winners) for team in teams},
            "creatures": {
                id: {"name": creature.name, "team": creature.team}
                | {key: self._mean(self._sums[key][id], places) for key, (_, places) in _BY_CREATURE.items()}
                for id, creature in self._setup.creatures.items()
            },
            "damage_by_square": {
                f"{x},{y}": self._mean(damage) for (x, y), damage in sorted(self._damage.items())
            },
            "examples": dict(sorted(self._examples.items())) | longest,
            "seconds": round(seconds, 3),
            "seed": self._seed,
            "players": dict(self._levels),
        }

    def _team(self, team: Team, winners: Counter[Team | None]) -> Figures:
        tolls = self._tolls[team]
        deaths, falls = sum(it.died > 0 for it in tolls), sum(it.fell > 0 for it in tolls)
        losses = sum(it.died + it.left_down > 0 for it in tolls)
        usual = max(winners, key=winners.__getitem__, default=None)
        alike = sorted(toll for toll, winner in zip(tolls, self._winners, strict=True) if winner == usual)
        return {
            "verdict": verdict_of(self.battles, winners[team], winners[None], falls, losses),
            "anyone_falls": self._mean(falls),
            "anyone_dies": self._mean(deaths),
            "anyone_dies_interval": self._interval(deaths),
            "anyone_dies_or_is_left_down": self._mean(losses),
            **{key: self._mean(sum(self._sums[key][id] for id in self._members[team]), 2) for key in SPENT},
            "typical": alike[len(alike) // 2].number if tolls else None,
            "worst": max(tolls).number if tolls else None,
        }

    def _mean(self, total: float, places: int = 4) -> float:
        return round(total / max(1, self.battles), places)

    def _interval(self, count: int) -> list[float]:
        return [round(end, 4) for end in wilson_interval(count, self.battles)]


def simulation_stats_of(
    setup: State, levels: Levels, seed: int, results: Iterable[Result], seconds: float
) -> Figures:
    tally = Tally(setup, levels, seed)
    for result in results:
        tally.add(result)
    return tally.figures(seconds)
