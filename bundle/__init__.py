"""Builds the game for players who have no Python: see docs/building.md."""
