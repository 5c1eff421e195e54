"""Setting out on a run, going from place to place, and choosing at its stops."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from game.campaign import advancement, camp, chronicle, inventory
from game.campaign.descent_file import Difficulty, Outfit
from game.campaign.file import Campaign
from game.campaign.progress import Journey
from game.campaign.route import lay_route
from game.campaign.run import Place, Reward, Run
from game.content.advances import advanced, open_to
from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.rules import hands

RECRUITS_MET = 2


def begin(
    campaign: Campaign,
    kinds: Sequence[str],
    seed: int,
    difficulty: Difficulty,
    outfit: Outfit,
    players: Mapping[str, str] | None = None,
) -> Journey:
    assert campaign.descent
    journey = Journey.begin(campaign, kinds, seed, foes=difficulty.foes, players=players)
    rows = lay_route(campaign, campaign.descent, seed, difficulty.strength)
    progress, today = journey.progress, date.today().isoformat()
    progress.run = Run(
        progress.id, seed, difficulty.name, outfit.name, difficulty.score, today, rows, tuple(kinds)
    )
    loot = tuple(map(campaign.catalogue.item, outfit.loot))
    collect(journey, Reward(difficulty.supplies + outfit.supplies, loot, outfit.advances))
    return journey


def go(journey: Journey, place: Place) -> None:
    run = journey.run
    if place not in run.ahead:
        raise Refusal("rest", "No way leads there from here.")
    journey.progress.run = replace(run, path=(*run.path, place.lane), pending=place.kind != "camp")
    if place.kind == "camp":
        chronicle.tell_of_camp(journey)


def collect(journey: Journey, reward: Reward) -> None:
    """The part of a reward that is for the whole party."""
    journey.progress.supplies += reward.supplies
    journey.progress.loot += reward.loot
    advancement.award(journey, reward.advances)


def offers(journey: Journey, place: Place) -> list[Reward]:
    """What a place pays, or gives a choice of, to the party as it is now."""
    progress, campaign = journey.progress, journey.campaign
    met = {*progress.dead, *journey.run.dismissed, *(hero.id for hero in progress.party)}
    recruits = [it for it in place.rewards if it.recruit in campaign.roster and it.recruit not in met]
    # The campaign's files may have changed since the route was laid.
    others = [it for it in place.rewards if not it.recruit and it.pact in ("", *campaign.catalogue.advances)]
    return recruits[:RECRUITS_MET] + others


def takers(journey: Journey, reward: Reward) -> list[Creature] | None:
    """Who could receive it, or make room for its recruit. None if it needs nobody to be named."""
    party, catalogue = journey.progress.party, journey.campaign.catalogue
    if reward.pact:
        pact = catalogue.advance(reward.pact)
        return [hero for hero in party if pact in open_to(catalogue, hero, pacts=True)]
    if reward.restores:
        return [hero for hero in party if camp.restored(hero) != hero]
    return list(party) if reward.recruit and len(party) >= len(journey.campaign.party) else None


def after_taking(journey: Journey, reward: Reward, hero: Creature) -> Creature:
    """The hero once it has made the pact, or been restored."""
    if reward.pact:
        return advanced(hero, journey.campaign.catalogue.advance(reward.pact))
    return camp.restored(hero)


def accept(journey: Journey, reward: Reward | None, hero: Creature | None = None) -> None:
    """Make the choice at a stop. With no reward, the party walks on."""
    progress, place = journey.progress, journey.run.place
    if not place or place.recipe or not journey.run.pending:
        raise Refusal("rest", "There is nothing to choose here.")
    if reward and (reward not in offers(journey, place) or hero not in _or_nobody(takers(journey, reward))):
        raise Refusal("rest", "That is not on offer here.")
    chronicle.tell_of_stop(journey, place, reward, hero)
    progress.run = replace(journey.run, pending=False)
    if reward and reward.recruit:
        _recruit(journey, reward.recruit, hero)
    elif reward and hero:
        inventory.update(progress, after_taking(journey, reward, hero))
    elif reward:
        collect(journey, reward)


def abandon(journey: Journey) -> None:
    journey.progress.battle = ""
    journey.progress.run = replace(journey.run, fate="abandoned")


def _or_nobody(heroes: list[Creature] | None) -> Sequence[Creature | None]:
    return [None] if heroes is None else heroes


def _recruit(journey: Journey, kind: str, leaver: Creature | None) -> None:
    progress = journey.progress
    advancement.enlist(journey, kind)
    if leaver:
        progress.party = tuple(hero for hero in progress.party if hero.id != leaver.id)
        progress.run = replace(journey.run, dismissed=(*journey.run.dismissed, leaver.id))
        # Its own gear goes with it, or swapping heroes would be a way to stock up.
        found = leaver.hands + leaver.pack
        for own in leaver.sheet.hands + leaver.sheet.pack:
            if item := hands.find(found, own.id):
                found = hands.without(found, item)
        progress.loot += found
