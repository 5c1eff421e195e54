"""What a map's maker probably did not mean, though the battle can be played."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches

from game.engine.creature import Creature
from game.engine.grid import Square, body, door_name, square_name
from game.engine.rules import zones
from game.engine.state import State
from game.formats.files import list_files
from game.formats.schema import slug
from game.scenario.model import Scenario
from game.scenario.open_ground import hazards, spread
from game.tiled import rooms
from game.tiled.model import ROLES, TILE_PROPERTIES, MapObject, word
from game.tiled.terrain import blocking_terrain

_OTHER_WORDS = {
    "creature": ("monster", "enemy", "npc", "unit", "character", "hero"),
    "deploy": ("deployment", "spawn", "start"),
    "item": ("weapon", "loot", "pickup"),
    "goal": ("objective",),
}
_ROLE_OF_WORD = {name: role for role, others in _OTHER_WORDS.items() for name in (role, *others)}
# So many words are one letter from these that only the whole word counts.
_ROLE_OF_WHOLE_WORD = dict.fromkeys(("door", "doors", "dor", "gate", "portcullis"), "door") | dict.fromkeys(
    ("zone", "zones", "hazard", "trap"), "zone"
)
_MISSPELT_DOOR = re.compile("d[dor]{2,4}s?|doorways?")
_PROPERTIES = {"door": ("open",), "zone": ("kind", "team")}
_OF_A_CREATURE = ("arrives", "orders", "band")


def doubts(scenario: Scenario) -> Iterator[str]:
    yield from _ignored_objects(scenario)
    yield from _stamped_objects(scenario)
    yield from _ignored_properties(scenario)
    yield from _shapes_without_terrain(scenario)
    yield from _doors(scenario)
    yield from _bad_starts(scenario)
    yield from penned_creatures(scenario.setup)
    for sheet in {
        creature.sheet.kind: creature.sheet for creature in scenario.setup.creatures.values()
    }.values():
        if sheet.speed in (20, 25, 30, 35, 40):
            yield f"{sheet.name} has a speed of {sheet.speed} squares; for feet, write {sheet.speed // 5}"
    for path in list_files(scenario.path.parent, "*.toml.txt"):
        yield f"{path.name} is not read; take .txt off its name"


def _ignored_objects(scenario: Scenario) -> Iterator[str]:
    by_class: dict[tuple[str, str], list[MapObject]] = defaultdict(list)
    for thing in scenario.map.objects:
        marks_terrain = word(thing.properties.get("terrain")) or blocking_terrain(thing.role)
        if thing.role not in ROLES and not marks_terrain and (meant := _meant_role(thing, scenario)):
            by_class[thing.role, meant].append(thing)
    for (role, meant), (first, *others) in by_class.items():
        more = f" and {len(others)} more" if others else ""
        why = f"the class {role[:40]!r} is unknown" if role else "it has no class"
        yield f"object {first.id}{more}: ignored, as {why}; did you mean {meant!r}?"


def _meant_role(thing: MapObject, scenario: Scenario) -> str | None:
    for part in slug(thing.role[:80]).split("-"):
        if near := get_close_matches(part, _ROLE_OF_WORD, 1, 0.75):
            return _ROLE_OF_WORD[near[0]]
        if part in _ROLE_OF_WHOLE_WORD:
            return _ROLE_OF_WHOLE_WORD[part]
        if _MISSPELT_DOOR.fullmatch(part):
            return "door"
    kind = slug(word(thing.properties.get("kind")))
    if kind in scenario.catalogue.creatures:
        return "creature"
    if kind in scenario.catalogue.items:
        return "item"
    if kind in scenario.catalogue.zones or slug(thing.role) in scenario.catalogue.zones:
        return "zone"
    # Tiled's Name field lies just above its Class field.
    return word(thing.name) if not thing.role and word(thing.name) in ROLES else None


def _stamped_objects(scenario: Scenario) -> Iterator[str]:
    for layer in scenario.map.layers:
        roles = {cell.tile.role for cell in set().union(*layer.cells) if cell and cell.tile.role in ROLES}
        for role in sorted(roles):
            yield (
                f"a {role} painted on the tile layer {layer.name!r} is only a picture; "
                "place it on an object layer with Insert Tile"
            )


def _ignored_properties(scenario: Scenario) -> Iterator[str]:
    for thing in scenario.map.objects:
        read = _PROPERTIES.get(thing.role)
        for key in thing.properties:
            if read and key not in read + TILE_PROPERTIES:
                why = f"a {thing.role} has only {' and '.join(read)}"
            elif key in _OF_A_CREATURE and thing.role in ("deploy", "item", "goal"):
                why = "set it on each creature"
            else:
                continue
            yield f"{thing.described(scenario.setup.grid)}: {key[:40]!r} is ignored; {why}"


def _shapes_without_terrain(scenario: Scenario) -> Iterator[str]:
    """Tiled shows the line of a thin wall whether or not the game reads it."""
    for layer in scenario.map.layers:
        for thing in layer.objects:
            given = {key for key, value in (layer.properties | thing.properties).items() if value != ""}
            if thing.role in ROLES or thing.sprite or "terrain" in given:
                continue
            misspelt = any(get_close_matches(key[:40], ["terrain"], 1, 0.8) for key in given)
            if misspelt or thing.role == "ground":
                yield f"object {thing.id}: ignored, as it has no property 'terrain'"


def _doors(scenario: Scenario) -> Iterator[str]:
    grid = scenario.setup.grid
    opened = grid.opened
    for x, y in sorted(grid.door_squares):
        ways = opened.flyable.intersection(rooms.beside((x, y), opened.barred_edges))
        if len(ways) < 2:
            yield f"the {door_name((x, y))} leads nowhere; it needs open ground on two sides"
        elif len(ways) == 3 and opened.flyable.issuperset(body((x - 1, y - 1), 3)):
            yield f"the {door_name((x, y))} is beside a thin wall; for a door in that, draw a line along it"


def _bad_starts(scenario: Scenario) -> Iterator[str]:
    setup = scenario.setup
    for team in setup.teams:
        army, harmful = scenario.army(team), hazards(setup, team)
        if all(creature.absent for creature in army):
            yield f"{team} has only latecomers, so the first of them arrives in round 1"
        for it in army:
            patches = zones.met(setup, it, harmful.intersection(it.squares))
            if patch := next((patch for patch in patches if patch.zone.at_turn_start), None):
                yield f"{it.name} at {square_name(it.at)} starts in {patch.zone.name.lower()}; move it out"


def penned_creatures(setup: State) -> Iterator[str]:
    everyone = [creature for creature in setup.creatures.values() if creature.unbeaten]
    known: dict[tuple[str, int, bool], dict[Square, bool]] = defaultdict(dict)
    for big in (creature for creature in everyone if creature.span > 1):
        enemies = [creature for creature in everyone if creature.team != big.team]
        if enemies and not _gets_to(setup, big, enemies, known[big.team, big.span, big.flies]):
            yield (
                f"{big.name} at {square_name(big.at)} is too big to get out and reach an enemy; "
                f"it needs a way {big.span} squares wide"
            )


def _gets_to(setup: State, big: Creature, enemies: list[Creature], known: dict[Square, bool]) -> bool:
    """`known` keeps the answer for each square passed, so that a horde floods the map only once."""
    grid = setup.grid.opened
    beside = {
        square
        for enemy in enemies
        for square in grid.around(enemy.at, 1, enemy.span)
        if any(grid.has_line(square, own) for own in enemy.squares)
    }
    passed, arrives = [], False
    for square, _ in spread(grid, [big.at], big.span, flies=big.flies):
        passed.append(square)
        if square in known or not beside.isdisjoint(body(square, big.span)):
            arrives = known.get(square, True)
            break
    known.update(dict.fromkeys(passed, arrives))
    return arrives
