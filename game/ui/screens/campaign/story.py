"""The story before a battle, and the one after the last."""

from functools import lru_cache, partial

from pygame import Surface

from game.campaign.progress import Journey, fresh_hero
from game.engine.creature import Creature
from game.scenario import Scenario
from game.ui.art import theme
from game.ui.board.map_picture import map_picture
from game.ui.hud import Portrait, creature_sheet, menu_page
from game.ui.hud.card import health
from game.ui.screens.campaign.navigator import JourneyNavigator
from game.ui.screens.campaign.parts import difficulty_picker, progress_marks, prose
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    PictureBox,
    Row,
    Scroll,
    Text,
    Widget,
    Wrap,
    caption,
)
from game.ui.words.phrasing import times


class StoryScreen(Screen):
    def __init__(self, app: Host, journey: Journey, scenario: Scenario) -> None:
        super().__init__(app)
        navigator = JourneyNavigator(app, journey)
        self._navigator, self._scenario, self.journey = navigator, scenario, journey
        self._backdrop = menu_page.Backdrop(scenario.map)
        self._field = lru_cache(maxsize=1)(self._draw_field)

    def build(self) -> Widget:
        navigator, scenario, journey = self._navigator, self._scenario, self.journey
        campaign, progress = journey.campaign, journey.progress
        aim = Text(scenario.summary or "Defeat every enemy", 18, theme.GOLD, "bold")
        beaten = "You were beaten here. The party is as it was when it left camp, and the dice will be new."
        words = [
            prose(campaign.chapters[progress.won].story, 20),
            Divider(),
            Row([Icon("ui/victory", 20, theme.GOLD), aim]),
            Text(scenario.briefing_for("blue"), 16, theme.SECONDARY),
            Text(beaten, 16, theme.PROVOCATION) if progress.defeats else None,
            caption("Against you", colour=theme.ENEMY),
            self._enemies(),
        ]
        label = "Try again" if progress.defeats else "To battle"
        fight = Button(
            label, lambda: navigator.deploy(scenario), kind="primary", px=18, hotkey="enter", grow=1
        )
        buttons = Row(
            [
                Button("Back to camp", partial(self.app.routes.open_camp, journey), icon="commands/rest"),
                fight,
            ],
            align="fill",
        )
        rows = [
            Scroll(Column(words, gap=14)),
            difficulty_picker(progress.foes, self._set_foes),
            buttons,
        ]
        party = [
            Row(
                [
                    Portrait(hero),
                    Column([Label(hero.name, 17, face="title"), health(hero, 14)], gap=0, grow=1),
                ],
                grow=1,
            )
            for hero in progress.party
        ]
        field = Panel(
            Column([PictureBox(self._field, grow=1), caption("Your party"), Row(party, gap=20)]), grow=1
        )
        body = Row(
            [field, Panel(Column(rows, gap=14), padding=(26, 22), width=500)], gap=14, align="fill", grow=1
        )
        over = f"{campaign.title}  ·  battle {progress.won + 1} of {len(campaign.chapters)}"
        return self._backdrop.behind(
            menu_page.banner(over, scenario.title, progress_marks(journey), *navigator.buttons()),
            body,
        )

    def _enemies(self) -> Widget:
        setup = self._scenario.setup
        kinds: dict[str, list[Creature]] = {}
        for creature in setup.creatures.values():
            if creature.team != "blue":
                kinds.setdefault(creature.sheet.name or creature.name, []).append(creature)

        def kind(name: str, members: list[Creature]) -> Widget:
            label = Label(times(name, len(members)), 13, theme.SECONDARY)
            sheet = partial(creature_sheet, setup, members[0])
            return Column([Portrait(members[0]), label], gap=2, align="centre", width=68, tip=sheet)

        return Wrap([kind(*pair) for pair in kinds.items()], gap=4)

    def _draw_field(self, size: tuple[int, int]) -> Surface:
        grid = self._scenario.setup.grid
        square = max(1, min(size[0] // grid.width, size[1] // grid.height))
        return map_picture(self._scenario.map, square, self._scenario.setup)

    def _set_foes(self, level: str) -> None:
        self.journey.progress.foes = level
        self._navigator.save()


class EndingScreen(Screen):
    def __init__(self, app: Host, journey: Journey) -> None:
        super().__init__(app)
        navigator = JourneyNavigator(app, journey)
        self._journey = journey
        self._backdrop = navigator.backdrop(len(journey.campaign.chapters) - 1)

    def build(self) -> Widget:
        campaign, progress = self._journey.campaign, self._journey.progress
        heroes = [
            Column(
                [menu_page.miniature(hero, 140), Label(hero.name, 18, face="title")], gap=0, align="centre"
            )
            for hero in progress.party
        ]
        dead = [fresh_hero(campaign, kind).name for kind in progress.dead if kind in campaign.roster]
        rows = [
            Label(campaign.title, 12, theme.GOLD, "caps", align="centre"),
            Label("The end", 40, face="title", align="centre"),
            Scroll(prose(campaign.chapters[-1].aftermath, 20)),
            Wrap(heroes, justify="centre"),
            Text(f"In memory of {', '.join(dead)}.", 17, theme.SECONDARY, "serif", align="centre")
            if dead
            else None,
            Row(
                [Button("Title screen", self.app.routes.open_title, kind="primary", hotkey="enter")],
                justify="centre",
            ),
        ]
        return self._backdrop.behind(Anchor(Panel(Column(rows, gap=14), padding=(44, 30), width=820), grow=1))
