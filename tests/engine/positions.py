"""Positions for engine tests: drawn as in a drill, or made at random."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import get_args

from game.content import shipped_catalogue
from game.drills import load_drill
from game.engine import commands as do
from game.engine.battle import Battle, answers_to
from game.engine.creature import TEAMS
from game.engine.grid import Grid
from game.engine.queries.legal import legal_commands
from game.engine.rules import space
from game.engine.sheet import PARTS
from game.engine.state import Patch, State, Switches
from game.engine.traits import Effect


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


def tricky_setup(rng):
    """As `random_setup`, with any traits, spells and switches, zones, doors, thin walls and latecomers."""
    catalogue, state = shipped_catalogue(), random_setup(rng)
    state.switches = replace(
        state.switches,
        withdraw=rng.choice(["anywhere", "from-threat", "first-square"]),
        reach_corners=rng.random() < 0.6,
        reactions=rng.choice(["on-hit", "any-attack"]),
        manoeuvres=rng.random() < 0.9,
    )
    for it in state.creatures.values():
        traits = tuple(rng.sample(list(catalogue.permanent_traits.values()), rng.randint(1, 7)))
        spells = tuple(rng.sample([spell for spell in catalogue.spells.values() if spell.level < 4], 4))
        caster = it.sheet.caster and replace(it.sheet.caster, spells=spells, slots=(3, 3, 3))
        it.sheet, it.slots = replace(it.sheet, traits=traits, caster=caster), caster.slots if caster else ()
        if rng.random() < 0.3:
            it.effects += (Effect(rng.choice(list(catalogue.conditions.values())), "", it.id, 3),)
        it.opportunities = it.most_opportunities
    floor = [at for at in sorted(state.grid.walkable) if at not in state.grid.difficult]
    empty = [at for at in floor if not any(at in it.squares for it in state.creatures.values())]
    for door in rng.sample(empty, min(len(empty), 2)):
        state.grid = state.grid.with_door(door, is_open=rng.random() < 0.5)
    kinds = list(catalogue.zones.values())
    state.zones = tuple(
        Patch(at, rng.choice(kinds), team=rng.choice([None, None, "red"])) for at in rng.sample(floor, 6)
    )
    if rng.random() < 0.5:
        edges = [(at, to) for at in empty for to in ((at[0] + 1, at[1]), (at[0], at[1] + 1)) if to in floor]
        walls = rng.sample(edges, min(len(edges), 6))
        state.grid = replace(state.grid, thin_walls=tuple(walls))
        for edge in walls[:2]:
            state.grid = state.grid.with_door(*edge, is_open=rng.random() < 0.5)
    rng.choice(list(state.creatures.values())).arrives = rng.choice([0, 0, 2])
    return state


def random_trigger(rng, state):
    squares = tuple(rng.sample(sorted(state.grid.walkable), 4))
    event, action = rng.choice(get_args(do.TriggerEvent)), rng.choice(get_args(do.WatchedAction))
    return do.Trigger(
        event, rng.choice(["enemy", "anyone"]), squares=squares, action=action if event == "does" else None
    )


def random_answer(rng, question):
    """Each choice is as likely as another, however many ways there are to roll."""
    answers = answers_to(question)
    choice = rng.choice(sorted({answer.choice for answer in answers}))
    return rng.choice([answer for answer in answers if answer.choice == choice])


def random_command(rng, state):
    """A listed command, with whether it is still as listed or has been given options that may be refused."""
    by_kind = {}
    for command in legal_commands(state):
        by_kind.setdefault(command.do, []).append(command)
    kinds = sorted(by_kind)
    weights = [
        {"attack": 6, "cast": 6, "power": 4, "shove": 3, "full-attack": 4, "drop": 0.3, "stow": 0.3}.get(
            kind, 1
        )
        for kind in kinds
    ]
    command = rng.choice(by_kind[rng.choices(kinds, weights)[0]])
    if rng.random() < 0.15:
        when, *others = (random_trigger(rng, state) for _ in range(rng.randint(1, 3)))
        near = rng.choice(list(state.grid.around(state.active.at, 1)))
        move = rng.choice([do.PreparedMove("away"), do.PreparedMove("toward"), do.PreparedMove(to=near)])
        then = rng.choice([command, do.Attack(do.IT), do.Attack(do.IT), do.Shove(do.IT), move])
        return do.Prepare(when, then, rng.choice([None, None, "toward", "away", near]), tuple(others)), False
    options = {"defensive": True, "unarmed": True, "depth": True, "part": rng.choice(PARTS), "target": "c0"}
    chosen = {key: value for key, value in options.items() if hasattr(command, key) and rng.random() < 0.2}
    return replace(command, **chosen), not chosen
