import gc
import os
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# The processes that tests start must run this checkout too, and not the copy that pip installed.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
# Sweeping for cycles as often as Python would costs a tenth of the run.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test reads or writes the player's own saves and settings."""
    folder = tmp_path / "data"
    monkeypatch.setenv("FIVEFOOT_DATA", str(folder))
    return folder
