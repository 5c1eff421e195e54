"""Sharing things out in camp."""

from game.campaign.progress import Progress
from game.content.catalogue import MAX_PACK
from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.rules.hands import stowed, without


def update(progress: Progress, *changed: Creature) -> None:
    new = {hero.id: hero for hero in changed}
    progress.party = tuple(new.get(hero.id, hero) for hero in progress.party)


def hand_over(progress: Progress, item: Item, giver: str | None, taker: str | None) -> None:
    """Move an item into a hero's pack. None stands for the loot, at either end."""
    if taker and len(progress.hero(taker).pack) >= MAX_PACK:
        raise Refusal("hands", f"{progress.hero(taker).name}'s pack is full.")
    if giver:
        hero = progress.hero(giver)
        hero = hero.copy() if item in hero.pack else stowed(hero, item)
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
