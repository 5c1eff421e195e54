"""Thin walls and doors, drawn as people draw them. A square is 32 pixels."""

from math import cos, sin, tau
from random import Random

import pytest

from game import tiled
from game.engine.grid import edge_name
from game.formats.files import FileError
from game.scenario.open_ground import spread
from tests.sweeps import sweep
from tests.tiled.sketch import TILESET, attributes, layer, load, properties, write

WALL = properties(terrain="wall")
FLOOR = properties(terrain="floor")
DOWN = ["b1|c1", "b2|c2", "b3|c3"]


def shape(inside="", **values):
    return f"<object {attributes(values)}>{inside}</object>"


def line(points, inside=WALL, **values):
    return shape(f'{inside}<polyline points="{points}"/>', **values)


def door(inside="", **values):
    return shape(inside, type="door", **values)


def drawn(folder, *things, side=6, under="", ground=FLOOR, tile=(32, 32), tileset=TILESET, **group):
    floor = layer(*[[1] * side] * side, inside=ground)
    body = f"{floor}{under}<objectgroup {attributes(group)}>{''.join(things)}</objectgroup>"
    return load(folder, body, tileset, width=side, height=side, tilewidth=tile[0], tileheight=tile[1])


def walls(tiled_map):
    return list(map(edge_name, tiled_map.grid.thin_walls))


def doors(tiled_map):
    return [edge_name(it.squares) for it in tiled_map.grid.doors]


def terrain(name, at):
    return layer(*[[int((x, y) == at) for x in range(6)] for y in range(6)], inside=properties(terrain=name))


@pytest.mark.parametrize(
    ("things", "more"),
    [
        ([line("0,0 0,96", x=64)], {}),
        ([line("0,0 -9,-47 3.5,-101", x=68, y=99)], {}),
        ([line("0,0 96,0", x=64, rotation=90)], {}),
        ([line("0,-500 0,96", x=64)], {}),
        ([line("0,0 0,96 0,0 0,0", x=64)], {}),
        ([WALL, line("0,0 0,96", "", x=64)], {}),
        ([line("0,0 0,96", x=24, y=-30)], {"offsetx": 40, "offsety": 30, "visible": 0}),
        ([line("0,0 0,48", x=128)], {"tile": (64, 16)}),
    ],
)
def test_a_wall_line_takes_the_nearest_edges_and_no_squares(tmp_path, things, more):
    found = drawn(tmp_path, *things, **more)
    assert (walls(found), len(found.grid.walkable), found.assumptions) == (DOWN, 36, ())


def test_a_wall_line_in_an_infinite_json_map_and_a_door_from_a_template(tmp_path):
    chunk = {"x": -4, "y": -4, "width": 4, "height": 4, "data": [1] * 16}
    wall = {"x": -64, "y": -128, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 96}]}
    wall["properties"] = [{"name": " Terrain", "type": "string", "value": "Wall "}]
    things = [wall, {"x": -64, "y": -96, "template": "door.tx"}]
    document = {"type": "map", "infinite": True, "tilewidth": 32, "tileheight": 32}
    document["tilesets"] = [{"firstgid": 1, "name": "t", "tilewidth": 2, "tileheight": 2, "image": "t.png"}]
    document["layers"] = [
        {"type": "tilelayer", "chunks": [chunk]},
        {"type": "objectgroup", "objects": things},
    ]
    template = f"<template>{line('0,0 0,32', properties(open='true'), type='Door')}</template>"
    found = tiled.load(write(tmp_path, {"m.tmj": document, "door.tx": template}))
    assert (walls(found), doors(found), found.grid.doors[0].is_open) == (["b1|c1", "b3|c3"], ["b2|c2"], True)


@pytest.mark.parametrize("seed", sweep(range(12)))
def test_nothing_slips_through_a_ring_of_slanted_strokes_that_nearly_meet(tmp_path, seed):
    rng = Random(seed)
    angles = [tau * (n + rng.random() * 0.6) / 7 for n in range(7)]
    corners = [(192 + 130 * cos(angle), 192 + 130 * sin(angle)) for angle in angles]
    strokes = [
        line(" ".join(f"{x + rng.uniform(-2.5, 2.5)},{y + rng.uniform(-2.5, 2.5)}" for x, y in pair))
        for pair in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    grid = drawn(tmp_path, *strokes, side=12).grid
    inside = {square for square, _ in spread(grid, [(6, 6)])}
    assert 25 < len(inside) < 60
    assert not any(grid.has_line(a, b) for a in inside for b in grid.walkable - inside)


def test_a_wall_through_the_squares_centres_has_no_gap(tmp_path):
    grid = drawn(tmp_path, line("0,192 192,0")).grid
    assert len(list(spread(grid, [(0, 0)]))) in (15, 21)


def test_ends_that_all_but_touch_are_joined_and_a_drawn_gap_is_kept(tmp_path):
    assert walls(drawn(tmp_path, line("64,0 64,46"), line("64,50 64,96"))) == DOWN
    assert walls(drawn(tmp_path, line("64,0 64,45"), line("64,77 64,96"))) == ["b1|c1", "b3|c3"]


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (door(x=64, y=32, width=32, height=32), ["c2"]),
        (door(x=61, y=35, width=36, height=30), ["c2"]),
        (door("<point/>", x=70, y=40), ["c2"]),
        (door(x=64, y=64, gid=1, width=32, height=32), ["c2"]),
        (door(x=64, y=44, width=32, height=8), ["c2"]),
        (door(x=64, y=32, width=64, height=32), ["c2", "d2"]),
        (line("0,0 2,29", "", type="door", x=62, y=34), ["b2|c2"]),
        (line("0,0 0,10", "", type="door", x=64, y=50), ["b2|c2"]),
        (line("0,0 0,96", "", type="door", x=64), DOWN),
        (door(x=60, y=32, width=8, height=32), ["b2|c2"]),
        (door(x=64, y=32, width=0, height=32), ["b2|c2"]),
        (door(x=68, y=32, width=32, height=8, rotation=90), ["b2|c2"]),
        (door(x=64, y=40, gid=1, width=32, height=8), ["c1|c2"]),
    ],
)
def test_a_door_is_on_its_squares_or_on_edges_if_it_is_a_line(tmp_path, thing, expected):
    found = drawn(tmp_path, thing)
    assert (doors(found), found.problems, found.assumptions) == (expected, (), ())


@pytest.mark.parametrize(
    "thing",
    [
        line("0,0 0,32", "", type="door", x=64, y=32),
        line("0,0 0,32", WALL, type="door", x=64, y=32),
        door(x=48, y=32, width=32, height=32),
        door("<point/>", x=66, y=50),
    ],
)
def test_a_door_drawn_over_a_thin_wall_replaces_that_piece(tmp_path, thing):
    found = drawn(tmp_path, thing, line("64,0 64,96"))
    assert (walls(found), doors(found)) == (["b1|c1", "b3|c3"], ["b2|c2"])


def test_a_door_on_a_square_leaves_the_thin_wall_along_its_side(tmp_path):
    found = drawn(tmp_path, door(x=64, y=32, width=32, height=32), line("64,0 64,96"))
    assert (walls(found), doors(found)) == (DOWN, ["c2"])


def test_a_door_makes_floor_of_a_wall_but_not_of_a_pit(tmp_path):
    thing = door(id=7, x=64, y=32, width=32, height=32)
    found = drawn(tmp_path, thing, under=terrain("wall", (2, 1)))
    assert (2, 1) in found.grid.opened.walkable
    assert found.assumptions == ("door (id 7) at c2 makes floor of c2, drawn as wall",)
    assert "c2 is a pit" in drawn(tmp_path, thing, under=terrain("pit", (2, 1))).problems[0]
    assert "outside the map" in drawn(tmp_path, door(x=-90, width=32, height=32)).problems[0]


def test_a_door_line_stops_at_solid_wall(tmp_path):
    under = terrain("wall", (2, 1))
    assert doors(drawn(tmp_path, line("64,0 64,64", "", type="door"), under=under)) == ["b1|c1"]
    found = drawn(tmp_path, line("64,32 64,64", "", type="door"), under=under)
    assert not doors(found) and "draw a rectangle on that square" in found.assumptions[0]


def test_open_is_read_however_it_is_said(tmp_path):
    def opened(value):
        return drawn(tmp_path, door(properties(Open=value), width=32, height=32))

    assert all(opened(value).grid.doors[0].is_open for value in ("true", " Yes", "1", "open"))
    assert not any(opened(value).grid.doors[0].is_open for value in ("false", "NO", "0", "closed", ""))
    assert "open: must be true or false, not 'ajar'" in opened("ajar").problems[0]


def test_another_games_doors_and_collision_lines_are_not_ours(tmp_path):
    things = door(x=64, y=64, gid=1, width=32, height=32), line("0,16 64,16", "", name="wall")
    found = drawn(tmp_path, *things, ground="")
    assert (doors(found), walls(found), found.grid.rows[0]) == ([], [], "##....")
    assert found.objects[0].role == "" and "class door are ignored" in found.assumptions[-1]


def test_closed_shapes_and_other_lines_still_mark_squares(tmp_path):
    solid = shape(WALL + '<polygon points="0,0 64,0 64,32 0,32"/>')
    brook, bog = line("0,48 96,48", properties(terrain="pit")), properties(terrain="difficult")
    found = drawn(tmp_path, solid, brook, shape(bog, type="zone", y=64, width=32, height=32))
    assert (found.grid.rows[:3], walls(found)) == (("##....", "~~~...", ":....."), [])


@pytest.mark.parametrize(
    ("thing", "limit"),
    [(line("0,0 0,9000000"), "100,000 squares along walls"), (door(width=1280, height=1280), "1,000 doors")],
)
def test_too_much_is_refused(tmp_path, thing, limit):
    with pytest.raises(FileError, match=limit):
        drawn(tmp_path, thing, side=40)
