"""A sound battlefield for an encounter, with everything that stands on it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from game.content import Catalogue
from game.formats.files import FileError
from game.formats.schema import SchemaError, at_key, in_file
from game.generator import ways
from game.generator.encounters import HOLD_ROUNDS, MIDDLE, PRIZE, WAY_OUT, Encounter, lots_for
from game.generator.ground import Ground, flipped, lay_out
from game.generator.layout import DEPLOY, LEAST_DEPLOY, ZONE
from game.generator.library import Library
from game.generator.posting import post_band, post_heroes
from game.scenario.armies import named
from game.scenario.open_ground import middle
from game.tiled.writer import Marker, areas, barriers

_TRIES = 30


@dataclass(frozen=True)
class Battlefield:
    ground: Ground
    markers: list[Marker]
    objective: str


def battlefield(met: Encounter, known: Library) -> Battlefield:
    """Raises `FileError`, for the player's file if one is to blame, if it will not do even as drawn."""
    for attempt in range(1, _TRIES):
        with suppress(SchemaError):
            return _attempt(met, known, attempt)
    layout, band = met.recipe.layout, met.recipe.band
    if band and known.is_players("bands", band) and not known.is_players("layouts", layout):
        with suppress(SchemaError):
            return _attempt(met, known, 0)
        cause = f"bands.{band}: has no room in the layout {layout}; use fewer or smaller creatures"
        raise FileError(known.sources["bands", band], cause)
    with in_file(known.sources["layouts", layout]), at_key("layouts"), at_key(layout):
        return _attempt(met, known, 0)


def _attempt(met: Encounter, known: Library, attempt: int) -> Battlefield:
    """Attempt 0 is neither worn, cluttered nor turned, so a fault can be reported by its square."""
    recipe, varied = met.recipe, attempt > 0
    lots = lots_for(recipe, "ground", attempt)
    theme = recipe.theme if varied else ""
    foes = (troop.creature(known.catalogue) for troop in met.muster.foes)
    walker = max((foe.span for foe in foes if not foe.flies), default=1)
    ground = lay_out(known.layouts[recipe.layout], lots, theme, mirrored=recipe.versus, walker=walker)
    if varied:
        ground = flipped(ground, across=lots.one_in(3), over=lots.one_in(2))
    if not ground.goal:
        raise SchemaError("has no ground that can be walked to", ("middle" if recipe.versus else "goal",))
    return _mirrored(met, ground, known) if recipe.versus else _held(met, ground, known)


def _held(met: Encounter, ground: Ground, known: Library) -> Battlefield:
    band, home = known.bands[met.recipe.band], ground.marked(DEPLOY)
    foes = post_band(met, ground, known.catalogue, lots_for(met.recipe, "posts"))
    present = [foe.at for foe in foes if "arrives" not in foe.properties]
    ways.require_two_ways(ground.grid, home, present)
    markers = areas("deploy", home, {"team": "blue"})
    markers += barriers(ground.grid if band.doors == "open" else ground.grid.shut)
    if band.zone:
        spared = {"team": "red"} if band.zone_spares else {}
        markers += areas("zone", ground.marked(ZONE), {"kind": band.zone} | spared)
    heroes = post_heroes(met, ground, known.catalogue, home, present)
    objective, things = _objective(met, ground, known)
    return Battlefield(ground, [*markers, *things, *heroes, *foes], objective)


def _objective(met: Encounter, ground: Ground, known: Library) -> tuple[str, list[Marker]]:
    if met.objective == "slay":
        return f"blue: slay {_leader_on_the_map(met, known.catalogue)}", []
    if met.objective == "hold":
        place = known.layouts[met.recipe.layout].goal_name
        return f"blue: hold the {place} for {HOLD_ROUNDS} rounds", areas("goal", ground.goal, name=place)
    if met.objective == "carry":
        sack, home = middle(sorted(ground.goal)), ground.marked(DEPLOY)
        column = max(home, key=lambda square: abs(square[0] - sack[0]))[0]
        way_out = areas("goal", [square for square in home if square[0] == column], name=WAY_OUT)
        return f"blue: carry {PRIZE} to the {WAY_OUT}", [*way_out, Marker("item", sack, {"kind": PRIZE})]
    return "", []


def _leader_on_the_map(met: Encounter, catalogue: Catalogue) -> str:
    """It is told apart from any hero or follower of the same name."""
    heroes = [catalogue.creature(kind, kind, "blue", (0, 0)) for kind in met.heroes]
    leader, *followers = (troop.creature(catalogue) for troop in met.muster.foes)
    everyone = named([*heroes, leader.changed(name=met.leader), *followers])
    return list(everyone.values())[len(heroes)].name


def _mirrored(met: Encounter, ground: Ground, known: Library) -> Battlefield:
    right = ground.grid.width - 1
    home = [(x, y) for x, y in ground.marked(DEPLOY) if 2 * x < right]
    away = [(right - x, y) for x, y in home]
    if len(home) < LEAST_DEPLOY or not set(away) <= set(ways.out_of_range(ground.grid, home)):
        cause = f"must be right of {DEPLOY}, and leave the sides over {ways.CHARGING_RANGE} squares apart"
        raise SchemaError(cause, ("middle",))
    ways.require_two_ways(ground.grid, home, away)

    def markers() -> Iterator[Marker]:
        yield from areas("deploy", home, {"team": "blue"})
        yield from areas("deploy", away, {"team": "red"})
        yield from barriers(ground.grid.shut)
        yield from areas("goal", ground.goal, name=MIDDLE)
        yield from (heroes := post_heroes(met, ground, known.catalogue, home, away))
        for it in heroes:
            at = right + 1 - it.size[0] - it.at[0], it.at[1]
            yield replace(it, at=at, properties={**it.properties, "team": "red"})

    return Battlefield(ground, list(markers()), f"hold the {MIDDLE} for {HOLD_ROUNDS} rounds")
