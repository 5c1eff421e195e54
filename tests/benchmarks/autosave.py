"""How long an autosave takes late in a long battle: `python -m tests.benchmarks.autosave`."""

import os
import statistics
import tempfile
import time

from game.match import records, saves
from tests.match.records.skirmish import play, skirmish


def timed(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def main():
    match = play(skirmish(1, max_hp=9999), 1000)
    path = saves.autosave(match)
    encoding, writing = [], []
    for _ in range(100):
        play(match, 1)
        encoding.append(timed(lambda: records.encode(match)))
        play(match, 1)
        writing.append(timed(lambda: saves.autosave(match)))
    print(f"{len(match.inputs)} commands, {len(match.log)} events, {path.stat().st_size // 1000} kB")
    print(
        f"median ms to encode {statistics.median(encoding):.1f}, to autosave {statistics.median(writing):.1f}"
    )
    print(f"ms to load {timed(lambda: records.load(path)):.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FIVEFOOT_DATA"]:
        main()
