"""Whatever is in motion on the board just now, on one clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pygame import Rect, Surface, Vector2

from game.engine.state import Lying, State
from game.ui.art.theme import Colour
from game.ui.board.animation.floating_text import FloatingText
from game.ui.board.animation.text_layer import TextLayer
from game.ui.board.camera import Camera

T = TypeVar("T")
_FADE_MS = 140
_SLACK_MS = 1e-6


@dataclass
class Pose:
    """How a figure differs from standing still. Distances are in squares."""

    slide: Vector2 = field(default_factory=Vector2)
    """Moves the base too."""
    lean: Vector2 = field(default_factory=Vector2)
    """Moves the body alone."""
    tilt: float = 0
    """Degrees, backwards."""
    flash: Colour | None = None


Motion = Callable[[Pose, float], None]
"""Changes a pose, given how far the motion has got from 0 to 1."""
VisualEffect = Callable[[Surface, Camera, float], None]
"""Draws one frame, given how far the effect has got from 0 to 1."""


@dataclass(frozen=True)
class Spotlight:
    """An interrupt: the board dims, but for those who take part."""

    interrupter: str
    lit: set[str]
    title: str
    reason: str
    colour: Colour


@dataclass(frozen=True)
class _Timed(Generic[T]):
    start: float
    ms: float
    what: T
    owner: str = ""
    on_floor: bool = False


@dataclass(frozen=True)
class _Cue:
    at: float
    call: Callable[[], object]


class Animator:
    def __init__(self) -> None:
        self.now = 0.0
        self.reduced_motion = False
        self.faces_left: dict[str, bool] = {}
        self.spotlight: Spotlight | None = None
        self.dimness = 0.0
        self.thrown: Lying | None = None
        """A weapon that the state already has on the ground, though it is still to be seen flying there."""
        self._motions: list[_Timed[Motion]] = []
        self._effects: list[_Timed[VisualEffect]] = []
        self._texts = TextLayer()
        self._cues: list[_Cue] = []
        self._free_at: dict[str, float] = {}
        self._arrives_at: dict[str, float] = {}

    @property
    def active(self) -> bool:
        return bool(self._motions or self._effects or self._texts or self._cues or self.dimness)

    @property
    def walking_ms(self) -> float:
        """How long until everyone is seen where the state has them."""
        return max(self._arrives_at.values(), default=self.now) - self.now

    def is_walking(self, creature: str) -> bool:
        return creature in self._arrives_at

    def backlog_ms(self, creature: str) -> float:
        """How long until it has done all that was queued for it."""
        return self._free_at.get(creature, self.now) - self.now

    def later(self, ms: float, call: Callable[[], object]) -> None:
        if ms > 0:
            self._cues.append(_Cue(self.now + ms, call))
        else:
            call()

    def queue(self, creature: str, ms: float, begin: Callable[[], object]) -> None:
        """Call `begin` once the creature is free, and keep it busy for `ms`. Nobody else need wait."""
        if self.reduced_motion:
            begin()
        else:
            self.later(backlog := self.backlog_ms(creature), begin)
            self._free_at[creature] = self.now + backlog + ms

    def walk(self, creature: str, ms: float, stride: Motion, begin: Callable[[], object]) -> None:
        """Queue a stride. Until it begins, it holds the figure where it starts from."""
        start = self.now + self.backlog_ms(creature)
        self.queue(creature, ms, begin)
        if not self.reduced_motion:
            self._motions.append(_Timed(start, ms, stride, creature))
            self._arrives_at[creature] = start + ms

    def move(self, creature: str, ms: float, motion: Motion) -> None:
        if not self.reduced_motion:
            self._motions.append(_Timed(self.now, ms, motion, creature))

    def show(self, ms: float, effect: VisualEffect, delay: float = 0, *, on_floor: bool = False) -> None:
        """Decoration, which reduced motion leaves out. It is drawn over the figures, unless `on_floor`."""
        if not self.reduced_motion:
            self._effects.append(_Timed(self.now + delay, ms, effect, on_floor=on_floor))

    def float_text(self, text: FloatingText) -> None:
        """Information, which reduced motion holds still."""
        self._texts.add(text, self.now)

    def face_enemies(self, state: State) -> None:
        """Turn everyone to the nearest enemy. Between equals, or in mid-walk, a figure stays as it is."""
        standing = [
            (*creature.at, creature.team) for creature in state.creatures.values() if creature.conscious
        ]
        for id, creature in state.creatures.items():
            if id in self._arrives_at:
                continue
            (x, y), left = creature.at, self.faces_left.get(id, False)
            sides = [
                ((across - x) ** 2 + (down - y) ** 2, across > x if left else across < x)
                for across, down, team in standing
                if team != creature.team
            ]
            _, nearest_is_behind = min(sides, default=(0, False))
            self.faces_left[id] = not left if creature.can_act and nearest_is_behind else left

    def advance(self, ms: float) -> None:
        self.now += ms
        self._motions = [timed for timed in self._motions if self._progress(timed) < 1]
        self._effects = [timed for timed in self._effects if self._progress(timed) < 1]
        self._texts.expire(self.now)
        now = self.now + _SLACK_MS
        self._free_at = {id: at for id, at in self._free_at.items() if at > now}
        self._arrives_at = {id: at for id, at in self._arrives_at.items() if at > now}
        due = sorted((cue for cue in self._cues if cue.at <= now), key=lambda cue: cue.at)
        self._cues = [cue for cue in self._cues if cue.at > now]
        for cue in due:
            cue.call()
        self.dimness = max(0, min(1, self.dimness + ms / _FADE_MS * (1 if self.spotlight else -1)))

    def clear(self) -> None:
        self._motions, self._effects, self._texts = [], [], TextLayer()
        self._cues, self._free_at, self._arrives_at = [], {}, {}
        self.spotlight, self.dimness, self.thrown = None, 0, None

    def poses(self) -> dict[str, Pose]:
        """For those who are in motion."""
        poses: dict[str, Pose] = {}
        for timed in self._motions:
            timed.what(poses.setdefault(timed.owner, Pose()), max(0, self._progress(timed)))
        return poses

    def draw_effects(self, surface: Surface, camera: Camera, *, on_floor: bool) -> None:
        for timed in self._effects:
            if timed.start <= self.now and timed.on_floor == on_floor:
                timed.what(surface, camera, self._progress(timed))

    def draw(self, surface: Surface, camera: Camera, caption: Sequence[Rect] = ()) -> None:
        """Words keep clear of a spotlight's `caption`."""
        self.draw_effects(surface, camera, on_floor=False)
        self._texts.draw(
            surface, camera, self.now, caption if self.spotlight else (), still=self.reduced_motion
        )

    def _progress(self, timed: _Timed[T]) -> float:
        return (self.now - timed.start) / timed.ms
