import pygame
import pytest

from game.ui.art import sound


@pytest.fixture(autouse=True)
def silence():
    """Before as well as after, since a test of the launch may have left the device open."""
    pygame.mixer.quit()
    sound._sound.cache_clear()
    yield
    pygame.mixer.quit()
    sound._sound.cache_clear()


@pytest.mark.slow
def test_each_effect_is_distinct_audible_and_ends_without_a_click():
    effects = [sound.samples(name) for name in sound.EFFECTS]
    assert len({effect.tobytes() for effect in effects}) == len(effects)
    for effect in effects:
        assert 2000 < max(map(abs, effect)) < 32_000
        assert max(abs(effect[0]), abs(effect[-1])) < 100


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    sound.start()
    sound.play("blow")
    assert not sound.audible()


@pytest.mark.parametrize("volume", [0, 0.5])
def test_an_effect_is_played_unless_the_volume_is_off(volume):
    sound.start()
    sound.set_volume(volume)
    sound.play("victory")
    assert pygame.mixer.get_busy() == bool(volume)
