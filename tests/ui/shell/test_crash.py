import pygame
import pytest

from game.engine.commands import End
from game.engine.resolve import turns
from game.match import records, saves
from game.ui.shell import crash
from game.ui.shell.screen import Screen
from game.ui.widgets import Widget
from tests.match.records.skirmish import play, skirmish


class Doomed(Screen):
    match = None

    def build(self):
        return Widget()

    def update(self, seconds):
        if self.match:
            pygame.event.post(pygame.Event(pygame.QUIT))
            self.match.send(End())


def test_a_crash_in_mid_command_saves_the_battle_from_before_it_and_says_where(
    drive, monkeypatch, data_folder
):
    match = play(skirmish(1), 1)
    state, ui = match.state.copy(), drive(Doomed)
    ui.screen.match = match
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stopped:
        patch.setattr(turns.effects, "expire", lambda *_: 1 / 0)
        crash.run_guarded(ui.app)
    [report], save = (data_folder / "crashes").iterdir(), saves.to_continue().path
    assert str(report) in str(stopped.value)
    assert str(save) in str(stopped.value)
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
    assert records.load(save).state == state
