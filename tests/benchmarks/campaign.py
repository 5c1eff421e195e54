"""How hard a campaign is for the veteran as a whole, with its camps.

Usage: python -m tests.benchmarks.campaign [COUNT] [FOE] [SEED] [FILE]
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean

from game import ai
from game.campaign import battles
from game.campaign.file import load_campaign
from game.campaign.progress import Journey
from game.formats.files import MAPS
from game.simulation.runner import fight
from game.simulation.simulation_stats import wilson_interval
from tests.benchmarks.between_battles import make_camp

TRIES = 3


def rate(wins, count):
    low, high = wilson_interval(wins, count)
    return f"{wins / max(1, count):.0%} ({low:.0%}–{high:.0%})"


def levels(setup, foe):
    return {team: ai.USUAL if team == "blue" else foe for team in setup.teams}


def whole(campaign, count, foe, seed):
    seen, fought, won, finished, unbeaten = Counter(), Counter(), Counter(), [], 0
    for number in range(count):
        journey, defeats = Journey.begin(campaign, campaign.party, seed * count + number), 0
        progress = journey.progress
        while not journey.finished and progress.defeats < TRIES:
            field, chapter = battles.field_ahead(journey), progress.won
            match, _ = fight(field.setup, levels(field.setup, foe), battles.engage(journey, field).seed)
            first = not progress.defeats
            victory = battles.conclude(journey, match)
            fought[chapter] += first
            won[chapter] += first and victory
            defeats += not victory
            if victory and not journey.finished:
                make_camp(journey, seen, Random(f"{seed} {number} {chapter}"))
        if journey.finished:
            finished.append(progress)
            unbeaten += not defeats
    print(f"finished with up to {TRIES} tries a battle {rate(len(finished), count)}")
    print(f"finished unbeaten {rate(unbeaten, count)}")
    for chapter in sorted(fought):
        print(f"battle {chapter + 1}, first try: {rate(won[chapter], fought[chapter])} of {fought[chapter]}")
    if finished:
        print(f"at the end: {mean(it.supplies for it in finished):.1f} supplies,", end=" ")
        print(f"{mean(len(it.dead) for it in finished):.1f} dead")
    print(dict(sorted(seen.items())))


if __name__ == "__main__":
    usual = [50, ai.USUAL, 1, MAPS / "campaign" / "tallow-deep.toml"]
    count, foe, seed, path = sys.argv[1:] + usual[len(sys.argv) - 1 :]
    whole(load_campaign(Path(path)), int(count), foe, int(seed))
