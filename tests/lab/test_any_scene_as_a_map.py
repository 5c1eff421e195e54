"""Whatever is done in the lab, the map that it saves reads back as the same scene."""

import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from game.content import shipped_catalogue
from game.engine.checks import Refusal
from game.engine.creature import TEAMS
from game.engine.grid import Terrain, edge_between
from game.engine.orders import Orders
from game.engine.rules.rulings import unused_id
from game.engine.state import Objective
from game.formats.schema import slug
from game.lab import editing, marking, painting
from game.lab.map_saving import save_map
from game.lab.opening import new_encounter, open_file
from game.tiled.autotile import PROPS, TILESETS
from tests.lab.maps import foreign_map, scene_of

CATALOGUE = shipped_catalogue()
ITEMS = [it for it in CATALOGUE.items.values() if not it.is_natural]
one = st.sampled_from
SQUARES = st.tuples(st.integers(0, 9), st.integers(0, 7))
BOXES = st.builds(
    lambda at, w, h: [(at[0] + x, at[1] + y) for x in range(w) for y in range(h)],
    *(SQUARES, st.integers(1, 4), st.integers(1, 4)),
)
EDGES = st.builds(
    lambda at, down: [edge_between(at, (at[0] + 1 - down, at[1] + down))], SQUARES, st.booleans()
)
WORDS = st.text(max_size=12) | one(['"<a & b>"', "a; b.", "../CON", "🐉\0", "way to hell 3", "the", "slay"])
ORDERS = st.builds(Orders, one(["", "rush", "hold", "keep-distance"]), wait=st.none() | st.integers(0, 12))
WHO = st.integers(0, 30)


def edit(maker, *parts, **named):
    return st.builds(maker, *parts, **named).map(lambda it: lambda session: session.edit(it))


def stroke(maker, *parts):
    return st.tuples(*parts).map(lambda given: lambda session: maker(session, *given))


def somebody(session, number):
    ids = list(session.state.creatures) or ["nobody"]
    return ids[number % len(ids)]


def of_one(maker, *parts):
    return stroke(lambda session, n, *rest: session.edit(maker(somebody(session, n), *rest)), WHO, *parts)


def place(session, kind, team, at):
    session.edit(editing.place(unused_id(session.state, team), CATALOGUE.sheet(kind), team, at))


def aim(session, number, team, rounds):
    target = session.state.creature(somebody(session, number), "initiative")
    aims = [Objective(team, "slay", target.id)] * (target.team != team)
    aims += [Objective(team, "hold", rounds=rounds, place=name) for name in dict(session.design.goals)]
    session.redesign(objectives=tuple(aims))


def resize(session, width, height):
    """The lab offers no size for the foreign map, which is infinite."""
    if session.design.look.draws_walls:
        session.edit(painting.resize(width, height))


PLACE = stroke(place, one(["", *CATALOGUE.creatures]), one(TEAMS), SQUARES)
CHANGES = st.one_of(
    PLACE,
    stroke(marking.paint, BOXES, one(list(Terrain))),
    stroke(marking.furnish, BOXES, one(PROPS)),
    stroke(marking.pave, BOXES),
    stroke(marking.erase, BOXES),
    stroke(marking.deploy, BOXES, one(TEAMS)),
    stroke(marking.goal, BOXES, WORDS.map(lambda it: slug(typed(it)) or "goal")),
    stroke(aim, WHO, one(TEAMS[:2]), st.integers(1, 9)),
    stroke(lambda it, words: it.redesign(title=words, briefings={"red": words}), WORDS),
    stroke(lambda it, name: it.redesign(look=replace(it.design.look, tileset=name)), one(TILESETS)),
    edit(painting.paint, SQUARES.map(lambda it: [it]), st.just(Terrain.FLOOR), st.booleans()),
    edit(painting.paint_edges, EDGES, wall=st.booleans(), door_is_open=st.none() | st.booleans()),
    edit(painting.wall_in, BOXES),
    stroke(resize, st.integers(8, 12), st.integers(6, 10)),
    edit(painting.spread, BOXES, one(list(CATALOGUE.zones.values())), st.none() | one(TEAMS)),
    edit(painting.lay, SQUARES.map(lambda it: [it]), one(ITEMS)),
    edit(editing.switch, straight_lines=st.booleans(), diagonals=one(["equal", "alternating"])),
    of_one(editing.remove),
    of_one(lambda id, words: editing.rename(id, typed(words)), WORDS),
    of_one(editing.give_orders, ORDERS),
    of_one(editing.set_hp, st.integers(-3, 3)),
    of_one(lambda id, item: editing.hold(id, None, item), one(ITEMS)),
    of_one(lambda id, it: editing.afflict(id, it, True), one(list(CATALOGUE.conditions.values()))),
    of_one(editing.injure, one(["head", "legs"]), one(["wounded", "disabled"])),
    of_one(lambda id, n: editing.restat(id, strength=n, traits=(), armour=None), st.integers(1, 30)),
    of_one(lambda id, at: editing.assign(id, at=at, band="the cellar"), SQUARES),
)
LATE = of_one(lambda id, round: editing.assign(id, arrives=round), st.integers(2, 5))


def typed(words):
    """As a text field takes it."""
    return "".join(letter if letter.isprintable() else " " for letter in words)


def open_ground(folder):
    opened = new_encounter(rock=False)
    opened.session.edit(painting.resize(10, 8))
    return opened


STARTS = one([open_ground, lambda folder: open_file(Path("doorway")), lambda it: open_file(foreign_map(it))])


def where(creature):
    return creature.at, creature.team, creature.arrives, creature.sheet.kind, creature.hp


def told(it):
    """The fallen start with empty hands, and are rid of most conditions."""
    return vars(replace(it.sheet, name="", hands=(), pack=())) | {
        "where": where(it),
        "gear": (it.hands if it.hp >= 0 else (), it.pack),
        "body": (it.prone, {*it.wounded}, {*it.disabled}, it.slots),
        "conditions": sorted(e.trait.id for e in it.effects if it.hp >= 0 or e.trait.lingers),
        "band": slug(it.band),
    }


def ground(scene):
    state, design, grid = scene.state, scene.design, scene.state.grid
    return {
        "rows": grid.rows,
        "thin walls": set(grid.thin_walls),
        "doors": {it for it in grid.doors if grid.opened.walls.isdisjoint(it.squares)},
        "zones": {it for it in state.zones if it.square in grid.walkable},
        "items": sorted((at, it.id) for at, it in state.ground if at in painting.resting_places(grid)),
        "deploy": {it for it in design.deploy if it[1] in grid.walkable},
        "goals": {it for it in design.goals if it[1] in grid.opened.walkable},
        "switches": state.switches,
        "briefing": "".join(filter(str.isalnum, design.briefings.get("red", ""))),
    }


def aims(scene, teams):
    places = {id: (it.team, it.at) for id, it in scene.state.creatures.items()}
    kept = (it for it in scene.design.objectives if it.team in teams and not scene.lacks(it))
    return {replace(it, target=places.get(it.target, it.target)) for it in kept}


# Shrinking would write and read hundreds of maps.
@pytest.mark.slow
@settings(
    max_examples=25,
    derandomize=True,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(STARTS, st.lists(PLACE, min_size=2, max_size=4), st.lists(CHANGES, min_size=4, max_size=25), LATE)
def test_any_scene_survives_save_as_map(start, placings, changes, late):
    with tempfile.TemporaryDirectory() as name:
        opened, path = start(Path(name)), Path(name, "elsewhere", "saved.tmx")
        for change in *placings, *changes, late:
            with suppress(Refusal):
                change(opened.session)
        scene = scene_of(opened)
        # A latecomer that waits inside a wall is moved, as Save as map warns.
        assume(all(scene.state.grid.fits(it.at, it.span) for it in scene.state.creatures.values()))
        save_map(scene, path)
        loaded = open_file(path)
    setup, placed = loaded.original.scenario.setup, loaded.original.placed
    again = replace(scene_of(loaded), state=setup)
    assert ground(again) == ground(scene)
    assert placed.problems == []
    for found, expected in zip(
        *(sorted(it, key=where) for it in (placed.creatures, scene.state.creatures.values())), strict=True
    ):
        assert told(found) == told(expected)
    assert aims(again, setup.teams) == aims(scene, setup.teams)
