"""Armies: chosen by points, named, and drawn up in a deploy zone."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import cycle
from math import dist
from random import Random

from game.content import Catalogue
from game.engine.creature import Creature, Team
from game.engine.grid import Square, body
from game.engine.state import State
from game.formats.schema import SchemaError, slug
from game.scenario.open_ground import ground_near, hazards
from game.tiled.shapes import Point

DEFAULT_POINTS = 110
MAX_ARMY = 16
_USUAL: dict[Team, tuple[str, ...]] = {
    "blue": ("guardian", "arbalist", "mage", "rogue", "cleric", "pikeman", "ranger", "berserker"),
    "red": ("kobold-chief", "kobold-miner", "kobold-hexer", "kobold-pikeman", "kobold-skulker", "goblin"),
    "green": ("orc", "gnoll", "goblin", "orc-bulwark", "wolf"),
    "gold": ("crypt-warden", "skeleton", "skeleton-marksman", "skeleton", "wisp"),
}
_TRIES = 30


def cost(catalogue: Catalogue, kinds: Iterable[str]) -> int:
    """A creature of no kind, or of one that the catalogue lacks, has no price."""
    return sum(catalogue.price(kind) for kind in kinds if kind in catalogue.entries)


def why_not_add(army: Sequence[str], price: int, left: int) -> str | None:
    if len(army) >= MAX_ARMY:
        return f"An army has at most {MAX_ARMY} creatures."
    return f"It costs {price} points, and {max(0, left)} are left." if price > left else None


def default_army(catalogue: Catalogue, team: Team, points: int = DEFAULT_POINTS) -> list[str]:
    """A team's usual army: heroes for blue, and a warband for each of the others. It is never empty."""
    prices, usual = catalogue.points, _USUAL[team]
    army: list[str] = []
    # A warband has one leader, so only the rest of its list repeats.
    followers = cycle(usual if team == "blue" else usual[1:])
    for kind in (*usual, *(next(followers) for _ in range(MAX_ARMY))):
        if prices[kind] <= points and len(army) < MAX_ARMY:
            army.append(kind)
            points -= prices[kind]
    return army or [min(usual, key=prices.__getitem__)]


def random_army(catalogue: Catalogue, points: int, random: Random) -> list[str]:
    """Heroes, or one band of monsters, for as near to `points` as a few tries come."""
    prices, heroes = catalogue.points, catalogue.heroes
    monsters = [kind for kind in prices if kind not in heroes]
    pool = random.choice((heroes, monsters))
    if pool is monsters:
        # A band of one or two makes a dull army, so it is mixed with all the others.
        drawn = random.choice(monsters)
        band = next(kinds for kinds in catalogue.bands.values() if drawn in kinds)
        pool = band if len(band) > 2 else monsters

    def draw() -> list[str]:
        army: list[str] = []
        left = points
        while len(army) < MAX_ARMY:
            affordable = [k for k in pool if prices[k] <= left and not (k in heroes and k in army)]
            if not affordable:
                break
            army.append(random.choice(affordable))
            left -= prices[army[-1]]
        return army

    best = max((draw() for _ in range(_TRIES)), key=lambda army: sum(prices[kind] for kind in army))
    return best or [min(pool, key=prices.__getitem__)]


def named(creatures: Sequence[Creature]) -> dict[str, Creature]:
    """Copies by id, told apart: "Miner 1" and "Miner 2" on one team, "Blue Pip" and "Red Pip" on two."""
    totals = Counter(creature.name for creature in creatures)
    by_team = Counter((creature.name, creature.team) for creature in creatures)
    crowded = {name for (name, _), count in by_team.items() if count > 1}
    names = {name for name, count in totals.items() if count == 1}
    found: dict[str, Creature] = {}
    for creature in map(Creature.copy, creatures):
        if creature.name in crowded:
            creature.name = _numbered(f"{creature.name} ", names, 1)
        elif totals[creature.name] > 1:
            name = f"{creature.team.title()} {creature.name}"
            creature.name = _numbered(f"{name} ", names, 2) if name in names else name
        names.add(creature.name)
        id = slug(creature.name) or creature.sheet.kind
        # A prepared action's subject may be one of these words.
        taken = {*found, "it", "enemy", "ally", "anyone"}
        creature.id = _numbered(f"{id}-", taken, 2) if id in taken else id
        found[creature.id] = creature
    return found


def _numbered(stem: str, taken: Collection[str], number: int) -> str:
    while f"{stem}{number}" in taken:
        number += 1
    return f"{stem}{number}"


def place_in_zone(
    setup: State, army: Sequence[Creature], zone: Sequence[Square], foe: Point, taken: Collection[Square]
) -> list[Creature]:
    """Copies standing in `zone`, with the front rank towards `foe`. Any that do not fit stand beside it."""
    free = {square for square in zone if square not in taken}
    x, y = (sum(axis) / len(zone) for axis in zip(*zone, strict=True))
    length = dist((x, y), foe) or 1
    east, south = (foe[0] - x) / length, (foe[1] - y) / length
    occupied, placed = set(taken), {}

    def awkwardness(creature: Creature, at: Square) -> tuple[float, float]:
        dx, dy = at[0] + (creature.span - 1) / 2 - x, at[1] + (creature.span - 1) / 2 - y
        ahead, aside = dx * east + dy * south, dx * south - dy * east
        return round(abs(ahead - _rank(creature)) + abs(aside) * 0.4, 6), aside

    for index, creature in sorted(enumerate(army), key=lambda pair: -pair[1].span):
        room = [
            at
            for at in free
            if free.issuperset(body(at, creature.span)) and setup.grid.fits(at, creature.span)
        ]
        if room:
            at = min(room, key=lambda at: (awkwardness(creature, at), at))
        else:
            at = _beside(setup, creature, zone, occupied)
        placed[index] = creature.placed(at)
        occupied.update(placed[index].squares)
        free -= occupied
    return [placed[index] for index in range(len(army))]


def _rank(creature: Creature) -> float:
    """How far ahead of its zone's middle it would like to stand."""
    weapon = next((item.weapon for item in creature.weapons if item.weapon), None)
    if weapon is None or weapon.increment or (creature.sheet.caster and not creature.sheet.armour):
        return -1
    return 0.2 if weapon.reach or creature.sheet.caster else 1.2


def _beside(setup: State, creature: Creature, zone: Sequence[Square], occupied: set[Square]) -> Square:
    for avoided in occupied | hazards(setup, creature.team), occupied:
        for at in ground_near(setup.grid, zone):
            if setup.grid.fits(at, creature.span) and avoided.isdisjoint(body(at, creature.span)):
                return at
    raise SchemaError(
        f"there is no room for {creature.name} of the {creature.team} team; field fewer creatures"
    )
