import pytest

from tests.ui.driver import Driver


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
