"""Who advances after a victory, and the three things that each may choose from."""

from random import Random

from game.campaign import inventory
from game.campaign.progress import Journey, fresh_hero
from game.content.advances import Advance, advanced, open_to
from game.engine.checks import Refusal
from game.engine.creature import Creature

CHOICES = 3


def growth(journey: Journey, hero: Creature) -> int:
    """The advances that it has taken or is owed. A pact is a trade, and does not count."""
    known = journey.campaign.catalogue.advances
    taken = sum(id not in known or not known[id].pact for id in hero.sheet.advances)
    return taken + journey.progress.owed.count(hero.id)


def award(journey: Journey, count: int) -> None:
    """That many heroes advance, beginning with those who have done so least."""
    progress = journey.progress
    behind = sorted(progress.party, key=lambda hero: growth(journey, hero))[:count]
    progress.owed += tuple(hero.id for hero in progress.party if hero in behind)


def enlist(journey: Journey, kind: str) -> None:
    """A newcomer catches up with the least grown of the party."""
    owed = min((growth(journey, it) for it in journey.progress.party), default=0)
    journey.progress.party += (fresh_hero(journey.campaign, kind),)
    journey.progress.owed += (kind,) * owed


def waiting(journey: Journey) -> list[Creature]:
    """Those who are owed an advance, and have one left to take."""
    progress = journey.progress
    return [hero for hero in progress.party if hero.id in progress.owed and offers(journey, hero)]


def offers(journey: Journey, hero: Creature) -> list[Advance]:
    """The first goes on with the hero's build, if it has one, and the second is from another."""
    catalogue, taken = journey.campaign.catalogue, hero.sheet.advances
    pool = open_to(catalogue, hero)
    Random(f"{journey.progress.dice} {hero.id} {len(taken)}").shuffle(pool)
    paths = [catalogue.advances[id].path for id in taken if id in catalogue.advances]
    first = sorted(pool, key=lambda it: (not it.path, -paths.count(it.path)))[:1]
    second = [it for it in pool if it.path and it.path != first[0].path][:1]
    return [*first, *second, *(it for it in pool if it not in first + second)][:CHOICES]


def choose(journey: Journey, hero: Creature, advance: Advance) -> None:
    progress = journey.progress
    if hero.id not in progress.owed or advance not in offers(journey, progress.hero(hero.id)):
        raise Refusal("rest", f"{advance.name} is not on offer to {hero.name}.")
    inventory.update(progress, advanced(progress.hero(hero.id), advance))
    place = progress.owed.index(hero.id)
    progress.owed = progress.owed[:place] + progress.owed[place + 1 :]
