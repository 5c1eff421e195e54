from random import Random

import pytest

from game import tiled
from game.content import shipped_catalogue
from game.engine.creature import TEAMS
from game.formats.schema import SchemaError
from game.scenario import load_scenario
from game.scenario.armies import DEFAULT_POINTS, cost, default_army, named, random_army
from tests.scenario.field import DUEL, creature, field, thing
from tests.sweeps import sweep

CATALOGUE = shipped_catalogue()


@pytest.mark.parametrize("team", TEAMS)
def test_a_default_army_spends_nearly_all_its_points(team):
    assert 0.9 * DEFAULT_POINTS <= cost(CATALOGUE, default_army(CATALOGUE, team)) <= DEFAULT_POINTS
    assert len(default_army(CATALOGUE, team, 1)) == 1


def test_random_armies_vary_and_no_hero_comes_twice():
    armies = [random_army(CATALOGUE, 120, Random(seed)) for seed in range(20)]
    assert all(108 <= cost(CATALOGUE, army) <= 120 for army in armies)
    assert all(army.count(hero) <= 1 for army in armies for hero in CATALOGUE.heroes)
    assert all(any(set(army) <= set(band) for band in CATALOGUE.bands.values()) for army in armies)
    assert len({tuple(sorted(army)) for army in armies}) > 10


def test_names_and_ids_never_clash():
    names = "Orc", "Orc", "Orc 1", "ORC 1", "It", "'"
    found = named([CATALOGUE.creature("", "orc", "red", (0, 0), {"name": name}) for name in names])
    assert list(found) == ["orc-2", "orc-3", "orc-1", "orc-1-2", "it-2", "orc"]


def test_shields_stand_in_front_and_bows_behind(tmp_path):
    zones = thing("deploy", "a2", (3, 3), team="blue"), thing("deploy", "j2", (3, 3), team="red")
    army = ["ranger", "pikeman", "guardian"]
    scenario = load_scenario(field(tmp_path, *zones)).with_armies({"blue": army, "red": army})
    assert [c.at[0] for c in scenario.setup.creatures.values()] == [0, 1, 2, 11, 10, 9]


@pytest.mark.parametrize("name", sweep(tiled.available()))
def test_four_teams_fit_on_any_shipped_map(name):
    scenario = load_scenario(name).with_armies(
        {team: ["ember-drake" if team == "red" else "ogre", "orc", "goblin"] for team in TEAMS}
    )
    squares = [square for c in scenario.setup.creatures.values() for square in c.squares]
    assert len(squares) == len(set(squares)) >= 29
    assert scenario.setup.grid.walkable.issuperset(squares)


def test_new_armies_keep_the_quarry_and_drop_what_cannot_be_won(tmp_path):
    slay_targets = creature("orc", "red", "k3", name="Grak")
    objective = "blue: slay Grak; red: carry torch to the exit; red: slay Brenna"
    scenario = load_scenario(field(tmp_path, *DUEL, slay_targets, thing("goal", "c3"), objective=objective))
    hurt = CATALOGUE.creature("", "rogue", "blue", (0, 0), {"hp": 3})
    setup = scenario.with_armies({"green": [hurt], "red": ["wolf"]}).setup
    assert ({id: c.hp for id, c in setup.creatures.items()}, setup.objectives) == (
        {"grak": 15, "wolf": CATALOGUE.creatures["wolf"].max_hp, "pip": 3},
        (),
    )
    assert scenario.with_armies({"blue": None, "red": None}).setup == scenario.setup


def test_an_objective_for_all_is_for_a_newcomer_too():
    setup = load_scenario("shrine").with_armies({"red": None, "gold": ["orc"]}).setup
    assert [(objective.team, objective.kind) for objective in setup.objectives] == [
        ("red", "hold"),
        ("gold", "hold"),
    ]


def test_an_army_that_cannot_fit_is_refused(tmp_path):
    with pytest.raises(SchemaError, match="no room for Ogre"):
        load_scenario(field(tmp_path, rows=["......"])).with_armies({"blue": ["ogre"], "red": ["orc"]})
