"""The weights of the first look, which both levels share.

Each pair of battles nudges every weight up or down at random for one player, and the other way for its twin.
All the weights then move a little towards whichever did better (simultaneous perturbation).
"""

import math
from functools import partial
from random import Random
from statistics import geometric_mean

from game import ai
from game.ai.veteran import weights
from game.simulation.runner import cores
from game.simulation.workers import map_in_workers
from tests.benchmarks.fit import OPPONENTS, SMALL_ARMIES
from tests.benchmarks.league import bout

SHARES = (
    *("PROGRESS", "COMMITMENT", "ENGAGED", "AMBUSH", "DRAWN", "STANDS"),
    *("CHARGES", "SHIFTS", "BLUNDERS", "PREPARED", "THRIFT"),
)
"""None of these can pass 1."""
FITTED = (
    *SHARES,
    *("HIT_POINT", "CAUTION", "CAUTION_APART", "URGENCY", "JOINING", "PULL", "PROSPECT", "FINISHING"),
    *("HEALING", "SLOT", "STRAIN", "REFIT", "FLOORED", "SPLASH", "CHOOSINESS"),
)
BRISK = {"CAUTION_APART": (0, 1.1), "PULL": (0.06, 1), "URGENCY": (1.8, 9), "DRAWN": (0.45, 1)}
"""Bounds on what is kept. Beyond them it wins a little more by dawdling, which is no fun to play against."""
NUDGE, STEP, BATCH = 0.4, 0.015, 64
"""The logarithm by which a weight is nudged; how far it moves for a margin of 1; the pairs between moves."""


def scaled(values, logarithms):
    found = {name: value * math.exp(logarithms[name]) for name, value in values.items()}
    return {name: min(1.0, value) if name in SHARES else value for name, value in found.items()}


def weighing(values):
    """The veteran, with other weights."""
    veteran = ai.LEVELS["veteran"]

    def choose(state):
        vars(weights).update(values)
        return veteran.choose(state)

    def answer(state, question):
        vars(weights).update(values)
        return veteran.answer(state, question)

    return ai.Bot(choose, answer)


def trial(values, seed, pair):
    """For each weight, by how much the player that had more of it did better."""
    random = Random(f"{seed} {pair}")
    signs = {name: random.choice([-1, 1]) for name in values}
    for player, way in ("plus", NUDGE), ("minus", -NUDGE):
        ai.LEVELS[player] = weighing(scaled(values, {name: way * sign for name, sign in signs.items()}))
    play, opponent = partial(bout, seed=seed, even=True, size=SMALL_ARMIES), OPPONENTS[pair % len(OPPONENTS)]
    if opponent == "itself":
        lead = sum(play("plus", "minus", number=2 * pair + side).margin for side in (0, 1)) / 2
    else:
        number = 2 * pair + random.randrange(2)
        lead = play("plus", opponent, number=number).margin - play("minus", opponent, number=number).margin
    return {name: lead * sign for name, sign in signs.items()}


def fitted(battles, seed):
    """Yields the weights after each batch, and last their mean over the later half, which wanders less."""
    path = []
    values, pairs = {name: getattr(weights, name) for name in FITTED}, battles // 2
    for first in range(0, pairs, BATCH):
        numbers = range(first, min(pairs, first + BATCH))
        leads = list(map_in_workers(partial(trial, values, seed), numbers, cores()))
        values = scaled(values, {name: STEP * sum(it[name] for it in leads) for name in values})
        path.append(values)
        yield values
    means = {name: geometric_mean([it[name] for it in path[len(path) // 2 :]]) for name in values}
    yield means | {name: min(most, max(least, means[name])) for name, (least, most) in BRISK.items()}
