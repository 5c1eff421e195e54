from dataclasses import replace

import pytest

from game import tiled
from game.engine.grid import Terrain
from game.formats.schema import SchemaError
from game.generator import MAX_DEPTH, THEMES, Recipe, bands, encounter, generated_scenario, layouts
from game.generator.library import library
from game.generator.writing import map_bytes
from game.scenario.doubts import doubts
from game.scenario.open_ground import spread
from game.simulation.runner import fight
from tests.sweeps import sweep

RANKS = "fight", "elite", "boss"
BANDS = sorted({id for rank in RANKS for id in bands(rank=rank)})


def require_sound(scenario):
    setup = scenario.setup
    assert [*doubts(scenario), *scenario.assumptions] == []
    assert len(scenario.zones["blue"]) >= 9
    for foe in scenario.vanguard("red"):
        steps = dict(spread(setup.grid.opened, scenario.zones["blue"], flies=foe.flies))
        assert min(steps[square] for square in foe.squares) > 12
    assert setup.objectives or any(
        it.orders.wait is None and it.orders.do != "hold" for it in scenario.army("red")
    )


@pytest.mark.slow
@pytest.mark.parametrize("layout", sweep(layouts(), quick=2))
def test_every_layout_is_sound_with_its_widest_band_and_varies(layout):
    band = {1: "wolf-pack", 2: "ogre", 3: "drake"}[library().layouts[layout].widest]
    made = [generated_scenario(Recipe(n, theme, band=band, layout=layout)) for n, theme in enumerate(THEMES)]
    for scenario in made:
        require_sound(scenario)
    assert len({it.setup.grid.rows for it in made}) == 3


@pytest.mark.parametrize("seed", range(3))
def test_wolves_start_beyond_their_longer_charge(seed):
    scenario = generated_scenario(Recipe(seed, band="wolf-pack", layout="ford"))
    steps = dict(spread(scenario.setup.grid, scenario.zones["blue"]))
    assert {steps[it.at] - 1 > 16 for it in scenario.vanguard("red") if it.speed == 8} == {True}


@pytest.mark.parametrize("band", sweep(BANDS))
def test_every_band_fields_what_its_encounter_promised(band):
    recipe = Recipe(len(band), depth=1 + len(band) % MAX_DEPTH, band=band, rank=library().bands[band].rank)
    met, scenario = encounter(recipe), generated_scenario(recipe)
    require_sound(scenario)
    assert sorted(it.sheet.kind for it in scenario.army("red")) == sorted(it.kind for it in met.muster.foes)
    assert [it.kind for it in scenario.setup.objectives] == [met.objective] * (met.objective != "rout")
    assert scenario.title == met.title
    assert "{" not in scenario.title + scenario.briefing_for("blue")


@pytest.mark.parametrize("layout", sweep(layouts(versus=True), quick=2))
def test_a_versus_map_is_its_own_mirror(layout):
    scenario = generated_scenario(Recipe(3, depth=len(layout) % 3, versus=True, layout=layout))
    require_sound(scenario)
    grid = scenario.setup.grid

    def mirror(squares):
        return {(grid.width - 1 - x, y) for x, y in squares}

    assert all(row == row[::-1] for row in grid.rows)
    for edges in grid.thin_walls, [door.squares for door in grid.doors]:
        assert {frozenset(mirror(it)) for it in edges} == set(map(frozenset, edges))
    assert mirror(scenario.zones["blue"]) == set(scenario.zones["red"])
    for blue, red in zip(scenario.army("blue"), scenario.army("red"), strict=True):
        assert (blue.sheet, mirror([blue.at])) == (red.sheet, {red.at})
    blues, reds = scenario.setup.objectives
    assert (blues.kind, set(blues.squares)) == ("hold", mirror(reds.squares))


def test_the_picture_shows_the_terrain_that_was_planned():
    scenario = generated_scenario(Recipe(1, "mine", layout="ford"))
    layers = {layer.name: layer.cells for layer in scenario.map.layers}
    grid = scenario.setup.grid
    assert grid.obstacles
    assert all(layers["props"][y][x] for x, y in grid.obstacles)
    bridge = [(x, y) for x, y in grid.walkable if layers["pits"][y][x]]
    assert {layers["roads"][y][x].tile.role[:4] for x, y in bridge} == {"brid", "deck"}
    assert {grid[square] for square in bridge} == {Terrain.FLOOR}


def test_a_filled_in_recipe_makes_the_same_battle_and_a_lost_name_falls_back():
    for seed in range(20):
        met = encounter(Recipe(seed, depth=seed % 8))
        assert encounter(met.recipe) == met
        assert encounter(replace(met.recipe, band="gone", layout="gone")) == met
    assert map_bytes(encounter(met.recipe)) == map_bytes(met)


def test_every_theme_has_every_rank_at_every_depth():
    for theme in THEMES:
        for depth in range(MAX_DEPTH + 1):
            for rank in RANKS:
                band = library().bands[encounter(Recipe(depth, theme, depth, rank=rank)).recipe.band]
                assert (band.rank, theme in band.themes) == (rank, True)
    assert len(bands("crypt", MAX_DEPTH, "boss")) >= 3
    assert [encounter(Recipe(depth=n)).recipe.theme for n in (2, 3, 5, 6)] == [
        "forest",
        "mine",
        "mine",
        "crypt",
    ]


def test_strength_changes_the_foes_and_their_danger_but_not_the_place():
    for seed in range(20):
        weak, usual, strong = (encounter(Recipe(seed, depth=3, strength=it)) for it in (40, 100, 170))
        assert weak.muster.worth < usual.muster.worth < strong.muster.worth
        assert 1 == weak.danger <= usual.danger <= strong.danger
        assert strong.danger >= 3
        assert (weak.title, weak.aim) == (strong.title, strong.aim)


def test_deeper_heroes_have_their_advances():
    party = generated_scenario(Recipe(2, depth=5)).army("blue")
    assert [len(hero.sheet.advances) for hero in party] == [3, 3, 2, 2]


@pytest.mark.parametrize(("recipe", "words"), [(Recipe(theme="cript"), "crypt"), (Recipe(depth=8), "1 to 7")])
def test_a_bad_recipe_is_refused(recipe, words):
    with pytest.raises(SchemaError, match=words):
        encounter(recipe)


def test_another_party_meets_the_same_foes_and_can_finish_the_fight():
    scenario = generated_scenario(Recipe(1, depth=1, band="wolf-pack", strength=70))
    changed = scenario.with_armies({"blue": ["guardian"], "red": None})
    foes = [[(it.at, it.orders, it.arrives) for it in each.army("red")] for each in (scenario, changed)]
    assert foes[0] == foes[1]
    assert any(arrives for _, _, arrives in foes[1])
    _, result = fight(changed.setup, {"blue": "recruit", "red": "recruit"}, snapshots=False)
    assert result.outcome.winner
    assert not result.refused


def test_a_kept_map_is_off_the_list_and_is_mended_if_spoilt(data_folder):
    before = tiled.available()
    scenario = generated_scenario(Recipe(5))
    assert scenario.path.parent == data_folder / "generated"
    assert tiled.available() == before
    scenario.path.write_text("<map")
    assert generated_scenario(Recipe(5)).setup.grid == scenario.setup.grid
