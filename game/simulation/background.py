"""A simulation that goes on beside a window. A thread does all the waiting, so nothing here does."""

import pickle
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from threading import Event, Thread
from time import perf_counter

from game.engine.state import State
from game.formats.files import FileError
from game.match.match import Match
from game.simulation import runner
from game.simulation.runner import Levels, Result
from game.simulation.simulation_stats import Tally
from game.simulation.transcript import reenact, transcript_of
from game.simulation.workers import WorkerDied, map_in_workers

_Played = tuple[Result, bytes]
_SEED = 1


class _Batch(Thread):
    """Some battles under way. What comes in after it has been dropped goes with it."""

    def __init__(self, work: Callable[[int], _Played], numbers: range) -> None:
        super().__init__(name="simulation")
        self._work, self._numbers = work, numbers
        self.played: deque[_Played] = deque()
        self.stop, self.failure = Event(), ""

    def run(self) -> None:
        jobs = min(runner.cores(), len(self._numbers))
        try:
            for played in map_in_workers(self._work, self._numbers, jobs, self.stop):
                self.played.append(played)
        except WorkerDied:
            self.failure = "A worker process died. Memory may have run out."
        except FileError as error:
            self.failure = f"A bot failed. {error}"
        except Exception as error:  # noqa: BLE001 (nobody would see a thread's fault otherwise)
            self.failure = f"A battle could not be played. {type(error).__name__}: {error}"


class BackgroundSimulation:
    """It counts battles 1, 2, 3… with no gaps, so its figures are always those of `runner.simulate`."""

    def __init__(self, setup: State, levels: Levels) -> None:
        self.setup, self._levels = setup.copy(), dict(levels)
        # Packed now, since the window fills caches in it; and small, since a worker's start waits on it.
        self._work = partial(_play, zlib.compress(pickle.dumps(setup), 1), self._levels)
        self._tally = Tally(self.setup, levels, _SEED)
        self._transcripts: list[bytes] = []
        self._batch: _Batch | None = None
        self._seconds = self._collected_at = 0.0
        self.figures = self._tally.figures(0)
        self.wanted = 0
        self.failure = ""
        """Why it last stopped short, unless it was cancelled."""

    @property
    def running(self) -> bool:
        return self._batch is not None

    @property
    def battles(self) -> int:
        return self._tally.battles

    def play(self, more: int) -> None:
        self.cancel()
        self.wanted, self.failure, self._collected_at = self.battles + more, "", perf_counter()
        self._batch = _Batch(self._work, range(self.battles + 1, self.wanted + 1))
        self._batch.start()

    def collect(self) -> bool:
        """Count what has come in. Says whether anything has changed."""
        if not (batch := self._batch):
            return False
        ended, arrived = not batch.is_alive(), len(batch.played)
        for _ in range(arrived):
            result, transcript = batch.played.popleft()
            self._tally.add(result)
            self._transcripts.append(transcript)
        if arrived:
            now = perf_counter()
            self._seconds, self._collected_at = self._seconds + now - self._collected_at, now
            self.figures = self._tally.figures(self._seconds)
        if ended:
            self._batch, self.failure = None, batch.failure
        return ended or arrived > 0

    def cancel(self) -> None:
        """Stop the workers, and keep what has come."""
        if self._batch:
            self._batch.stop.set()
            self.collect()
        self._batch = None

    def reenactment(self, number: int) -> tuple[Match, Iterator[None]]:
        """A battle that was counted, at its start, and the steps that bring it to its end."""
        match = runner.numbered_match(self.setup, self._levels, _SEED, number)
        return match, reenact(match, self._transcripts[number - 1])


@cache
def _unpacked(setup: bytes) -> State:
    """Once for each worker, so that what the engine and the bots have cached about it stays good."""
    state: State = pickle.loads(zlib.decompress(setup))
    return state


def _play(setup: bytes, levels: Levels, number: int) -> _Played:
    match, result = runner.fight(_unpacked(setup), levels, _SEED, number, snapshots=False)
    return result, transcript_of(match)
