"""Leads a journey from screen to screen, and keeps it saved."""

from dataclasses import replace
from typing import TYPE_CHECKING

from game.campaign import battles
from game.campaign import saves as journeys
from game.campaign.progress import Journey
from game.engine.state import State
from game.formats.files import FileError
from game.match import records, saves
from game.match.match import Match
from game.scenario import Scenario
from game.ui.hud.menu_page import Backdrop
from game.ui.opening import go_home, open_battle
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.campaign.story import EndingScreen, StoryScreen
from game.ui.screens.deploy import DeployScreen
from game.ui.screens.rulebook import open_rule
from game.ui.shell.dialogs import Message
from game.ui.widgets import Button, Widget

if TYPE_CHECKING:
    from game.ui.shell.app import App


def after_battle(app: "App", match: Match) -> None:
    """Go on with the campaign that a finished battle belongs to."""
    JourneyNavigator(app, journeys.journey_of(match)).conclude(match)


class JourneyNavigator:
    def __init__(self, app: "App", journey: Journey) -> None:
        self.app, self.journey = app, journey

    def resume(self) -> None:
        progress = self.journey.progress
        if match := self._battle_under_way():
            if match.state.outcome:
                self.conclude(match)
            else:
                open_battle(self.app, match)
        elif self.journey.finished:
            self.app.reset(EndingScreen(self))
        elif progress.won and not progress.defeats:
            self.show_camp()
        else:
            self.show_story()

    def begin(self) -> None:
        self.save()
        self.show_story()

    def show_camp(self) -> None:
        self.app.reset(CampScreen(self))

    def show_story(self) -> None:
        try:
            self.app.reset(StoryScreen(self, battles.field_ahead(self.journey)))
        except FileError as error:
            self.app.message("The next battle cannot be set up", str(error))

    def deploy(self, scenario: Scenario) -> None:
        def fight(setup: State, owners: object) -> None:
            match = battles.engage(self.journey, replace(scenario, setup=setup))
            self.save()
            open_battle(self.app, match)

        self.app.push(DeployScreen(self.app, scenario, battles.sides(self.journey, scenario), fight))

    def conclude(self, match: Match) -> None:
        battles.conclude(self.journey, match)
        self.save()
        self.resume()

    def leave(self) -> None:
        go_home(self.app)

    def save(self) -> None:
        try:
            journeys.save(self.journey)
        except FileError as error:
            self.app.refuse(f"{error}. You can play on, and the next choice will try to save again.")

    def buttons(self, rule: str = "") -> list[Widget]:
        return [
            Button("Rulebook", lambda: open_rule(self.app, rule), icon="ui/rules", kind="icon"),
            Button("Save and leave", self._save_and_leave, icon="ui/home"),
        ]

    def backdrop(self, chapter: int) -> Backdrop:
        return Backdrop.of(self.journey.campaign.maps[max(0, chapter)])

    def _save_and_leave(self) -> None:
        try:
            journeys.save(self.journey)
            self.leave()
        except FileError as error:
            words = f"{error}. What you have done since the last save would be lost."
            self.app.push(Message(self.app, "Leave without saving?", words, ("Leave", self.leave)))

    def _battle_under_way(self) -> Match | None:
        if not (id := self.journey.progress.battle):
            return None
        try:
            return records.load(saves.autosave_path(id))
        except FileError as error:
            self.app.refuse(f"The battle under way must be fought again from its start. {error}.")
            self.journey.progress.battle = ""
            return None
