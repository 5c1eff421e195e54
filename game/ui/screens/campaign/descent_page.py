"""A descent's front page: the run under way, a new one, and those that are over."""

from functools import partial

from game.campaign import history, saves
from game.campaign.descent_file import Stage
from game.campaign.file import Campaign
from game.campaign.last_played import last_played
from game.campaign.progress import Journey, fresh_hero
from game.formats.files import FileError
from game.ui.art import theme
from game.ui.hud import Portrait, menu_page
from game.ui.screens.campaign import scenes
from game.ui.screens.campaign.navigator import JourneyNavigator
from game.ui.screens.campaign.parts import fate_of, party_at_the_end, prose, run_facts, unlocks
from game.ui.screens.campaign.party_cards import hero_in_short
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Box,
    Button,
    Clickable,
    Column,
    GridLayout,
    Icon,
    Label,
    Panel,
    PictureBox,
    Row,
    Scroll,
    Stack,
    Text,
    Widget,
    caption,
    heading,
    plates,
)
from game.ui.words.phrasing import counted, supplies


class DescentScreen(Screen):
    least_room = (1400, 790)

    def __init__(self, app: Host, campaign: Campaign) -> None:
        super().__init__(app)
        assert campaign.descent
        self._campaign, self._descent = campaign, campaign.descent
        found = menu_page.load_each(saves.newest_first(), partial(saves.load_if_of, campaign)).values()
        self._unreadable = [it for it in found if isinstance(it, FileError)]
        self._runs = [it for it in found if isinstance(it, Journey) and it.progress.run]
        unfinished, last = [it for it in self._runs if not it.finished], last_played()
        last_id = last.progress.id if isinstance(last, Journey) else ""
        self._going = next(
            (it for it in unfinished if it.progress.id == last_id), unfinished[0] if unfinished else None
        )
        self._past = [it for it in self._runs if it is not self._going]
        self._best = max((it for it in self._runs if it.finished), key=lambda it: it.run.score, default=None)
        self._backdrop = scenes.backdrop_of(self._descent.stages[0].theme)

    def build(self) -> Widget:
        campaign, going = self._campaign, self._going
        heroes = [menu_page.miniature(fresh_hero(campaign, kind), 116) for kind in campaign.party[:4]]
        begin = partial(self.app.routes.open_party, campaign)
        left = [
            Scroll(Column([prose(campaign.summary), self._stages()], gap=16)),
            self._under_way(going) if going else Row(heroes, gap=0, justify="centre"),
            Button("New run", begin, px=16, hotkey="n")
            if going
            else Button("New run", begin, kind="primary", px=18, hotkey="enter"),
            self._next_unlock(),
        ]
        panels = [
            Panel(Column(left, gap=14), padding=(28, 24), width=540),
            Panel(self.memo("history", None, self._history), padding=(22, 20), width=790)
            if self._past or self._unreadable
            else None,
        ]
        top = menu_page.banner("Five-Foot Step", campaign.title, Button("Back", self.app.pop, hotkey="esc"))
        page = Row(panels, gap=16, align="fill", height=min(690, self.room[1] - 120))
        return self._backdrop.behind(top, Anchor(page, grow=1))

    def _stages(self) -> Widget:
        def strip(stage: Stage) -> Widget:
            words = [
                Label(stage.name, 19, scenes.COLOURS[stage.theme], "title", grow=1),
                Label(counted(stage.battles, "battle"), 15),
            ]
            return Stack(
                [PictureBox(partial(scenes.strip, stage.theme)), Row(words, padding=(14, 0))],
                height=60 if self._going else 88,
            )

        return Column(list(map(strip, self._descent.stages)), gap=3)

    def _under_way(self, journey: Journey) -> Widget:
        progress, navigator = journey.progress, JourneyNavigator(self.app, journey)
        question = Message(
            self.app,
            "Abandon this run?",
            "It ends here, and goes into the history with the score that it has.",
            ("Abandon", navigator.abandon),
        )
        rows = [
            caption(f"{fate_of(journey)}  ·  {supplies(progress.supplies)}", colour=theme.GOLD),
            Label(run_facts(journey.run), 14, theme.SECONDARY),
            GridLayout(
                [hero_in_short(progress, hero) for hero in progress.party],
                columns=2 if len(progress.party) < 5 else 3,
                gap=10,
            ),
            Row(
                [
                    Button("Abandon", partial(self.app.push, question)),
                    Button("Continue", navigator.resume, kind="primary", px=18, hotkey="enter", grow=1),
                ],
                align="fill",
            ),
        ]
        return Box(Column(rows), plates.INSET, padding=14)

    def _next_unlock(self) -> Widget | None:
        wins = history.wins(self._runs)
        needed = [*self._descent.locked.values(), *(it.wins for it in self._descent.outfits)]
        if not (win := min((it for it in needed if it > wins), default=0)):
            return None
        when = "Your next win unlocks " if win == wins + 1 else f"{win - wins} more wins unlock "
        names = unlocks(self._campaign, history.unlocked_by(self._campaign, win))
        return Row([Icon("ui/lock", 18, theme.GOLD), Text([when, names, "."], 15, theme.SECONDARY, grow=1)])

    def _history(self) -> Widget:
        rows = [*map(menu_page.unreadable, self._unreadable), *map(self._row, self._past)]
        tally = f"{history.wins(self._runs)} won of {len({it.run.id for it in self._past})}"
        title = heading("Past runs", Label(tally, 15, theme.SECONDARY))
        return Column([title, Scroll(Column(rows, gap=6))], gap=12)

    def _row(self, journey: Journey) -> Widget:
        run, progress, routes = journey.run, journey.progress, self.app.routes
        colour = {"won": theme.GOLD, "": theme.ALLY}.get(run.fate, theme.TEXT)
        facts = [run.began, run_facts(run), f"branch {progress.branch}" if progress.branch else ""]
        words = [
            Label(fate_of(journey), 17, colour, "title"),
            Label("  ·  ".join(filter(None, facts)), 14, theme.SECONDARY),
        ]
        best = (
            Label("Best", 12, theme.GOLD, "caps", align="end")
            if journey is self._best and run.score
            else None
        )
        width = 40 if len(self._campaign.party) <= 4 else 28
        row = [
            Row(
                [Portrait(hero, width=width, height=46, tip=hero.name) for hero in party_at_the_end(journey)],
                gap=3,
                width=(width + 3) * len(self._campaign.party),
            ),
            Column(words, gap=0, grow=1),
            Column([best, Label(str(run.score), 22, colour, "title", align="end")], gap=0, width=70),
            Button(
                "Play this seed again",
                partial(routes.open_party, self._campaign, progress),
                icon="ui/reset",
                kind="icon",
            ),
        ]
        show = (
            partial(routes.open_ending, journey, past=True)
            if run.fate
            else partial(routes.resume_journey, journey)
        )
        return Clickable(Row(row, gap=12), show, key=f"run {progress.id}")
