"""Puts off Python's full garbage collections, which take a tenth of a second, until nobody would notice."""

import gc

_QUIET_SECONDS = 1.5
_DUE, _OVERDUE = 10, 300
"""In collections of the middle generation: when Python would make a full one, and when it now must."""


class Collector:
    def __init__(self) -> None:
        self._usual, self._quiet = gc.get_threshold(), 0.0
        gc.set_threshold(*self._usual[:2], _OVERDUE)

    def disturb(self) -> None:
        """There is input, or something is moving."""
        self._quiet = 0

    def rest(self, seconds: float) -> None:
        self._quiet += seconds
        if self._quiet >= _QUIET_SECONDS:
            self.catch_up()

    def catch_up(self) -> None:
        if gc.get_count()[2] >= _DUE:
            gc.collect()

    def close(self) -> None:
        gc.set_threshold(*self._usual)
