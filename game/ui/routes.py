"""The one module that constructs screens. A screen opens only its own feature's dialogs by itself.

Each is imported when it is first wanted, so that the title screen opens quickly.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game import ai, tiled
from game.campaign import saves as journeys
from game.campaign.file import DESCENT, Campaign, load_campaign
from game.campaign.progress import Journey, Progress
from game.engine.creature import Team
from game.engine.rules.rulings import RULE, is_modifier
from game.engine.state import State
from game.formats.files import FileError
from game.match import records
from game.match.match import Match, Side
from game.scenario import Scenario, load_scenario, switched
from game.scenario.skirmish import Skirmish
from game.scenario.stories import kind_of
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.title.screen import TitleScreen
from game.ui.screens.title.welcome import offer_tutorial
from game.ui.shell.app import App
from game.ui.shell.last_skirmish import last_skirmish
from game.ui.shell.navigation import Routes

if TYPE_CHECKING:
    from game.content import Catalogue
    from game.lab.opening import Opened
    from game.lessons import Lesson


class ScreenRoutes(Routes):
    def __init__(self, app: App) -> None:
        self._app = app

    def start(self) -> None:
        self.open_title()
        offer_tutorial(self._app)

    def open_title(self) -> None:
        self._app.reset(TitleScreen(self._app))

    def open_settings(self) -> None:
        self._app.push(SettingsScreen(self._app))

    def open_rule(self, rule: str = "") -> None:
        from game.ui.screens.rulebook.screen import RulebookScreen

        self._app.notices.clear()
        if not isinstance(book := self._app.top, RulebookScreen):
            self._app.push(book := RulebookScreen(self._app))
        book.show_rule(RULE if is_modifier(rule) else rule)

    def open_file(self, path: Path) -> bool:
        from game.lab.keeping import SUFFIX

        if path.suffix.lower() == SUFFIX:
            self._open_in_lab(path)
        elif records.is_record(path):
            self._open_record(path)
        elif path.suffix.lower() == ".toml":
            self._open_toml(path)
        elif tiled.is_picture(path):
            self._line_up(path)
        elif tiled.is_map(path) or path.suffix.lower() == ".json" or path.is_dir():
            self.play_map(path)
        else:
            maps = "a map (.tmx, .tmj, .dd2vtt, .uvtt, .df2vtt), a picture (.png, .jpg, .webp)"
            raise FileError(path, f"is not {maps}, a drill or campaign (.toml) or a save (.json)")
        return True

    def _open_record(self, path: Path) -> None:
        match = records.load(path)
        if match.journey and journeys.is_left_behind(records.summary(path)):
            self.open_replay(match)
            self._app.notify("A run cannot go back to an earlier save, so this is its replay.")
        else:
            self.open_battle(match)

    def _line_up(self, picture: Path) -> None:
        from game.ui.screens.lab.screen import LabScreen
        from game.ui.screens.line_up.screen import LineUpScreen

        beneath = self._app.top
        on_done = beneath.on_file if isinstance(beneath, LabScreen) else self._open_in_lab
        self._app.push(LineUpScreen(self._app, picture, on_done))

    def _open_toml(self, path: Path) -> None:
        from game.lessons import load_lesson

        kind = kind_of(path)
        if kind == "campaign":
            self.open_campaign(load_campaign(path))
        elif kind == "lesson":
            self.open_lesson(load_lesson(path), lambda finished: self._app.pop())
        else:
            self._open_in_lab(path)

    def open_battle(self, match: Match) -> None:
        from game.ui.screens.battle.screen import BattleScreen

        # A map that cannot be drawn raises here, before any screen has been closed.
        battle = BattleScreen(self._app, match)
        self.open_title()
        self._app.push(battle)

    def play_map(self, map: str | Path) -> None:
        self.play_solo(load_scenario(map, last_skirmish(self._app).rules))

    def play_generated(self) -> None:
        from game.generator import Recipe
        from game.generator.sharing import fresh_seed, shared_scenario

        try:
            scenario = shared_scenario(Recipe(fresh_seed()))
        except FileError as error:
            # A full disk must not stop play.
            scenario = load_scenario(Skirmish().map)
            self._app.refuse(f"No new battle could be made. {error}")
        switches = switched(scenario.setup.switches, last_skirmish(self._app).rules)
        self.play_solo(replace(scenario, setup=replace(scenario.setup, switches=switches)))

    def play_solo(self, scenario: Scenario, *, game_master: bool = False) -> None:
        own, *others = scenario.setup.teams
        sides = {own: Side(humans=("Player",))} | {team: Side(ai.USUAL) for team in others}
        self.open_battle(scenario.match(sides, game_master=game_master))

    def open_replay(
        self, match: Match, *, at: int = 0, playing: bool = True, scenery: tiled.TiledMap | None = None
    ) -> None:
        from game.ui.screens.replay import ReplayScreen

        self._app.push(ReplayScreen(self._app, match, at=at, playing=playing, scenery=scenery))

    def open_saves(self, match: Match | None = None) -> None:
        from game.ui.screens.saves import SavesScreen

        self._app.push(SavesScreen(self._app, match))

    def open_skirmish(self, *, hot_seat: bool, map: Path | None = None) -> None:
        from game.ui.screens.skirmish.builder import SkirmishScreen

        last = last_skirmish(self._app)
        skirmish = Skirmish(game_master=last.game_master) if map else last
        self._app.push(builder := SkirmishScreen(self._app, skirmish.for_company(hot_seat=hot_seat)))
        if map:
            builder.on_file(map)

    def open_deployment(
        self,
        scenario: Scenario,
        sides: Mapping[Team, Side],
        on_done: Callable[[State, dict[str, str]], object],
        owners: Mapping[str, str] | None = None,
    ) -> None:
        from game.ui.screens.deploy import DeployScreen

        self._app.push(DeployScreen(self._app, scenario, sides, on_done, owners))

    def open_simulation(self, scenario: Scenario, levels: Mapping[Team, str] | None = None) -> None:
        from game.ui.screens.simulation.screen import SimulationScreen

        if len(scenario.setup.teams) < 2:
            self._app.refuse("A simulation needs creatures on at least two teams.")
        else:
            self._app.push(SimulationScreen(self._app, scenario, levels or {}))

    def open_lab(self, opened: Opened | None = None) -> None:
        from game.ui.screens.lab.screen import LabScreen

        self._app.push(LabScreen(self._app, opened))

    def reopen_lab(self) -> None:
        from game.ui.screens.lab.screen import LAST_OPENED

        if (last := LAST_OPENED.get(self._app)) and last.keeper:
            last.keeper.building = False
        self.open_lab(last)

    def build_encounter(self, map: Path | None = None) -> None:
        from game.lab.opening import new_encounter, open_map
        from game.ui.screens.lab.screen import LAST_OPENED

        last = open_map(map) if map else LAST_OPENED.get(self._app)
        if map and last and last.keeper:
            last.keeper.building = True
        self.open_title()
        self.open_lab(last if last and last.keeper and last.keeper.building else new_encounter())

    def is_being_built(self, match: Match) -> bool:
        from game.lab.map_saving import is_trial
        from game.ui.screens.lab.screen import LAST_OPENED

        last = LAST_OPENED.get(self._app)
        return is_trial(match.map) and bool(last and last.keeper and last.keeper.building)

    def open_drills(self, rule: str) -> None:
        from game.ui.screens.lab.dialogs import LoadDialog

        self._app.push(LoadDialog(self._app, self._open_in_lab, rule))

    def _open_in_lab(self, path: Path | None) -> None:
        from game.lab.opening import open_file

        if path and tiled.is_picture(path):
            self._line_up(path)
        else:
            self.open_lab(open_file(path) if path else None)

    def open_sheet_editor(
        self, catalogue: Catalogue, kind: str | None, on_saved: Callable[[str], object]
    ) -> None:
        from game.ui.screens.sheet_editor.screen import SheetEditorScreen

        self._app.push(SheetEditorScreen(self._app, catalogue, kind, on_saved))

    def open_lessons(self, *, begin: bool = False) -> None:
        from game.ui.screens.tutorial.lesson_list import LessonListScreen

        screen = LessonListScreen(self._app)
        self._app.push(screen)
        if begin:
            screen.begin(screen.lessons[0])

    def open_lesson(self, lesson: Lesson, on_leave: Callable[[bool], object]) -> None:
        from game.ui.screens.battle.screen import BattleScreen
        from game.ui.screens.tutorial.coach import LessonCoach
        from game.ui.screens.tutorial.policy import LessonPolicy

        policy = LessonPolicy(lesson)
        battle = BattleScreen(self._app, policy.run.match, policy)
        battle.coach = LessonCoach(battle, battle.turns, policy, on_leave)
        self._app.push(battle)

    def open_campaigns(self) -> None:
        from game.ui.screens.campaign.campaign_list import CampaignListScreen

        self._app.push(CampaignListScreen(self._app))

    def open_campaign(self, campaign: Campaign | None = None) -> None:
        from game.ui.screens.campaign.descent_page import DescentScreen

        campaign = campaign or load_campaign(DESCENT)
        if campaign.descent:
            self._app.push(DescentScreen(self._app, campaign))
        else:
            self.open_party(campaign)

    def open_party(self, campaign: Campaign, again: Progress | None = None) -> None:
        from game.ui.screens.campaign.party import PartyScreen

        self._app.push(PartyScreen(self._app, campaign, again))

    def resume_journey(self, journey: Journey) -> None:
        from game.ui.screens.campaign.navigator import JourneyNavigator

        JourneyNavigator(self._app, journey).resume()

    def after_battle(self, match: Match) -> None:
        from game.ui.screens.campaign.navigator import JourneyNavigator

        JourneyNavigator(self._app, journeys.journey_of(match)).conclude(match)

    def open_story(self, journey: Journey, scenario: Scenario) -> None:
        from game.ui.screens.campaign.story import StoryScreen

        self._app.reset(StoryScreen(self._app, journey, scenario))

    def open_camp(self, journey: Journey) -> None:
        from game.ui.screens.campaign.camp import CampScreen

        self._app.reset(CampScreen(self._app, journey))

    def open_route(self, journey: Journey) -> None:
        from game.ui.screens.campaign.route import RouteScreen

        self._app.reset(RouteScreen(self._app, journey))

    def open_stop(self, journey: Journey) -> None:
        from game.ui.screens.campaign.stop import StopScreen

        self._app.reset(StopScreen(self._app, journey))

    def open_advance(self, journey: Journey) -> None:
        from game.ui.screens.campaign.advancing import AdvanceScreen

        self._app.reset(AdvanceScreen(self._app, journey))

    def open_ending(self, journey: Journey, *, past: bool = False) -> None:
        from game.ui.screens.campaign.ending import EndingScreen

        (self._app.push if past else self._app.reset)(EndingScreen(self._app, journey, past=past))
