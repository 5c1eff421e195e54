import os
import shutil
import subprocess
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

from game.engine.commands import IT, Attack, Prepare, Trigger
from game.engine.grid import Terrain, parse_square
from game.engine.state import Objective
from game.formats.files import maps_folder
from game.lab import editing, marking, painting
from game.lab.keeping import SceneKeeper
from game.lab.map_creatures import losses
from game.lab.map_saving import findings, free_name, place_for
from game.lab.opening import Opened, new_encounter, open_file
from game.scenario import load_scenario
from tests.lab.maps import foreign_map, picture, saved, scene_of, with_two_sides
from tests.lab.scenes import scene, squares
from tests.sweeps import sweep


def cells(tiled_map):
    return {
        (layer.name, x, y): cell.tile.id
        for layer in tiled_map.layers
        for y, row in enumerate(layer.cells)
        for x, cell in enumerate(row)
        if cell
    }


@pytest.mark.parametrize("name", sweep(["bridge", "undercroft", "shrine", "tollgate"], quick=1))
def test_a_shipped_map_that_is_only_saved_is_the_same_battle(name, tmp_path):
    before, after = load_scenario(name), saved(open_file(Path(name)), tmp_path / "copy.tmx")
    for it in *before.setup.creatures.values(), *after.setup.creatures.values():
        it.sheet = replace(it.sheet, name="")
    assert (after.setup, after.zones, after.briefings) == (before.setup, before.zones, before.briefings)
    assert cells(after.map) == cells(before.map)


def test_one_painted_square_leaves_the_rest_of_the_art(tmp_path):
    opened = open_file(Path("bridge"))
    taken = {it.at for it in opened.session.state.creatures.values()}
    x, y = min(opened.session.state.grid.walkable - taken)
    marking.paint(opened.session, [(x, y)], Terrain.WALL)
    before, after = cells(opened.original.map), cells(saved(opened, tmp_path / "copy.tmx").map)
    changed = {key for key, _ in before.items() ^ after.items()}
    assert ("walls", x, y) in changed
    assert all(
        (a, b) == (x, y) or (name == "walls" and max(abs(a - x), abs(b - y)) == 1) for name, a, b in changed
    )


def edited_foreign_map(folder):
    opened = with_two_sides(open_file(foreign_map(folder)))
    marking.paint(opened.session, squares("d6 e6"), Terrain.PIT)
    marking.furnish(opened.session, squares("b6"), "crate")
    return opened, saved(opened, folder / "far" / "away" / "ours.tmx")


def test_another_games_map_keeps_its_art_and_all_that_we_do_not_understand(tmp_path):
    opened, scenario = edited_foreign_map(tmp_path)
    assert (
        scenario.setup.grid == opened.session.state.grid and parse_square("h1") in scenario.setup.grid.walls
    )
    assert cells(scenario.map) == cells(opened.original.map) and scenario.map.ambient is None
    root = ElementTree.parse(scenario.path).getroot()
    secrets = root.find("group[@name='above']/objectgroup[@name='secrets']")
    assert (secrets.get("visible"), secrets.findtext("object/text"), len(secrets)) == ("0", "Keep out", 3)
    assert (secrets[0].get("type"), secrets[1].get("template")) == ("door", "../../coin.tj")
    kept = {it.get("name"): (it.get("type"), it.get("value")) for it in root.find("properties")}
    assert (kept["music"], kept["n"]) == (("file", "../../art.png"), ("int", "3"))


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
def test_tiled_draws_what_is_saved(tmp_path):
    ours = saved(with_two_sides(new_encounter(rock=False)), tmp_path / "new.tmx")
    for path in ours.path, edited_foreign_map(tmp_path)[1].path:
        command = ["tmxrasterizer", "--tilesize", "8", path, path.with_suffix(".png")]
        subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True, timeout=60)
        assert path.with_suffix(".png").stat().st_size > 200


def test_what_is_left_of_an_object_keeps_its_name_and_its_own_properties(tmp_path):
    zone = (
        '<object id="900" name="Slick" type="zone" x="288" y="288" width="192" height="96"><properties>'
        '<property name="kind" value="grease"/><property name="dc" type="int" value="15"/>'
        "</properties></object>"
    )
    first = saved(with_two_sides(new_encounter(rock=False)), tmp_path / "first.tmx").path
    first.write_text(first.read_text("utf-8").replace("</objectgroup>", f"{zone}</objectgroup>"), "utf-8")
    opened = open_file(first)
    opened.session.edit(painting.spread(squares("d4"), None))
    scenario = saved(opened, tmp_path / "second.tmx")
    [left] = [it for it in scenario.map.objects if it.role == "zone"]
    assert (left.name, left.properties["dc"], scenario.map.squares(left)) == ("Slick", "15", [(4, 3)])


@pytest.mark.slow
def test_a_map_takes_the_players_own_creatures_with_it(tmp_path, data_folder, monkeypatch):
    (content := data_folder / "content").mkdir(parents=True)
    picture(content / "grub.png", (8, 8))
    (content / "grub.toml").write_text('[creatures.grub]\nfigure = "grub.png"\nhands = ["fang"]', "utf-8")
    (content / "fang.toml").write_text('[items.fang]\nlike = "dagger"', "utf-8")
    (content / "other.toml").write_text("[creatures.secret]\nmax_hp = 3", "utf-8")
    opened = with_two_sides(new_encounter(rock=False), "grub")
    saved(opened, maps_folder() / "home.tmx")
    saved(opened, tmp_path / "sent" / "away.tmx")
    assert not list(maps_folder().glob("*.toml"))
    assert sorted(it.name for it in (tmp_path / "sent").glob("*.*")) == [
        "away.tmx",
        "fang.toml",
        "grub.png",
        "grub.toml",
    ]

    monkeypatch.setenv("FIVEFOOT_DATA", str(tmp_path / "a friend's"))
    received = open_file(tmp_path / "sent" / "away.tmx")
    path = place_for(scene_of(received), maps_folder(), "Away")
    assert path == maps_folder() / "away" / "away.tmx"
    assert [it.id for it in saved(received, path).setup.creatures["grub"].hands] == ["fang"]


def test_a_new_map_does_not_take_the_name_of_a_shipped_one():
    assert (free_name("Bridge"), free_name("../CON.")) == ("bridge-2", "my-con")


def test_a_battle_under_way_is_saved_as_its_position(tmp_path):
    session = scene(A="c3", o="f3", p="h3")
    for edit in editing.set_hp("o", 4), editing.assign("p", arrives=4):
        session.edit(edit)
    session.send(Prepare(Trigger("called", text="the bell rings"), Attack(IT)), "A")
    assert losses(session.state, under_way=session.under_way) == [
        "the round, the order of turns, and the actions and reactions spent",
        "prepared actions and wind-ups (A)",
    ]
    session.state.round = 3
    setup = saved(Opened(session, keeper=SceneKeeper(session)), tmp_path / "later.tmx").setup
    assert [(it.hp, it.arrives, it.prepared) for it in setup.creatures.values()] == [
        (20, 0, None),
        (4, 0, None),
        (20, 2, None),
    ]


def test_an_objective_goes_with_its_quarry_and_says_when_its_goal_has_gone():
    opened = with_two_sides(new_encounter(rock=False))
    session, hold = opened.session, Objective("blue", "hold", rounds=2, place="altar")
    session.redesign(objectives=(Objective("blue", "slay", "a"), hold))
    assert findings(scene_of(opened)).problems[0].startswith("The objective to hold needs its goal")
    session.edit(editing.remove("a"))
    assert session.design.objectives == (hold,)


def test_a_kept_scene_keeps_its_design_and_an_older_one_takes_its_maps():
    opened = open_file(Path("shrine"))
    marking.furnish(opened.session, squares("a1"), "torch")
    opened.session.redesign(title="Mine", briefings={"red": "Wait"})
    path = opened.keeper.keep()
    assert open_file(path).session.design == opened.session.design

    sealed = msgspec.json.decode(path.read_bytes())
    older = {key: it for key, it in sealed["scene"].items() if key not in ("design", "building", "saved")}
    path.write_bytes(
        msgspec.json.encode(sealed | {"scene": older, "crc32": zlib.crc32(msgspec.json.encode(older))})
    )
    assert open_file(path).session.design == replace(opened.original.design, title="Mine")
