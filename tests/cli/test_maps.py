import json
import os
import shutil
import subprocess

import pygame
import pytest
from click.testing import CliRunner

from game import tiled
from game.cli import main
from game.content import shipped_catalogue
from game.formats.files import MAPS
from game.scenario import load_scenario
from game.scenario.new_project import STARTER, project
from game.ui.board.map.plain import plain_picture
from tests.scenario.field import DUEL, creature, field, thing
from tests.tiled.check_samples import differing
from tests.tiled.sketch import layer, tmx, write

SHIPPED = sorted(MAPS.rglob("*.tmx"))
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_map_says_what_it_found_and_draws_the_figures(tmp_path):
    pictures = []
    for square in "l6", "f3":
        path = field(
            tmp_path, DUEL[0], creature("orc", "red", square), objective="slay orc", flanking="opposite"
        )
        result = run("map", path, "--png", tmp_path / "out.png")
        pictures.append(pygame.image.load(tmp_path / "out.png"))
    assert result.exit_code == 0
    for fact in "12×6 squares (72 floor)", "Orc f3", "objective for blue: slay orc", "flanking=opposite":
        assert fact in result.stdout
    changed = [x for x in range(12) if differing(*(p.subsurface(72 * x + 30, 0, 12, 432) for p in pictures))]
    assert changed == [5, 11]


def test_a_plain_creature_is_listed_and_has_no_price(tmp_path):
    result = run("map", field(tmp_path, DUEL[0], creature("plain", "red", "f3")))
    assert result.exit_code == 0
    assert "red (0 points)" in result.stdout


def test_an_unplayable_map_is_an_error_but_only_a_warning_to_plain(tmp_path):
    path = field(tmp_path, DUEL[0], creature("ork", "red", "b1"), rows=[".#"])
    checked, plain = run("map", path), run("map", path, "--png", tmp_path / "out.png", "--plain")
    assert (checked.exit_code, plain.exit_code) == (2, 0)
    assert all("did you mean 'orc'" in r.stderr and "in a wall" in r.stderr for r in (checked, plain))
    assert pygame.image.load(tmp_path / "out.png").size == (192, 96)


def test_a_missing_picture_is_listed_with_the_other_problems(tmp_path):
    path = write(tmp_path, {"m.tmx": tmx(layer([1, 0]))})
    (tmp_path / "t.png").unlink()
    result = run("map", path)
    assert result.exit_code == 2
    assert "no room for two teams" in result.stderr and "t.png: this picture is missing" in result.stderr


def test_a_map_is_not_drawn_over_its_own_picture(tmp_path):
    path = write(tmp_path, {"m.tmx": tmx(layer([1, 2]))})
    before = (tmp_path / "t.png").read_bytes()
    assert run("map", path, "--png", tmp_path / "t.png").exit_code == 2
    assert (tmp_path / "t.png").read_bytes() == before


@pytest.mark.slow
def test_new_writes_a_battle_that_plays_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "Моя Keep"
    assert run("new", folder).exit_code == 0
    made = load_scenario(folder)
    assert made.path.name == "моя-keep.tmx"
    assert made.setup == load_scenario(STARTER).setup
    assert all(path.is_relative_to(folder) for path in made.map.files)
    types = json.loads((folder / "моя-keep.tiled-project").read_text())["propertyTypes"]
    assert "goblin-boss" in next(kind["values"] for kind in types if kind["name"] == "creature kind")
    made.path.write_text("mine")
    again = run("new", folder)
    assert (again.exit_code, made.path.read_text()) == (2, "mine")


def test_map_lists_the_starters_battlefield_and_doubts_nothing():
    result = run("map", STARTER)
    expected = {
        "latecomers: Wolf in round 2",
        "orders to wait 6, then hold: Snag",
        "red's band camp: Snag, Goblin",
        "doors: l4|l5 closed",
        "thin walls: j2|k2, j3|k3, j4|k4, k4|k5, m4|m5, n4|n5, o4|o5",
        "zone of spikes, sparing red: k6",
        "briefed in their own words: red",
    }
    assert expected <= set(result.stdout.splitlines()) and not result.stderr


def test_each_picture_of_a_door_or_zone_places_one(tmp_path):
    run("new", tmp_path)
    path = tiled.find(tmp_path)
    zones = [(2, 2), (3, 2), (5, 2), (6, 2), (2, 3), (3, 3)]
    places = [*zones, (3, 4), (4, 4), (4, 5), (6, 4), (4, 7), (6, 7)]
    things = "".join(
        f'<object gid="{2001 + n}" x="{96 * x}" y="{96 * y}"/>' for n, (x, y) in enumerate(places)
    )
    text = path.read_text(encoding="utf-8").replace("</objectgroup>", f"{things}</objectgroup>")
    path.write_text(text.replace("202,203,201", "2007,203,201"), encoding="utf-8")
    result = run("map", path)
    assert "doors: d5 closed, e5 closed, e6 open, e7|e8 closed, f8|g8 closed, g5 open, l4|l5" in result.stdout
    assert all(f"zone of {kind}: " in result.stdout for kind in shipped_catalogue().zones)
    assert "a door painted on the tile layer 'roads' is only a picture" in result.stderr


def test_the_shipped_project_lists_the_shipped_catalogue():
    """After a change to the catalogue, write `project(shipped_catalogue())` into this file."""
    assert (MAPS / "five-foot-step.tiled-project").read_bytes() == project(shipped_catalogue())


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_every_shipped_map_is_playable_and_found_by_name(path):
    assert load_scenario(path.stem).path == path


def editor(tmp_path, *command):
    places = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(tmp_path))
    subprocess.run(
        command, env=os.environ | places | {"QT_QPA_PLATFORM": "offscreen"}, check=True, timeout=60
    )


def resaved(tmp_path, path, form):
    copy = path.with_stem("resaved").with_suffix(f".{form}")
    editor(tmp_path, "tiled", "--export-map", form, path, copy)
    return load_scenario(copy)


def battle(scenario):
    return scenario.title, scenario.briefing, scenario.setup, scenario.zones, scenario.map.ambient


@pytest.mark.slow
@needs_tiled
def test_every_shipped_map_survives_a_save_in_tiled(tmp_path):
    folder = shutil.copytree(MAPS, tmp_path / "maps")
    for path in sorted(folder.rglob("*.tmx")):
        assert battle(resaved(tmp_path, path, "tmx")) == battle(load_scenario(path)), path.name


@pytest.mark.slow
@needs_tiled
def test_the_starter_survives_as_json_and_looks_as_it_does_in_tiled(tmp_path):
    run("new", tmp_path / "keep")
    path = tiled.find(tmp_path / "keep")
    copy = resaved(tmp_path, path, "json")
    assert battle(copy) == battle(load_scenario(path))
    editor(
        tmp_path, "tmxrasterizer", "--no-smoothing", "--hide-layer", "battle", path, tmp_path / "theirs.png"
    )
    assert differing(plain_picture(copy.map), pygame.image.load(tmp_path / "theirs.png")) == 0


def test_a_damaged_figure_is_a_problem(tmp_path):
    (tmp_path / "ghoul.png").write_text("not a picture")
    (tmp_path / "own.toml").write_text('[creatures.ghoul]\nfigure = "ghoul.png"')
    run("new", tmp_path)
    result = run("map", next(tmp_path.glob("*.tmx")))
    assert result.exit_code == 2 and "ghoul.png" in result.stderr


def test_half_a_character_in_a_json_map_is_replaced(tmp_path):
    floor = {"type": "objectgroup", "objects": []}
    title = {"name": "title", "type": "string", "value": "a\ud83d"}
    sizes = dict.fromkeys(["width", "height", "tilewidth", "tileheight"], 8)
    document = {"type": "map", "orientation": "orthogonal", "layers": [floor], "properties": [title], **sizes}
    (tmp_path / "odd.tmj").write_text(json.dumps(document))
    assert tiled.load(tmp_path / "odd.tmj").properties["title"] == "a?"


@pytest.mark.parametrize("fault", ['max_hp = "many"', "name = Troll"])
def test_a_faulty_content_file_is_listed_with_the_maps_own_problems(tmp_path, fault):
    (tmp_path / "c.toml").write_text(f"[creatures.cave-troll]\n{fault}", "utf-8")
    foes = creature("Cave Troll", "red", "c3"), creature("ork", "red", "d3")
    result = run("map", field(tmp_path, DUEL[0], *foes, objective="slay cave troll"))
    assert result.exit_code == 2
    assert all(words in result.stderr for words in ("has 2 problems", "c.toml", "did you mean 'orc'"))


@pytest.mark.parametrize(
    ("marker", "meant"),
    [
        (thing("deploy zone", "c3", team="blue"), "deploy"),
        (thing("Monster", "c3", kind="troll"), "creature"),
        (thing("goal_area", "c3"), "goal"),
        (thing("", "c3", kind="dagger"), "item"),
        (thing("", "c3", name="Goal"), "goal"),
    ],
)
@pytest.mark.parametrize("others", [DUEL, ()])
def test_an_object_whose_class_is_near_a_known_one_gets_a_warning(tmp_path, marker, meant, others):
    result = run("map", field(tmp_path, *others, marker))
    assert result.exit_code == 0 and f"did you mean {meant!r}?" in result.stderr


def test_a_name_that_the_fonts_cannot_draw_gets_a_warning(tmp_path):
    named = creature("orc", "red", "c3", name="Orc 竜"), creature("orc", "red", "d3", name="Zoë Жук Ωμέγα")
    result = run("map", field(tmp_path, DUEL[0], *named, title="Lair 🐉"))
    assert (result.exit_code, result.stderr.count("Warning")) == (0, 2)
    assert "cannot draw '竜'" in result.stderr and "cannot draw '🐉'" in result.stderr


@pytest.mark.parametrize(("door", "warnings"), [("#", 2), (".", 0)])
def test_a_big_creature_that_cannot_leave_its_room_gets_a_warning(tmp_path, door, warnings):
    rows = "....#...", "........", f"....{door}...", "....#..."
    ogres = [creature("ogre", "red", at, size=(2, 2)) for at in ("g1", "g3")]
    result = run("map", field(tmp_path, DUEL[0], *ogres, rows=rows))
    assert (result.exit_code, result.stderr.count("is too big to get out")) == (0, warnings)
