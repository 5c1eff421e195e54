from itertools import combinations

import pytest
from pygame import Vector2

from game.engine import events
from game.engine.battle import Battle
from game.engine.commands import Cast
from game.ui.art import theme
from game.ui.board.animation.animator import Animator, Spotlight
from game.ui.board.animation.floating_text import FloatingText, words
from game.ui.board.playback.playback import Playback
from tests.ui.board.playback.watching import Blits, camera_on, frames
from tests.ui.fought import BATTLES, fought
from tests.ui.sketches import Loaded, duel, field


def watch(setup, log, monkeypatch, *, zoom=0, reduced_motion=False):
    """Checks every frame, and gives the most texts that one had."""
    camera, window, most = camera_on(setup), Blits(), 0
    camera.zoom(zoom)
    playback = Playback(setup, camera)
    playback.animator.reduced_motion = reduced_motion
    monkeypatch.setattr(playback.animator, "draw_effects", lambda *_, **__: None)
    playback.follow(log)
    for ms in frames(playback, 60):
        camera.advance(ms)
        window.rects.clear()
        playback.animator.draw(window, camera)
        assert all(camera.safe.contains(rect) for rect in window.rects)
        assert not any(one.colliderect(other) for one, other in combinations(window.rects, 2))
        most = max(most, len(window.rects))
    return most


@pytest.mark.slow
@pytest.mark.parametrize("zoom", [0, 3])
@pytest.mark.parametrize("battle", BATTLES)
def test_words_and_dice_never_overlap_or_leave_the_safe_rectangle(battle, zoom, monkeypatch):
    match = fought(*battle)
    assert watch(match.setup, match.log, monkeypatch, zoom=zoom) >= 3


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_nor_do_they_when_a_fireball_lands_on_a_crowd_in_a_corner(reduced_motion, monkeypatch):
    crowd = [(f"o{x}{y}", "red", (x, y), {"max_hp": 2 + 9 * (x % 2)}) for x in range(5) for y in range(5)]
    mage = {"caster": {"level": 5, "slots": [2, 2, 1], "spells": ["fireball"]}}
    setup = field(("ann", "blue", (11, 7), mage), *crowd)
    battle = Battle(setup.copy(), Loaded())
    battle.send(Cast("fireball", aim=(2, 2)))
    assert sum(isinstance(entry.event, events.Damaged) for entry in battle.log) >= 20
    assert watch(setup, battle.log, monkeypatch, reduced_motion=reduced_motion) >= 4


def test_a_word_keeps_clear_of_a_spotlights_caption():
    animator, camera, window = Animator(), camera_on(duel().state), Blits()
    animator.spotlight = Spotlight("bo", {"bo"}, "Attack of opportunity", "", theme.TEXT)
    animator.float_text(FloatingText(Vector2(5, 4), words("Miss", theme.TEXT, 19, "")))
    animator.draw(window, camera)
    caption = window.rects[0].inflate(60, 10)
    animator.draw(window, camera, [caption])
    assert not window.rects[1].colliderect(caption)
