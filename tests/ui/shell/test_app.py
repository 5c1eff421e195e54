import pygame
import pytest

from game.ui.widgets import Label
from tests.ui.sketches import showing


def test_a_resting_window_draws_nothing_but_still_ticks(drive, monkeypatch):
    player, frames = drive(showing(lambda: Label("At rest"))), []
    app, frame = player.app, player.app.frame
    monkeypatch.setattr(pygame.time, "wait", lambda ms: ms)
    monkeypatch.setattr(app, "frame", lambda seconds: frames.append(frame(seconds)))
    ticks = iter([lambda: None] * 20 + [app.quit])
    player.screen.tick = lambda: next(ticks)()
    pygame.event.clear()
    app.run()
    assert len(frames) <= 2


@pytest.mark.parametrize("content", ["{ torn", '{"volume": 9}', '{"version": 2}'])
def test_settings_that_cannot_be_read_are_named_and_kept(drive, data_folder, content):
    data_folder.mkdir()
    (data_folder / "settings.json").write_text(content, encoding="utf-8")
    player = drive(showing(lambda: Label("Title")))
    assert player.sees("settings.json")
    player.app.change_settings(volume=0.1)
    player.settle()
    assert (data_folder / "settings-unread-1.json").read_text(encoding="utf-8") == content
