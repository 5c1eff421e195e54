"""Runs the AI a slice at a time, so that frames go on while it thinks."""

import time

from game import ai
from game.engine.state import State

_SLICE_SECONDS = 0.008


class Thinker:
    def __init__(self) -> None:
        self._thinking: ai.Thinking | None = None

    @property
    def active(self) -> bool:
        return self._thinking is not None

    def start(self, level: str, state: State) -> None:
        self._thinking = ai.think(level, state)

    def stop(self) -> None:
        self._thinking = None

    def think(self) -> ai.Decision | None:
        """The decision, if this slice reaches it."""
        assert self._thinking
        until = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < until:
                next(self._thinking)
        except StopIteration as done:
            self._thinking = None
            decision: ai.Decision = done.value
            return decision
        return None
