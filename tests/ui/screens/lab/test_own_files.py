"""A game master's pictures and maps, found, edited and saved again without dropping anything."""

import pytest

from game.engine.grid import square_name
from game.scenario import load_scenario
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.title.screen import TitleScreen
from tests.lab.maps import picture
from tests.sweeps import sweep
from tests.tiled.exports import house, written
from tests.ui.screens.lab.test_building import drag, place, put
from tests.ui.screens.lab.test_edges import says


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    (folder / "Maps").mkdir(parents=True)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def ui(drive, home):
    ui = drive(TitleScreen)
    ui.click("Build an encounter")
    return ui


def enter(ui, words):
    ui.press("ctrl+a")
    ui.type(words)
    ui.press("enter")


@pytest.mark.slow
def test_a_picture_is_found_with_the_mouse_and_its_folder_remembered(ui, home):
    picture(home / "Maps" / "Cave.PNG", (700, 560))
    for name in "notes.txt", "._Cave.PNG":
        (home / "Maps" / name).touch()
    ui.choose("New", "Picture or map file…")
    ui.click("file Maps")
    assert not (ui.sees("notes.txt") or ui.sees("._Cave"))
    ui.click("file Cave.PNG")
    ui.click("Use this grid")
    assert ui.screen.lab.session.title == "Cave" and ui.sees("Paint walls, then place creatures")
    assert not ui.screen.lab.session.design.look.draws_walls
    ui.click("Draw thin walls in play")
    assert ui.screen.lab.session.design.look.draws_walls
    ui.choose("New", "Picture or map file…")
    assert ui.spot("file Cave.PNG")
    ui.click("Up")
    assert ui.spot("file Maps")


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed", sweep(['"{home}/Maps/house.dd2vtt" ', "~/Maps/house.dd2vtt", "Maps/house.dd2vtt"], quick=1)
)
def test_a_path_can_be_typed(ui, home, typed):
    written(home / "Maps", house())
    ui.click("Load")
    ui.click("Open a file…")
    enter(ui, typed.format(home=home))
    assert ui.screen.lab.building and ui.screen.lab.view.grid.thin_walls


def test_a_file_that_is_missing_or_broken_is_named_and_another_can_be_chosen(ui, home):
    (home / "broken.uvtt").write_text("{", "utf-8")
    written(home, house())
    ui.choose("New", "Picture or map file…")
    enter(ui, "gone.png")
    assert any("There is no" in str(it) and "gone.png" in str(it) for it in ui.texts())
    enter(ui, "BROK")
    assert ui.sees("That file cannot be opened") and says(ui, "broken.uvtt")
    ui.click("OK")
    enter(ui, "house")
    assert ui.screen.lab.view.grid.thin_walls


@pytest.mark.slow
def test_a_figure_is_found_with_the_mouse(ui, home):
    picture(home / "grub.png", (64, 64))
    for target in "tab Add", "New creature", "creature figure", "A picture of your own…", "file grub.png":
        ui.click(target)
    assert ui.screen.draft.creature.sheet.figure.endswith(".png") and not ui.spot("Done")


def test_a_map_that_is_being_played_can_be_edited_as_it_began(drive, home):
    ui = drive(TitleScreen)
    ui.drop_file(written(home, house()))
    grid = ui.screen.match.setup.grid
    for _ in range(3):
        ui.spot("Edit this map") or ui.press("esc")
    ui.click("Edit this map")
    assert [type(it) for it in ui.app.screens] == [TitleScreen, LabScreen]
    assert (ui.screen.lab.building, ui.screen.lab.view.grid, ui.screen.lab.view.creatures) == (True, grid, {})


@pytest.mark.slow
def test_a_reopened_map_is_listed_first_and_keeps_its_file_until_it_is_retitled(ui, data_folder):
    def saved():
        return sorted(it.stem for it in (data_folder / "maps").glob("*.tmx"))

    drag(ui, "b2 k8")
    ui.click("title")
    ui.type("Tin")
    ui.press("ctrl+s", "enter", "enter")
    ui.click("Load")
    assert ui.find("tin").y < ui.find("arena").y
    ui.click("tin")
    put(ui, "Spikes", "e5")
    ui.press("ctrl+s", "enter")
    assert ui.sees("Replace that map?") and not load_scenario("tin").setup.zones
    ui.press("enter")
    assert isinstance(ui.screen, LabScreen) and saved() == ["tin"]
    assert [square_name(it.square) for it in load_scenario("tin").setup.zones] == ["e5"]

    ui.click("Load")
    ui.click("tin")
    ui.click("title")
    enter(ui, "Lead")
    ui.press("ctrl+s", "enter")
    assert saved() == ["lead", "tin"] and load_scenario("tin").title == "Tin"


@pytest.mark.slow
def test_orders_are_given_to_one_ally_after_another(ui):
    drag(ui, "b2 k8")
    ui.click("tab Add")
    place(ui, "orc", "c3", "e3", "g3", "i3")
    ui.choose("Ambush", "Waits for a foe within 4")
    put(ui, "Give these to others", "c3", "g3")
    assert [it.orders.wait for it in ui.screen.lab.view.creatures.values()] == [4, None, 4, 4]
    tags = ui.screen.lab.board.overlay.tags
    assert [square_name(it.place.at) for it in tags if it.text == "waits"] == ["c3", "g3", "i3"]


@pytest.mark.slow
def test_a_trap_in_hand_says_whom_it_catches(ui):
    drag(ui, "b2 k8")
    put(ui, "Snare", "c3")
    assert says(ui, "It catches every team")
    ui.choose("spares", "Sparing red")
    assert says(ui, "It catches all but red")
    drag(ui, "e3 e4")
    assert [it.team for it in ui.screen.lab.view.zones] == [None, "red", "red"]
