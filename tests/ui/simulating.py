"""Waiting for the battles behind the simulation screen."""

import time


def wait_until(driver, done, seconds=120):
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline, f"still waiting, with these on show: {driver.texts()}"
        time.sleep(0.02)
        driver.app.frame(0.5, draw=False)


def finish(driver):
    """Until every battle is in and on show."""
    wait_until(driver, lambda: not driver.screen.simulation.running)
    driver.app.frame(0.5)
    driver.settle()
