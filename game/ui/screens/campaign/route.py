"""The route: look at what lies below, and choose where to go."""

from functools import partial

from game.campaign.progress import Journey
from game.campaign.run import Place
from game.ui.art import theme
from game.ui.hud import menu_page
from game.ui.hud.seeds import danger_marks
from game.ui.screens.campaign.navigator import JourneyScreen
from game.ui.screens.campaign.parts import loot_reminder, run_facts, supplies_left
from game.ui.screens.campaign.party_cards import hero_in_short
from game.ui.screens.campaign.places import LOOKS, place_details, place_icon
from game.ui.screens.campaign.route_map import RouteMap, Where
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Button,
    Column,
    GridLayout,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    caption,
    heading,
    plates,
)


class RouteScreen(JourneyScreen):
    least_room = (1500, 850)

    def __init__(self, app: Host, journey: Journey) -> None:
        super().__init__(app, journey)
        run = self._run = journey.run
        self._backdrop = self.navigator.backdrop()
        self._open = [Where(len(run.path), place.lane) for place in run.ahead]
        self._chosen = None if self._open[1:] else self._open[0]
        self._pointed: Where | None = None

    def build(self) -> Widget:
        journey, run = self.journey, self._run
        route = self.memo(
            "route",
            (self._chosen, self._pointed),
            partial(RouteMap, journey, self._chosen, self._pointed, self._choose, self._point),
        )
        looking = self._pointed or self._chosen
        if looking:
            place = self._place(looking)
            details = self.memo(
                "place", looking, lambda: Scroll(place_details(journey, place), key=str(looking))
            )
            panel = Panel(details, plates.framed(LOOKS[place.kind].colour), grow=1)
        else:
            panel = Panel(Scroll(self._legend()), plates.framed(theme.FAINT), grow=1)
        right = Column([panel, self.memo("party", None, self._party), self._onward()], gap=12, width=400)
        title = "Choose a battle" if run.ahead[0].recipe else "Choose where to stop"
        score = Label(f"Score {run.score}", 20, theme.GOLD, "title", width=150) if run.score else None
        top = menu_page.banner(
            f"{journey.title}  ·  {run_facts(run)}", title, score, *self.navigator.buttons()
        )
        body = Row([Panel(route, padding=5, grow=1), right], gap=14, align="fill", grow=1)
        return self._backdrop.behind(top, body)

    def on_key(self, name: str) -> bool:
        if name == "esc":
            self._chosen = None
        return name == "esc"

    def _place(self, where: Where) -> Place:
        return next(it for it in self._run.rows[where.row] if it.lane == where.lane)

    def _legend(self) -> Widget:
        hint = "Point at a place to see what waits and where it leads. Click one that is lit, and then go."
        kinds = [Row([place_icon(kind, 22), Label(look.name)]) for kind, look in LOOKS.items()]
        signs = [
            Row([danger_marks(2, 60), Label("Danger, from 1 to 5")]),
            Row([Icon("ui/pack", 18, theme.GOLD), Label("Supplies, which pay for rests and cures")]),
            Row([Icon("ui/star", 18, theme.REACTION), Label("Heroes who advance")]),
        ]
        rows = [
            heading("The way down"),
            Text(hint, 16, theme.SECONDARY),
            caption("Places"),
            GridLayout(kinds, columns=2),
        ]
        return Column([*rows, caption("A battle’s danger and pay"), *signs], gap=10)

    def _party(self) -> Widget:
        progress = self.journey.progress
        stock = supplies_left(progress)
        heroes = GridLayout([hero_in_short(progress, it) for it in progress.party], columns=2, gap=10)
        halt = Button("Rest and share out", self.navigator.halt, icon="commands/short-rest", hotkey="r")
        return Panel(Column([heading("Your party", stock), heroes, loot_reminder(progress), halt]))

    def _onward(self) -> Widget:
        chosen = self._chosen
        if chosen in self._open and chosen:
            place = self._place(chosen)
            label = f"Fight: {place.band}" if place.recipe else f"Go to the {place.title.lower()}"
            return Button(
                label,
                partial(self.navigator.go, place),
                kind="primary",
                px=17,
                height=54,
                hotkey="enter",
                key="go",
            )
        why = "No way leads there from here." if chosen else "First click one of the places that are lit."
        return Button(
            "Go", self.invalidate, kind="primary", px=17, height=54, hotkey="enter", key="go", disabled=why
        )

    def _choose(self, where: Where) -> None:
        # A key may choose one place while the pointer rests on another.
        self._chosen, self._pointed = where, None

    def _point(self, where: Where, over: bool) -> None:
        self._pointed = where if over else None if self._pointed == where else self._pointed
