"""Choices that a seed decides alike on every system, which `random` does not promise."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Lots:
    """Each purpose has its own, so that one choice more does not upset all the others."""

    def __init__(self, *purpose: int | str) -> None:
        self._purpose, self._draws = " ".join(map(str, purpose)), count()

    def below(self, limit: int) -> int:
        return self._number(next(self._draws)) % limit

    def one_in(self, odds: int) -> bool:
        return self.below(odds) == 0

    def choice(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self.below(2**32))

    def favourite(self, ids: Iterable[str]) -> str:
        """Adding an id changes the answer only for the seeds that now favour it."""
        return min(ids, key=self._number)

    def _number(self, draw: int | str) -> int:
        return int.from_bytes(hashlib.blake2s(f"{self._purpose} {draw}".encode(), digest_size=8).digest())
