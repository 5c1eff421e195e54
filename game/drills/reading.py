"""A drill's file, read and checked for form."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from game.content import Catalogue, is_content, load_catalogue, shipped_catalogue
from game.content.catalogue import UnknownName
from game.content.entries import Placed
from game.content.loading import first_catalogue, is_players_own
from game.drills.dice import read_dice
from game.drills.drill import AttackSeen, BattleSeen, CreatureSeen, DoorState, Drill, Expected, OddsSeen
from game.drills.mid_battle import TurnEntry, join_battle, read_patch
from game.drills.notation import read_answer, read_command
from game.drills.steps import Step
from game.engine.creature import Creature, Team
from game.engine.grid import MAX_SIDE, Edge, Grid, Square, Terrain, edge_name, square_name
from game.engine.rules import space
from game.engine.state import MAX_CREATURES, Lying, State, Switches
from game.formats.files import FileError, list_files
from game.formats.schema import Doorway, Id, SchemaError, at_key, in_file, parse_as, slug, table, unknown
from game.formats.versions import read_versioned

VERSION = 2
MAX_STEPS = 2000


@dataclass(frozen=True)
class _File:
    map: str
    version: int = 1
    title: str = ""
    rule: Id = ""
    rules: Switches = field(default_factory=Switches)
    creatures: dict[str, Any] = field(default_factory=dict)
    ground: dict[Square, tuple[Id, ...]] = field(default_factory=dict)
    zones: dict[Square, Any] = field(default_factory=dict)
    doors: dict[Doorway, DoorState] = field(default_factory=dict)
    thin_walls: tuple[Edge, ...] = ()
    order: tuple[str, ...] = ()
    initiative: str | None = None
    round: Annotated[int, Meta(ge=1, le=9999)] = 1
    turn: TurnEntry | None = None
    steps: tuple[Any, ...] = ()


@dataclass(frozen=True)
class _Placement:
    team: Team | None = None
    at: Square | None = None
    kind: Id = ""


@dataclass(frozen=True)
class _Checks:
    by: str | None = None
    next: str | None = None
    dice: str = ""
    answers: tuple[str, ...] = ()
    asked: tuple[str, ...] | None = None
    attacks: tuple[AttackSeen, ...] | None = None
    odds: OddsSeen | None = None
    refused: tuple[Id, ...] = ()
    expect: dict[str, Any] = field(default_factory=dict)


def _keys(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def drill_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the TOML files anywhere in the folders named, content aside."""
    found: list[Path] = []
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a name that is too long)
            found.append(path)
        elif inside := [p for p in list_files(path, "**/*.toml") if not is_content(p)]:
            found += inside
        else:
            raise FileError(path, "holds no drills; they are files that end in .toml")
    return found


def load_drill(path: Path) -> Drill:
    with in_file(path):
        return read_drill(path)


def read_drill(path: Path) -> Drill:
    """As `load_drill`, but a mistake within the file is a `SchemaError`, whose class says what kind."""
    file = parse_as(read_versioned(path, VERSION), _File)
    if len(file.steps) > MAX_STEPS:
        raise SchemaError(f"has more than the limit of {MAX_STEPS} steps")
    first_format, own = file.version < 2, False
    if first_format:
        try:
            return _drill(path, file, first_catalogue())
        except UnknownName as error:
            # It may mean the player's own ghoul, written before the game had one.
            own = is_players_own(error.name, path.parent)
    if not own:
        # The player's own content may redefine a longsword, which must not change what a drill proves.
        with suppress(UnknownName):
            return _drill(path, file, shipped_catalogue(first_format=first_format))
    return _drill(path, file, load_catalogue(path.parent, first_format=first_format))


def _drill(path: Path, file: _File, catalogue: Catalogue) -> Drill:
    setup, steps, expected = _setup(file, catalogue), [], []
    for number, data in enumerate(file.steps, 1):
        with at_key(f"step {number}"):
            step, checks = _step(data, number, setup, catalogue)
        steps.append(step)
        expected.append(checks)
    with at_key("initiative"):
        initiative = read_dice(file.initiative or "")
    return Drill(path, file.title or path.stem, file.rule, setup, initiative, tuple(steps), tuple(expected))


def _terrain(picture: str) -> tuple[Grid, dict[str, Square]]:
    rows = [row for line in picture.splitlines() if (row := line.strip())]
    if not rows or max(len(rows), len(rows[0])) > MAX_SIDE:
        raise SchemaError(f"needs from 1 to {MAX_SIDE} rows and columns")
    drawn: dict[str, Square] = {}
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise SchemaError(
                f"row {y + 1} has {len(row)} squares and row 1 has {len(rows[0])}; make them equal"
            )
        for x, sign in enumerate(row):
            if sign in drawn:
                raise SchemaError(f"{sign} is drawn twice; draw a Large creature in its top left square only")
            if sign.isascii() and sign.isalpha():
                drawn[sign] = x, y
            elif sign not in list(Terrain):
                raise SchemaError(
                    f"{sign!r} at {square_name((x, y))} is not a letter or one of {' '.join(Terrain)}"
                )
    return Grid(tuple("".join(Terrain.FLOOR if s in drawn else s for s in row) for row in rows)), drawn


def _creature(id: str, data: object, drawn: Square | None, catalogue: Catalogue) -> Creature:
    keys = table(data, [*_keys(_Placement), *_keys(Placed), "now"])
    keys.pop("now", None)
    where = parse_as({key: keys.pop(key) for key in _keys(_Placement) if key in keys}, _Placement)
    if (at := where.at or drawn) is None:
        raise SchemaError('is not drawn on the map; draw it, or give it a square, such as at = "c4"')
    if id.split() != [id]:
        raise SchemaError("needs a name with no spaces")
    return catalogue.creature(id, where.kind, where.team or ("blue" if id[0].isupper() else "red"), at, keys)


def _walled(grid: Grid, file: _File) -> Grid:
    """With its thin walls and doors."""
    for key, places in ("thin_walls", file.thin_walls), ("doors", file.doors):
        for place in places:
            if not all(square in grid for square in place):
                raise SchemaError("is off the map", (key, edge_name(place)))
    grid = Grid(grid.rows, thin_walls=tuple(dict.fromkeys(file.thin_walls)))
    for place, position in file.doors.items():
        if len(place) == 1 and grid[place[0]] != Terrain.FLOOR:
            raise SchemaError("must be on a square that is drawn as floor", ("doors", edge_name(place)))
        grid = grid.with_door(*place, is_open=position == "open")
    return grid


def _setup(file: _File, catalogue: Catalogue) -> State:
    with at_key("map"):
        grid, drawn = _terrain(file.map)
    ids = sorted({*drawn, *file.creatures})
    if len(ids) > MAX_CREATURES:
        raise SchemaError(f"has more than the limit of {MAX_CREATURES} creatures")
    state = State(grid := _walled(grid, file), {}, file.rules)
    for id in ids:
        with at_key("creatures"), at_key(id):
            creature = _creature(id, file.creatures.get(id, {}), drawn.get(id), catalogue)
            # A latecomer finds room as it arrives.
            if not (creature.at in grid if creature.absent else grid.fits(creature.at, creature.span)):
                raise SchemaError(f"has no ground to stand on at {square_name(creature.at)}; move it")
            if creature.conscious and (others := space.standing_at(state, creature, creature.at)):
                raise SchemaError(f"shares a square with {others[0].id}; move one of them")
        state.creatures[id] = creature
    for square, names in file.ground.items():
        with at_key("ground"), at_key(square_name(square)):
            if square not in grid:
                raise SchemaError("is off the map")
            state.ground += tuple(Lying(square, catalogue.item(name)) for name in names)
    for square, data in file.zones.items():
        with at_key("zones"), at_key(square_name(square)):
            if grid[square] not in (Terrain.FLOOR, Terrain.DIFFICULT):
                raise SchemaError("must be on floor or difficult ground")
            state.zones += (read_patch(state, square, data, catalogue),)
    if file.order and (file.initiative is not None or sorted(file.order) != ids):
        raise SchemaError(f"must name each of {', '.join(ids)} once, and excludes `initiative`", ("order",))
    if file.initiative is None:
        state.order = file.order or tuple(ids)
    now = {id: table(keys)["now"] for id, keys in file.creatures.items() if "now" in table(keys)}
    if ids and (now or file.turn or file.round > 1):
        join_battle(state, file.round, file.turn or TurnEntry(), now, catalogue)
    if state.order and not state.creatures[first := state.turn.who or state.order[0]].can_act:
        raise SchemaError(f"{first} acts first, so it must be conscious and able to act", ("order",))
    return state


def _check_conditions(seen: CreatureSeen, catalogue: Catalogue) -> None:
    known = ["prone", "bleeding", "stable", "dead", "absent", *catalogue.conditions]
    with at_key("conditions"):
        for name in seen.conditions or ():
            if name not in known:
                raise UnknownName("condition", name, known)


def _step(data: object, number: int, setup: State, catalogue: Catalogue) -> tuple[Step, Expected]:
    keys, own = table(data), _keys(_Checks)
    checks = parse_as({key: keys.pop(key) for key in own if key in keys}, _Checks)
    command = read_command(keys, beside=own) if "do" in keys else None
    if command is None:
        table(keys, [*own, "do"])
    for key, id in (("by", checks.by), ("next", checks.next)):
        if id is not None and id not in setup.creatures:
            raise SchemaError(unknown("creature", id, setup.creatures), (key,))
    if checks.next and (command is None or command.do != "end"):
        raise SchemaError('is only for do = "end"', ("next",))
    if checks.odds and (command is None or command.do != "attack"):
        raise SchemaError('is only for do = "attack"', ("odds",))
    with at_key("dice"):
        dice = read_dice(checks.dice)
    with at_key("answers"):
        answers = tuple(map(read_answer, checks.answers))
    asked = checks.asked and tuple(" ".join(w.split()[:1] + w.lower().split()[1:]) for w in checks.asked)
    creatures, general = {}, {}
    with at_key("expect"):
        for key, value in checks.expect.items():
            if key in setup.creatures:
                with at_key(key):
                    creatures[key] = parse_as(value, CreatureSeen)
                    _check_conditions(creatures[key], catalogue)
            elif slug(key) in _keys(BattleSeen):
                general[key] = value
            else:
                raise SchemaError(unknown("key or creature", key, [*_keys(BattleSeen), *setup.creatures]))
        battle = parse_as(general, BattleSeen)
    step = Step(checks.by, command, dice=dice, answers=answers, next=checks.next, number=number)
    return step, Expected(asked, checks.attacks, checks.odds, checks.refused, battle, creatures)
