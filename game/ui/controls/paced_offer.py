"""The offer under the pointer, worked out a slice at a time so that no frame waits for it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import perf_counter

from game.engine.queries.workings import Unfinished
from game.ui.controls.offer import Offer

_SLICE_SECONDS = 0.006
_BRIEF_SECONDS = 0.003
"""What a frame can spare if it must also lay out the panels."""
_STALE_FRAMES = 6
"""For so long the last offer's look stands in for one that is not ready, so that nothing flickers."""


class PacedOffer:
    def __init__(self) -> None:
        self.thinking = False
        """While it is, what is shown holds no commands."""
        self._offer: Offer | None = None
        self._stand_in, self._frames_waited = Offer(), 0
        self._next_slice, self._deadline = _BRIEF_SECONDS, inf

    def is_late(self) -> bool:
        """For the `Router`. Outside `think` it never is."""
        return perf_counter() > self._deadline

    def move(self, *, onto_creature: bool) -> None:
        """The pointer means something else. Marking a creature's threats is enough work for one frame."""
        if self._offer and not self.thinking:
            self._stand_in = replace(self._offer, commands=(), refusal=None)
        self._offer, self._next_slice = None, 0 if onto_creature else _BRIEF_SECONDS

    def forget(self) -> None:
        self._offer, self._stand_in = None, Offer()

    def think(self, work_out: Callable[[], Offer]) -> bool:
        """Once a frame. Says whether there is something new to show."""
        if self._offer and not self.thinking:
            return False
        began, seconds, self._next_slice = perf_counter(), self._next_slice, _SLICE_SECONDS
        if seconds and not self._offer:
            self._deadline = began + seconds
            with suppress(Unfinished):
                self._offer = work_out()
            self._deadline = inf
        self.thinking = not self._offer or perf_counter() - began > _BRIEF_SECONDS
        self._frames_waited = self._frames_waited + 1 if self.thinking else 0
        if self._frames_waited == _STALE_FRAMES:
            self._stand_in = Offer()
        return self._frames_waited in (0, _STALE_FRAMES)

    def shown(self, work_out: Callable[[], Offer]) -> Offer:
        """Unless `think` has begun on it, it is worked out at once."""
        if self.thinking:
            return self._stand_in
        self._offer = self._offer or work_out()
        return self._offer
