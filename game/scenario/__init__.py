"""A Tiled map as a battle: who stands where, under which rules, and what wins."""

from game.scenario.model import Scenario
from game.scenario.reader import inspect_map, load_scenario
from game.scenario.switches import switched
from game.scenario.watch import Watch

__all__ = ["Scenario", "Watch", "inspect_map", "load_scenario", "switched"]
