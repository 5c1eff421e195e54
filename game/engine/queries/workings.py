"""Remembers the parts of an answer, so that a long question can be broken off and asked again."""

from collections.abc import Callable, Generator, Hashable
from typing import Any, TypeVar

from game.engine.checks import Refusal

T = TypeVar("T")
Work = Generator[None, None, T]
"""A long job that yields every millisecond or so, and returns its answer."""


class Unfinished(Exception):
    """Time is up. Ask the same question again, and it goes on from where it stopped."""


def never() -> bool:
    return False


class Workings:
    """`is_late` is asked only after some new work, so every asking gets further."""

    def __init__(self, is_late: Callable[[], bool] = never) -> None:
        self.is_late = is_late
        self._done: dict[Hashable, Any] = {}
        self._begun: dict[Hashable, Work[Any]] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` returns, or the `Refusal` that it raises."""
        if key not in self._done:
            try:
                self._done[key] = work()
            except Refusal as refused:
                self._done[key] = refused.with_traceback(None)
            self._break_off_if_late()
        found: T | Refusal = self._done[key]
        if isinstance(found, Refusal):
            raise found.with_traceback(None)
        return found

    def search(self, key: Hashable, begin: Callable[[], Work[T]]) -> T:
        """As `once`, for work that may be broken off wherever it yields."""

        def go_on() -> T:
            steps = self._begun.pop(key, None) or begin()
            try:
                while True:
                    next(steps)
                    if self.is_late():
                        self._begun[key] = steps
                        raise Unfinished
            except StopIteration as end:
                found: T = end.value
                return found

        return self.once(key, go_on)

    def _break_off_if_late(self) -> None:
        if self.is_late():
            raise Unfinished
