"""What a map's maker probably did not mean, though the battle can be played."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches

from game.engine.creature import Creature
from game.engine.grid import Square, body, square_name
from game.engine.state import State
from game.formats.files import list_files
from game.formats.schema import slug
from game.scenario.model import Scenario
from game.scenario.open_ground import spread
from game.tiled.model import ROLES, MapObject, word
from game.tiled.terrain import blocking_terrain

_OTHER_WORDS = {
    "creature": ("monster", "enemy", "npc", "unit", "character", "hero"),
    "deploy": ("deployment", "spawn", "start"),
    "item": ("weapon", "loot", "pickup"),
    "goal": ("objective",),
    "door": (),
    "zone": (),
}
_ROLE_OF_WORD = {name: role for role in ROLES for name in (role, *_OTHER_WORDS[role])}


def doubts(scenario: Scenario) -> Iterator[str]:
    yield from _ignored_objects(scenario)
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
    kind = slug(word(thing.properties.get("kind")))
    if kind in scenario.catalogue.creatures:
        return "creature"
    if kind in scenario.catalogue.items:
        return "item"
    # Tiled's Name field lies just above its Class field.
    return word(thing.name) if not thing.role and word(thing.name) in ROLES else None


def penned_creatures(setup: State) -> Iterator[str]:
    everyone = [creature for creature in setup.creatures.values() if creature.conscious or creature.absent]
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
    beside = {square for enemy in enemies for square in setup.grid.around(enemy.at, 1, enemy.span)}
    passed, arrives = [], False
    for square, _ in spread(setup.grid.opened, [big.at], big.span, flies=big.flies):
        passed.append(square)
        if square in known or not beside.isdisjoint(body(square, big.span)):
            arrives = known.get(square, True)
            break
    known.update(dict.fromkeys(passed, arrives))
    return arrives
