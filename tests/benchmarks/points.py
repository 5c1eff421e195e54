"""Prices creatures by what they win, and says how close equal points come.

Usage: python -m tests.benchmarks.points [BATTLES] [SEED] [LEVEL]

Random armies of equal points fight on the shipped battlefields, without objectives. A battle's margin is the
share of blue's points left standing, by HP, less red's. Least squares then finds the prices that would have
made every margin nil, moving each from its present price only as far as the evidence warrants.
"""

import sys
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean, median

from game import ai
from game.content import shipped_catalogue
from game.scenario import load_scenario
from game.scenario.armies import DEFAULT_POINTS, random_army
from game.scenario.doubts import penned_creatures
from game.simulation.runner import fight

FIELDS = "arena", "shrine", "crossroads", "ogre"
MARGIN_PER_POINT = 0.012
"""About what one point of advantage adds to the margin. It sets the size of a correction, not its sign."""
NOISE, DOUBT = 45, 0.3
"""The points by which one battle's luck misleads, and the share by which a present price may be wrong."""
CATALOGUE = shipped_catalogue()
PRICES = CATALOGUE.points


def left_standing(creatures):
    whole = sum(PRICES[c.sheet.kind] for c in creatures)
    return (
        sum(PRICES[c.sheet.kind] * (1 + c.hp / c.sheet.max_hp) / 2 for c in creatures if c.conscious) / whole
    )


def battles(count, seed, level):
    random, fields = Random(seed), [load_scenario(name) for name in FIELDS]
    for number in range(count):
        points = round(DEFAULT_POINTS * random.uniform(0.7, 1.1))
        armies = {team: random_army(CATALOGUE, points, random) for team in ("blue", "red")}
        setups = (
            replace(field, setup=replace(field.setup, objectives=())).with_armies(armies).setup
            for field in random.sample(fields, len(fields))
        )
        # A creature that is too big for the field would show nothing of its worth.
        if not (setup := next((it for it in setups if not any(penned_creatures(it))), None)):
            continue
        match, result = fight(setup, dict.fromkeys(armies, level), seed, number)
        blue, red = ([c for c in match.state.creatures.values() if c.team == team] for team in armies)
        yield armies, left_standing(blue) - left_standing(red), result


def fitted(fights):
    surplus = [Counter(armies["blue"]) for armies, _, _ in fights]
    for extra, (armies, _, _) in zip(surplus, fights, strict=True):
        extra.subtract(armies["red"])
    unexplained = [
        margin / MARGIN_PER_POINT - sum(n * PRICES[kind] for kind, n in extra.items())
        for extra, (_, margin, _) in zip(surplus, fights, strict=True)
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
    return {kind: price * scale for kind, price in prices.items()}


def report(fights):
    for kind, price in fitted(fights).items():
        print(f"{kind:20} {PRICES[kind]:3} -> {price:5.1f}")
    won = [
        armies[result.outcome.winner][0] in CATALOGUE.heroes
        for armies, _, result in fights
        if result.outcome.winner and sum(army[0] in CATALOGUE.heroes for army in armies.values()) == 1
    ]
    print(f"heroes beat monsters of equal points in {mean(won):.0%} of {len(won)} battles")
    print(f"the winner keeps a median of {median(abs(margin) for _, margin, _ in fights):.0%} of its worth")
    print(f"the median battle lasts {median(result.rounds for _, _, result in fights)} rounds")


if __name__ == "__main__":
    count, seed, level = [*sys.argv[1:], *("600", "1", ai.USUAL)[len(sys.argv) - 1 :]]
    report(list(battles(int(count), int(seed), level)))
