import pygame
import pytest

from game.lab.keeping import kept_scenes
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.title.screen import TitleScreen
from game.ui.shell import crash
from tests.sweeps import sweep
from tests.ui.screens.lab.test_lab import at, places_by_name


def close_the_window(ui):
    pygame.event.post(pygame.Event(pygame.QUIT))
    ui.settle()


def load_over_it(ui):
    ui.click("Load")
    ui.click("Empty board")


def crash_it(ui):
    def fail(seconds):
        pygame.event.post(pygame.Event(pygame.QUIT))
        raise ZeroDivisionError

    ui.screen.update = fail
    with pytest.raises(SystemExit, match="Your scene is kept"):
        crash.run_guarded(ui.app)


@pytest.fixture
def ui(drive):
    ui = drive(LabScreen)
    assert not ui.spot("Restore last scene")
    # Only the way out may do the keeping.
    ui.screen.tick = lambda: None
    ui.drag("kind guardian", at(ui, "b2"))
    return ui


@pytest.mark.parametrize(
    "leave",
    sweep(
        [
            lambda ui: ui.click("Quit"),
            close_the_window,
            load_over_it,
            crash_it,
            lambda ui: LabScreen.tick(ui.screen),
        ],
        quick=1,
    ),
    ids=["quit", "close", "load", "crash", "kill"],
)
def test_work_is_offered_back_after_any_way_out(ui, drive, leave):
    leave(ui)
    again = drive(LabScreen)
    again.click("Restore last scene")
    assert places_by_name(again) == {"Brenna": "b2"}


def test_a_kept_scene_can_be_dropped_on_the_title(ui, drive):
    ui.click("Quit")
    again = drive(TitleScreen)
    again.drop_file(kept_scenes()[0].path)
    assert places_by_name(again) == {"Brenna": "b2"}


def test_quit_asks_first_if_the_work_cannot_be_kept(ui, data_folder):
    data_folder.write_bytes(b"a file, where the folder should be")
    ui.click("Quit")
    assert ui.sees("Leave without saving?")
