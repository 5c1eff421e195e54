import gc
import os
import sys
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# The processes that tests start must run this checkout too, and not the copy that pip installed.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
# Sweeping for cycles as often as Python would costs a tenth of the run.
gc.set_threshold(50_000)
# Containers often turn bytecode off, and then each of the many processes would compile the game afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    """Modules and tests last to the end, so no sweep need look at them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test reads or writes the player's own saves and settings."""
    folder = tmp_path / "data"
    monkeypatch.setenv("FIVEFOOT_DATA", str(folder))
    return folder
