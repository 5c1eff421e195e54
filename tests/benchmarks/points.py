"""Prices creatures by what they win, and says how an army of one kind fares.

Run: python -m tests.benchmarks.points [--each N] [--passes N] [--seed N]

Each kind fields an army of its own against a random mixed army of equal points, and veterans play both.
Least squares then finds the prices that would have made every margin nil, moving each from its present price
only as far as the evidence warrants. A later pass plays at the prices found so far.
"""

import math
from functools import partial
from random import Random
from statistics import mean
from types import SimpleNamespace
from typing import NamedTuple

import click

from game.content import shipped_catalogue
from game.scenario.armies import DEFAULT_POINTS, cost, random_army
from game.simulation.runner import cores, fight
from game.simulation.workers import map_in_workers
from tests.benchmarks.bots import rate
from tests.benchmarks.fields import field
from tests.benchmarks.least_squares import least_squares

FIELDS = "open", "rough", "pillars", "open"
SLOPE = 1.7
"""About what the logarithm of the ratio of points adds to the margin. It sets the size of a correction."""
NOISE, DOUBT = 0.3, 0.2
"""The shares by which one battle's luck misleads, and by which a present price may be wrong."""
LARGEST_ARMY = 12
CATALOGUE = shipped_catalogue()
PRICES = CATALOGUE.points


class Fight(NamedTuple):
    alike: list
    mixed: list
    margin: float
    """The share of the first army that is left standing, less the second's."""
    won: bool


def left_standing(creatures):
    """By points, with half of each one's worth going by its hit points."""
    worth = sum(PRICES[it.sheet.kind] * (1 + it.hp / it.max_hp) / 2 for it in creatures if it.conscious)
    return worth / sum(PRICES[it.sheet.kind] for it in creatures)


def one_fight(prices, kinds, seed, number):
    random, kind, turn = Random(f"{seed} {number}"), kinds[number % len(kinds)], number // len(kinds)
    alike = [kind] * min(LARGEST_ARMY, max(1, round(DEFAULT_POINTS / prices[kind])))
    priced = SimpleNamespace(points=prices, heroes=CATALOGUE.heroes, bands=CATALOGUE.bands)
    while len(set(mixed := random_army(priced, len(alike) * prices[kind], random))) < 2:
        pass
    ours, theirs = ("red", "blue") if turn % 2 else ("blue", "red")
    setup = field(FIELDS[turn // 2 % len(FIELDS)], f"{seed} {number}", {ours: alike, theirs: mixed})
    match, result = fight(setup, {}, seed, number, snapshots=False)
    own, other = ([it for it in match.state.creatures.values() if it.team == team] for team in (ours, theirs))
    return Fight(alike, mixed, left_standing(own) - left_standing(other), result.outcome.winner == ours)


def fitted(fights):
    shares, unexplained = {kind: [] for kind in PRICES}, []
    for it in fights:
        own, other = cost(CATALOGUE, it.alike), cost(CATALOGUE, it.mixed)
        unexplained.append(it.margin / SLOPE - math.log(own / other))
        for kind, price in PRICES.items():
            shares[kind].append(price * (it.alike.count(kind) / own - it.mixed.count(kind) / other))
    changes = least_squares(shares, unexplained, (NOISE / DOUBT) ** 2)
    prices = {kind: PRICES[kind] * math.exp(change) for kind, change in changes.items()}
    # Only ratios matter, so keep four heroes at the default army's points.
    scale = DEFAULT_POINTS / 4 / mean(prices[kind] for kind in CATALOGUE.heroes)
    return {kind: max(1, round(price * scale)) for kind, price in prices.items()}


@click.command()
@click.option("--each", default=16, help="Battles for each kind in a pass.")
@click.option("--passes", default=1)
@click.option("--seed", default=9001)
@click.option("--kind", "kinds", multiple=True, default=list(PRICES), type=click.Choice(list(PRICES)))
def main(each, passes, seed, kinds):
    prices, fights = PRICES, []
    for number in range(passes):
        play = partial(one_fight, prices, kinds, seed + number)
        latest = list(map_in_workers(play, range(each * len(kinds)), cores()))
        fights += latest
        played_at, prices = prices, fitted(fights)
        for kind in kinds:
            wins = sum(it.won for it in latest if it.alike[0] == kind)
            print(
                f"{kind:20} at {played_at[kind]:3} wins {rate(wins, each):38} -> {prices[kind]:3}", flush=True
            )


if __name__ == "__main__":
    main()
