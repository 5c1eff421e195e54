"""Positions for engine tests: drawn as in a drill, or made at random."""

import tempfile
from dataclasses import replace
from pathlib import Path

from game.content import shipped_catalogue
from game.drills import load_drill
from game.engine import commands as do
from game.engine.battle import Battle
from game.engine.creature import TEAMS
from game.engine.grid import Grid
from game.engine.queries.legal import legal_commands
from game.engine.rules import space
from game.engine.sheet import PARTS
from game.engine.state import State, Switches


def position(picture, rest=""):
    """The state at the start of the first turn."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "position.toml"
        path.write_text(f'map = """{picture}"""\n{rest}')
        return Battle(load_drill(path).setup).state


def random_setup(rng):
    catalogue = shipped_catalogue()
    width, height = rng.randint(5, 8), rng.randint(5, 7)
    rows = ["".join(rng.choices(".:+~#", (24, 3, 1, 1, 2), k=width)) for _ in range(height)]
    switches = Switches(
        rng.choice(["equal", "alternating"]),
        rng.choice(["any-part", "opposite"]),
        rng.random() < 0.3,
        rng.random() < 0.85,
    )
    state = State(Grid(tuple(rows)), {}, switches)
    for number in range(rng.randint(3, 6)):
        extras = {
            "pack": rng.sample(sorted(item for item, it in catalogue.items.items() if it.hands), 2),
            "wounded": rng.sample(PARTS, rng.randint(0, 2)),
            "conditions": rng.sample(["prone", "blinded", "invisible"], rng.random() < 0.2),
            "weavestrain": rng.randint(0, 2),
        }
        kind = rng.choice([*catalogue.creatures, "mage", "cleric", "chandler"] * 2)
        creature = catalogue.creature(
            f"c{number}", kind, TEAMS[number % rng.choice((2, 2, 3))], (0, 0), extras
        )
        room = [at for at in sorted(state.grid.walkable) if space.can_stop(state, creature, at)]
        if room:
            state.creatures[creature.id] = creature.placed(rng.choice(room))
    return state


def random_command(rng, state):
    """A listed command, with whether it is still as listed or has been given options that may be refused."""
    by_kind = {}
    for command in legal_commands(state):
        by_kind.setdefault(command.do, []).append(command)
    kinds = sorted(by_kind)
    weights = [{"attack": 6, "cast": 6, "drop": 0.3, "stow": 0.3}.get(kind, 1) for kind in kinds]
    command = rng.choice(by_kind[rng.choices(kinds, weights)[0]])
    if rng.random() < 0.15:
        squares = tuple(rng.sample(sorted(state.grid.walkable), 4))
        when = do.Trigger(
            rng.choice(do.TriggerEvent.__args__), rng.choice(["enemy", "anyone"]), squares=squares
        )
        then = rng.choice([command, do.Attack(do.IT), do.PreparedMove(rng.choice(["away", "toward"]))])
        return do.Prepare(when, then, rng.choice([None, None, "toward", "away"])), False
    options = {"defensive": True, "unarmed": True, "depth": True, "part": rng.choice(PARTS), "target": "c0"}
    chosen = {key: value for key, value in options.items() if hasattr(command, key) and rng.random() < 0.2}
    return replace(command, **chosen), not chosen
