"""Marching the party into a battle, and bringing back what is left of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

from game.campaign import chronicle, descent, saves
from game.campaign.progress import Journey, Progress, recovered
from game.campaign.run import Fate, Reward
from game.engine.checks import Refusal
from game.engine.creature import Creature, Team
from game.engine.events import Entry, Handled
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import hands
from game.engine.rules.hands import readied, stowed
from game.engine.state import State
from game.formats.files import FileError
from game.formats.schema import SchemaError
from game.generator import generated_scenario
from game.match.match import Match, Side, Stances
from game.scenario import Scenario, load_scenario


def field_ahead(journey: Journey) -> Scenario:
    """The next battle, with the party drawn up as it is now."""
    place = journey.progress.run and journey.run.place
    if place and place.recipe:
        scenario = generated_scenario(place.recipe)
    else:
        scenario = load_scenario(journey.campaign.maps[journey.progress.won])
    armies: dict[Team, Sequence[Creature] | None] = dict.fromkeys(scenario.setup.teams)
    try:
        return scenario.with_armies(armies | {"blue": journey.progress.party})
    except SchemaError as error:
        raise FileError(scenario.path, str(error)) from None


def sides(journey: Journey, scenario: Scenario) -> dict[Team, Side]:
    own = Side(humans=tuple(dict.fromkeys(journey.progress.people.values())))
    return {team: own if team == "blue" else Side(ai=journey.progress.foes) for team in scenario.setup.teams}


def owners(journey: Journey, scenario: Scenario) -> dict[str, str]:
    """Who plays each hero, by its id in the battle."""
    people = journey.progress.people
    return {id: people[hero.id] for id, hero in _heroes_in(journey, scenario.setup).items()}


def _heroes_in(journey: Journey, setup: State) -> dict[str, Creature]:
    party = journey.progress.party
    # Anyone that the map itself puts on the party's side is listed before the party.
    ids = [c.id for c in setup.creatures.values() if c.team == "blue"][-len(party) :]
    return dict(zip(ids, party, strict=True))


def engage(journey: Journey, scenario: Scenario, dealt: Mapping[str, str] | None = None) -> Match:
    """The match carries the journey with it, so that any save of the battle can go on to the next camp.

    `dealt` says who plays whom in this battle, where that is not as usual.
    """
    progress = journey.progress
    seed = Random(f"{progress.dice} {progress.won} {progress.defeats}").getrandbits(63)
    match = scenario.match(
        sides(journey, scenario), seed, owners=owners(journey, scenario) | dict(dealt or {})
    )
    if len(match.humans) > 1:
        # A hero's life is worth passing the mouse for.
        match.stances = dict.fromkeys(match.owners, Stances("matters", "matters"))
    progress.battle = match.id
    match.journey = saves.packed(journey)
    return match


def conclude(journey: Journey, match: Match) -> bool:
    """Take in a finished battle, and say whether it was won.

    A defeat leaves the party as it set out, and ends a run.
    """
    progress, outcome = journey.progress, match.state.outcome
    progress.battle = ""
    heroes, won = _heroes_in(journey, match.setup), bool(outcome and outcome.winner == "blue")
    if progress.run and (place := progress.run.place):
        chronicle.tell_of_battle(journey, place, match, heroes)
        fate: Fate = "lost" if not won else "won" if place.kind == "boss" else ""
        progress.run = replace(progress.run, pending=False, fate=fate)
    if not won:
        progress.defeats += 1
        return False
    _bring_back(progress, match, heroes)
    for reward in _pay(journey):
        descent.collect(journey, reward)
    progress.won, progress.defeats = progress.won + 1, 0
    return True


def _pay(journey: Journey) -> Sequence[Reward]:
    campaign, progress = journey.campaign, journey.progress
    if progress.run and progress.run.place:
        return progress.run.place.rewards
    # The campaign's file may have been shortened since the battle began.
    return [
        Reward(chapter.supplies, tuple(map(campaign.catalogue.item, chapter.loot)), chapter.advances)
        for chapter in campaign.chapters[progress.won : progress.won + 1]
    ]


def _bring_back(progress: Progress, match: Match, heroes: Mapping[str, Creature]) -> None:
    left_behind = _left_behind(match.log, list(heroes))
    delivered = {o.target for o in match.state.objectives if o.kind == "carry" and o.team == "blue"}
    party = []
    for id, before in heroes.items():
        hero = match.state.creatures[id].copy()
        hero.id, hero.name, hero.pack = before.id, before.name, hero.pack + left_behind[id]
        hero = _holding_again(recovered(hero), match.setup.creatures[id].hands)
        hero.pack = tuple(item for item in hero.pack if item.id not in delivered)
        if hero.alive:
            party.append(hero)
        else:
            progress.dead += (hero.id,)
            progress.loot += tuple(item for item in hero.hands + hero.pack if not item.is_natural)
    progress.party = tuple(party)


def _left_behind(log: Sequence[Entry], ids: Sequence[str]) -> Mapping[str, tuple[Item, ...]]:
    """What each hero dropped that none of the party picked up again."""
    lost: list[tuple[str, Item, Square | None]] = []
    for before, entry in pairwise(log):
        event = entry.event
        if isinstance(event, Handled) and event.how == "dropped" and event.who in ids:
            lost.append((event.who, event.item, entry.state.ground[-1].square))
        elif isinstance(event, Handled) and event.how == "picked-up":
            (taken,) = Counter(before.state.ground) - Counter(entry.state.ground)
            if same := [it for it in lost if it[1].id == event.item.id and it[2] in (taken.square, None)]:
                lost.remove(same[0])
                if event.who not in ids:
                    # In a stranger's hands it may turn up anywhere.
                    owner, item, _ = same[0]
                    lost.append((owner, item, None))
    return {id: tuple(item for who, item, _ in lost if who == id) for id in ids}


def _holding_again(hero: Creature, held_before: Sequence[Item]) -> Creature:
    """Holding what it set out with, as far as it still can."""
    for item in hero.hands:
        if not item.is_natural:
            hero = stowed(hero, item)
    for wanted in held_before:
        if found := hands.find(hero.pack, wanted.id):
            with suppress(Refusal):
                hero = readied(hero, found)
    return hero
