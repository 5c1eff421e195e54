"""Runs the AI a slice at a time, so that frames go on while it thinks."""

import time
from collections.abc import Generator
from typing import Generic, TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.004


class Thinker(Generic[T]):
    def __init__(self) -> None:
        self._thinking: Generator[None, None, T] | None = None

    @property
    def active(self) -> bool:
        return self._thinking is not None

    def start(self, thinking: Generator[None, None, T]) -> None:
        self._thinking = thinking

    def stop(self) -> None:
        self._thinking = None

    def think(self) -> T | None:
        """The conclusion, if this slice reaches it."""
        assert self._thinking
        until = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < until:
                next(self._thinking)
        except StopIteration as done:
            self._thinking = None
            conclusion: T = done.value
            return conclusion
        return None
