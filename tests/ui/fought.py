"""Shipped battles, fought once by the computer, and their logs as a player reads them."""

from functools import cache

from game.engine import events
from game.scenario import load_scenario
from game.simulation.runner import fight
from game.ui.words.turn_log import TurnLog

BATTLES = ("shrine", "veteran"), ("drake", "veteran"), ("webs", "veteran"), ("tollgate", "recruit")


@cache
def fought(name, level):
    setup = load_scenario(name).setup
    return fight(setup, dict.fromkeys(setup.teams, level), 1, 0)[0]


def told(log, notes=()):
    """The lines of each turn."""
    turns = []
    for index, entry in enumerate(log):
        if not turns or isinstance(entry.event, events.TurnStarted | events.Bled):
            turns.append(TurnLog(["blue", "red"]))
        turns[-1].add(index, entry, [note.text for note in notes if note.at == index])
    return [turn.lines for turn in turns]
