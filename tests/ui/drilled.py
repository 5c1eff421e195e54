"""The shipped drills, played out once, as a source of every kind of event."""

from functools import cache

from game.drills import DrillRun, drill_files, load_drill
from game.formats.files import ASSETS


@cache
def drilled():
    """Each drill's setup, with the battle that it ends in."""
    played = []
    for path in drill_files([ASSETS / "drills"]):
        run = DrillRun(load_drill(path))
        while not run.finished:
            run.advance()
        played.append((run.drill.setup, run.battle))
    return played
