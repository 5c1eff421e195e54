"""Reads a map into a `Scenario`, finding every problem in one go."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game import tiled
from game.content import Catalogue, load_catalogue
from game.content.catalogue import UnknownName
from game.engine.creature import TEAMS, Team
from game.engine.grid import square_name
from game.engine.state import State, Switches
from game.formats.files import FileError, listed
from game.formats.schema import SchemaError, parse_as, usual_key
from game.scenario import objectives
from game.scenario.armies import DEFAULT_POINTS, default_army, named
from game.scenario.model import Scenario, place_armies
from game.scenario.open_ground import find_zones, middle, safe_part, spread
from game.scenario.placements import Placements
from game.scenario.switches import switched
from game.tiled import TiledMap
from game.tiled.documents import read_document

TEXTS = {"title": 60, "summary": 200, "briefing": 2000, "objective": 2000} | {
    f"briefing.{team}": 2000 for team in TEAMS
}
"""The most letters that each may have."""
_BRIEFING = re.compile("briefing[_.:]*({0})|({0})[_.:]*briefing".format("|".join(TEAMS)))
_SWITCHES = [field.name for field in fields(Switches)]
_KEYS = [*TEXTS, *_SWITCHES, "points", "ambient", "ambient_light"]


def load_scenario(
    name_or_path: str | Path,
    rules: Iterable[str] | Mapping[str, object] = (),
    catalogue: Catalogue | None = None,
) -> Scenario:
    """The battle on a map, with `rules` over its own switches. A `FileError` lists all that is wrong."""
    scenario, problems = inspect_map(tiled.load(tiled.find(name_or_path)), catalogue)
    if problems:
        raise FileError(scenario.path, listed(problems))
    scenario.setup.switches = switched(scenario.setup.switches, rules)
    return scenario


def inspect_map(
    tiled_map: TiledMap, catalogue: Catalogue | None = None, excused: Collection[str] = ()
) -> tuple[Scenario, list[str]]:
    """As much of the battle as can be made out, and what keeps it from being played.

    The map is not blamed for naming the `excused` ids, which a faulty content file may define.
    """
    reader = _Reader(tiled_map, catalogue or load_catalogue(tiled_map.path.parent), excused)
    return reader.read(), reader.problems


def title_of_map(path: Path) -> str:
    """Without reading its tilesets, pictures or creatures. Raises FileError."""
    stated = [] if tiled.is_uvtt(path) else read_document(path, "map").findall("properties/property")
    titles = [it.get("value") or it.text for it in stated if property_key(it.get("name", "")) == "title"]
    return next(filter(None, titles), "").strip()[: TEXTS["title"]] or _title_from_name(path)


def _title_from_name(path: Path) -> str:
    return re.sub("[-_ ]+", " ", path.stem).capitalize()


def property_key(name: str) -> str:
    """However a team's briefing is spelt, it is briefing.blue and so on."""
    key = usual_key(name)
    found = _BRIEFING.fullmatch(key)
    return f"briefing.{found[1] or found[2]}" if found else key


class _Reader:
    def __init__(self, tiled_map: TiledMap, catalogue: Catalogue, excused: Collection[str]) -> None:
        self._map, self._catalogue = tiled_map, catalogue
        self._placed = Placements(tiled_map, catalogue, excused)
        self._excused = excused
        self._properties = {property_key(k): v for k, v in tiled_map.properties.items() if v != ""}
        self.problems = [*tiled_map.problems, *self._placed.problems]
        self._assumptions = [*tiled_map.assumptions, *self._placed.assumptions]

    @contextmanager
    def _reading(self, place: str) -> Iterator[None]:
        try:
            yield
        except SchemaError as error:
            if isinstance(error, UnknownName) and error.name in self._excused:
                return
            if self._placed.foreign:
                self._assumptions.append(f"{place} is ignored: {error.cause}")
            else:
                self.problems.append(f"{place}: {error.cause}")

    def read(self) -> Scenario:
        placed = self._placed
        texts = dict.fromkeys(TEXTS, "")
        setup = State(self._map.grid, named(placed.creatures), ground=tuple(placed.ground), on_map=True)
        setup.zones = tuple(placed.patches.values())
        points = DEFAULT_POINTS
        for key, value in self._properties.items():
            with self._reading(f"map property {key[:40]!r}"):
                if key in TEXTS:
                    texts[key] = parse_as(value, str)
                    if len(texts[key]) > TEXTS[key]:
                        texts[key] = ""
                        raise SchemaError(f"is longer than the limit of {TEXTS[key]:,} letters; shorten it")
                elif key in _SWITCHES:
                    setup.switches = switched(setup.switches, {key: value})
                elif key == "points":
                    points = parse_as(value, Annotated[int, Meta(ge=1, le=9999)])  # type: ignore[arg-type]
                elif key not in _KEYS and (near := get_close_matches(key[:40], _KEYS, 1, 0.8)):
                    raise SchemaError(f"is unknown; did you mean {near[0]!r}?")
        title = texts["title"] or _title_from_name(self._map.path)
        scenario = Scenario(
            title, texts["summary"], texts["briefing"], setup, placed.zones, self._map, self._catalogue
        )
        briefings = {team: words for team in TEAMS if (words := texts[f"briefing.{team}"])}
        scenario = replace(scenario, briefings=briefings)
        if placed.incomplete:
            # Armies, objectives and ways depend on who is there.
            return scenario
        scenario = self._mustered(scenario, points)
        for sentence in objectives.sentences(texts["objective"]):
            with self._reading(f"objective {sentence[:60]!r}"):
                setup.objectives += tuple(objectives.parse(sentence, setup, placed.goals, self._catalogue))
        self.problems += placed.check_wards(setup)
        self._check_ways(setup)
        return replace(scenario, assumptions=tuple(self._assumptions))

    def _mustered(self, scenario: Scenario, points: int) -> Scenario:
        """With an army in each empty deploy zone, and with two teams at least."""
        placed, setup = self._placed, scenario.setup
        zones = {team: safe_part(setup, team, zone) for team, zone in placed.zones.items()}
        teams: list[Team] = [team for team in TEAMS if team in zones or team in setup.teams]
        if len(teams) < 2 and not placed.problems:
            added = [team for team in TEAMS if team not in teams][: 2 - len(teams)]
            known = {team: zones.get(team) or [c.at for c in scenario.vanguard(team)] for team in teams}
            found = find_zones(setup, teams + added, known, self._map.indoors)
            if len(found) < 2:
                self.problems.append("has no room for two teams; draw some floor, or add an image layer")
                return scenario
            zones |= {team: found[team] for team in added}
        armies = {}
        for team, zone in zones.items():
            present = {square for it in scenario.army(team) if not it.absent for square in it.squares}
            if placed.armies.get(team):
                armies[team] = placed.armies[team]
            elif present.isdisjoint(placed.zones.get(team, zone)):
                armies[team] = default_army(self._catalogue, team, points)[: len(zone)]
                why = "its deploy zone is empty" if team in placed.zones else "the map places nobody for it"
                where = f"around {square_name(middle(zone))}"
                if not placed.problems:
                    self._assumptions.append(f"{team} gets the default army {where}, as {why}")
        try:
            setup.creatures = place_armies(scenario, placed.creatures, armies, zones)
        except SchemaError as error:
            self.problems.append(str(error))
        return replace(scenario, zones={team: zones[team] for team in TEAMS if team in zones})

    def _check_ways(self, setup: State) -> None:
        """Someone on each team must be able to walk to an enemy, and to the team's goal."""
        standing = [creature for creature in setup.creatures.values() if creature.unbeaten]
        for team in setup.teams:
            own = [creature.at for creature in standing if creature.team == team]
            if not own:
                self.problems.append(f"nobody on the {team} team is conscious; give one of them some hp")
                continue
            places = {
                f"{other} at {square_name(theirs[0])}": set(theirs)
                for other in setup.teams[setup.teams.index(team) + 1 :]
                if (theirs := [creature.at for creature in standing if creature.team == other])
            }
            for objective in setup.objectives:
                if objective.team == team and objective.squares:
                    places[f"its goal at {square_name(objective.squares[0])}"] = set(objective.squares)
            for square, _ in spread(setup.grid.opened, own):
                places = {name: squares for name, squares in places.items() if square not in squares}
                if not places:
                    break
            self.problems += [
                f"{team} at {square_name(own[0])} cannot reach {name}; open a way between them"
                for name in places
            ]
