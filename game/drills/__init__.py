"""Drills: a position, some commands with fixed dice, and what must follow."""

from game.drills.drill import Drill
from game.drills.reading import drill_files, load_drill
from game.drills.running import DrillRun, Finding, failures

__all__ = ["Drill", "DrillRun", "Finding", "drill_files", "failures", "load_drill"]
