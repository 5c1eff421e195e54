"""The battles whose frames `frames.py` times."""

import random
from dataclasses import replace

from game import ai
from game.content import shipped_catalogue
from game.engine.grid import Door, Grid
from game.engine.state import MAX_CREATURES, State
from game.match.branching import fork
from game.match.match import Match, Side
from game.scenario.armies import named
from game.simulation.runner import play_out
from tests.benchmarks.maps import fields

PLAYER, BOT = Side(humans=("Player",)), Side("recruit")
DOOR = (50, 53), (50, 54)
OPEN_FIELD = Grid(("." * 100,) * 100)
ROLES = "melee", "archer", "caster"


def crowded_match(blue):
    """Two armies of 30, face to face in the middle of a 100×100 cave."""
    dice, catalogue = random.Random(1), shipped_catalogue()
    grid = Grid(tuple("".join(dice.choices(".#:+~", (80, 12, 3, 2, 3), k=100)) for _ in range(100)))
    kinds = [kind for kind, sheet in catalogue.creatures.items() if sheet.span == 1]
    creatures = []
    for team, columns in ("blue", range(41, 50)), ("red", range(51, 60)):
        squares = sorted((x, y) for x, y in grid.walkable if x in columns and 45 <= y < 55)
        creatures += [catalogue.creature("", dice.choice(kinds), team, at) for at in dice.sample(squares, 30)]
    return Match(State(grid, named(creatures), on_map=True), 1, {"blue": blue, "red": BOT}, "Crowd")


def finished_match():
    """As many creatures as a battle may have, who cross a 100×100 field and fight to the end."""
    dice, make = random.Random(1), shipped_catalogue().creature
    kinds = "guardian", "pikeman", "rogue", "goblin", "arbalist", "cleric"
    creatures = [
        make("", dice.choice(kinds), team, (left + n % 5, 30 + n // 5 * 2))
        for team, left in (("blue", 5), ("red", 90))
        for n in range(MAX_CREATURES // 2)
    ]
    match = Match(State(OPEN_FIELD, named(creatures), on_map=True), 1, {"blue": BOT, "red": BOT}, "Hosts")
    play_out(match)
    match.sides["blue"] = PLAYER
    return match


def torchlit_match():
    """A hero at a door, on a 100×100 map of rooms with thin walls, a door to each side and torches."""
    rows = tuple("".join("#" if x % 6 == y % 6 == 1 else "." for x in range(100)) for y in range(100))
    edges = [((line, along), (line + 1, along)) for line in range(5, 99, 6) for along in range(100)]
    edges += [(a[::-1], b[::-1]) for a, b in edges]
    doors = tuple(Door(a, False, b) for a, b in edges if 2 in (a[0] % 6, a[1] % 6))
    walls = tuple(sorted(set(edges) - {door.edge for door in doors}))
    make = shipped_catalogue().creature
    creatures = named([make("", "guardian", "blue", DOOR[0]), make("", "goblin", "red", (58, 46))])
    state = State(Grid(rows, doors, walls), creatures, order=tuple(creatures), on_map=True)
    return Match(state, 1, {"blue": PLAYER, "red": BOT}, "Rooms")


def swift_matches():
    """Six a side at Speed 40, 60 squares apart on open ground, with each of blue to act in turn."""
    kinds, make = ("guardian", "pikeman", "arbalist", "mage", "cleric", "rogue"), shipped_catalogue().creature
    creatures = named(
        [
            make("", kind, team, (x, y), {"speed": 40})
            for team, x in (("blue", 20), ("red", 80))
            for y, kind in enumerate(kinds, 47)
        ]
    )
    ids, setup = tuple(creatures), State(OPEN_FIELD, creatures, on_map=True)
    for first in range(len(kinds)):
        yield Match(replace(setup, order=ids[first:] + ids[:first]), 1, {"blue": PLAYER, "red": BOT}, "Swift")


def role_of(creature):
    return (
        "caster"
        if creature.spells
        else "archer"
        if any(it.is_ranged for it in creature.weapons[:1])
        else "melee"
    )


def turns_in(match, rounds):
    """As bots play on, the first turn of each role in these rounds, as a match for a person to take over."""
    wanted = set(ROLES)
    while wanted and (who := match.battle.waiting_for) and match.state.round < rounds.stop:
        if match.question:
            match.answer_for_bot(match.question)
            continue
        active = match.state.active
        if match.state.round in rounds and role_of(active) in wanted and not active.waiting:
            wanted.remove(role_of(active))
            yield fork(match, len(match.log), match.sides | {active.team: PLAYER})
        match.send_for_bot(ai.decide(match.ai_of(who), match.state))


def shipped_turns():
    """From the third round on, on each skirmish and campaign map."""
    for scenario in fields(()):
        yield from turns_in(scenario.match(dict.fromkeys(scenario.setup.teams, BOT), 1), range(3, 6))
