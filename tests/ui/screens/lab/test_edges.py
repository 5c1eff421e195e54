"""Thin walls, doors on edges and a team's zones, painted and explained in the lab."""

import pytest
from pygame import Vector2

from game import tiled
from game.drills import failures, load_drill
from game.engine.grid import Door, edge_name
from game.lab.keeping import kept_scenes
from game.lab.opening import open_file
from game.lab.saving import drills_folder
from game.ui.screens.lab.screen import LabScreen
from tests.ui.screens.lab.test_lab import at
from tests.ui.screens.lab.test_tricks import lab_of


def on(ui, edge):
    near, far = edge.split("|")
    return Vector2(at(ui, near)).lerp(at(ui, far), 0.35)


def paint(ui, brush, *edges):
    for target in ("tab Board", brush, *(on(ui, it) for it in edges)):
        ui.click(target)


def walls(ui):
    return sorted(map(edge_name, ui.screen.lab.view.grid.thin_walls))


def says(ui, words):
    return words in " ".join(" ".join(ui.texts()).split())


@pytest.mark.slow
def test_a_drag_paints_a_straight_run_that_one_undo_takes_back(drive):
    ui = lab_of(drive, A="b3", o="g3")
    paint(ui, "Thin wall", "h5|h6")
    ui.drag(on(ui, "d2|e2"), at(ui, "e4"))
    assert walls(ui) == ["d2|e2", "d3|e3", "d4|e4", "h5|h6"]
    paint(ui, "Clear edge", "e3|d3")
    assert walls(ui) == ["d2|e2", "d4|e4", "h5|h6"]
    ui.press("ctrl+z", "ctrl+z")
    assert walls(ui) == ["h5|h6"]
    paint(ui, "Thin wall")
    ui.drag(on(ui, "b5|c5") + Vector2(0, 6), at(ui, "d5"))
    assert walls(ui) == ["b5|b6", "c5|c6", "d5|d6", "h5|h6"]


@pytest.mark.slow
def test_what_is_painted_outlasts_a_resize_and_is_saved_and_kept(drive):
    ui = lab_of(drive, A="b3", o="g3")
    paint(ui, "Thin wall", "b2|c2", "b3|c3", "j1|k1")
    paint(ui, "Door, closed", "b3|c3")
    ui.choose("spares", "Sparing blue")
    ui.click("Spikes")
    ui.click(at(ui, "c3"))
    ui.wheel("Spikes", -20)
    ui.click("Lower columns")
    ui.click("tab Edit")
    painted = ui.screen.lab.view
    assert (walls(ui), painted.grid.doors) == (["b2|c2"], (Door((1, 2), False, (2, 2)),))
    ui.click(on(ui, "c3|b3") + Vector2(-6, 0))
    ui.hover(at(ui, "c3"))
    assert says(ui, "It spares the blue team.")
    ui.click(at(ui, "c3"))
    ui.screen.lab.keeper.keep()
    ui.click("Save as test")
    ui.type("Edges")
    ui.press("enter")
    drill = load_drill(drills_folder() / "edges.toml")
    assert [it.command.do for it in drill.steps] == ["open", "move"] and not failures(drill)
    for start in drill.setup, open_file(kept_scenes()[0].path).session.history.start:
        assert (start.grid, start.zones) == (painted.grid, painted.zones)


def test_a_wall_is_not_painted_through_a_large_body(drive):
    ui = lab_of(drive, A="b3", o=("e3", {"size": "large"}))
    paint(ui, "Thin wall", "e3|f3")
    assert not walls(ui) and ui.sees("cannot lie across a thin wall")


@pytest.mark.slow
def test_why_names_the_thin_wall_that_stops_a_step_a_line_and_a_push(drive):
    ui = lab_of(drive, A="b3", o="c3")
    paint(ui, "Thin wall", "b2|b3", "c3|d3")
    ui.click("tab Edit")
    ui.hover(at(ui, "b2"))
    assert says(ui, "The thin wall between b2 and b3 bars the way to b2.")
    ui.hover(at(ui, "a2"))
    assert says(ui, "meets the corner, and so bars") and not says(ui, "blocks the line")
    ui.hover(at(ui, "f3"))
    assert says(ui, "The thin wall between c3 and d3 blocks the line.")
    ui.act("shove")
    ui.hover(at(ui, "c3"))
    ui.press("]", "]")
    assert says(ui, "The thin wall between c3 and d3 keeps it from d3: it takes 1d6.")


def test_a_map_keeps_its_art_under_new_walls_and_doors(drive):
    opened = open_file(tiled.find("bridge"))
    ui = drive(lambda app: LabScreen(app, opened))
    paint(ui, "Door, closed", "h7|i7")
    assert (
        ui.screen.lab.view.grid.door_at((7, 6), (8, 6))
        and ui.screen.lab.board.scenery.map is opened.original.map
    )


def test_a_battle_sent_to_the_lab_brings_its_walls_doors_and_spikes(open_battle):
    rest = (
        'thin_walls = ["a2|b2"]\ndoors = { "a1|b1" = "closed" }\nzones.c1 = { kind = "spikes", team = "red" }'
    )
    ui = open_battle("A...\n...o", rest)
    ui.pick("a1|b1")
    ui.press("f2")
    assert (ui.screen.lab.view.grid, ui.screen.lab.view.zones) == (ui.match.state.grid, ui.match.state.zones)
    assert ui.screen.lab.view.grid.doors[0].is_open
