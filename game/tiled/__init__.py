"""Tiled maps: finding them, and reading them into terrain, placements and drawable layers."""

from game.tiled.library import available, find, is_map
from game.tiled.model import TiledMap
from game.tiled.reader import load

__all__ = ["TiledMap", "available", "find", "is_map", "load"]
