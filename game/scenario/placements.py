"""The creatures, items, zones, deploy zones and goals among a map's objects."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from game.content import Catalogue
from game.content.catalogue import UnknownName
from game.content.entries import StatBlock
from game.engine.creature import TEAMS, Creature, Team
from game.engine.grid import Square, Terrain, body, square_name
from game.engine.rules import space
from game.engine.sheet import SIZE_SPAN, Size
from game.engine.state import MAX_CREATURES, Lying, Patch, State
from game.formats.schema import SchemaError, at_key, parse_as, slug, table, unknown
from game.scenario import orders
from game.scenario.open_ground import Zones
from game.tiled.model import ROLES, TILE_PROPERTIES, MapObject, TiledMap, word

PLAIN = "plain"
"""The kind of a creature that takes every key from its object."""
MAX_ITEMS = 1000
MAX_ZONE_SQUARES = 4096


class Placements:
    """Every mistake goes into `problems`, and the rest is read all the same."""

    def __init__(self, tiled_map: TiledMap, catalogue: Catalogue, excused: Collection[str]) -> None:
        self._excused = excused
        self.incomplete = False
        """Whether something was left out, for naming an excused entry or for passing a limit."""
        self._map, self._catalogue = tiled_map, catalogue
        self.creatures: list[Creature] = []
        self.creature_of: dict[MapObject, Creature] = {}
        self.faulty: set[MapObject] = set()
        self._ordered: dict[MapObject, Creature] = {}
        self.ground: list[Lying] = []
        self.patches: dict[Square, Patch] = {}
        self.zones: Zones = {}
        self.armies: dict[Team, list[str]] = {}
        """What a deploy zone asks for in place of the default army."""
        self.goals: dict[str, tuple[Square, ...]] = {}
        self.problems: list[str] = []
        self.assumptions: list[str] = []
        things = tiled_map.objects
        self.foreign = not any(map(self._is_ours, things))
        if self.foreign:
            if ignored := sorted({thing.role for thing in things} & set(ROLES) - {"door"}):
                self.assumptions.append(
                    f"objects of class {' and '.join(ignored)} are ignored, having no known kind or team"
                )
            return
        for role, most in ("creature", MAX_CREATURES), ("item", MAX_ITEMS):
            if sum(thing.role == role for thing in things) > most:
                self.problems.append(f"has more than the limit of {most:,} {role}s; use fewer")
                return
        readers = {"creature": self._creature, "item": self._item, "deploy": self._deploy, "goal": self._goal}
        for thing in things:
            if thing.role not in ("door", "zone"):
                with self._reading(thing):
                    readers.get(thing.role, self._other)(thing)
        self._lay_zones()

    def _lay_zones(self) -> None:
        """From the bottom up, so that the topmost wins."""
        for layer in self._map.layers:
            for thing in sorted((it for it in layer.objects if it.role == "zone"), key=lambda it: it.id):
                with self._reading(thing):
                    self._zone(thing)
                if len(self.patches) > MAX_ZONE_SQUARES:
                    self.patches, self.incomplete = {}, True
                    self.problems.append(
                        f"has more than the limit of {MAX_ZONE_SQUARES:,} squares of zones; use fewer"
                    )
                    return

    def _is_ours(self, thing: MapObject) -> bool:
        """Another game may have its own use for objects called item or goal."""
        kind, team = (word(thing.properties.get(key)) for key in ("kind", "team"))
        if thing.role in ("creature", "deploy"):
            return bool(kind or team)
        if thing.role == "zone":
            return bool(get_close_matches(slug(kind[:40]), self._catalogue.zones, 1, 0.8))
        known = self._catalogue.items if thing.role == "item" else self._catalogue.creatures
        return slug(kind) in known and (thing.role == "item" or team in TEAMS)

    @contextmanager
    def _reading(self, thing: MapObject) -> Iterator[None]:
        try:
            yield
        except SchemaError as error:
            self.faulty.add(thing)
            if isinstance(error, UnknownName) and error.name in self._excused:
                self.incomplete = True
                return
            self.problems.append(f"{thing.described(self._map.grid)}: {error}")

    def _creature(self, thing: MapObject) -> None:
        # Each fault is reported apart, so that one does not hide the next.
        team: Team | None = None
        size: Size = "medium"
        kind: str | None = None
        with self._reading(thing):
            team = _team(thing)
        with self._reading(thing):
            if slug(name := _needed(thing, "kind")) == PLAIN and PLAIN not in self._catalogue.entries:
                kind = ""
            else:
                size, kind = self._catalogue.entry(name).size, slug(name)
        creature = None
        with self._reading(thing):
            if kind is not None:
                creature = self._catalogue.creature(
                    kind or PLAIN, kind, team or "red", (0, 0), self._changes(thing, kind)
                )
                size = creature.sheet.size
        at = thing.shape.square(SIZE_SPAN[size])
        self._require_ground(at, size)
        if creature and team:
            creature.at = at
            for other in self.creatures:
                if space.fills(creature) and space.fills(other) and not space.steps_between(creature, other):
                    raise SchemaError(f"shares its square with {other.name}; move one of them")
            self.creatures.append(creature)
            self.creature_of[thing] = creature
            # A kind's own orders are written for no map in particular.
            if thing.properties.get("orders"):
                self._ordered[thing] = creature
                orders.check_post(self._map.grid, creature)

    def check_wards(self, setup: State) -> list[str]:
        """Once everyone is there. One who was left out for a fault of its own could be anyone's ward."""
        if self.problems:
            return []
        for thing, creature in self._ordered.items():
            with self._reading(thing):
                orders.check_ward(setup, creature)
        return self.problems

    def _changes(self, thing: MapObject, kind: str) -> dict[str, Any]:
        """Its properties as changes to a stat block. "skills.heal" changes one entry of a table."""
        from_tile = TILE_PROPERTIES if thing.sprite else ()
        changes: dict[str, Any] = {"name": thing.name} if thing.name else {}
        for key, value in thing.properties.items():
            outer, _, inner = key.partition(".")
            if key not in ("kind", "team", *from_tile) and value != "":
                if inner and isinstance(changes.setdefault(outer, {}), dict):
                    changes[outer] = changes[outer] | {inner: value}
                else:
                    changes[key] = value
        entry = self._catalogue.entry(kind) if kind else StatBlock()
        for key in ("skills", "saves", "caster"):
            if isinstance(changes.get(key), dict) and (base := getattr(entry, key)):
                changes[key] = (vars(base) if key == "caster" else base) | table(changes[key])
        if "figure" in changes:
            with at_key("figure"):
                changes["figure"] = self._figure(parse_as(changes["figure"], str))
        return changes

    def _figure(self, name: str) -> str:
        """A map borrows a creature's figure, and never names a file."""
        return self._catalogue.entry(name).figure or slug(name)

    def _item(self, thing: MapObject) -> None:
        with self._reading(thing):
            item = self._catalogue.item(_needed(thing, "kind"))
            if item.is_natural:
                raise SchemaError(f"{item.id} is a natural weapon, and cannot lie on the ground")
            self.ground.append(Lying(thing.shape.square(), item))
        at = thing.shape.square()
        # From an adjacent square, anyone can take a thing off a table or a tomb.
        if self._map.grid[at] != Terrain.OBSTACLE:
            self._require_ground(at)

    def _deploy(self, thing: MapObject) -> None:
        team = _team(thing)
        self.zones[team] = tuple(dict.fromkeys((*self.zones.get(team, ()), *self._open_squares(thing))))
        with at_key("army"):
            kinds = parse_as(thing.properties.get("army", ""), tuple[str, ...])
            if len(kinds) + len(self.creatures) + sum(map(len, self.armies.values())) > MAX_CREATURES:
                raise SchemaError(f"makes more than the limit of {MAX_CREATURES} creatures; use fewer")
            for kind in kinds:
                self._catalogue.entry(kind)
            self.armies.setdefault(team, []).extend(map(slug, kinds))

    def _goal(self, thing: MapObject) -> None:
        # A misplaced goal is still known, so that its objective is not blamed as well.
        before = self.goals.setdefault(name := slug(thing.name), ())
        self.goals[name] = tuple(dict.fromkeys((*before, *self._open_squares(thing))))

    def _zone(self, thing: MapObject) -> None:
        zone = self._catalogue.zone(_needed(thing, "kind"))
        team = _team(thing) if word(thing.properties.get("team")) else None
        self.patches |= {square: Patch(square, zone, team=team) for square in self._open_squares(thing)}

    def _other(self, thing: MapObject) -> None:
        near = get_close_matches(thing.role[:40], ("creature", "deploy", "item", "goal"), 1, 0.75)
        if near:
            raise SchemaError(f"its class is unknown; did you mean {near[0]!r}?")
        if self._is_ours(thing):
            raise SchemaError("has a kind and a team; set its class to creature")
        if not thing.role and word(thing.properties.get("team")) in TEAMS:
            self.assumptions.append(
                f"object {thing.id} is ignored, as it has no class; a deploy zone needs the class deploy"
            )

    def _open_squares(self, thing: MapObject) -> list[Square]:
        # A goal may be a doorway.
        grid = self._map.grid.opened if thing.role == "goal" else self._map.grid
        squares = [square for square in self._map.squares(thing) if square in grid.walkable]
        if not squares:
            raise SchemaError("covers no square that can be stood on; move it onto the floor")
        return squares

    @cached_property
    def _in_wall_shapes(self) -> frozenset[Square]:
        """Tiled makes a polygon of a polyline that is ended on its first point."""
        return self._map.grid.walls & {
            square
            for layer in self._map.layers
            for thing in layer.objects
            if thing.shape.closed
            and not thing.sprite
            and thing.role not in ROLES
            and word(thing.properties.get("terrain") or layer.properties.get("terrain")) == "wall"
            for square in self._map.squares(thing)
        }

    def _require_ground(self, at: Square, size: Size = "medium") -> None:
        grid, squares = self._map.grid, body(at, SIZE_SPAN[size])
        for square in squares:
            if square not in grid:
                raise SchemaError("is outside the map; move it onto the floor")
            if square not in grid.walkable:
                which = (
                    f"is {size.title()}, and its square {square_name(square)} " if len(squares) > 1 else ""
                )
                if square in grid.closed_doors:
                    raise SchemaError(f"{which}is in a closed door; move it, or set the door's property open")
                cure = "move it onto the floor"
                if square in self._in_wall_shapes:
                    cure += ". A closed shape is solid; for a thin wall, use a polyline that is left open"
                raise SchemaError(f"{which}is in {grid[square].noun}; {cure}")
        if grid.splits(at, SIZE_SPAN[size]):
            raise SchemaError(
                f"is {size.title()}, and lies across a thin wall or a door; move it to one side"
            )


def _needed(thing: MapObject, key: str) -> str:
    if not word(thing.properties.get(key)):
        raise SchemaError(f"has no {key}; add the property {key!r}")
    return word(thing.properties[key])


def _team(thing: MapObject) -> Team:
    name = _needed(thing, "team")
    for team in TEAMS:
        if team == name:
            return team
    raise SchemaError(unknown("team", name, TEAMS))
