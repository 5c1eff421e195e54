"""A simulation that goes on beside a window. Nothing here waits."""

from functools import partial
from threading import Event, Thread

from game.engine.state import State
from game.simulation import runner
from game.simulation.runner import Levels, Result
from game.simulation.workers import map_in_workers


class BackgroundSimulation:
    def __init__(self, setup: State, levels: Levels, seed: int = 1) -> None:
        self.setup, self.levels, self.seed = setup.copy(), levels, seed
        self.results: list[Result] = []
        self.running, self._stop = False, Event()

    def play(self, battles: int) -> None:
        self.running = True
        Thread(target=self._collect, args=(range(1, battles + 1),)).start()

    def cancel(self) -> None:
        self._stop.set()

    def _collect(self, numbers: range) -> None:
        work = partial(runner.result_of, self.setup, self.levels, self.seed)
        for result in map_in_workers(work, numbers, runner.cores(), self._stop):
            self.results.append(result)
        self.running = False
