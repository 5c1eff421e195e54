import pytest

from game import tiled
from game.formats.files import MAPS


@pytest.fixture(autouse=True)
def few_maps(monkeypatch):
    """Thumbnails take time, so the list holds two of the game's maps, and the player's own."""
    every = tiled.available

    def available():
        return {n: p for n, p in every().items() if n in ("bridge", "arena") or p.parent != MAPS}

    monkeypatch.setattr(tiled, "available", available)
