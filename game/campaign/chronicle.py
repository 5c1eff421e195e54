"""A run's story and its score, written down as things happen."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.campaign.progress import Journey, fresh_hero
from game.campaign.run import Deed, Place, Reward
from game.content.descriptions import in_words
from game.engine.creature import Creature
from game.match.battle_stats import creature_stats_of
from game.match.match import Match

FOR_A_VICTORY, FOR_EACH_DANGER, FOR_THE_BOSS, FOR_A_DEATH = 100, 25, 500, -75
FOR_A_ROUND_SAVED, USUAL_ROUNDS = 10, 9
FOR_A_SUPPLY_LEFT = 10


def tell_of_battle(journey: Journey, place: Place, match: Match, heroes: Mapping[str, Creature]) -> None:
    """`heroes` are the party as it set out, by their ids in the battle."""
    state, outcome = match.state, match.state.outcome
    rounds = "1 round" if state.round == 1 else f"{state.round} rounds"
    dead = [hero.name for id, hero in heroes.items() if not state.creatures[id].alive]
    if outcome and outcome.winner == "blue":
        lines = [f"Beat {_mid_sentence(place.band)} in {rounds}.", *_feats(match, heroes)]
        points = FOR_A_VICTORY + FOR_EACH_DANGER * place.danger + FOR_A_DEATH * len(dead)
        points += FOR_A_ROUND_SAVED * max(0, USUAL_ROUNDS - state.round)
        if place.kind == "boss":
            points += FOR_THE_BOSS + FOR_A_SUPPLY_LEFT * journey.progress.supplies
    else:
        how = "Beaten by" if outcome and outcome.winner else "Could not get past"
        lines, points = [f"{how} {_mid_sentence(place.band)} after {rounds}."], 0
    lines += [f"{in_words(dead)} died here."] if dead else []
    _tell(journey, Deed(place.kind, place.title, " ".join(lines), points))


def _feats(match: Match, heroes: Mapping[str, Creature]) -> Iterator[str]:
    stats, after = creature_stats_of(match.setup, match.log), match.state.creatures
    best = max(heroes, key=lambda id: (stats[id].felled, stats[id].dealt))
    if stats[best].felled > 1:
        yield f"{heroes[best].name} felled {stats[best].felled}."
    standing = [hero.name for id, hero in heroes.items() if after[id].conscious]
    if len(standing) == 1 < len(heroes):
        yield f"Only {standing[0]} was left standing."
    elif down := [hero.name for id, hero in heroes.items() if after[id].alive and not after[id].conscious]:
        yield f"{in_words(down)} had to be carried off."
    elif not any(stats[id].taken for id in heroes):
        yield "Nobody took a scratch."


def tell_of_camp(journey: Journey) -> None:
    _tell(journey, Deed("camp", "Camp", "Found a safe place for a fire."))


def tell_of_stop(journey: Journey, place: Place, reward: Reward | None, hero: Creature | None) -> None:
    campaign, who = journey.campaign, hero.name if hero else ""
    if reward is None:
        text = "Looked, and walked on."
    elif reward.recruit:
        text = f"{fresh_hero(campaign, reward.recruit).name} joined{f', and {who} went home' if who else ''}."
    elif reward.pact:
        text = f"{who} made a pact: {campaign.catalogue.advance(reward.pact).name}."
    elif reward.restores:
        text = f"{who} knelt, and got up whole."
    elif reward.advances:
        text = "Traded lessons with strangers, and went on without them."
    else:
        supplies = "1 supply" if reward.supplies == 1 else f"{reward.supplies} supplies"
        text = f"Came away with {in_words([item.name for item in reward.loot] or [supplies])}."
    _tell(journey, Deed(place.kind, place.title, text))


def _tell(journey: Journey, deed: Deed) -> None:
    journey.progress.run = replace(journey.run, deeds=(*journey.run.deeds, deed))


def _mid_sentence(band: str) -> str:
    return band[:1].lower() + band[1:]
