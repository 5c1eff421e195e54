"""Prices creatures by what they win, and says how an army of one kind fares.

Run: python -m tests.benchmarks.points [--each N] [--passes N] [--seed N]

Each kind fields an army of its own against a random mixed army of equal points, and veterans play both.
Least squares then finds the prices that would have made every margin nil, moving each from its present price
only as far as the evidence warrants. A later pass plays at the prices found so far.
"""

from collections import Counter
from functools import partial
from random import Random
from statistics import mean
from types import SimpleNamespace
from typing import NamedTuple

import click

from game.content import shipped_catalogue
from game.scenario.armies import DEFAULT_POINTS, MAX_ARMY, random_army
from game.simulation.runner import cores, fight
from game.simulation.workers import map_in_workers
from tests.benchmarks.bots import rate
from tests.benchmarks.fields import field

FIELDS = "open", "rough", "pillars", "open"
MARGIN_PER_SHARE = 1.2
"""About what twice the points would add to the margin. It sets the size of a correction, not its sign."""
NOISE, DOUBT = 40, 0.3
"""The points by which one battle's luck misleads, and the share by which a present price may be wrong."""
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
    alike = [kind] * min(MAX_ARMY, max(1, round(DEFAULT_POINTS / prices[kind])))
    priced = SimpleNamespace(points=prices, heroes=CATALOGUE.heroes, bands=CATALOGUE.bands)
    while len(set(mixed := random_army(priced, len(alike) * prices[kind], random))) < 2:
        pass
    ours, theirs = ("red", "blue") if turn % 2 else ("blue", "red")
    setup = field(FIELDS[turn // 2 % len(FIELDS)], f"{seed} {number}", {ours: alike, theirs: mixed})
    match, result = fight(setup, {}, seed, number, snapshots=False)
    own, other = ([it for it in match.state.creatures.values() if it.team == team] for team in (ours, theirs))
    return Fight(alike, mixed, left_standing(own) - left_standing(other), result.outcome.winner == ours)


def fitted(fights):
    surplus = [Counter(it.alike) for it in fights]
    for extra, it in zip(surplus, fights, strict=True):
        extra.subtract(it.mixed)
    unexplained = [
        it.margin / MARGIN_PER_SHARE * DEFAULT_POINTS - sum(n * PRICES[kind] for kind, n in extra.items())
        for extra, it in zip(surplus, fights, strict=True)
    ]
    changes = dict.fromkeys(PRICES, 0.0)
    for kind in list(PRICES) * 100:
        pull = sum(extra[kind] * rest for extra, rest in zip(surplus, unexplained, strict=True))
        firmness = (NOISE / (DOUBT * PRICES[kind])) ** 2
        step = (pull - firmness * changes[kind]) / (firmness + sum(extra[kind] ** 2 for extra in surplus))
        changes[kind] += step
        unexplained = [rest - step * extra[kind] for extra, rest in zip(surplus, unexplained, strict=True)]
    prices = {kind: PRICES[kind] + change for kind, change in changes.items()}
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
