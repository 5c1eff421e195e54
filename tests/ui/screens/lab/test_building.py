"""An encounter built, tried, saved and played with the mouse."""

import pytest
from pygame import Vector2

from game import tiled
from game.engine.grid import Terrain, edge_name, parse_square, square_name
from game.engine.orders import Orders
from game.scenario import load_scenario
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.skirmish.builder import SkirmishScreen
from game.ui.screens.title.screen import TitleScreen
from tests.lab.maps import picture
from tests.ui.screens.lab.test_edges import on, says
from tests.ui.screens.lab.test_lab import at
from tests.ui.screens.lab.test_tricks import lab_of
from tests.ui.simulating import wait_until

TITLE = 'The "Mine" <&> ../CON.'


def drag(ui, *strokes):
    for stroke in strokes:
        ui.drag(*(at(ui, it) for it in stroke.split()))


def put(ui, brush, *squares):
    ui.click(brush)
    for square in squares:
        ui.click(at(ui, square))


def place(ui, kind, *squares):
    ui.click("search")
    ui.press("ctrl+a")
    ui.type(kind)
    put(ui, f"kind {kind}", *squares)


def build_mine(ui, title=TITLE, briefing="Dig 🐉 deep"):
    ui.click("Build an encounter")
    drag(ui, "b6 f11", "i3 n8", "p9 t14", "g7 h7", "m9 m11", "n11 o11")
    put(ui, "Closed door", "h7")
    put(ui, "Spikes", "m10")
    ui.click("tab Props")
    put(ui, "prop fire", "k5")
    ui.click("tab Add")
    ui.click("New creature")
    ui.type("Mine Lurker")
    ui.click("save creature")
    ui.click(at(ui, "s13"))
    place(ui, "guardian", "c8")
    place(ui, "kobold-miner", "j4", "m4")
    ui.click(at(ui, "j4"))
    assert (ui.screen.lab.creature.name, ui.screen.lab.brush) == ("Miner", None)
    ui.choose("Ambush", "Waits for a foe within 4")
    ui.click("band")
    ui.type("diggers")
    ui.click("Give these to others")
    drag(ui, "i3 n8")
    ui.click("Deploy blue")
    drag(ui, "b7 d10")
    ui.choose("objective", "Bring down Mine Lurker")
    for field, words in ("title", title), ("briefing", briefing):
        ui.click(field)
        ui.type(words)


@pytest.mark.slow
def test_a_three_room_mine_is_built_simulated_saved_reopened_and_played(drive, data_folder):
    ui = drive(TitleScreen)
    build_mine(ui)
    assert ui.sees("Ready to play.")
    ui.patient = False
    ui.click("Simulate")
    wait_until(ui, lambda: ui.sees("Mine Lurker"))
    ui.press("esc")
    ui.patient = True
    ui.click("Save as map")
    ui.click("Save")
    path = data_folder / "maps" / "the-mine-con.tmx"
    assert tiled.available()["the-mine-con"] == path

    scenario = load_scenario("the-mine-con")
    setup = scenario.setup
    assert (scenario.title, scenario.briefing) == (TITLE, "Dig 🐉 deep")
    assert [(square_name(it.at), it.is_open) for it in setup.grid.doors] == [("h7", False)]
    assert [(square_name(it.square), it.zone.id) for it in setup.zones] == [("m10", "spikes")]
    assert {square_name(it.at): (it.sheet.kind, it.orders, it.band) for it in setup.creatures.values()} == {
        "c8": ("guardian", Orders(), ""),
        "s13": ("mine-lurker", Orders(), ""),
        "j4": ("kobold-miner", Orders(wait=4), "diggers"),
        "m4": ("kobold-miner", Orders(wait=4), "diggers"),
    }
    assert ([it.target for it in setup.objectives], len(scenario.zones["blue"])) == (["mine-lurker"], 12)

    ui.close()
    ui = drive(TitleScreen)
    ui.click("Build an encounter")
    ui.click("Load")
    ui.click("the-mine-con")
    assert ui.sees("Blue: Bring down Mine Lurker")
    ui.click("Play from here")
    assert isinstance(ui.screen, BattleScreen) and ui.screen.turns.match.setup == setup
    for _ in range(3):
        ui.spot("Back to building") or ui.press("esc")
    ui.click("Back to building")
    assert ui.screen.lab.session.title == TITLE
    ui.click("Hot-seat")
    assert isinstance(ui.screen, SkirmishScreen) and len(ui.screen.skirmish.humans) == 2 and ui.sees(TITLE)


@pytest.mark.slow
def test_walls_are_painted_over_a_picture_which_stays_clean_in_play(drive, tmp_path):
    ui = drive(LabScreen)
    ui.drop_file(picture(tmp_path / "cave.png", (700, 560)))
    ui.click("Use this grid")
    lab = ui.screen.lab

    def colours(board):
        ui.app.frame(0)
        wall, line = (Vector2(board.camera.rect_of(parse_square(it)).topleft) for it in ("d3", "g3"))
        inside = Vector2(board.camera.square_px / 4)
        return [ui.app.surface.get_at(it)[:3] for it in (wall + inside, line + Vector2(0, inside.y))]

    clean = colours(lab.board)
    ui.click("Wall")
    drag(ui, "d1 d5")
    ui.click("Thin wall")
    ui.click(on(ui, "f3|g3"))
    ui.click("tab Add")
    (wall, line) = colours(lab.board)
    assert wall != clean[0] and wall[1] > wall[0] and line != clean[1]
    place(ui, "guardian", "b7")
    place(ui, "orc", "i7")
    ui.click("Play from here")
    board, grid = ui.screen.turns.board, ui.screen.turns.match.setup.grid
    assert ({square_name(it) for it in grid.walls}, [*map(edge_name, grid.thin_walls)]) == (
        {"d1", "d2", "d3", "d4", "d5"},
        ["f3|g3"],
    )
    assert [it.picture.path.name for it in board.scenery.map.layers if it.picture or it.cells] == ["cave.png"]
    assert not board.scenery.map.draws_walls and not board.overlay.tints


@pytest.mark.slow
def test_undo_and_redo_take_a_stroke_or_a_whole_field_at_a_time(drive):
    ui = drive(TitleScreen)
    ui.click("Build an encounter")
    session, seen = ui.screen.lab.session, []
    for step in (
        lambda: drag(ui, "b2 f5"),
        lambda: (ui.click("Paint it"), drag(ui, "b2 c3")),
        lambda: (ui.click("tab Props"), put(ui, "prop crate", "e4")),
        lambda: ui.click("Crypt"),
        lambda: ui.choose("objective", "Hold the goal for 3 rounds"),
        lambda: (ui.click("Erase"), drag(ui, "b2 e4")),
        lambda: (ui.click("title"), ui.type("Deep"), ui.click("tab Board")),
    ):
        seen.append((session.state.grid, session.design))
        step()
    last = session.state.grid, session.design
    assert seen[3][0][4, 3] == Terrain.OBSTACLE and len({*map(repr, seen)}) == len(seen)
    for earlier in reversed(seen):
        ui.press("ctrl+z")
        assert (session.state.grid, session.design) == earlier
    ui.press(*["ctrl+y"] * len(seen))
    assert (session.state.grid, session.design) == last and ui.screen.lab.board.scenery.tileset == "crypt"


@pytest.mark.slow
def test_what_keeps_it_from_being_played_is_said_first(drive):
    ui = drive(TitleScreen)
    ui.click("Build an encounter")
    drag(ui, "b2 d4", "h2 k4")
    ui.click("tab Add")
    place(ui, "guardian", "c3")
    place(ui, "orc", "j3")
    ui.click("Play from here")
    assert says(ui, "It cannot be played yet") and says(ui, "Blue at c3 cannot reach red at j3")


@pytest.mark.slow
def test_a_sheet_that_is_edited_changes_those_on_the_board(drive):
    ui = drive(TitleScreen)
    ui.click("Build an encounter")
    drag(ui, "b2 h6")
    ui.click("tab Add")
    ui.click("New creature")
    ui.type("Grub")
    ui.click("save creature")
    for square in "c3", "e3":
        ui.click(at(ui, square))
    ui.choose("Orders", "Rushes in")
    ui.click("Edit sheet")
    ui.click("creature max_hp")
    ui.type("33")
    ui.click("save creature")
    grubs = ui.screen.lab.view.creatures.values()
    assert [(it.name, it.hp, it.orders.do) for it in grubs] == [("Grub", 33, ""), ("Grub 2", 33, "rush")]


def test_a_battle_under_way_says_what_a_map_leaves_out(drive):
    ui = lab_of(drive, A="b3", o="g3")
    for target in at(ui, "b3"), at(ui, "c3"), "Build", "Save as map":
        ui.click(target)
    assert says(ui, "leaves out the round, the order of turns")
    ui.click("Save")
    assert [square_name(it.at) for it in load_scenario("encounter").setup.creatures.values()] == ["c3", "g3"]


def test_a_generated_battle_is_a_start(drive):
    ui = drive(TitleScreen)
    ui.click("Build an encounter")
    ui.choose("New", "Generated crypt")
    lab = ui.screen.lab
    assert ui.sees("Ready to play.") and (lab.view.teams, lab.board.scenery.tileset) == (
        ["blue", "red"],
        "crypt",
    )


@pytest.mark.slow
def test_a_map_is_replaced_only_when_asked(drive, tmp_path):
    theirs = tmp_path / "theirs.tmx"
    tiled_bytes = tiled.find("doorway").read_bytes().replace(b'"tilesets/', b'"fivefoot-tilesets/')
    theirs.write_bytes(tiled_bytes)
    ui = drive(LabScreen)
    ui.drop_file(theirs)
    ui.click("Build")
    ui.click("title")
    ui.type("!")
    ui.click("Save as map")
    for field, words in ("file", "Theirs"), ("folder", str(tmp_path)):
        ui.click(field)
        ui.press("ctrl+a")
        ui.type(words)
    ui.click("Save")
    assert ui.sees("Replace that map?") and theirs.read_bytes() == tiled_bytes
    ui.click("Replace")
    assert "!" in load_scenario(theirs).title
