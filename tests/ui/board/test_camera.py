from game.ui.screens.title.screen import TitleScreen


def test_a_touchpad_zooms_once_its_small_turns_make_a_notch(drive):
    player = drive(TitleScreen)
    player.app.routes.open_lab()
    player.settle()
    camera = player.screen.lab.board.camera
    before = camera.square_px
    player.wheel(camera.safe.center, 0)
    assert camera.square_px == before
    player.wheel(camera.safe.center, -1)
    assert camera.square_px < before
