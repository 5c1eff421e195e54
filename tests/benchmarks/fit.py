"""Fits the veteran's weights by self-play, and by play against bots that wait, kite and rush.

Run: python -m tests.benchmarks.fit [--pairs N] [--seed N] [--write]

Each pair of battles nudges every weight up or down at random for one player, and the other way for its twin.
All the weights then move a little towards whichever did better (simultaneous perturbation).
"""

import math
import re
from functools import partial
from pathlib import Path
from random import Random

import click

from game import ai
from game.ai.veteran import weights
from game.simulation.runner import cores
from game.simulation.workers import map_in_workers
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
OPPONENTS = "itself", "waiter", "itself", "kiter", "itself", "waiter", "rusher"
NUDGE, STEP, BATCH = 0.4, 0.015, 64
"""The logarithm by which a weight is nudged; how far it moves for a margin of 1; the pairs between moves."""
SMALL_ARMIES = 0.45, 0.9
"""As shares of the usual points. They fight more battles in an hour."""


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


def fitted(values, pairs, seed):
    """Yields the weights after each batch."""
    for first in range(0, pairs, BATCH):
        numbers = range(first, min(pairs, first + BATCH))
        leads = list(map_in_workers(partial(trial, values, seed), numbers, cores()))
        yield (values := scaled(values, {name: STEP * sum(it[name] for it in leads) for name in values}))


def rewritten(source, values):
    for name, value in values.items():
        source = re.sub(rf"(?m)^{name} = .*$", f"{name} = {float(f'{value:.2g}')}", source)
    return source


@click.command()
@click.option("--pairs", default=1280)
@click.option("--seed", default=1)
@click.option("--write", is_flag=True, help="Put the result in weights.py.")
def main(pairs, seed, write):
    start = {name: getattr(weights, name) for name in FITTED}
    for values in fitted(start, pairs, seed):
        print(" ".join(f"{name} {value:.2g}" for name, value in values.items()), flush=True)
    if write:
        path = Path(weights.__file__)
        path.write_text(rewritten(path.read_text("utf-8"), values), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
