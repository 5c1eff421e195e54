"""Battles made from a seed: an authored layout and band, joined and written as an ordinary Tiled map."""

from game.generator.encounters import encounter
from game.generator.library import bands, layouts
from game.generator.recipe import MAX_DEPTH, THEMES, Rank, Recipe
from game.generator.writing import generated_scenario, write_map

__all__ = [
    "MAX_DEPTH",
    "THEMES",
    "Rank",
    "Recipe",
    "bands",
    "encounter",
    "generated_scenario",
    "layouts",
    "write_map",
]
