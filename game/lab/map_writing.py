"""A scene as a map. Only what differs from the original is changed, and the rest stays as it was."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from difflib import get_close_matches
from xml.etree.ElementTree import Element

from game.engine.creature import Creature
from game.engine.grid import Door, Grid, Square
from game.formats.schema import slug
from game.lab import map_creatures
from game.lab.design import Original, by_owner
from game.lab.map_words import write_words
from game.lab.painting import resting_places
from game.lab.scene import Scene
from game.scenario.armies import named
from game.tiled import redrawing, writer
from game.tiled.draft import Draft, set_property
from game.tiled.model import ROLES, MapObject, TiledMap, word
from game.tiled.writer import Marker

_UNDERSTOOD = ("kind", "team", "army", "open", "terrain")


def written(scene: Scene) -> tuple[Draft, TiledMap]:
    """With the map as it then reads. Raises FileError if that passes a limit."""
    return _Writer(scene).write()


class _Writer:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._state, self._grid = scene, scene.state, scene.state.grid
        self._draft = draft = scene.drawn()
        self._original = original = scene.original or Original(draft.source, scene.catalogue)
        placed, self._things = original.placed, original.map.objects
        self._ours = [] if placed.foreign else [it for it in self._things if it not in placed.faulty]
        self._drawn: list[Element] = []
        """The walls and doors that have been added."""

    def write(self) -> tuple[Draft, TiledMap]:
        state, design, grid = self._state, self._scene.design, self._grid
        standing = [
            it.changed(name=it.name.strip() or it.sheet.name or "Plain")
            for it in state.creatures.values()
            if not it.conceded
        ]
        self._creatures(named(standing).values())
        self._items()
        self._areas("deploy", {(team, ""): it for team, it in by_owner(design.deploy).items()})
        self._areas("goal", {("", name): it for name, it in by_owner(design.goals).items()})
        lasting = (it for it in state.zones if not it.caster)
        self._areas("zone", by_owner(((it.team or "", it.zone.id), it.square) for it in lasting))
        self._barriers(keep=True)
        if redrawing.repainted(self._original.map.grid, grid) or self._original.map.grid.doors != grid.doors:
            self._draft.clear_stated_terrain()
        found = self._settled()
        if _barriers_of(found.grid) != _barriers_of(grid):
            # Lines that do not keep to the grid join up by themselves, or have been cut by a new door.
            self._barriers(keep=False)
            found = self._settled()
        write_words(self._draft, self._scene, self._original, found)
        return self._draft, self._draft.read()

    def _settled(self) -> TiledMap:
        """A map is read otherwise once it names a terrain or a team: what was guessed must then be said."""
        found = self._draft.read()
        for _ in range(2):
            wrong, strangers = redrawing.repainted(found.grid, self._grid), self._strangers(found)
            if not (wrong or strangers):
                break
            self._draft.state_terrain(self._grid, wrong)
            for thing in strangers:
                set_property(self._draft.element(thing), "fivefoot", "ignore")
            found = self._draft.read()
        return found

    def _strangers(self, found: TiledMap) -> list[MapObject]:
        """Another game's objects, which would now be taken for ours."""
        was, foreign = {it.id: it.role for it in self._things}, self._original.placed.foreign
        peopled = any(it.id not in was and it.role in ROLES and it.role != "door" for it in found.objects)
        return [
            it
            for it in found.objects
            if it.id in was and it.role
            if it.role != was[it.id]
            or (foreign and peopled and it.role != "door" and get_close_matches(it.role[:40], ROLES, 1, 0.75))
        ]

    def _creatures(self, creatures: Iterable[Creature]) -> None:
        catalogue, was = self._scene.catalogue, self._original.map.grid
        there = {
            thing: replace(map_creatures.marker(it, catalogue, was), name="")
            for thing, it in self._original.placed.creature_of.items()
        }
        for creature in creatures:
            marker = map_creatures.marker(creature, catalogue, self._grid, self._state.round)
            unnamed = replace(marker, name="")
            if same := next((thing for thing, it in there.items() if it == unnamed), None):
                if marker.name != self._original.placed.creature_of[same].name:
                    self._draft.element(same).set("name", marker.name)
                del there[same]
            else:
                self._draft.add([marker])
        for thing in there:
            self._draft.remove(thing)

    def _items(self) -> None:
        places = resting_places(self._grid)
        wanted = Counter((at, item.id) for at, item in self._state.ground if at in places)
        for thing in (it for it in self._ours if it.role == "item"):
            if wanted[key := (thing.shape.square(), slug(word(thing.properties.get("kind"))))] > 0:
                wanted[key] -= 1
            else:
                self._draft.remove(thing)
        self._draft.add(Marker("item", at, {"kind": id}) for at, id in wanted.elements())

    def _areas(self, role: str, wanted: dict[tuple[str, str], frozenset[Square]]) -> None:
        """`wanted` is by team and by kind or name. A shape stays if all that it marks is still wanted."""
        grid = self._grid.opened if role == "goal" else self._grid
        left = {key: set(squares & grid.walkable) for key, squares in wanted.items()}
        cut: dict[tuple[str, str], list[tuple[MapObject, set[Square]]]] = {}
        for thing in (it for it in self._ours if it.role == role):
            team, kind = (word(thing.properties.get(name)) for name in ("team", "kind"))
            key = {"deploy": (team, ""), "goal": ("", slug(thing.name)), "zone": (team, slug(kind))}[role]
            squares = grid.walkable.intersection(thing.shape.squares(grid.width, grid.height))
            if squares and squares <= wanted.get(key, frozenset()):
                left[key] -= squares
                # Its army stands on the board now.
                if role == "deploy" and thing.properties.get("army"):
                    set_property(self._draft.element(thing), "army", "")
            else:
                self._draft.remove(thing)
                cut.setdefault(key, []).append((thing, set(squares)))
        for (team, name), rest in left.items():
            properties = ({"team": team} if team else {}) | ({"kind": name} if role == "zone" else {})
            label = name.replace("-", " ") if role == "goal" else ""
            for thing, covered in cut.get((team, name), ()):
                self._hand_on(thing, self._draft.add(writer.areas(role, rest & covered, properties, label)))
                rest -= covered
            self._draft.add(writer.areas(role, rest, properties, label))

    def _barriers(self, *, keep: bool) -> None:
        """Without `keep`, all are drawn again along the grid."""
        grid, was, draft = self._grid, self._original.map, self._draft
        doors, walls = {door.squares: door for door in grid.doors}, set(grid.thin_walls)
        if keep and grid == was.grid:
            return
        allowed = walls | {door.edge for door in grid.doors if door.edge}
        draft.take_back(self._drawn)
        self._drawn = []
        for thing in (it for it in self._things if it.id in was.barriers):
            places = [it for it in was.barriers[thing.id] if all(at in was.grid for at in it)]
            if thing.role == "door":
                here = [doors[it] for it in places if it in doors]
                stays = len(here) == len(places) and all(it in was.grid.doors for it in here)
                marked = Grid(grid.rows, tuple(doors.pop(it.squares) for it in dict.fromkeys(here)))
            else:
                stays = allowed.issuperset(places)
                marked = Grid(grid.rows, (), tuple(walls.intersection(places)))
                walls.difference_update(places)
            if not (keep and stays):
                draft.remove(thing)
                self._drawn += self._hand_on(thing, draft.add(writer.barriers(marked)))
        self._drawn += draft.add(writer.barriers(Grid(grid.rows, tuple(doors.values()), tuple(walls))))

    def _hand_on(self, thing: MapObject, heirs: Sequence[Element]) -> Sequence[Element]:
        """What is left of an object keeps its name, and the properties that are not the game's."""
        members = self._draft.element(thing).findall("properties/property")
        for heir in heirs:
            heir.attrib.update({"name": thing.name} if thing.name else {})
            for member in (it for it in members if word(it.get("name")) not in _UNDERSTOOD):
                if (properties := heir.find("properties")) is None:
                    heir.insert(0, properties := Element("properties"))
                properties.append(deepcopy(member))
        return heirs


def _barriers_of(grid: Grid) -> tuple[set[Door], set[tuple[Square, Square]]]:
    """A map leaves out a door that opens onto solid wall."""
    doors = {it for it in grid.doors if not it.edge or grid.opened.walls.isdisjoint(it.edge)}
    return doors, set(grid.thin_walls)
