"""Leads a journey from screen to screen, and keeps it saved."""

from dataclasses import replace

from game.campaign import battles
from game.campaign import saves as journeys
from game.campaign.progress import Journey
from game.engine.state import State
from game.formats.files import FileError
from game.match import records, saves
from game.match.match import Match
from game.scenario import Scenario
from game.ui.hud.menu_page import Backdrop
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Host
from game.ui.widgets import Button, Widget
from game.ui.words.phrasing import counted


class JourneyNavigator:
    def __init__(self, app: Host, journey: Journey) -> None:
        self.app, self.journey = app, journey

    def resume(self) -> None:
        progress = self.journey.progress
        if match := self._battle_under_way():
            if match.state.outcome:
                self.conclude(match)
            else:
                self.app.routes.open_battle(match)
        elif self.journey.finished:
            self.app.routes.open_ending(self.journey)
            if self.journey.cut_short:
                self._explain_early_ending()
        elif progress.won and not progress.defeats:
            self.app.routes.open_camp(self.journey)
        else:
            self.show_story()

    def begin(self) -> None:
        self.save()
        self.show_story()

    def show_story(self) -> None:
        try:
            self.app.routes.open_story(self.journey, battles.field_ahead(self.journey))
        except FileError as error:
            self.app.message("The next battle cannot be set up", str(error))

    def deploy(self, scenario: Scenario) -> None:
        def fight(setup: State, owners: object) -> None:
            match = battles.engage(self.journey, replace(scenario, setup=setup))
            self.save()
            # Saving may have made it a branch.
            match.journey = journeys.packed(self.journey)
            self.app.routes.open_battle(match)

        self.app.routes.open_deployment(scenario, battles.sides(self.journey, scenario), fight)

    def conclude(self, match: Match) -> None:
        battles.conclude(self.journey, match)
        self.save()
        self.resume()

    def save(self) -> None:
        try:
            self._write()
        except FileError as error:
            self.app.refuse(f"{error}. You can play on, and the next choice will try to save again.")

    def buttons(self, rule: str = "") -> list[Widget]:
        return [
            Button("Rulebook", lambda: self.app.routes.open_rule(rule), icon="ui/rules", kind="icon"),
            Button("Save and leave", self._save_and_leave, icon="ui/home"),
        ]

    def backdrop(self, chapter: int) -> Backdrop:
        return Backdrop.of(self.journey.campaign.maps[max(0, chapter)])

    def _write(self) -> None:
        progress = self.journey.progress
        id = progress.id
        journeys.save(self.journey)
        if progress.id != id:
            self.app.notify(
                f"This journey's save went another way, and is kept. This is branch {progress.branch}."
            )

    def _explain_early_ending(self) -> None:
        campaign = self.journey.campaign
        words = (
            f"{campaign.path} now has only {counted(len(campaign.chapters), 'battle')}, so the journey ends "
            "here. It is saved, and goes on if the battles are put back."
        )
        self.app.message("The campaign has been shortened", words)

    def _save_and_leave(self) -> None:
        try:
            self._write()
            self.app.routes.open_title()
        except FileError as error:
            words = f"{error}. What you have done since the last save would be lost."
            self.app.push(
                Message(self.app, "Leave without saving?", words, ("Leave", self.app.routes.open_title))
            )

    def _battle_under_way(self) -> Match | None:
        if not (id := self.journey.progress.battle):
            return None
        try:
            return records.load(saves.autosave_path(id))
        except FileError as error:
            self.app.refuse(f"The battle under way must be fought again from its start. {error}.")
            self.journey.progress.battle = ""
            return None
