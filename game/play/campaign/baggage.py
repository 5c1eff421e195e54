"""Sharing things out, and choosing what is in hand."""

from game.content.catalogue import MAX_PACK
from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.rules.hands import no_room, without
from game.play.campaign.progress import Progress


def readied(hero: Creature, item: Item) -> Creature:
    """The hero with an item from the pack in hand, having stowed no more than it had to."""
    for stowed in _ways_to_make_room(hero):
        trial = hero.copy()
        for held in stowed:
            trial = stowed_away(trial, held)
        if not (refusal := no_room(trial, item)):
            trial.pack, trial.hands = without(trial.pack, item), (*trial.hands, item)
            return trial
    raise refusal or Refusal("hands", "There is no room.")


def _ways_to_make_room(hero: Creature) -> list[list[Item]]:
    held = sorted((item for item in hero.hands if not item.is_natural), key=lambda item: bool(item.weapon))
    return [[], *([item] for item in held), held]


def stowed_away(hero: Creature, item: Item) -> Creature:
    hero = hero.copy()
    hero.hands, hero.pack = without(hero.hands, item), (*hero.pack, item)
    return hero


def update(progress: Progress, *changed: Creature) -> None:
    new = {hero.id: hero for hero in changed}
    progress.party = tuple(new.get(hero.id, hero) for hero in progress.party)


def hand_over(progress: Progress, item: Item, giver: str | None, taker: str | None) -> None:
    """Move an item into a hero's pack. None stands for the loot, at either end."""
    if taker and len(progress.hero(taker).pack) >= MAX_PACK:
        raise Refusal("hands", f"{progress.hero(taker).name}'s pack is full.")
    if giver:
        hero = progress.hero(giver)
        hero = hero.copy() if item in hero.pack else stowed_away(hero, item)
        hero.pack = without(hero.pack, item)
        update(progress, hero)
    else:
        progress.loot = without(progress.loot, item)
    if taker:
        hero = progress.hero(taker).copy()
        hero.pack += (item,)
        update(progress, hero)
    else:
        progress.loot += (item,)
