"""Tiled maps: finding them, and reading them into terrain, placements and drawable layers."""

from game.tiled.importing import import_map
from game.tiled.library import available, find, is_map, is_picture, is_uvtt
from game.tiled.model import TiledMap
from game.tiled.reader import load

__all__ = ["TiledMap", "available", "find", "import_map", "is_map", "is_picture", "is_uvtt", "load"]
