"""Benches for tests, built as the lab's screen builds them."""

from game.content import shipped_catalogue
from game.engine.grid import parse_square
from game.engine.state import Switches
from game.lab import LabSession, editing


def squares(names):
    return tuple(map(parse_square, names.split()))


def scene(asks=False, rules=None, **creatures):
    """`A="c3"` is a plain creature, and `o=("d3", {"hands": ["longspear"]})` one with changes."""
    session = LabSession(editing.empty_scene(), seed=1)
    session.asks = asks
    session.edit(editing.switch(**vars(Switches(**rules or {}))))
    for id, given in creatures.items():
        at, stats = (given, {}) if isinstance(given, str) else given
        sheet = shipped_catalogue().sheet("", stats)
        session.edit(editing.place(id, sheet, "blue" if id.isupper() else "red", parse_square(at)))
    return session
