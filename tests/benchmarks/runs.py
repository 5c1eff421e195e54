"""Whole runs of the Descent, with a bot playing the party and `between_battles` choosing.

Usage: python -m tests.benchmarks.runs COUNT DIFFICULTY [PARTY_LEVEL] [FIRST_SEED]
DIFFICULTY counts from 1. The party is four of the eight heroes, by seed.
"""

import os
import sys
import tempfile
from collections import Counter, defaultdict
from functools import partial
from random import Random
from statistics import mean

from game import ai
from game.campaign import battles, descent
from game.campaign.file import DESCENT, load_campaign
from game.simulation.runner import cores, fight
from game.simulation.workers import map_in_workers
from tests.benchmarks import between_battles
from tests.benchmarks.campaign import rate


def play(difficulty, level, seed):
    """The run's battles, each as a row of facts, and what was done in camp."""
    campaign, random = load_campaign(DESCENT), Random(seed)
    rules, kinds = campaign.descent, random.sample(campaign.roster, len(campaign.party))
    journey = descent.begin(campaign, kinds, seed, rules.difficulties[difficulty - 1], rules.outfits[0])
    fought, seen = [], Counter()
    while not journey.finished:
        between_battles.advance(journey, random)
        descent.go(journey, place := between_battles.choose_place(journey, random))
        seen[place.kind] += 1
        if place.recipe:
            fought.append(battle(journey, place, level))
            continue
        if journey.run.pending:
            between_battles.choose_at_stop(journey, random)
        between_battles.make_camp(journey, seen, random)
    return {"seed": seed, "heroes": kinds, "won": journey.run.fate == "won", "battles": fought, "seen": seen}


def battle(journey, place, level):
    field, party = battles.field_ahead(journey), journey.progress.party
    levels = {team: level if team == "blue" else journey.progress.foes for team in field.setup.teams}
    match, result = fight(field.setup, levels, battles.engage(journey, field).seed)
    left = [it for it in match.state.creatures.values() if it.team == "blue"]
    return {
        **{key: getattr(place.recipe, key) for key in ("depth", "rank", "band", "layout", "strength")},
        "danger": place.danger,
        "heroes": [hero.id for hero in party],
        "advances": [id for hero in party for id in hero.sheet.advances],
        "health": between_battles.health(party),
        "cost": between_battles.health(party) - between_battles.health(left),
        "rounds": result.rounds,
        "refused": result.refused,
        "drawn": result.outcome.winner is None,
        "won": battles.conclude(journey, match),
    }


def by(rows, keys_of):
    groups = defaultdict(list)
    for row in rows:
        for key in keys_of(row):
            groups[key].append(row)
    return sorted(groups.items())


def report(runs):
    fought = [row for run in runs for row in run["battles"]]
    print(f"won {rate(sum(run['won'] for run in runs), len(runs))} of {len(runs)} runs")
    print(
        f"{len(fought)} battles: {mean(4 <= it['rounds'] <= 9 for it in fought):.0%} of 4 to 9 rounds,",
        end=" ",
    )
    print(
        f"{sum(it['drawn'] for it in fought)} drawn, {sum(it['refused'] for it in fought)} commands refused"
    )
    for key in ("depth", "rank", "danger"):
        for value, rows in by(fought, lambda row, key=key: [row[key]]):
            won, cost = rate(sum(it["won"] for it in rows), len(rows)), mean(it["cost"] for it in rows)
            print(f"{key} {value}: won {won} of {len(rows)}, at a cost of {cost:.0%} of the party's HP")
    for hero, rows in by(runs, lambda run: run["heroes"]):
        print(f"with the {hero}: {rate(sum(it['won'] for it in rows), len(rows))} of {len(rows)} runs")
    usual = {depth: mean(it["cost"] for it in rows) for depth, rows in by(fought, lambda it: [it["depth"]])}
    for id, rows in by(fought, lambda row: set(row["advances"])):
        saved = mean(usual[it["depth"]] - it["cost"] for it in rows)
        print(f"with {id}: {saved:+.0%} of the party's HP saved, in {len(rows)} battles")
    print(dict(sorted(sum((Counter(run["seen"]) for run in runs), Counter()).items())))


if __name__ == "__main__":
    count, difficulty, level, first = sys.argv[1:] + ["", "", ai.USUAL, "1"][len(sys.argv) - 1 :]
    with tempfile.TemporaryDirectory() as os.environ["FIVEFOOT_DATA"]:
        seeds = range(int(first), int(first) + int(count))
        report(list(map_in_workers(partial(play, int(difficulty), level), seeds, cores())))
