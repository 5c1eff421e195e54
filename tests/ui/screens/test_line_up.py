import pygame
import pytest

from game import tiled
from game.ui.screens.title.screen import TitleScreen
from tests.cli.test_import import squares_are_in_place
from tests.tiled.exports import HOUSE, chequers, house, written


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 3)


@pytest.fixture
def picture(tmp_path):
    """Its name is a shipped map's, and tells nothing of its squares."""
    chequers((16, 10), 41.3, (9, 14)).save(path := tmp_path / "'Bridge' &.png")
    return path


def screens(player):
    return [type(it).__name__ for it in player.app.screens]


def fight(player):
    """Ends turns until a blow has landed."""
    battle, match = player.screen, player.screen.match
    whole = sum(it.hp for it in match.setup.creatures.values())
    player.app.change_settings(reduced_motion=True, own_speed=16, others_speed=16)
    for _ in range(30):
        player.press("enter" if battle.prompt else "space")
        if sum(it.hp for it in match.state.creatures.values()) < whole:
            return any(match.state.creatures[it.by].team == "blue" for it in match.inputs)
    return False


@pytest.mark.slow
def test_a_dropped_picture_is_lined_up_by_dragging_and_fought_on(drive, picture, data_folder):
    player = drive(TitleScreen)
    player.drop_file(picture)
    screen, view = player.screen, player.screen.view

    def drag_corner(steps, pin):
        (x, y), side = screen.alignment.corner, screen.alignment.square[0]
        held = x + steps[0] * side, y + steps[1] * side
        player.drag(
            view.on_screen(held), view.on_screen([at + n * 41.3 for at, n in zip(pin, steps, strict=True)])
        )

    for steps in (0, 0), (1, 1), (12, 6):
        drag_corner(steps, (9 + 3 * 41.3, 14 + 2 * 41.3))
    assert screen.alignment.square[0] == pytest.approx(41.3, abs=0.1)
    player.click("Use this grid")
    made = data_folder / "maps" / "bridge-2.tmx"
    assert screens(player) == ["TitleScreen", "LabScreen"] and player.screen.lab.keeper.source == made
    assert squares_are_in_place(made)
    player.app.routes.open_title()
    player.drop_file(made)
    assert fight(player)


def test_a_dropped_universal_vtt_file_is_fought_in(drive, tmp_path):
    player = drive(TitleScreen)
    player.drop_file(path := written(tmp_path, house()))
    assert player.screen.board.scenery.map.path == path
    assert {it.at for it in player.screen.match.setup.creatures.values()} <= HOUSE
    assert fight(player)


def test_typed_squares_stay_square_until_both_are_typed(drive, picture):
    player = drive(TitleScreen)
    player.drop_file(picture)

    def enter(field, words):
        player.click(field)
        player.press("ctrl+a")
        player.type(words)
        return player.screen.alignment

    assert enter("Squares across", "32").squares == (32, 20)
    assert enter("Squares down", "18").squares == (32, 18)
    assert enter("Pixels to a square", "41,3").square == (41.3, 41.3)
    for words, why in ("nan", "Type a number"), ("900", "over the limit"):
        enter("Squares across", words)
        player.click("Use this grid")
        assert player.sees(why) and screens(player)[-1] == "LineUpScreen"


def test_the_wheel_zooms_on_the_pointer_and_the_right_button_pans(drive, picture):
    player = drive(TitleScreen)
    player.drop_file(picture)
    view, grid = player.screen.view, player.screen.alignment
    under, zoom = view.on_picture((300, 300)), view.zoom
    player.wheel((300, 300), 3)
    assert view.zoom > 2 * zoom and view.on_screen(under).distance_to((300, 300)) < 1
    player.drag((300, 300), (400, 350), pygame.BUTTON_RIGHT)
    assert view.on_screen(under).distance_to((400, 350)) < 1 and player.screen.alignment == grid


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "after"),
    [
        (lambda routes: routes.open_lab(), ["LabScreen"]),
        (lambda routes: routes.open_skirmish(hot_seat=False), ["SkirmishScreen", "LabScreen"]),
    ],
)
def test_the_lab_and_the_builder_take_both_kinds_of_file(drive, picture, tmp_path, start, after):
    player = drive(lambda app: start(app.routes))
    player.drop_file(written(tmp_path, house()))
    assert player.sees("House") and screens(player) == after[:1]
    player.drop_file(picture)
    player.click("Back")
    assert "bridge-2" not in tiled.available()
    player.drop_file(picture)
    player.press("enter")
    assert screens(player) == after and player.screen.lab.keeper.source == tiled.find("bridge-2")
