"""Small battles and bare screens for the interface's tests."""

from game.content import shipped_catalogue
from game.engine.battle import Battle
from game.engine.grid import Grid
from game.engine.state import State
from game.ui.shell.screen import Screen


class Loaded:
    """Dice that show these faces, and then 1."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides, purpose, need):
        return self.faces.pop(0) if self.faces else 1


def field(*placed, **more):
    """Creatures given as (id, team, square, stats), acting in that order, on open ground."""
    make = shipped_catalogue().creature
    creatures = {id: make(id, "", team, at, {"name": id.title(), **stats}) for id, team, at, stats in placed}
    return State(Grid(("." * 12,) * 8), creatures, order=tuple(creatures), **more)


def duel(*faces, **more):
    """Ann, with a longsword at +5, stands beside Bo, who has 10 HP and AC 10."""
    ann = "ann", "blue", (1, 1), {"hands": ["longsword"], "strength": 14, "base_attack": 3}
    return Battle(
        field(ann, ("bo", "red", (2, 1), {"max_hp": 10, "hands": ["mace"]}), **more), Loaded(*faces)
    )


def showing(build):
    """A screen of whatever `build()` returns."""
    return type("Showing", (Screen,), {"build": lambda self: build()})
