"""How hard a campaign is for the veteran as a whole, with its camps.

Usage: python -m tests.benchmarks.campaign [COUNT] [FOE] [SEED] [FILE]
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import mean

from game import ai
from game.campaign import battles, camp, inventory
from game.campaign.file import load_campaign
from game.campaign.progress import Journey
from game.engine.commands import Cast, Rite, Surgery, Treat
from game.formats.files import MAPS
from game.scenario import deployment
from game.simulation.runner import fight
from game.simulation.simulation_stats import wilson_interval

TRIES = 3


def rate(wins, count):
    low, high = wilson_interval(wins, count)
    return f"{wins / max(1, count):.0%} ({low:.0%}–{high:.0%})"


def levels(setup, foe):
    return {team: ai.USUAL if team == "blue" else foe for team in setup.teams}


def make_camp(journey, seen):
    """Mend limbs; rest long if spent and able; else use up healing spells and rest short; share the loot."""
    progress = journey.progress

    def buy(offers):
        offer = next((it for it in offers if not camp.refusal(journey, it)), None)
        if offer:
            camp.take(journey, offer)
            seen[type(offer.command).__name__ if offer.by else offer.name] += 1
        return offer

    def cures(fits):
        neediest = sorted(progress.party, key=lambda hero: hero.hp / hero.sheet.max_hp)
        return [it for hero in neediest for it in camp.cures(journey, hero) if fits(it, hero)]

    def health():
        return mean(max(0, hero.hp) / hero.sheet.max_hp for hero in progress.party)

    def magic():
        casters = [hero for hero in progress.party if hero.sheet.caster]
        return mean([sum(hero.slots) / sum(hero.sheet.caster.slots) for hero in casters] or [1])

    for key in ("wounded", "disabled", "weavestrain"):
        seen[f"someone with {key}"] += any(getattr(hero, key) for hero in progress.party)
    seen["camps"] += 1
    while journey.reserves:
        journey.enlist(journey.reserves[0])
    short, long = camp.rests(journey)
    if health() < 0.5 or magic() < 0.5:
        seen["long rest wanted"] += 1
        seen["long rest too dear"] += not buy([long])
    while buy(cures(lambda it, hero: hero.disabled and it.item and it.item.scroll and it.item.scroll.mends)):
        pass
    while buy(cures(lambda it, hero: isinstance(it.command, Cast) and 2 * hero.hp < hero.sheet.max_hp)):
        pass
    while (health() < 0.7 or not all(hero.conscious for hero in progress.party)) and buy([short]):
        pass
    while buy(cures(lambda it, hero: isinstance(it.command, Treat | Surgery | Rite))):
        pass
    while buy(cures(lambda it, hero: it.item and it.item.potion and 2 * hero.hp < hero.sheet.max_hp)):
        pass
    for item in progress.loot:
        inventory.hand_over(progress, item, None, min(progress.party, key=lambda hero: len(hero.pack)).id)
    for hero in progress.party:
        for wanted in hero.sheet.hands:
            if wanted in hero.pack and not hero.disabled:
                inventory.update(progress, hero := deployment.readied(hero, wanted))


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
                make_camp(journey, seen)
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
