"""Leads a journey from screen to screen, and keeps it saved."""

from contextlib import suppress
from dataclasses import replace

from game.campaign import advancement, battles, descent, way_ahead
from game.campaign import saves as journeys
from game.campaign.progress import Journey
from game.campaign.run import Place, Reward, Run
from game.content.advances import Advance
from game.engine.creature import Creature
from game.engine.state import State
from game.formats.files import FileError
from game.match import records, saves
from game.match.match import Match
from game.scenario import Scenario
from game.ui.hud.menu_page import Backdrop
from game.ui.screens.campaign import scenes
from game.ui.screens.campaign.party_cards import state_of
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Host, OnShow, Screen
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
        elif advancement.waiting(self.journey):
            self.app.routes.open_advance(self.journey)
        elif progress.run:
            self._resume_run(progress.run)
        elif progress.won and not progress.defeats:
            self.app.routes.open_camp(self.journey)
        else:
            self.show_story()

    def _resume_run(self, run: Run) -> None:
        if run.halted:
            self.app.routes.open_camp(self.journey)
        elif not run.pending:
            self.app.routes.open_route(self.journey)
        elif run.place and run.place.recipe:
            self.show_story()
        else:
            self.app.routes.open_stop(self.journey)

    def begin(self) -> None:
        self._go_on(halted=bool(self.journey.progress.loot))

    def go(self, place: Place) -> None:
        if not place.recipe:
            descent.go(self.journey, place)
            self._go_on(halted=place.kind == "camp")
            return
        # A battle that cannot be set up raises here, while there is still a choice.
        trial = replace(self.journey, progress=replace(self.journey.progress))
        descent.go(trial, place)
        scenario = battles.field_ahead(trial)
        descent.go(self.journey, place)
        self.save()
        self.app.routes.open_story(self.journey, scenario)

    def accept(self, reward: Reward | None, hero: Creature | None) -> None:
        descent.accept(self.journey, reward, hero)
        self._go_on(halted=True)

    def advance(self, hero: Creature, advance: Advance) -> None:
        advancement.choose(self.journey, hero, advance)
        self.save()
        if self.journey.progress.run or advancement.waiting(self.journey):
            self.resume()
        else:
            self.app.routes.open_camp(self.journey)

    def halt(self) -> None:
        if self.journey.progress.run:
            self._go_on(halted=True)
        else:
            self.app.routes.open_camp(self.journey)

    def break_camp(self) -> None:
        if self.journey.progress.run:
            self._go_on(halted=False)
        else:
            self.show_story()

    def abandon(self) -> None:
        battle, match = self.journey.progress.battle, self._battle_under_way()
        if match and match.state.outcome:
            battles.conclude(self.journey, match)
        if not self.journey.finished:
            descent.abandon(self.journey)
        self._go_on(halted=False)
        if battle:
            # Or Continue would lead back into it.
            with suppress(OSError):
                saves.autosave_path(battle).unlink()

    def _go_on(self, *, halted: bool) -> None:
        if run := self.journey.progress.run:
            self.journey.progress.run = replace(run, halted=halted)
        self.save()
        self.resume()

    def show_story(self) -> None:
        try:
            self.app.routes.open_story(self.journey, battles.field_ahead(self.journey))
        except FileError as error:
            self.app.message("The next battle cannot be set up", str(error))

    def deploy(self, scenario: Scenario) -> None:
        def fight(setup: State, owners: dict[str, str]) -> None:
            match = battles.engage(self.journey, replace(scenario, setup=setup), owners)
            self.save()
            # Saving may have made it a branch.
            match.journey = journeys.packed(self.journey)
            self.app.routes.open_battle(match)

        sides, owners = battles.sides(self.journey, scenario), battles.owners(self.journey, scenario)
        self.app.routes.open_deployment(scenario, sides, fight, owners)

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

    def backdrop(self) -> Backdrop:
        """Of where the party last fought."""
        journey, maps = self.journey, self.journey.campaign.maps
        if journey.progress.run:
            return scenes.backdrop_of(way_ahead.stage_of(journey, len(journey.run.path) - 1).theme)
        return Backdrop.of(maps[max(0, min(journey.progress.won, len(maps)) - 1)])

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


class JourneyScreen(Screen):
    least_room = (1400, 790)

    def __init__(self, app: Host, journey: Journey) -> None:
        super().__init__(app)
        self.journey, self.navigator = journey, JourneyNavigator(app, journey)

    @property
    def on_show(self) -> OnShow:
        return OnShow((state_of(self.journey.progress.party),), self.journey.campaign.path)
