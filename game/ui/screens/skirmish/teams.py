"""One team of a skirmish: who plays it, with what, and at what handicap."""

from collections.abc import Callable
from functools import partial
from random import Random

from game import ai
from game.content.descriptions import signed
from game.match.sharing import MOST_PEOPLE
from game.scenario import Scenario, armies
from game.scenario.skirmish import Skirmish, TeamSetup, slay_targets
from game.ui.art import theme
from game.ui.screens.skirmish.army_picker import ArmyPicker, army_row, points_label
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Box,
    Button,
    Column,
    Dropdown,
    Label,
    Option,
    Row,
    Spacer,
    TextField,
    Widget,
    Wrap,
    plates,
)

_COUNTS = "One player", *(f"{it} players" for it in ("Two", "Three", "Four", "Five", "Six"))
_HANDICAPS = [
    Option(share, f"{signed(share - 100)}% points" if share != 100 else "No handicap")
    for share in (50, 75, 90, 100, 110, 125, 150, 200)
]


class TeamForm:
    def __init__(
        self,
        app: Host,
        scenario: Scenario,
        skirmish: Skirmish,
        team_setup: TeamSetup,
        on_change: Callable[[Skirmish], object],
    ) -> None:
        self._app, self._catalogue, self._on_change = app, scenario.catalogue, on_change
        self._skirmish, self._contender, self._team = skirmish, team_setup, team_setup.team
        self._folder = scenario.path.parent
        own, fixed = scenario.army(self._team), slay_targets(scenario, self._team)
        self._has_own, self._budget = bool(own), skirmish.budget(scenario, team_setup)
        self._fixed = [creature.name for creature in fixed]
        kinds = tuple(c.sheet.kind for c in own if c not in fixed and c.sheet.kind)[: armies.MAX_ARMY]
        self._army = kinds if team_setup.army is None else team_setup.army

    def widget(self) -> Widget:
        add = Button("Add", self._pick_army, icon="ui/plus", key=f"army {self._team}", height=56)
        army = army_row(self._catalogue, self._team, self._army, self._set_army, add)
        rows = Column([self._players(), army, self._points()], gap=7)
        return Box(rows, plates.framed(theme.team_colour(self._team), 8), padding=(14, 10))

    def _change(self, **changes: object) -> None:
        self._on_change(self._skirmish.changed(self._team, **changes))

    def _players(self) -> Widget:
        team, humans = self._team, self._contender.humans
        options = [Option[int | str](*it) for it in zip(range(1, MOST_PEOPLE + 1), _COUNTS, strict=True)]
        options += [Option[int | str](level, f"{level.title()} AI") for level in ai.LEVELS]
        playing = len(humans) or self._contender.level
        names = [
            TextField(
                name,
                partial(self._rename, i),
                placeholder="Name",
                longest=16,
                key=f"{team} name {i}",
                width=112,
            )
            for i, name in enumerate(humans)
        ]
        others = [c.team for c in self._skirmish.contenders if c.team != team]
        leave = partial(self._on_change, self._skirmish.with_teams(others))
        return Row(
            [
                Label(team.title(), 21, theme.team_colour(team), "title", width=66),
                Dropdown(options, playing, self._seat, key=f"{team} player", width=150),
                Wrap(names, gap=6, grow=1),
                Button(f"Remove {team.title()}", leave, icon="ui/delete", kind="icon", px=12)
                if others[1:]
                else None,
            ]
        )

    def _points(self) -> Widget:
        team, own = self._team, self._contender.army is None
        spent = armies.cost(self._catalogue, self._army)
        restore = partial(self._change, army=None, handicap=100)
        return Row(
            [
                Label(f"{spent} points, as the map has it", 15) if own else points_label(spent, self._budget),
                Label(f"besides {', '.join(self._fixed)}", 15, theme.SECONDARY) if self._fixed else None,
                Spacer(),
                Button("Map's own", restore, selected=own, px=13, key=f"{team} own")
                if self._has_own
                else None,
                Button("Random", self._roll, icon="dice/d20-line", px=13, key=f"{team} random"),
                Dropdown(
                    _HANDICAPS,
                    self._contender.handicap,
                    self._handicap,
                    px=13,
                    key=f"{team} handicap",
                    width=130,
                ),
            ],
            gap=6,
        )

    def _seat(self, who: int | str) -> None:
        """A number of people, or an AI level."""
        if isinstance(who, int):
            self._on_change(self._skirmish.seated(self._team, who))
        else:
            self._on_change(self._skirmish.seated(self._team, 0).changed(self._team, level=who))

    def _rename(self, index: int, name: str) -> None:
        humans = self._contender.humans
        self._change(humans=(*humans[:index], name, *humans[index + 1 :]))

    def _set_army(self, army: tuple[str, ...]) -> None:
        self._change(army=army)

    def _handicap(self, share: int) -> None:
        # The map's own army is not bought with points, so a handicap makes it one that is.
        self._change(handicap=share, army=self._army)

    def _roll(self) -> None:
        self._set_army(tuple(armies.random_army(self._catalogue, self._budget, Random())))

    def _pick_army(self) -> None:
        self._app.push(
            ArmyPicker(
                self._app, self._catalogue, self._team, self._army, self._budget, self._set_army, self._folder
            )
        )
