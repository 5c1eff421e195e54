"""A simulation's progress and figures."""

from game import ai
from game.scenario import Scenario
from game.simulation.background import BackgroundSimulation
from game.simulation.runner import Levels
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Button, Column, Label, Widget

BATTLES = 100


class SimulationScreen(Screen):
    def __init__(self, app: Host, scenario: Scenario, levels: Levels) -> None:
        super().__init__(app)
        players = {team: levels.get(team) or ai.USUAL for team in scenario.setup.teams}
        self.simulation = BackgroundSimulation(scenario.setup, players)
        self.simulation.play(BATTLES)

    def tick(self) -> None:
        self.invalidate()

    def on_close(self) -> None:
        self.simulation.cancel()

    def build(self) -> Widget:
        results, party = self.simulation.results, self.simulation.setup.teams[0]
        wins = sum(result.outcome.winner == party for result in results)
        rows = [
            Label("How deadly is it?", 28, face="title"),
            Label(f"{len(results)} battles", key="progress"),
            Label(f"{party.title()} wins {wins}", key="verdict"),
            Button("Back", self.app.pop, hotkey="esc"),
        ]
        return Column(rows, padding=16, align="start")
