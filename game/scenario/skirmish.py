"""A skirmish as its players set it up. It is plain data, so that it can be remembered."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from game import ai
from game.engine.creature import TEAMS, Creature, Team
from game.engine.state import Switches
from game.formats.schema import SchemaError
from game.match.match import Side
from game.match.sharing import MOST_PEOPLE
from game.scenario import Scenario, armies, switched

LEAST_POINTS, MOST_POINTS = 30, 500

SKIRMISH_KEYS = {
    "version": "version",
    "map": "map",
    "contenders": "contenders",
    "points": "points",
    "rules": "rules",
    "secrecy": "secrecy",
    "surprise": "surprise",
    "game_master": "game_master",
    "real_dice": "real_dice",
    "team": "team",
    "humans": "humans",
    "level": "level",
    "army": "army",
    "handicap": "handicap",
}
"""The key in the settings file of each attribute of the two classes below."""


class TeamSetup(msgspec.Struct, frozen=True, rename=SKIRMISH_KEYS):
    team: Team
    humans: Annotated[tuple[str, ...], Meta(max_length=MOST_PEOPLE)] = ()
    """With none, the AI plays."""
    level: str = ai.USUAL
    army: Annotated[tuple[str, ...], Meta(max_length=armies.MAX_ARMY)] | None = None
    """Kinds of creature, or None for the map's own."""
    handicap: Annotated[int, Meta(ge=25, le=400)] = 100
    """Its share of the skirmish's points, in percent."""
    real_dice: Annotated[tuple[int, ...], Meta(max_length=MOST_PEOPLE)] = ()
    """Which of its `humans` roll their own dice, by place, so that a new name changes nothing."""

    @property
    def side(self) -> Side:
        return Side("" if self.humans else self.level, tuple(name.strip() for name in self.humans))


class Skirmish(msgspec.Struct, frozen=True, rename=SKIRMISH_KEYS):
    version: Literal[1] = 1
    map: str = "bridge"
    """A map's name, or its path."""
    contenders: Annotated[tuple[TeamSetup, ...], Meta(min_length=2, max_length=4)] = (
        TeamSetup("blue", ("Player 1",)),
        TeamSetup("red"),
    )
    points: Annotated[int, Meta(ge=LEAST_POINTS, le=MOST_POINTS)] = armies.DEFAULT_POINTS
    rules: dict[str, str | bool] = {}
    """The switches that the players have set, over the map's."""
    secrecy: bool = True
    surprise: str = ""
    """The code of a generated battle, which is then played in place of the map."""
    game_master: bool = False

    @property
    def humans(self) -> list[str]:
        return [name for team_setup in self.contenders for name in team_setup.side.humans]

    @property
    def has_rivals(self) -> bool:
        """Whether people play against people."""
        return sum(bool(team_setup.humans) for team_setup in self.contenders) > 1

    @property
    def sides(self) -> dict[Team, Side]:
        return {team_setup.team: team_setup.side for team_setup in self.contenders}

    @property
    def real_dice(self) -> frozenset[str]:
        teams = self.contenders if self.game_master else ()
        return frozenset(
            name for it in teams for seat, name in enumerate(it.side.humans) if seat in it.real_dice
        )

    def budget(self, scenario: Scenario, team_setup: TeamSetup) -> int:
        """What a team may spend, after paying for its quarry."""
        return max(
            0,
            self.points * team_setup.handicap // 100
            - _price(scenario, slay_targets(scenario, team_setup.team)),
        )

    def changed(self, team: Team, **changes: Any) -> "Skirmish":
        contenders = (replace(c, **changes) if c.team == team else c for c in self.contenders)
        return replace(self, contenders=tuple(contenders))

    def seated(self, team: Team, people: int) -> "Skirmish":
        """With that many people playing the team. Newcomers get names that nobody has."""
        staying = next(c.humans for c in self.contenders if c.team == team)[:people]
        taken = {name.casefold() for name in self.humans}
        unused = [
            name for n in range(1, len(taken) + people + 1) if (name := f"Player {n}").casefold() not in taken
        ]
        return self.changed(team, humans=(*staying, *unused)[:people])

    def for_company(self, *, hot_seat: bool) -> "Skirmish":
        """As it is if it suits, or else with one person against the AI, or two against each other."""
        if self.humans and (len(self.humans) > 1) == hot_seat:
            return self
        skirmish, human_teams = self, 2 if hot_seat else 1
        for index, team_setup in enumerate(self.contenders):
            skirmish = skirmish.seated(team_setup.team, 1 if index < human_teams else 0)
        return skirmish

    def with_teams(self, teams: Sequence[Team]) -> "Skirmish":
        known = {team_setup.team: team_setup for team_setup in self.contenders}
        return replace(self, contenders=tuple(known.get(t, TeamSetup(t)) for t in TEAMS if t in teams))

    def with_own_foes(self) -> "Skirmish":
        """The computer's teams go back to the map's own armies."""
        contenders = (it if it.humans else replace(it, army=None, handicap=100) for it in self.contenders)
        return replace(self, contenders=tuple(contenders))

    def priced_for(self, scenario: Scenario) -> "Skirmish":
        """With points enough for those of the map's own armies that are playing, if any are."""
        kept = [scenario.army(team_setup.team) for team_setup in self.contenders if team_setup.army is None]
        dearest = max((_price(scenario, army) for army in kept), default=0)
        points = max(LEAST_POINTS, min(MOST_POINTS, ceil(dearest / 10) * 10))
        if any(team_setup.army for team_setup in self.contenders):
            # An army that has been bought must stay affordable.
            points = max(points, self.points)
        return replace(self, points=points) if dearest else self

    def fitted(self, scenario: Scenario) -> "Skirmish":
        """With an army for each team that the map gives none, and only kinds that its catalogue has."""
        skirmish, catalogue = self, scenario.catalogue
        for team_setup in self.contenders:
            team, army = team_setup.team, team_setup.army
            if army is None and not scenario.army(team):
                army = tuple(armies.default_army(catalogue, team, self.budget(scenario, team_setup)))
            army = army and tuple(kind for kind in army if kind in catalogue.creatures)
            level = team_setup.level if team_setup.level in ai.LEVELS else ai.USUAL
            skirmish = skirmish.changed(team, army=army, level=level)
        return skirmish

    def problem(self, scenario: Scenario) -> str:
        """What the players must put right before it can start, if anything."""
        names = [name.casefold() for name in self.humans]
        if "" in names or len(set(names)) < len(names):
            return "Give each player a name of their own."
        for team_setup in self.contenders:
            team, army = team_setup.team.title(), team_setup.army
            if army == () and not slay_targets(scenario, team_setup.team):
                return f"{team} has no creatures. Add some, or take a random army."
            if (
                army
                and (over := armies.cost(scenario.catalogue, army) - self.budget(scenario, team_setup)) > 0
            ):
                return f"{team}'s army is {over} over its points. Remove a creature, or raise the points."
            members = (
                scenario.army(team_setup.team)
                if army is None
                else [*army, *slay_targets(scenario, team_setup.team)]
            )
            if len(members) < len(team_setup.humans):
                return f"{team} needs a creature for each of its players."
        return ""

    def staged(self, scenario: Scenario) -> Scenario:
        """The map with these armies drawn up, under these rules. Raises `SchemaError` if they do not fit."""
        staged = scenario.with_armies({team_setup.team: team_setup.army for team_setup in self.contenders})
        staged.setup.switches = switched(staged.setup.switches, self.rules)
        return staged


def slay_targets(scenario: Scenario, team: Team) -> list[Creature]:
    """Those of a team whom an objective names. They stay, whatever army it takes."""
    named = {objective.target for objective in scenario.setup.objectives if objective.kind == "slay"}
    return [creature for creature in scenario.army(team) if creature.id in named]


def _price(scenario: Scenario, creatures: Sequence[Creature]) -> int:
    return armies.cost(scenario.catalogue, (creature.sheet.kind for creature in creatures))


def recall(remembered: object) -> Skirmish:
    """The last setup, or the default if none was kept that makes sense."""
    try:
        skirmish = msgspec.convert(remembered, Skirmish)
        switched(Switches(), skirmish.rules)
    except (msgspec.ValidationError, SchemaError):
        return Skirmish()
    teams = [team_setup.team for team_setup in skirmish.contenders]
    return skirmish.with_teams(teams) if len(set(teams)) == len(teams) else Skirmish()
