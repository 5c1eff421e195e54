"""An offer that takes more than a frame to work out."""

from itertools import count

import pygame
import pytest

from game.engine.commands import Attack, Move


@pytest.fixture
def player(open_battle, monkeypatch):
    """On a machine so slow that each frame gets one part of the answer."""
    monkeypatch.setattr("game.ui.controls.paced_offer.perf_counter", count(0, 0.002).__next__)
    return open_battle("A.....\n....o.\n......", 'order = ["A", "o"]')


def test_it_follows_and_no_click_acts_until_it_is_shown(player):
    player.point("b3")
    player.patient = False
    player.point("o")
    frames = 0
    while player.battle.controls.thinking:
        assert player.battle.busy and not player.battle.controls.offer.commands
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            player._button(kind, pygame.BUTTON_LEFT)
        player.app.frame(1 / 60)
        frames += 1
    assert frames > 1 and not player.sent and player.sees("hit on")
    assert player.sees("came before its preview")
    player.patient = True
    player.pick("o")
    assert [type(it) for it in player.sent[:2]] == [Move, Attack]


def test_pointing_elsewhere_meanwhile_gets_that_answer(player):
    player.patient = False
    player.point("o")
    player.app.frame(1 / 60)
    assert player.battle.controls.thinking
    player.patient = True
    player.point("c3")
    assert player.overlay.route.path[-1] == (2, 2) and not player.sees("hit on")
