"""The end of a campaign, or of a run with its story and its score."""

from functools import partial

from game.campaign import chronicle, history
from game.campaign.progress import Journey, fresh_hero
from game.campaign.run import Deed, Run
from game.content.descriptions import in_words, signed
from game.engine.creature import Creature
from game.ui.art import theme
from game.ui.hud import Portrait, menu_page
from game.ui.hud.seeds import copy_button
from game.ui.screens.campaign.navigator import JourneyScreen
from game.ui.screens.campaign.parts import fate_of, party_at_the_end, prose, run_facts, unlocks
from game.ui.screens.campaign.party_cards import sheet_tip
from game.ui.screens.campaign.places import place_icon
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Anchor,
    Box,
    Button,
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Widget,
    heading,
    plates,
    strong,
)
from game.ui.words.phrasing import number

_HEADLINES = {"won": "Out the other side", "lost": "The run ends here", "abandoned": "Turned back"}
_TURNED_BACK = (
    "You look at the way down, and at one another. Nobody says anything, and everybody starts packing."
)
_SCORING = (
    f"A victory scores {chronicle.FOR_A_VICTORY}, with {chronicle.FOR_EACH_DANGER} for each mark of "
    f"danger and {chronicle.FOR_A_ROUND_SAVED} for each round short of {chronicle.USUAL_ROUNDS}. "
    f"A death costs {-chronicle.FOR_A_DEATH}. The last battle adds {chronicle.FOR_THE_BOSS}, and "
    f"{chronicle.FOR_A_SUPPLY_LEFT} for each supply left."
)


class EndingScreen(JourneyScreen):
    """One that is `past` lies over the history, and goes back to it."""

    def __init__(self, app: Host, journey: Journey, *, past: bool = False) -> None:
        super().__init__(app, journey)
        self._past, self._backdrop = past, self.navigator.backdrop()
        self._unlocked = history.unlocked_by_run(journey) if journey.progress.run else []

    def build(self) -> Widget:
        if run := self.journey.progress.run:
            panels = [
                Panel(self._fate(run), padding=(34, 26), grow=1),
                Panel(_story(run), padding=(24, 20), width=620),
            ]
            page = Row(
                panels,
                gap=14,
                align="fill",
                width=min(1400, self.room[0] - 56),
                height=min(800, self.room[1] - 40),
            )
            return self._backdrop.behind(Anchor(page, grow=1))
        home = Button("Title screen", self.app.routes.open_title, kind="primary", hotkey="enter")
        rows = [
            *self._titles(self.journey.campaign.title, "The end"),
            Scroll(prose(self.journey.campaign.chapters[-1].aftermath, 20)),
            self._party(),
            Row([home], justify="centre"),
        ]
        return self._backdrop.behind(Anchor(Panel(Column(rows, gap=14), padding=(44, 30), width=820), grow=1))

    def _titles(self, over: str, title: str) -> list[Widget]:
        return [
            Label(over, 12, theme.GOLD, "caps", align="centre"),
            Label(title, 40, face="title", align="centre"),
        ]

    def _fate(self, run: Run) -> Widget:
        journey, routes = self.journey, self.app.routes
        assert journey.campaign.descent
        words = {"won": journey.campaign.descent.victory, "lost": journey.campaign.descent.defeat}.get(
            run.fate, _TURNED_BACK
        )
        news = Text(["Unlocked: ", unlocks(journey.campaign, self._unlocked)], 18)
        unlocked = Box(
            Row([Icon("ui/victory", 22, theme.GOLD), news], justify="centre"),
            plates.tinted(theme.GOLD),
            padding=10,
        )
        if self._past:
            onward = Button("Back", self.app.pop, kind="primary", hotkey="esc")
        else:
            onward = Button("Past runs", self._to_the_history, kind="primary", hotkey="enter")
        buttons = [
            None if self._past else Button("Title screen", routes.open_title, icon="ui/home"),
            Button(
                "Play this seed again",
                partial(routes.open_party, journey.campaign, journey.progress),
                icon="ui/reset",
            ),
            copy_button(self.app, lambda: f"seed {run.seed}"),
            Spacer(),
            onward,
        ]
        rows = [
            Column(
                [
                    *self._titles(journey.title, _HEADLINES[run.fate]),
                    Text(
                        f"{fate_of(journey)}  ·  {run_facts(run)}  ·  {run.outfit}",
                        15,
                        theme.SECONDARY,
                        align="centre",
                    ),
                ],
                gap=2,
            ),
            Scroll(Column([prose(words, 19), self._party()], gap=22)),
            unlocked if self._unlocked else None,
            Row(buttons),
        ]
        return Column(rows, gap=16)

    def _party(self) -> Widget:
        campaign, progress = self.journey.campaign, self.journey.progress

        def figure(hero: Creature) -> Widget:
            known = campaign.catalogue.advances
            notes = [known[id].name for id in hero.sheet.advances if id in known]
            player = Label(progress.people[hero.id], 14, theme.ALLY, "bold") if progress.players else None
            parts = [
                Portrait(hero, width=side - 24, height=side - 12)
                if lost
                else menu_page.miniature(hero, side),
                Label(hero.name, 18, face="title"),
                player,
                Text("\n".join(notes), 14, theme.SECONDARY, align="centre") if notes else None,
            ]
            return Column(
                parts, gap=0, align="centre", width=side + 12, tip=None if lost else sheet_tip(hero)
            )

        lost = bool(progress.run and progress.run.fate == "lost")
        side = 140 if len(progress.party) <= 4 else 92
        dead = [fresh_hero(campaign, kind).name for kind in progress.dead if kind in campaign.roster]
        memory = Text(f"In memory of {in_words(dead)}.", 17, theme.SECONDARY, "serif", align="centre")
        heroes = Row(
            list(map(figure, party_at_the_end(self.journey))), justify="centre", align="start", gap=4
        )
        return Column([heroes, memory if dead else None], gap=14)

    def _to_the_history(self) -> None:
        self.app.routes.open_title()
        self.app.routes.open_campaign(self.journey.campaign)


def _story(run: Run) -> Widget:
    def line(deed: Deed) -> Widget:
        words = Text([strong(deed.title), "  ", deed.text], 15, theme.SECONDARY, grow=1)
        points = Label(
            signed(deed.points) if deed.points else "", 17, theme.GOLD, "bold", align="end", width=56
        )
        return Row([place_icon(deed.kind, 22), words, points], gap=12)

    deeds = list(map(line, run.deeds)) or [Text("Nothing had happened yet.", 16, theme.SECONDARY)]
    points = number(sum(deed.points for deed in run.deeds))
    sums = f"{points} points, at {run.score_percent}% for {run.difficulty}"
    score = Row([Text(sums, 17, grow=1), Label(f"Score {run.score}", 32, theme.GOLD, "title")])
    return Column(
        [
            heading("The story"),
            Scroll(Column(deeds, gap=9)),
            Divider(),
            score,
            Text(_SCORING, 13, theme.SECONDARY),
        ],
        gap=10,
    )
