"""Setting up a skirmish: the map, the teams and the rules."""

import dataclasses
import secrets
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine.creature import TEAMS
from game.engine.state import State
from game.formats.files import FileError, maps_folder
from game.formats.schema import SchemaError
from game.generator import Recipe
from game.generator.sharing import code_of, fresh_seed, read_code
from game.scenario import Scenario
from game.scenario.doubts import penned_creatures
from game.scenario.draft import Draft
from game.scenario.skirmish import LEAST_POINTS, MOST_POINTS, Skirmish
from game.tiled import is_picture
from game.ui.art import theme
from game.ui.screens.skirmish.about_map import about_map
from game.ui.screens.skirmish.drafting import DraftScreen
from game.ui.screens.skirmish.game_master import game_master_button
from game.ui.screens.skirmish.map_list import MapList
from game.ui.screens.skirmish.rules import rules_button
from game.ui.screens.skirmish.surprise import SurpriseForm
from game.ui.screens.skirmish.teams import TeamForm
from game.ui.shell.last_skirmish import keep, last_skirmish
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import (
    Button,
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Slider,
    Widget,
    heading,
)


class SkirmishScreen(Screen):
    def __init__(self, app: Host, skirmish: Skirmish) -> None:
        super().__init__(app)
        self._set_up(skirmish)

    def on_content_changed(self) -> None:
        self._set_up(self.skirmish)

    def _set_up(self, skirmish: Skirmish) -> None:
        app, self._map_list = self.app, MapList()
        found = self._map_list.read(skirmish.map)
        if isinstance(found, FileError):
            app.refuse(f"The last map cannot be used. {found}")
            skirmish = replace(skirmish, map=Skirmish().map)
        self._surprise = self._recall_surprise(skirmish)
        skirmish = replace(skirmish, surprise=code_of(self._surprise.recipe) if self._surprise else "")
        self._scenario = self._surprise.scenario if self._surprise else self._open(skirmish.map)
        if not any(team_setup.army for team_setup in skirmish.contenders):
            skirmish = skirmish.priced_for(self._scenario)
        self.skirmish = skirmish.fitted(self._scenario)

    def _recall_surprise(self, skirmish: Skirmish) -> SurpriseForm | None:
        if not skirmish.surprise:
            return None
        try:
            recipe = read_code(skirmish.surprise, Recipe(0))
            if skirmish.has_rivals != last_skirmish(self.app).has_rivals:
                recipe = dataclasses.replace(recipe, versus=skirmish.has_rivals)
            return SurpriseForm(self.app, recipe, self._take_surprise)
        except (ValueError, FileError) as error:
            self.app.refuse(f"The last generated battle cannot be used. {error}")
            return None

    @property
    def busy(self) -> bool:
        return self._surprise.waiting if self._surprise else bool(self._map_list.unread)

    def update(self, seconds: float) -> None:
        if not self.busy:
            return
        if self._surprise:
            self._surprise.update(seconds)
        else:
            self._map_list.read(self._map_list.unread[0])
        self.invalidate()

    def on_file(self, path: Path) -> bool:
        if is_picture(path):
            return self.app.routes.open_file(path)
        self._map_list.forget(str(path))
        self._choose_map(str(path))
        return True

    def on_close(self) -> None:
        keep(self.app, self.skirmish)

    @property
    def on_show(self) -> OnShow:
        return OnShow(file=self._scenario.path)

    @property
    def _problem(self) -> str:
        return (self._surprise and self._surprise.problem) or self.skirmish.problem(self._scenario)

    def build(self) -> Widget:
        problem = self._problem
        go = "Deploy" if self.skirmish.humans else "Watch"
        top = [
            Icon("commands/attack", 28, theme.GOLD),
            Label("Skirmish", 28, face="title"),
            Label(self.skirmish.problem(self._scenario), 15, theme.PROVOCATION, align="end", grow=1),
            game_master_button(self.app, self.skirmish, self._change),
            rules_button(self.app, self._scenario.setup.switches, self.skirmish, self._change),
            Button(
                "Simulate",
                self._simulate,
                icon="conditions/dead",
                tip="How deadly is it? The computer plays every side, many times over.",
                disabled=problem or None,
            ),
            Button("Back", self.app.pop, hotkey="esc"),
            Button(go, self._start, kind="primary", hotkey="enter", disabled=problem or None),
        ]
        body = Row([self._maps(), self._teams()], gap=12, align="fill", grow=1)
        return Column([Row(top, gap=12), body], gap=12, padding=(16, 12, 16, 16))

    def _maps(self) -> Widget:
        own = f"Drop a Tiled map on the window, or keep it in {maps_folder()}."
        form, drawn = self._surprise, partial(self._choose_map, self.skirmish.map)
        tabs = [
            Button("Maps", drawn, icon="ui/map", selected=not form, tip=own, grow=1),
            Button("Surprise me", self._surprise_me, icon="dice/d20-line", selected=bool(form), grow=1),
        ]
        rows = [
            Row(tabs, gap=6),
            form.widget(own_foes=self.skirmish == self.skirmish.with_own_foes())
            if form
            else Scroll(self._map_list.grid(self.skirmish.map, self._choose_map), key="maps"),
            Divider(),
            *about_map(self._scenario, self.skirmish.sides, roomy=bool(form)),
        ]
        return Panel(Column(rows), width=540)

    def _teams(self) -> Widget:
        skirmish = self.skirmish
        teams = [team_setup.team for team_setup in skirmish.contenders]
        spare = [team for team in TEAMS if team not in teams][:1]
        full = None if spare else "There are at most four teams."
        add = partial(self._change, skirmish.with_teams([*teams, *spare]))
        forms = [TeamForm(self.app, self._scenario, skirmish, c, self._change) for c in skirmish.contenders]
        extras = [
            Label(f"{skirmish.points} points a side", 15, face="bold"),
            Slider(
                skirmish.points, self._set_points, least=LEAST_POINTS, most=MOST_POINTS, step=10, key="points"
            ),
            Button("Add a team", add, icon="ui/plus", px=13, disabled=full),
            Button("Draft", self._draft, icon="ui/player", px=13, tip="Take turns to pick from one pool.")
            if skirmish.humans[1:]
            else None,
        ]
        listing = Scroll(Column([form.widget() for form in forms], gap=10), key="teams")
        return Panel(Column([heading("Teams", *extras, icon="ui/player"), listing]), grow=1)

    def _draft(self) -> None:
        draft = Draft(self.skirmish, self._scenario, secrets.randbits(32))
        self.app.push(DraftScreen(self.app, self._scenario.catalogue, draft, self._change))

    def _open(self, name: str) -> Scenario:
        found = self._map_list.read(name)
        if isinstance(found, FileError):
            # Its owner may mend it and click again.
            self._map_list.forget(name)
            raise found
        return found

    def _change(self, skirmish: Skirmish) -> None:
        rivals, self.skirmish = self.skirmish.has_rivals, skirmish.fitted(self._scenario)
        if self._surprise and rivals != skirmish.has_rivals:
            self._surprise.change(versus=skirmish.has_rivals)

    def _set_points(self, points: float) -> None:
        self._change(replace(self.skirmish, points=round(points)))

    def _choose_map(self, name: str) -> None:
        self._move_to(self._open(name), replace(self.skirmish, map=name, surprise=""))
        self._surprise = None

    def _surprise_me(self) -> None:
        if self._surprise:
            self._surprise.change(seed=fresh_seed())
        else:
            recipe = Recipe(fresh_seed(), versus=self.skirmish.has_rivals)
            self._surprise = SurpriseForm(self.app, recipe, self._take_surprise)
            self._take_surprise()

    def _take_surprise(self) -> None:
        assert self._surprise
        skirmish = replace(self.skirmish, surprise=code_of(self._surprise.recipe))
        self._move_to(self._surprise.scenario, skirmish.with_own_foes())

    def _move_to(self, scenario: Scenario, skirmish: Skirmish) -> None:
        """A map that is made for another number of teams brings its own."""
        before, self._scenario, teams = self._scenario, scenario, scenario.setup.teams
        if teams != before.setup.teams and len(teams) > 1:
            skirmish = skirmish.with_teams(teams)
        self.skirmish = skirmish.priced_for(scenario).fitted(scenario)

    def _staged(self) -> Scenario | None:
        """The map with the armies on it. If they cannot be, the player is told why."""
        if self._surprise:
            self._surprise.read_typed()
        if problem := self._problem:
            self.app.refuse(problem)
            return None
        try:
            return self.skirmish.staged(self._scenario)
        except SchemaError as mistake:
            self.app.refuse(f"The armies do not fit this map: {mistake}.")
            return None

    def _simulate(self) -> None:
        if staged := self._staged():
            levels = {team: side.ai for team, side in self.skirmish.sides.items() if side.ai}
            self.app.routes.open_simulation(staged, levels)

    def _start(self) -> None:
        if not (staged := self._staged()):
            return
        skirmish = self.skirmish

        def fight(setup: State, owners: dict[str, str]) -> None:
            field = dataclasses.replace(staged, setup=setup)
            match = field.match(
                skirmish.sides,
                secrecy=skirmish.secrecy,
                owners=owners,
                game_master=skirmish.game_master,
                real_dice=skirmish.real_dice,
            )
            self.app.routes.open_battle(match)

        keep(self.app, self.skirmish)
        if penned := next(penned_creatures(staged.setup), None):
            self.app.notify(f"{penned}.")
        if self.skirmish.humans:
            self.app.routes.open_deployment(staged, self.skirmish.sides, fight)
        else:
            fight(staged.setup, {})
