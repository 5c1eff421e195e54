from random import Random

import pytest

from tests.ui.battle_driver import BattleDriver
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def short_simulations(monkeypatch):
    """Simulate plays two battles. `tests.ui.simulating.finish` waits for them."""
    monkeypatch.setattr("game.ui.screens.simulation.screen.BATTLES", 2)


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """Fresh seeds still differ from one another, but a test meets the same ones every time."""
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)


@pytest.fixture
def drive():
    """`drive(lambda app: SomeScreen(app))` opens a screen in the real App, and closes it after the test."""
    drivers = []

    def start(first, size=(1280, 720)):
        drivers.append(Driver(first, size))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def open_battle(tmp_path):
    """`open_battle(picture, more_toml)` opens the battle screen on that position."""
    opened = []

    def start(*arguments, **options):
        opened.append(BattleDriver.of(tmp_path, *arguments, **options))
        return opened[-1]

    yield start
    for it in opened:
        it.close()
