"""What a map sets up."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from game.content import Catalogue
from game.engine.creature import TEAMS, Creature, Team
from game.engine.grid import Square
from game.engine.rules import space
from game.engine.state import Objective, State
from game.formats.schema import SchemaError
from game.match.match import Match, Side
from game.scenario.armies import named, place_in_zone
from game.scenario.open_ground import Zones, find_zones
from game.tiled import TiledMap


@dataclass(frozen=True)
class Scenario:
    title: str
    summary: str
    """One line, for a list of maps or under the title."""
    briefing: str
    setup: State
    """Round 0, ready for a `Battle`. Copy it before changing it."""
    zones: Zones
    """The deploy zones that the map draws, or that were found for it."""
    map: TiledMap
    catalogue: Catalogue
    assumptions: tuple[str, ...] = ()
    briefings: dict[Team, str] = field(default_factory=dict)
    """What a team is told in place of the `briefing`."""

    @property
    def path(self) -> Path:
        return self.map.path

    @property
    def short_title(self) -> str:
        """Without what follows a dot, such as a generated battle's seed."""
        return self.title.partition(" · ")[0]

    def match(self, sides: dict[Team, Side], seed: int | None = None, **options: Any) -> Match:
        """A new battle here, with fresh dice unless there is a seed."""
        seed = secrets.randbits(32) if seed is None else seed
        about = self.title, self.briefing, self.path
        return Match(
            self.setup, seed, sides, *about, summary=self.summary, briefings=self.briefings, **options
        )

    def army(self, team: Team) -> list[Creature]:
        return [creature for creature in self.setup.creatures.values() if creature.team == team]

    def vanguard(self, team: Team) -> list[Creature]:
        """Those who are there from the start, or its latecomers if it has no others."""
        return [creature for creature in self.army(team) if not creature.absent] or self.army(team)

    def briefing_for(self, team: Team) -> str:
        return self.briefings.get(team, self.briefing)

    def zones_for(self, teams: Collection[Team]) -> Zones:
        """A zone for each team. One that the map lacks lies round its creatures, or else in open ground."""
        grid, wanted = self.setup.grid, [team for team in TEAMS if team in teams]
        known = dict(self.zones)
        for team in self.setup.teams:
            if team not in known:
                taken = {square for zone in known.values() for square in zone}
                taken.update(s for c in self.setup.creatures.values() if c.team != team for s in c.squares)
                near = {
                    s
                    for c in self.vanguard(team)
                    for s in grid.around(c.at, 1, c.span)
                    if space.line_to(self.setup, c, s)
                }
                known[team] = tuple(sorted(near & grid.walkable - taken))
        # A team that the map never heard of takes the place of one that is not playing.
        spare = [known.pop(team) for team in list(known) if team not in wanted]
        known.update(zip((team for team in wanted if team not in known), spare, strict=False))
        zones = find_zones(self.setup, wanted, known, self.map.indoors)
        if len(zones) < len(wanted):
            raise SchemaError(f"there is not enough open ground for {len(wanted)} teams")
        return zones

    def with_armies(self, armies: Mapping[Team, Sequence[str | Creature] | None]) -> "Scenario":
        """The same field with just these teams, each of kinds or creatures; None keeps the map's own.

        A creature that an objective names stays. An objective that can no longer be met is left out.
        Raises `SchemaError` if they do not fit.
        """
        zones = self.zones_for(armies)
        slay_targets = {objective.target for objective in self.setup.objectives if objective.kind == "slay"}
        kept = [
            c
            for team, army in armies.items()
            for c in self.army(team)
            if army is None or c.id in slay_targets
        ]
        creatures = place_armies(self, kept, {team: army for team, army in armies.items() if army}, zones)
        setup = replace(self.setup, creatures=creatures)
        setup.objectives = tuple(dict.fromkeys(self._objectives_in(setup)))
        return replace(self, setup=setup, zones=zones)

    def _objectives_in(self, setup: State) -> Iterator[Objective]:
        old, new = self.setup, list(setup.creatures.values())
        items = {item.id for c in new for item in c.hands + c.pack} | {it.item.id for it in old.ground}
        for objective in old.objectives:
            # What every team of the map plays for, a newcomer plays for too.
            shared = all(replace(objective, team=team) in old.objectives for team in old.teams)
            teams = [team for team in setup.teams if shared or team == objective.team]
            if objective.kind == "slay":
                targets = [c.id for c in new if _same(c, old.creatures[objective.target])]
            else:
                targets = [objective.target] if objective.kind == "hold" or objective.target in items else []
            yield from (replace(objective, team=team, target=target) for team in teams for target in targets)


def _same(a: Creature, b: Creature) -> bool:
    return a.sheet is b.sheet and a.at == b.at


def place_armies(
    scenario: Scenario,
    standing: Sequence[Creature],
    armies: Mapping[Team, Sequence[str | Creature]],
    zones: Zones,
) -> dict[str, Creature]:
    """Those already standing and each army drawn up in its zone, named and by id."""
    creatures = list(standing)
    for team, army in armies.items():
        hostile = [square for other, zone in zones.items() if other != team for square in zone]
        hostile += [creature.at for creature in standing if creature.team != team and not creature.absent]
        recruits = [_recruit(scenario.catalogue, member, team) for member in army]
        taken = {square for creature in creatures if not creature.absent for square in creature.squares}
        creatures += place_in_zone(
            scenario.setup, recruits, zones[team], _centre(hostile or zones[team]), taken
        )
    return named(sorted(creatures, key=lambda creature: TEAMS.index(creature.team)))


def _recruit(catalogue: Catalogue, member: str | Creature, team: Team) -> Creature:
    if isinstance(member, str):
        return catalogue.creature(member, member, team, (0, 0))
    return replace(member, team=team)


def _centre(squares: Sequence[Square]) -> tuple[float, float]:
    return sum(x for x, _ in squares) / len(squares), sum(y for _, y in squares) / len(squares)
