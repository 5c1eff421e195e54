"""The story before a battle."""

from functools import lru_cache

from pygame import Surface

from game.campaign import way_ahead
from game.campaign.progress import Journey
from game.scenario import Scenario
from game.ui.art import theme
from game.ui.board.map_picture import map_picture
from game.ui.hud import menu_page
from game.ui.hud.seeds import danger_line
from game.ui.screens.campaign.navigator import JourneyScreen
from game.ui.screens.campaign.parts import difficulty_picker, enemies, loot_reminder, progress_marks, prose
from game.ui.screens.campaign.party_cards import hero_in_short
from game.ui.screens.campaign.places import reward_lines
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Button,
    Column,
    Divider,
    GridLayout,
    Icon,
    Panel,
    PictureBox,
    Row,
    Scroll,
    Text,
    Widget,
    caption,
)


class StoryScreen(JourneyScreen):
    def __init__(self, app: Host, journey: Journey, scenario: Scenario) -> None:
        super().__init__(app, journey)
        self._scenario = scenario
        self._backdrop = menu_page.Backdrop(scenario.map)
        self._field = lru_cache(maxsize=1)(self._draw_field)

    def build(self) -> Widget:
        navigator, scenario, journey = self.navigator, self._scenario, self.journey
        campaign, progress = journey.campaign, journey.progress
        place = progress.run and progress.run.place
        pay = [line for it in place.rewards for line in reward_lines(journey, it)] if place else []
        # The band is named again below, with its danger.
        summary = scenario.summary.removeprefix(f"{place.band}. ") if place else scenario.summary
        aim = Text(summary or "Defeat every enemy", 18, theme.GOLD, "bold", grow=1)
        beaten = "You were beaten here. The party is as it was when it left camp, and the dice will be new."
        words = [
            *self._opening(),
            Row([Icon("ui/victory", 20, theme.GOLD), aim]),
            Text(scenario.briefing_for("blue"), 16, theme.SECONDARY),
            Text(beaten, 16, theme.PROVOCATION) if progress.defeats else None,
            caption("Against you", colour=theme.ENEMY),
            danger_line(place.band, place.danger) if place else None,
            enemies(scenario.setup),
            caption("Pays", colour=theme.GOLD) if pay else None,
            Column(pay, gap=2) if pay else None,
        ]
        label = "Try again" if progress.defeats else "To battle"
        fight = Button(
            label, lambda: navigator.deploy(scenario), kind="primary", px=18, hotkey="enter", grow=1
        )
        buttons = Row(
            [
                Button(
                    "Rest and share out" if place else "Back to camp",
                    navigator.halt,
                    icon="commands/short-rest",
                ),
                fight,
            ],
            align="fill",
        )
        rows = [
            Scroll(Column(words, gap=14)),
            loot_reminder(progress),
            None if place else difficulty_picker(progress.foes, self._set_foes),
            buttons,
        ]
        party = [hero_in_short(progress, hero) for hero in progress.party]
        field = Panel(
            Column(
                [
                    PictureBox(self._field, grow=1),
                    caption("Your party"),
                    GridLayout(party, columns=max(4, len(party)), gap=20),
                ]
            ),
            grow=1,
        )
        body = Row(
            [field, Panel(Column(rows, gap=14), padding=(26, 22), width=500)], gap=14, align="fill", grow=1
        )
        over = f"{campaign.title}  ·  battle {progress.won + 1} of {journey.length}"
        return self._backdrop.behind(
            menu_page.banner(over, scenario.title, progress_marks(journey), *navigator.buttons()),
            body,
        )

    def _opening(self) -> list[Widget]:
        """In a run, a stage's story comes before its first battle."""
        journey, won = self.journey, self.journey.progress.won
        if not journey.progress.run:
            return [prose(journey.campaign.chapters[won].story, 20), Divider()]
        stage = way_ahead.stage_of(journey, 2 * won)
        if won and stage == way_ahead.stage_of(journey, 2 * won - 1):
            return []
        return [caption(stage.name, colour=theme.GOLD), prose(stage.story, 19), Divider()]

    def _draw_field(self, size: tuple[int, int]) -> Surface:
        grid = self._scenario.setup.grid
        square = max(1, min(size[0] // grid.width, size[1] // grid.height))
        return map_picture(self._scenario.map, square, self._scenario.setup)

    def _set_foes(self, level: str) -> None:
        self.journey.progress.foes = level
        self.navigator.save()
