"""One bot against others on every kind of field, with sides swapped.

Run: python -m tests.benchmarks.league veteran waiter [kiter]... [--battles N] [--seed N] [--kind KIND]...
"""

from collections import Counter
from dataclasses import replace
from functools import partial
from statistics import mean, stdev
from typing import NamedTuple

import click

from game import ai
from game.match.match import Match, Side
from game.simulation.runner import cores, fight, play_out
from game.simulation.workers import map_in_workers
from tests.benchmarks.bots import SEED, rate
from tests.benchmarks.even_dice import EvenDice
from tests.benchmarks.fields import KINDS, USUAL_ARMIES, field
from tests.benchmarks.points import left_standing
from tests.benchmarks.sparring import SPARRING


class Bout(NamedTuple):
    kind: str
    result: str
    margin: float
    """From -1 to 1: half for the result, and half for what each side has left. It is steadier than a win."""
    rounds: int


def bout(first, second, seed, number, kinds=KINDS, *, even=False, size=USUAL_ARMIES):
    """Each even number and the next are the same field and dice, with `first` as blue and then as red."""
    ai.LEVELS.update(SPARRING)
    pair, kind = number // 2, kinds[number // 2 % len(kinds)]
    ours, theirs = ("red", "blue") if number % 2 else ("blue", "red")
    setup = field(kind, f"{seed} {pair}", size=size)
    if even:
        dice, sides = EvenDice(f"{seed} {pair}"), {ours: Side(first), theirs: Side(second)}
        dice.match = match = Match(replace(setup, on_map=True), 0, sides, snapshots=False, scripted_dice=dice)
        result = play_out(match)
    else:
        match, result = fight(setup, {ours: first, theirs: second}, seed, pair, snapshots=False)
    assert not result.refused, (first, second, seed, number)
    won = {ours: 1, theirs: -1, None: 0}[result.outcome.winner]
    own, other = ([it for it in match.state.creatures.values() if it.team == team] for team in (ours, theirs))
    margin = (won + left_standing(own) - left_standing(other)) / 2
    return Bout(kind, ("drawn", "won", "lost")[won], margin, result.rounds)


def report(bouts):
    results = Counter(it.result for it in bouts)
    margins = [(a.margin + b.margin) / 2 for a, b in zip(bouts[::2], bouts[1::2], strict=False)]
    error = 1.96 * stdev(margins) / len(margins) ** 0.5
    rest = f"{results['drawn']} drawn, margin {mean(margins):+.2f} ± {error:.2f}"
    return f"{rate(results['won'], len(bouts))}, {rest}, {mean(it.rounds for it in bouts):.1f} rounds"


@click.command()
@click.argument("level")
@click.argument("opponents", nargs=-1, required=True)
@click.option("--battles", default=800)
@click.option("--seed", default=SEED)
@click.option("--kind", "kinds", multiple=True, default=KINDS, type=click.Choice(KINDS))
def main(level, opponents, battles, seed, kinds):
    for opponent in opponents:
        play = partial(bout, level, opponent, seed, kinds=kinds)
        bouts = list(map_in_workers(play, range(battles), cores()))
        print(f"{level} against {opponent}: {report(bouts)}", flush=True)
        for kind in kinds:
            print(f"  {kind:9} {report([it for it in bouts if it.kind == kind])}", flush=True)


if __name__ == "__main__":
    main()
