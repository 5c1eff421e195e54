import pytest

from tests.tiled.sketch import TILESET, layer, load, png, properties


def tileset(second):
    return TILESET.replace("</tileset>", f'<tile id="1">{second}</tile></tileset>')


def test_the_topmost_tile_with_terrain_wins_even_when_hidden(tmp_path):
    body = layer([2, 2, 2, 1, 0]) + layer([1, 0, 2, 0, 0], inside=properties(Terrain=" Difficult"), visible=0)
    found = load(tmp_path, body + layer([1, 1, 1, 1, 0]), tileset(properties(terrain="PIT")), width=5)
    assert (found.grid.rows, found.assumptions) == ((":~~.#",), ())


def test_a_group_passes_its_terrain_down(tmp_path):
    assert load(tmp_path, f"<group>{properties(terrain='obstacle')}{layer([1, 0])}</group>").grid.rows == (
        "+#",
    )


def test_a_picture_is_floor_as_far_as_it_really_reaches_and_objects_mark_terrain_on_it(tmp_path):
    body = '<imagelayer offsetx="2"><image source="p.png" width="99" height="99"/></imagelayer>'
    body += (
        f'<objectgroup><object x="4" width="2" height="2">{properties(terrain="pit")}</object></objectgroup>'
    )
    assert load(tmp_path, body, files={"p.png": png(["aaaa"] * 2)}, width=4).grid.rows == ("#.~#",)


def test_a_picture_larger_than_its_map_is_pointed_out(tmp_path):
    found = load(
        tmp_path, '<imagelayer><image source="p.png"/></imagelayer>', files={"p.png": png(["a" * 8] * 6)}
    )
    assert "is 4×3 squares" in found.assumptions[0]


def test_terrain_needs_no_pictures(tmp_path):
    body = '<imagelayer><image source="gone.png" width="2" height="2"/></imagelayer>' + layer([0, 1, 0])
    assert load(tmp_path, body, TILESET.replace("t.png", "gone.png"), width=3).grid.rows == ("..#",)


@pytest.mark.parametrize("name", ["walls", "Collision", "Wall_Layer 2", "castleWalls", "COLLISIONS"])
def test_a_foreign_layer_named_like_walls_is_wall(tmp_path, name):
    found = load(tmp_path, layer([1, 1], name="wallpaper") + layer([0, 1], name=name, visible=0))
    assert found.grid.rows == (".#",)
    assert name in found.assumptions[-1]


def test_foreign_collision_shapes_are_wall(tmp_path):
    shapes = '<objectgroup name="collision"><object x="4" width="2" height="2"/></objectgroup>'
    solid = tileset('<objectgroup><object width="2" height="2"/></objectgroup>')
    assert load(tmp_path, layer([2, 1, 1]) + shapes, solid, width=3).grid.rows == ("#.#",)


def test_nothing_is_guessed_once_a_map_names_terrain(tmp_path):
    assert load(tmp_path, layer([1, 2], name="walls"), tileset(properties(terrain="pit"))).grid.rows == (
        ".~",
    )


def test_a_misspelt_terrain_is_a_problem_and_another_games_is_ignored(tmp_path):
    typo = load(tmp_path, layer([1, 2], name="ground"), tileset(properties(terrain="dificult")))
    assert typo.problems == (
        "layer 'ground' at b1: the terrain 'dificult' is unknown; did you mean difficult?",
    )
    foreign = load(tmp_path, layer([1, 2]), tileset(properties(terrain="grass")))
    assert (foreign.problems, foreign.grid.rows) == ((), ("..",))


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("Obstacles", "+"),
        ("collisionlayer", "#"),
        ("not_walkable", "#"),
        ("NoCollision", "."),
        ("non-solid", "."),
    ],
)
def test_other_names_for_a_layer_that_blocks(tmp_path, name, sign):
    assert load(tmp_path, layer([1, 1]) + layer([0, 1], name=name)).grid.rows == (f".{sign}",)


@pytest.mark.parametrize("key", ["name", "type", "class"])
@pytest.mark.parametrize("name", ["blocker", "Wall", "collision", "north_wall 2", "Collider"])
def test_a_foreign_object_named_or_classed_like_a_wall_is_wall(tmp_path, key, name):
    shapes = f'<objectgroup><object {key}="{name}" x="2" width="2" height="2"/></objectgroup>'
    found = load(tmp_path, layer([1, 1]) + shapes)
    assert found.grid.rows == (".#",)
    assert name.lower() in found.assumptions[-1].lower()


@pytest.mark.parametrize(
    ("said", "row"), [({"collides": "true"}, ".#"), ({"walkable": "false"}, ".#"), ({"solid": "false"}, "..")]
)
def test_a_foreign_tile_may_block_by_a_switch(tmp_path, said, row):
    assert load(tmp_path, layer([1, 2]), tileset(properties(**said))).grid.rows == (row,)


def test_a_name_that_is_not_heeded_is_pointed_out(tmp_path):
    found = load(tmp_path, layer([1, 2], name="obstacles"), tileset(properties(terrain="pit")))
    assert "'obstacles' does not block" in found.assumptions[0]


@pytest.mark.parametrize(("x", "y"), [(10, 2), (-10, -4), (9, 1)])
def test_an_infinite_map_keeps_the_whole_of_an_offset_layer(tmp_path, x, y):
    body = layer(*[[1] * 8] * 3, offsetx=x, offsety=y)
    body += f'<objectgroup><object type="goal" x="{x + 3}" y="{y + 1}"/></objectgroup>'
    found = load(tmp_path, body, infinite=1)
    assert found.grid.rows == ("." * 8,) * 3
    assert found.squares(found.objects[0]) == [(1, 0)]


def test_an_infinite_map_holds_layers_with_different_offsets(tmp_path):
    body = layer([1, 1]) + f'<group offsetx="6">{layer([1], offsety=-2)}</group>'
    assert load(tmp_path, body, infinite=1).grid.rows == ("###.", "..##")
