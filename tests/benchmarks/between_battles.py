"""A simple policy for all that a party chooses between battles."""

from contextlib import suppress
from statistics import mean

from game.campaign import advancement, camp, descent, inventory
from game.engine.checks import Refusal
from game.engine.commands import Cast, Rite, Surgery, Treat
from game.engine.rules import hands


def health(party):
    return mean(max(0, hero.hp) / hero.sheet.max_hp for hero in party)


def magic(party):
    casters = [hero for hero in party if hero.sheet.caster and any(hero.sheet.caster.slots)]
    return mean([sum(hero.slots) / sum(hero.sheet.caster.slots) for hero in casters] or [1])


def spent(party):
    return health(party) < 0.5 or magic(party) < 0.5 or any(hero.disabled for hero in party)


def advance(journey, random):
    """At random, so that every advance is tried."""
    while waiting := advancement.waiting(journey):
        advancement.choose(journey, waiting[0], random.choice(advancement.offers(journey, waiting[0])))


def choose_place(journey, random):
    """A recruit for an empty place, a camp when spent, and a risk only when fresh."""
    progress = journey.progress
    short_handed = len(progress.party) < len(journey.campaign.party)
    fresh = health(progress.party) > 0.85 and not spent(progress.party) and not short_handed
    wants = {"recruit": 3 * short_handed, "camp": 2 if spent(progress.party) else -1}
    wants["cache"] = progress.supplies < journey.campaign.prices.long_rest
    return max(
        journey.run.ahead,
        key=lambda it: wants.get(it.kind, 0) - (0 if fresh else it.danger) + random.random() / 2,
    )


def choose_at_stop(journey, random):
    progress, offers = journey.progress, descent.offers(journey, journey.run.place)
    long_rest = journey.campaign.prices.long_rest
    if len(progress.party) >= len(journey.campaign.party):
        offers = [it for it in offers if not it.recruit]
    offers = [it for it in offers if descent.takers(journey, it) != []]
    wanted = [it for it in offers if it.recruit or (it.restores and spent(progress.party))]
    wanted += [it for it in offers if it.supplies > 1 and progress.supplies < long_rest]
    reward = random.choice(wanted or offers or [None])
    takers = reward and descent.takers(journey, reward)
    neediest = takers and min(takers, key=lambda it: health([it]) + magic([it]) - len(it.disabled))
    descent.accept(journey, reward, random.choice(takers) if reward and reward.pact else neediest)


def make_camp(journey, seen, random):
    """Rest long if spent and able; mend limbs; use up healing spells and rest short; share the loot."""
    progress, wanting = journey.progress, []

    def buy(offers):
        offer = next((it for it in offers if not camp.refusal(journey, it)), None)
        if offer:
            camp.take(journey, offer)
            seen[type(offer.command).__name__ if offer.by else offer.name] += 1
        else:
            wanting.extend(it for it in offers if "supplies" in camp.refusal(journey, it))
        return offer

    def cures(fits):
        neediest = sorted(progress.party, key=lambda hero: hero.hp / hero.sheet.max_hp)
        return [it for hero in neediest for it in camp.cures(journey, hero) if fits(it, hero)]

    for key in ("wounded", "disabled", "weavestrain"):
        seen[f"someone with {key}"] += any(getattr(hero, key) for hero in progress.party)
    while journey.reserves:
        advancement.enlist(journey, journey.reserves[0])
    advance(journey, random)
    short, long = camp.rests(journey)
    if health(progress.party) < 0.5 or magic(progress.party) < 0.5:
        buy([long])
    while buy(cures(lambda it, hero: hero.disabled and it.item and it.item.scroll and it.item.scroll.mends)):
        pass
    while buy(cures(lambda it, hero: isinstance(it.command, Cast) and 2 * hero.hp < hero.sheet.max_hp)):
        pass
    while (health(progress.party) < 0.8 or not all(it.conscious for it in progress.party)) and buy([short]):
        pass
    while buy(cures(lambda it, hero: isinstance(it.command, Treat | Surgery | Rite))):
        pass
    while buy(cures(lambda it, hero: it.item and it.item.potion and 2 * hero.hp < hero.sheet.max_hp)):
        pass
    where = "halts" if progress.run and not progress.run.camped else "camps"
    seen[where] += 1
    seen[f"{where} short of supplies"] += bool(wanting)
    share_out(progress)


def share_out(progress):
    """A weapon is taken up by whoever holds a plainer one of its sort. The rest goes in the lightest pack."""

    def sort_of(item):
        return item.weapon and (
            item.hands,
            bool(item.weapon.increment),
            item.weapon.reach,
            item.weapon.finesse,
        )

    for hero in progress.party:
        for wanted in hero.sheet.hands:
            missing = not hero.held_weapon if wanted.weapon else wanted not in hero.hands
            if missing and wanted in hero.pack and not hero.disabled:
                inventory.update(progress, hero := hands.readied(hero, wanted))
    for item in progress.loot:
        plainer = [it for it in progress.party if it.held_weapon and not it.held_weapon.traits]
        suited = [it for it in plainer if item.traits and sort_of(it.held_weapon) == sort_of(item)]
        taker = min(suited or progress.party, key=lambda hero: len(hero.pack)).id
        inventory.hand_over(progress, item, None, taker)
        if suited:
            with suppress(Refusal):
                inventory.update(progress, hands.readied(progress.hero(taker), item))
