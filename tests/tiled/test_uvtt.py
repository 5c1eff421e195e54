import base64
import json
from dataclasses import replace

import pygame
import pytest

from game import tiled
from game.engine.grid import Door
from game.formats.files import FileError
from game.match import records, saves
from game.match.match import Side
from game.scenario import load_scenario
from game.scenario.open_ground import spread
from game.scenario.stories import map_beside
from game.ui.board.map.scenery import Scenery
from tests.tiled.check_uvtt_samples import wall_faults
from tests.tiled.exports import HOUSE, LIGHT, chequers, door, encoded, export, house, line, written


def reached(grid, start):
    return {square for square, _ in spread(grid, [start])}


def starts(scenario):
    return {it.at for it in scenario.setup.creatures.values()}.union(*scenario.zones.values())


def drawn(path):
    surface = pygame.Surface((320, 224))
    Scenery(tiled.load(path)).draw(surface, (0, 0), 16, 0)
    return surface


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.UVTT", "a.df2vtt"])
def test_walls_and_doors_lie_on_the_edges(tmp_path, name):
    grid = tiled.load(written(tmp_path, house(), name)).grid
    assert (grid.width, grid.height, len(grid.walkable), len(grid.thin_walls)) == (20, 14, 280, 29)
    assert grid.doors == (Door((1, 4), False, (2, 4)), Door((5, 4), False, (6, 4)))
    assert reached(grid, (8, 3)) == {(x, y) for x, y in HOUSE if x >= 6}
    assert len(reached(grid.opened, (8, 3))) == 280


def test_a_cropped_export_is_moved_to_its_origin_and_clipped(tmp_path):
    cropped = house(30, -12)
    cropped["line_of_sight"] += [line((900, 900), (90_000, 900)), line((0, 0), (1, 1)), []]
    # Off the picture, along its rim, and all but cut away.
    cropped["portals"] += [door((3, 3), (3, 4)), door((30, -9), (30, -8)), door((29.1, -9), (30.1, -9))]
    scenario = load_scenario(written(tmp_path, cropped, "cropped.uvtt"))
    assert scenario.setup == load_scenario(written(tmp_path, house())).setup


def test_squares_keep_to_the_levels_grid_when_the_crop_does_not(tmp_path):
    path = written(tmp_path, export(origin=(0.25, 0), line_of_sight=[line((3, 0), (3, 1))]))
    found = tiled.load(path)
    assert (found.grid.thin_walls, found.layers[0].offset) == ((((2, 0), (3, 0)),), (4, 0))


def test_a_portal_that_is_not_closed_is_an_open_door(tmp_path):
    grid = tiled.load(written(tmp_path, house(portals=[door((2, 4), (2, 5), False)]))).grid
    assert grid.doors == (Door((1, 4), True, (2, 4)),)


@pytest.mark.slow
def test_a_round_tower_of_many_points_has_no_gap_and_its_narrow_door_opens(tmp_path):
    rim = [pygame.Vector2(5.2, 0).rotate(40 + n / 100) + pygame.Vector2(9.3, 6.8) for n in range(35_300)]
    data = export(line_of_sight=[line(*rim)], portals=[door(rim[0], rim[-1])])
    grid = tiled.load(written(tmp_path, data)).grid
    assert (0, 0) in reached(grid.opened, (9, 7)) - reached(grid, (9, 7))
    assert list(wall_faults(data, grid)) == []
    assert "gap" in next(wall_faults(data, replace(grid, thin_walls=grid.thin_walls[1:])))
    assert "sealed" in next(wall_faults(data, replace(grid, doors=(), thin_walls=tuple(grid.barred_edges))))


def test_furniture_is_an_obstacle_unless_it_would_bar_the_way(tmp_path):
    def box(left, top, right, bottom):
        return line((left, top), (right, top), (right, bottom), (left, bottom), (left, top))

    furniture = [box(3.2, 2.2, 3.8, 2.8), box(5.1, 4.1, 5.9, 4.9), box(8, 2, 9, 7), box(50, 50, 52, 52)]
    grid = tiled.load(written(tmp_path, house(objects_line_of_sight=furniture))).grid
    assert (3, 2) in grid.obstacles and (5, 4) in grid.difficult
    assert (len(grid.obstacles), len(grid.difficult)) == (5, 2)
    assert reached(grid.opened, (0, 0)) == grid.walkable


def test_default_armies_start_inside_and_so_does_a_third(tmp_path):
    scenario = load_scenario(written(tmp_path, house()))
    assert len(scenario.setup.creatures) == 12 and starts(scenario) <= HOUSE
    assert starts(scenario.with_armies({"blue": None, "red": None, "green": ["guardian"]})) <= HOUSE


def test_a_room_that_fills_the_picture_is_indoors_and_the_lawn_is_not(tmp_path):
    walls = [line((0, 2), (0, 14), (20, 14), (20, 2), (11, 2)), line((0, 2), (10, 2))]
    path = written(tmp_path, export(line_of_sight=walls, portals=[door((10, 2), (11, 2))]))
    assert tiled.load(path).indoors == {(x, y) for x in range(20) for y in range(2, 14)}


def test_a_shed_is_too_small_to_start_in(tmp_path):
    path = written(tmp_path, export(line_of_sight=[line((1, 1), (4, 1), (4, 4), (1, 4), (1, 1))]))
    scenario = load_scenario(path)
    assert len(scenario.setup.creatures) == 12 and starts(scenario) <= reached(scenario.setup.grid, (0, 0))


def test_lights_shine_up_to_a_wall_unless_the_picture_has_them_already(tmp_path):
    lights = [{"position": {"x": 8.5, "y": 5.5}, "range": 5, "intensity": 1, "color": "ffffad58"}]
    dark = {"baked_lighting": False, "ambient_light": "000000"}
    lit = drawn(written(tmp_path, house(lights=lights, environment=dark)))
    inside, outside, far = (lit.get_at((x * 16 + 8, y * 16 + 8))[:3] for x, y in ((8, 6), (8, 8), (16, 10)))
    assert inside[0] > 150 > outside[0] > 50 and outside == pytest.approx(far, abs=2)
    baked = written(tmp_path, house(lights=lights, environment=dark | {"baked_lighting": True}))
    assert drawn(baked).get_at((8 * 16 + 8, 6 * 16 + 8))[:3] == LIGHT
    assert tiled.load(baked).objects[-1].properties == {"light": "#ffffad58", "radius": "5"}


@pytest.mark.parametrize(("kind", "side"), [("WEBP", 16), ("JPEG", 40), ("PNG", 12.7), ("PNG", 70)])
def test_the_picture_is_fitted_to_the_squares(tmp_path, kind, side):
    image = "data:image/x;base64," + base64.encodebytes(encoded(chequers((20, 14), side), kind)).decode()
    surface = drawn(written(tmp_path, export(image=image)))
    assert [surface.get_at((x, 200)).r > 130 for x in (285, 291, 301, 307)] == [False, True, True, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_is_the_same(tmp_path, encoding):
    (path := tmp_path / "b.uvtt").write_text(json.dumps(house(format="1.0", lights=None), indent=1), encoding)
    assert tiled.load(path).grid == tiled.load(written(tmp_path, house())).grid


def test_it_is_found_by_name_and_a_save_keeps_its_picture(data_folder):
    path = written(data_folder / "maps", house())
    assert tiled.find("House") == map_beside(path.with_name("tale.toml"), "house") == path
    assert not records.is_record(path)
    save = saves.save(load_scenario("house").match({"blue": Side("recruit"), "red": Side("recruit")}))
    assert records.load(save).scenery().path == path
    tiled.import_map(path, path.with_suffix(".tmx"))
    assert tiled.find("house") == tiled.find(path.parent) == path.with_suffix(".tmx")


def resolution(x, y, **more):
    return {"resolution": {"map_size": {"x": x, "y": y}} | more}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (resolution(257, 4), "256×256"),
        (resolution(0, -4), "0×-4 squares"),
        (resolution(1e300, 4), "resolution.map_size.x"),
        (resolution("nan", 4), "resolution.map_size.x"),
        (resolution(float("nan"), 4), "broken JSON"),
        (resolution(20, 14, pixels_per_grid=0), "pixels_per_grid"),
        ({"resolution": None}, "resolution"),
        ({"image": ""}, "has no picture"),
        ({"image": "not*base64"}, "Base64"),
        ({"image": "bm90IGEgcGljdHVyZQ=="}, "not a picture"),
        ({"line_of_sight": [[[1, 2]]]}, r"line_of_sight\[0\]\[0\]"),
        ({"line_of_sight": [[{}] * 200_000]}, "200,000 points"),
        ({"line_of_sight": [line((0, 0), (20, 14)) * 2000]}, "100,000 squares along"),
        ({"objects_line_of_sight": [line((1, 1), (-5, 99)) * 4000]}, "100,000 squares along"),
        ({"portals": [{"bounds": []}]}, r"portals\[0\].bounds"),
        ({"lights": [{"position": {"x": 1, "y": 1}}] * 1001}, "1,000 lights"),
        ({"lights": [{"position": {"x": 1, "y": 1}, "color": "red"}]}, "color is 'red'"),
    ],
)
def test_an_absurd_file_is_refused_by_name(tmp_path, change, cause):
    with pytest.raises(FileError, match=f"house.dd2vtt: .*{cause}"):
        tiled.load(written(tmp_path, house() | change))


@pytest.mark.parametrize(
    ("size", "cause"), [(0, "not a Universal VTT"), (900, "broken JSON"), (64 * 2**20 + 1, "limit of 64 MB")]
)
def test_a_file_cut_short_or_too_long_is_refused(tmp_path, size, cause):
    with (path := written(tmp_path, house())).open("r+b") as file:
        file.truncate(size)
    with pytest.raises(FileError, match=cause):
        tiled.load(path)


def test_a_tiled_map_starts_its_armies_indoors_only_if_it_asks(tmp_path):
    tiled.import_map(written(tmp_path, house()), path := tmp_path / "house.tmx")

    def starts():
        return {it.at for it in load_scenario(path).setup.creatures.values()}

    assert starts() <= HOUSE
    path.write_text(path.read_text("utf-8").replace("start_indoors", "music"), "utf-8")
    assert not starts() <= HOUSE


def test_another_games_light_that_is_no_colour_counts_towards_no_limit(tmp_path):
    tiled.import_map(written(tmp_path, house()), path := tmp_path / "house.tmx")
    text = path.read_text("utf-8")

    def lit(value):
        lamp = (
            f'<object x="1" y="1"><properties><property name="light" value="{value}"/></properties></object>'
        )
        path.write_text(text.replace("</objectgroup>", f"{lamp * 1001}</objectgroup>"), "utf-8")
        return tiled.load(path)

    assert len(lit("true").objects) > 1000
    with pytest.raises(FileError, match="limit of 1,000 lights"):
        lit("#ff8800")
