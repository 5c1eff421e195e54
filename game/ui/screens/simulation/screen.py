"""A simulation's progress and figures, and the way to its battles."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter

from game import ai
from game.engine.creature import TEAMS, Team
from game.match.match import Match
from game.scenario import Scenario
from game.simulation.background import BackgroundSimulation
from game.simulation.runner import Levels
from game.ui.art import theme
from game.ui.screens.simulation.charts import RoundsChart
from game.ui.screens.simulation.creature_table import creature_table
from game.ui.screens.simulation.heat_map import HeatMap
from game.ui.screens.simulation.summary import summary
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import Bar, Button, Column, Icon, Label, Panel, Row, Widget, caption, heading

BATTLES = 100
"""How many it plays at first."""
_SLICE_SECONDS = 0.006
_TO_WATCH = {
    "typical": (
        "A typical battle",
        "Of those with the commonest result, the middle one by the party's losses.",
    ),
    "worst": ("The worst battle", "The one with the most of the party dead, then left down, then fallen."),
}


class SimulationScreen(Screen):
    """Not `busy` while the workers are, so the window sleeps between ticks and leaves them the cores."""

    def __init__(self, app: Host, scenario: Scenario, levels: Levels) -> None:
        super().__init__(app)
        self._scenario, self._heat_map = scenario, HeatMap(scenario)
        self._teams = sorted(scenario.setup.teams, key=TEAMS.index)
        self.party = next((team for team in self._teams if not levels.get(team)), self._teams[0])
        players = {team: levels.get(team) or ai.USUAL for team in scenario.setup.teams}
        self.simulation = BackgroundSimulation(scenario.setup, players)
        self._reenacting: tuple[str, Match, Iterator[None]] | None = None
        self.simulation.play(BATTLES)

    @property
    def busy(self) -> bool:
        return self._reenacting is not None

    @property
    def on_show(self) -> OnShow:
        return OnShow((self.simulation.setup,), self._scenario.path)

    def tick(self) -> None:
        if self.simulation.collect():
            self.invalidate()
            if self.simulation.failure:
                self.app.message(
                    "The simulation stopped", f"{self.simulation.failure} The figures so far are kept."
                )

    def update(self, seconds: float) -> None:
        if not self._reenacting:
            return
        (_, match, steps), deadline = self._reenacting, perf_counter() + _SLICE_SECONDS
        for _ in steps:
            if perf_counter() > deadline:
                return
        self._reenacting = None
        self.app.routes.open_replay(match, scenery=self._scenario.map)

    def on_close(self) -> None:
        self.simulation.cancel()

    def on_crash(self) -> str:
        self.simulation.cancel()
        return ""

    def build(self) -> Widget:
        setup, figures = self.simulation.setup, self.simulation.figures
        mean = f": {figures['mean_rounds']:.1f} on average" if figures["battles"] else ""
        lengths = [
            caption(f"Length in rounds{mean}"),
            RoundsChart(figures["rounds"], key="rounds", grow=1),
        ]
        left = [
            Panel(creature_table(setup, figures, self.party, self._party_switch()), grow=1),
            Panel(Column(lengths, gap=4), height=min(170, self.room[1] / 6)),
        ]
        field = [
            heading("Where the blows land", self._heat_map.legend(figures), icon="ui/map"),
            self._heat_map.widget(figures),
            Row([self._watch_button(which) for which in _TO_WATCH]),
        ]
        body = Row([Column(left, gap=12, grow=1), Panel(Column(field), grow=1)], gap=12, align="fill", grow=1)
        return Column(
            [self._top(), summary(setup, figures, self.party), body], gap=12, padding=(16, 12, 16, 16)
        )

    def _top(self) -> Widget:
        simulation = self.simulation
        done, wanted = simulation.battles, simulation.wanted
        if simulation.running:
            words = f"{done:,} of {wanted:,} battles"
            button = Button(
                "Cancel", simulation.cancel, icon="ui/no", tip="Stop, and keep the figures so far."
            )
        else:
            words = (
                f"Stopped at {done:,} of {wanted:,}"
                if done < wanted
                else f"{done:,} battle{'s' * (done != 1)}"
            )
            # It takes twice the battles to narrow an interval by much.
            more = wanted - done or done
            button = Button(
                f"Play {more:,} more", partial(simulation.play, more), icon="ui/plus", key="play more"
            )
        button.width = 190
        parts = [
            Icon("conditions/dead", 28, theme.GOLD),
            Label("How deadly is it?", 28, face="title"),
            Label(self._scenario.title, 17, theme.SECONDARY, grow=1),
            Label(words, 15, face="bold", key="progress"),
            Bar(100 * done / wanted, 100, theme.GOLD, width=220) if simulation.running else None,
            button,
            Button("Back", self.app.pop, hotkey="esc"),
        ]
        return Row(parts, gap=12)

    def _party_switch(self) -> Widget:
        def button(team: Team) -> Widget:
            choose, colour = partial(setattr, self, "party", team), theme.team_colour(team)
            return Button(
                team.title(), choose, selected=team == self.party, colour=colour, px=13, key=f"party {team}"
            )

        return Row([Label("The party is", 14, theme.SECONDARY), *map(button, self._teams)], gap=6)

    def _watch_button(self, which: str) -> Widget:
        (label, tip), number = _TO_WATCH[which], self.simulation.figures["teams"][self.party][which]
        chosen = self._reenacting is not None and self._reenacting[0] == which
        return Button(
            "Setting the stage…" if chosen else f"Watch {label.lower()}",
            partial(self._watch, which, number),
            icon="ui/play",
            key=which,
            tip=tip,
            selected=chosen,
            disabled=None if number else "No battle has ended yet.",
            grow=1,
        )

    def _watch(self, which: str, number: int) -> None:
        (match, steps), scenario = self.simulation.reenactment(number), self._scenario
        match.title = f"{scenario.short_title} · {_TO_WATCH[which][0]}, number {number}"
        match.map, match.summary = scenario.path, scenario.summary
        match.briefing, match.briefings = scenario.briefing, scenario.briefings
        self._reenacting = which, match, steps
