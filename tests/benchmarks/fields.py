"""Battlefields of several kinds, drawn from a seed, with the same random army on each side."""

from dataclasses import replace
from functools import cache
from random import Random

from game.content import shipped_catalogue
from game.engine.grid import Grid
from game.engine.rules import paths
from game.engine.state import Objective, State
from game.scenario import load_scenario
from game.scenario.armies import DEFAULT_POINTS, named, place_in_zone, random_army
from game.scenario.doubts import penned_creatures

USUAL_ARMIES = 0.55, 0.9
"""The least and the most that an army costs, as shares of the default."""
CAMP = 3
"""How many columns at each end are kept clear for an army."""


def _open(random, width, height):
    return lambda x, y: random.choices(".#:+", (92, 2, 4, 2))[0]


def _rough(random, width, height):
    return lambda x, y: random.choices(".#:+~", (68, 12, 10, 6, 4))[0]


def _pillars(random, width, height):
    pitch, shift = random.choice([3, 4]), random.randrange(3)
    return lambda x, y: "#" if (x + shift) % pitch == 0 and (y + shift) % pitch == 1 else "."


def _corridor(random, width, height):
    top, wide = random.randrange(2, height - 4), random.choice([1, 2, 2, 3])
    lanes = {*range(top, top + wide), *random.choice([(), (0,)])}
    return lambda x, y: "." if y in lanes else "#"


def _rooms(random, width, height):
    walls = {x: random.sample(range(height - 1), 2) for x in (CAMP + 1, width // 2 - 1)}
    return lambda x, y: "#" if x in walls and not any(0 <= y - top <= 1 for top in walls[x]) else "."


def _chasm(random, width, height):
    top, wide = random.randrange(1, height - 3), random.choice([1, 2, 3])
    bank = _open(random, width, height)
    return lambda x, y: bank(x, y) if x < width // 2 - 2 else "." if top <= y < top + wide else "~"


_DRAWN = {it.__name__[1:]: it for it in (_open, _rough, _pillars, _corridor, _rooms, _chasm)}
PLAIN_KINDS = tuple(_DRAWN)
"""Those that have no objective."""
KINDS = (*PLAIN_KINDS, "goal", "shipped")
_SHIPPED = "arena", "crossfire", "pikes", "shrine"
_shipped = cache(load_scenario)


def field(kind, seed, armies=None, size=USUAL_ARMIES):
    """A setup whose two halves are alike. `armies` gives each team's kinds, in place of a random one."""
    random = Random(f"{kind} {seed}")
    while True:
        army = random_army(shipped_catalogue(), round(DEFAULT_POINTS * random.uniform(*size)), random)
        both = armies or {"blue": army, "red": army}
        if kind == "shipped":
            setup = _shipped(random.choice(_SHIPPED)).with_armies(both).setup
        else:
            setup = _drawn(kind, random, both)
        # A creature that is too big for the field would show nothing of its player's skill.
        if setup and not any(penned_creatures(setup)):
            return setup


def _drawn(kind, random, armies):
    width, height = 2 * random.randint(10, 13), random.randint(9, 14)
    sign = _DRAWN[kind if kind != "goal" else random.choice(["open", "pillars", "rooms"])](
        random, width, height
    )
    half = ["".join("." if x < CAMP else sign(x, y) for x in range(width // 2)) for y in range(height)]
    setup, catalogue, placed = (
        State(Grid(tuple(row + row[::-1] for row in half)), {}),
        shipped_catalogue(),
        [],
    )
    if paths.least_cost(setup, 1, frozenset([(0, 0)]), frozenset([(width - 1, 0)])) is None:
        return None
    for team, left, foe in ("blue", 0, width), ("red", width - CAMP, 0):
        camp = [(left + x, y) for x in range(CAMP) for y in range(height)]
        army = [catalogue.creature(it, it, team, camp[0]) for it in armies[team]]
        placed += place_in_zone(setup, army, camp, (foe, height / 2), ())
    middle = [(width // 2 - x, height // 2 - y) for x in (0, 1) for y in (0, 1)]
    goal = tuple(at for at in middle if at in setup.grid.walkable)
    aims = [Objective(team, "hold", squares=goal, rounds=3) for team in armies if kind == "goal" and goal]
    return replace(setup, creatures=named(placed), objectives=tuple(aims))
