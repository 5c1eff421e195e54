"""Says how often the veteran uses each advance and treasure, and what each is worth.

Run: python -m tests.benchmarks.advances [--battles N] [--seed N] [--favour ID] [--thinking]

Three random heroes, each with up to five random advances and perhaps a treasure, meet a random band. A use
is a power, a spell, an attack with a weapon, or a line of the log that cites a trait. Waivers, flight and
plain numbers leave no such line. The worths come from least squares, and only what stands well clear of the
rest is more than luck. `--thinking` instead times battles with five advances for each hero, and with none.
"""

import time
from collections import Counter
from dataclasses import is_dataclass, replace
from random import Random
from statistics import mean

import click

from game.content import shipped_catalogue
from game.content.advances import advanced, open_to
from game.content.assembling import SHIPPED
from game.content.growth import Advance
from game.engine import events
from game.engine.checks import DiceRoll, Modifier, Reason
from game.engine.commands import FullAttack, UsePower
from game.formats.schema import read_toml
from game.scenario.armies import random_army
from game.simulation.runner import fight
from tests.benchmarks.fields import PLAIN_KINDS, field
from tests.benchmarks.least_squares import least_squares

CATALOGUE = shipped_catalogue()
TREASURE = {
    id: Advance(id, id, pact=True, hands=(item,))
    for id in read_toml(SHIPPED / "treasure.toml")["items"]
    if not (item := CATALOGUE.item(id)).potion
}
GIFTS = CATALOGUE.advances | TREASURE
FOES = 110
"""In points."""


def grown(hero, random, count, wanted=()):
    for _ in range(count):
        choices = open_to(CATALOGUE, hero)
        # A capstone is seldom open, so it is favoured when it is.
        weights = [30 if it.id in wanted else 4 if it.needs else 1 if it.heroes else 0.4 for it in choices]
        hero = advanced(hero, random.choices(choices, weights)[0])
    return hero


def lucky(hero, random):
    """Perhaps with a pact, and perhaps holding a treasure of the kind that it fights with."""
    if random.random() < 0.2:
        hero = advanced(hero, random.choice(open_to(CATALOGUE, hero, pacts=True)))
    gift = random.choice(list(TREASURE.values()))
    (item,), held = gift.hands, hero.held_weapon
    if item.is_thrown:
        gift = replace(gift, hands=(), pack=(item,))
    fits = hero.free_hands or hero.shields if item.shield else item.is_ranged == held.is_ranged
    return advanced(hero, gift) if (fits or item.is_thrown) and random.random() < 0.6 else hero


def battle(seed, number, grow):
    random = Random(f"{seed} {number}")
    kinds = random.sample(CATALOGUE.heroes, 3)
    while set(band := random_army(CATALOGUE, FOES, random)) & set(CATALOGUE.heroes):
        pass
    setup = field(PLAIN_KINDS[number % len(PLAIN_KINDS)], f"{seed} {number}", {"blue": kinds, "red": band})
    creatures = {id: grow(it, random) if it.team == "blue" else it for id, it in setup.creatures.items()}
    return fight(replace(setup, creatures=creatures), {}, seed, number, snapshots=False)


def cited(value):
    """The rules, and the names of traits, in a roll."""
    if isinstance(value, Modifier | Reason):
        yield value.rule
    elif isinstance(value, DiceRoll):
        yield from value.sources
        yield from cited(value.modifiers)
    elif isinstance(value, tuple) or is_dataclass(value):
        for part in value if isinstance(value, tuple) else vars(value).values():
            yield from cited(part)


def signs(event, heroes):
    """Whatever could show an advance at work in one event."""
    ours = getattr(event, "who", None) in heroes
    match event:
        case events.Declared(command=UsePower() as command) if ours:
            yield command.power
        case events.Declared(command=FullAttack()) if ours:
            yield "full-attack"
        case events.TraitActed() | events.TraitSpread() if ours:
            yield event.trait.id
        case events.SpellBegun() if ours:
            yield event.spell.id
        case events.AttackRolled():
            yield from (event.means.id, *cited(event.roll)) if ours else cited(event.armour)
        case events.Damaged():
            yield from cited(event.changed_by if ours else event.roll)
        case events.Defended() | events.Checked() if ours:
            yield from cited(event.roll)


def marks(gift):
    items = gift.hands + gift.pack
    traits = [*gift.traits, *(trait for item in items for trait in item.traits)]
    found = {it.id for it in (*traits, *gift.spells, *items)} | {it.name for it in traits}
    return found | {verb for it in traits for verb in it.allows}


def left_standing(match, team):
    side = [it for it in match.state.creatures.values() if it.team == team]
    return mean((1 + it.hp / it.max_hp) / 2 if it.conscious else 0 for it in side)


def worths(holders, values, groups):
    """What holding each adds to a value, beside what each of the groups adds."""
    ids = {id for held in (*holders, *groups) for id in held}
    columns = {id: [(a + b).count(id) for a, b in zip(holders, groups, strict=True)] for id in sorted(ids)}
    return least_squares(columns, values, 6)


def survey(battles, seed, wanted):
    held, uses, parties, heroes, refused = Counter(), Counter(), [], [], 0
    for number in range(battles):
        match, result = battle(seed, number, lambda it, r: lucky(grown(it, r, r.randint(1, 5), wanted), r))
        party = {id: it.sheet for id, it in match.setup.creatures.items() if it.team == "blue"}
        seen = [set(signs(entry.event, party)) for entry in match.log]
        taken = tuple(id for sheet in party.values() for id in sheet.advances)
        held.update(taken)
        uses.update({id: sum(map(bool, map(marks(GIFTS[id]).intersection, seen))) for id in set(taken)})
        margin = left_standing(match, "blue") - left_standing(match, "red")
        parties.append((taken, margin, tuple(it.kind for it in party.values())))
        heroes += [(it.advances, result.dealt[id], (it.kind,)) for id, it in party.items()]
        refused += result.refused
    margins, damage = (worths(*zip(*rows, strict=True)) for rows in (parties, heroes))
    print(f"{'':24}battles  uses in each  damage dealt  margin")
    for id in filter(held.get, GIFTS):
        print(f"{id:24}{held[id]:7}{uses[id] / held[id]:14.2f}{damage[id]:+14.1f}{margins[id]:+8.2f}")
    print(f"Mean margin {mean(it[1] for it in parties):+.2f}; {refused} commands refused")


def time_thinking(battles, seed):
    for count in 0, 5:
        start, turns = time.process_time(), []
        for number in range(battles):
            turns += battle(seed, number, lambda it, r, count=count: grown(it, r, count))[1].think_ms
        each = 1000 * (time.process_time() - start) / len(turns)
        print(f"{count} advances: {each:.1f} ms of CPU a turn, over {len(turns)} turns of both sides")


@click.command()
@click.option("--battles", default=400)
@click.option("--seed", default=1)
@click.option("--favour", multiple=True, type=click.Choice(list(CATALOGUE.advances)))
@click.option("--thinking", is_flag=True)
def main(battles, seed, favour, thinking):
    if thinking:
        time_thinking(battles, seed)
    else:
        survey(battles, seed, favour)


if __name__ == "__main__":
    main()
