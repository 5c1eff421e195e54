"""Battles between bots, on every core."""

import os
import sys
from collections import Counter
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from time import perf_counter, thread_time

from game import ai
from game.ai import custom
from game.engine.creature import Team
from game.engine.events import TurnStarted
from game.engine.grid import Square
from game.engine.state import Outcome, State
from game.match.battle_stats import creature_stats_of, damage_by_square
from game.match.match import Match, Side
from game.simulation.workers import map_in_workers

Levels = Mapping[Team, str]
"""Who plays each team. One that is left out gets the veteran."""

# Windows counts processor time in steps of 16 ms.
_clock = perf_counter if sys.platform == "win32" else thread_time


@dataclass
class Result:
    """What one battle came to. The counters go by creature id, but for `commands`."""

    number: int
    outcome: Outcome = field(default_factory=lambda: Outcome(None, "stalemate"))
    rounds: int = 0
    turns: int = 0
    refused: int = 0
    commands: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    fell: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)
    """Dead when it ended. As in a campaign, nobody bleeds to death afterwards."""
    left_down: Counter[str] = field(default_factory=Counter)
    """Alive but unconscious at the end of a battle that their team did not win."""
    slots: Counter[str] = field(default_factory=Counter)
    potions: Counter[str] = field(default_factory=Counter)
    scrolls: Counter[str] = field(default_factory=Counter)
    damage_by_square: dict[Square, float] = field(default_factory=dict)
    think_ms: list[float] = field(default_factory=list, compare=False)
    """Processor time for each whole turn."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    setup: State, levels: Levels, battles: int, seed: int = 1, jobs: int = 1
) -> Generator[Result, None, None]:
    """Battles 1 to `battles`, in order and the same for any `jobs`. Closing it stops the workers."""
    levels = {team: custom.enlist(who) for team, who in levels.items()}
    one, numbers = partial(_result, setup, levels, seed), range(1, battles + 1)
    if min(jobs, battles) <= 1:
        yield from map(one, numbers)
        return
    yield from map_in_workers(one, numbers, min(jobs, battles))


def numbered_match(setup: State, levels: Levels, seed: int, number: int, *, snapshots: bool = True) -> Match:
    """One battle of a simulation, at its start."""
    sides = {team: Side(ai=custom.enlist(levels.get(team, ai.USUAL))) for team in setup.teams}
    dice = Random(f"{seed} {number}").getrandbits(32)
    # Only on a map do objectives and quiet rounds end a battle.
    return Match(replace(setup, on_map=True), dice, sides, snapshots=snapshots)


def fight(
    setup: State, levels: Levels, seed: int = 1, number: int = 1, *, snapshots: bool = True
) -> tuple[Match, Result]:
    """One battle of a simulation, played to its end."""
    match = numbered_match(setup, levels, seed, number, snapshots=snapshots)
    return match, play_out(match, number)


def play_out(match: Match, number: int = 1) -> Result:
    """The rest of a match that bots play on every side."""
    result = Result(number)
    thinking: dict[tuple[str, int], float] = {}
    while who := match.battle.waiting_for:
        if match.question:
            if not match.answer_for_bot(match.question):
                result.refused += 1
            continue
        start = _clock()
        decision = ai.decide(match.ai_of(who), match.state)
        turn = who, match.state.active.turns
        thinking[turn] = thinking.get(turn, 0) + 1000 * (_clock() - start)
        if not match.send_for_bot(decision):
            result.refused += 1
        result.commands[match.inputs[-1].command.do] += 1
    result.think_ms = list(thinking.values())
    _count(match, result)
    return result


def _count(match: Match, result: Result) -> None:
    state = match.state
    result.outcome, result.rounds = state.outcome or result.outcome, state.round
    result.damage_by_square = damage_by_square(state, match.log)
    result.turns = sum(isinstance(entry.event, TurnStarted) for entry in match.log)
    for id, stats in creature_stats_of(state, match.log).items():
        result.dealt[id], result.taken[id] = stats.dealt, stats.taken
        creature = state.creatures[id]
        down = creature.alive and not creature.conscious
        for counter, count in (
            (result.fell, creature.falls > match.setup.creatures[id].falls),
            (result.died, stats.died),
            (result.left_down, down and creature.team != result.outcome.winner),
            (result.slots, stats.slots),
            (result.potions, stats.potions),
            (result.scrolls, stats.scrolls),
        ):
            if count:
                counter[id] = int(count)


def _result(setup: State, levels: Levels, seed: int, number: int) -> Result:
    return fight(setup, levels, seed, number, snapshots=False)[1]
