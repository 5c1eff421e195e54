from random import Random

import pytest

from game.formats.files import MAPS
from game.ui.screens.skirmish import map_list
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


@pytest.fixture(autouse=True, scope="session")
def shipped_thumbnails_drawn_once():
    """The skirmish builder draws every shipped map whenever it opens, and no test changes those."""
    draw = map_list._thumbnail
    shipped = {}

    def thumbnail(tiled_map):
        if tiled_map.path.parent != MAPS:
            return draw(tiled_map)
        if tiled_map.path not in shipped:
            shipped[tiled_map.path] = draw(tiled_map)
        return shipped[tiled_map.path]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(map_list, "_thumbnail", thumbnail)
        yield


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
