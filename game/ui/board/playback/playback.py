"""Acts out a battle's log, entry by entry. The screen draws `view`, never the live battle."""

from collections import deque
from collections.abc import Callable, Sequence

from game.engine.events import Entry, PostLeft, Provoked, Roused, Triggered
from game.engine.state import State
from game.ui.board.animation import motions
from game.ui.board.animation.animator import Animator, Spotlight
from game.ui.board.camera import Camera
from game.ui.board.pieces.pieces import resting_tilt
from game.ui.board.playback.context import Script, ScriptContext
from game.ui.board.playback.scripts import script
from game.ui.board.playback.spotlights import spotlight_for

_FALL_MS = 240


class Playback:
    def __init__(self, state: State, camera: Camera, shown: int = 0) -> None:
        self.animator = Animator()
        self.speed = 1.0
        """Multiplies the pace. At 0, playback is paused."""
        self.viewed: Callable[[State], State] = lambda state: state
        """What the view makes of each state."""
        self._camera = camera
        self._queue: deque[Entry] = deque()
        self._interrupts: list[tuple[int, Spotlight]] = []
        self._acting: Script | None = None
        self.jump(state, shown)

    @property
    def busy(self) -> bool:
        """Whether the view has still to catch up. Words may go on fading after it has."""
        return bool(self._queue) or self._acting is not None

    def follow(self, log: Sequence[Entry]) -> None:
        """Queue whatever the log has gained since it was last followed, or since `jump`."""
        self._queue.extend(log[self.shown + len(self._queue) :])

    def jump(self, state: State, shown: int) -> None:
        """Show `state` at once, as it is after the log's first `shown` entries."""
        self.view = self.viewed(state.copy())
        self.shown = shown
        self._queue.clear()
        self._interrupts.clear()
        self._acting = None
        self._wait = 0.0
        self.animator.clear()
        self.animator.faces_left.clear()
        self.animator.face_enemies(state)

    def skip(self) -> None:
        """Catch up at once, in silence."""
        self.jump(self._queue[-1].state if self._queue else self.view, self.shown + len(self._queue))
        if active := self.view.creatures.get(self.view.turn.who):
            self._camera.show(active.squares)

    def advance(self, ms: float) -> None:
        left = ms * self.speed
        while left > 0 and self.busy:
            passed = min(left, self._wait)
            self.animator.advance(passed)
            left, self._wait = left - passed, self._wait - passed
            if self._wait <= 0:
                self._go_on()
        self.animator.advance(left)

    def _go_on(self) -> None:
        self._acting = self._acting or self._act(self._queue[0])
        wait = next(self._acting, None)
        if wait is not None:
            self._wait = wait
            return
        self._acting = None
        if not self._queue:
            # The player may have to choose a square now, so the lights come up even in mid-interrupt.
            self._interrupts.clear()
            self.animator.spotlight = None

    def _act(self, entry: Entry) -> Script:
        if isinstance(entry.event, Roused | PostLeft) and self.view.creatures[entry.event.who].released:
            # A person plays it, so its orders never held.
            self._land()
            return
        self._light(entry)
        landed = False
        for wait in script(entry.event, ScriptContext(self.animator, self._camera, entry.state)):
            if wait is None:
                self._land()
                landed = True
            else:
                yield wait
        if not landed:
            self._land()

    def _light(self, entry: Entry) -> None:
        """Keep the spotlight on the innermost interrupt that the entry lies within."""
        spotlight = spotlight_for(entry.event, entry.state)
        within = entry.depth - 1 if isinstance(entry.event, Provoked | Triggered) else entry.depth
        self._interrupts = [(depth, outer) for depth, outer in self._interrupts if depth <= within]
        if spotlight:
            self._interrupts.append((entry.depth, spotlight))
        self.animator.spotlight = self._interrupts[-1][1] if self._interrupts else None
        if self.animator.spotlight:
            named = (getattr(entry.event, field, None) for field in ("who", "target"))
            self.animator.spotlight.lit.update(filter(None, named))

    def _land(self) -> None:
        before, self.view = self.view, self.viewed(self._queue.popleft().state)
        self.shown += 1
        for id, creature in self.view.creatures.items():
            if turned := resting_tilt(before.creatures.get(id, creature)) - resting_tilt(creature):
                self.animator.move(id, _FALL_MS, motions.topple(turned))
