"""Acts out a battle's log, entry by entry. The screen draws `view`, never the live battle."""

from collections import deque
from collections.abc import Callable, Sequence

from game.engine.events import Entry, PostLeft, Provoked, Roused, Triggered
from game.engine.state import State
from game.ui.board.animation.animator import Animator, Spotlight
from game.ui.board.camera import Camera
from game.ui.board.playback import harm_scripts, pace
from game.ui.board.playback.context import Script, ScriptContext
from game.ui.board.playback.scripts import script
from game.ui.board.playback.spotlights import spotlight_for

_LINGER_MS = 100
"""The computer answers within this, so a spotlight lasts through the questions of its interrupt."""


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
        """Whether the view has still to catch up. Words may fade, and figures walk, after it has."""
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
        self._wait = self._idle_ms = 0.0
        self._pace = 1.0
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
            passed = min(left, self._wait / self._pace)
            self.animator.advance(passed * self._pace)
            self._wait = self._wait - passed * self._pace if passed == left else 0
            left, self._idle_ms = left - passed, 0
            if self._wait <= 0:
                self._go_on()
        self._idle_ms += left
        if self._idle_ms > _LINGER_MS:
            # The player may have to choose a square now, so the lights come up even in mid-interrupt.
            self.animator.spotlight = None
        self.animator.advance(left)

    def _go_on(self) -> None:
        self._acting = self._acting or self._act(self._queue[0])
        if (wait := next(self._acting, None)) is None:
            self._acting = None
        else:
            self._wait = wait

    def _act(self, entry: Entry) -> Script:
        if isinstance(entry.event, Roused | PostLeft) and self.view.creatures[entry.event.who].released:
            # A person plays it, so its orders never held.
            self._land()
            return
        self._pace = 1
        upcoming = self._queue[1].event if len(self._queue) > 1 else None
        context = ScriptContext(self.animator, self._camera, self.view, entry.state, upcoming)
        fallen = pace.is_turn_of_the_fallen(entry, self.view)
        if not (fallen or pace.is_quiet(entry)):
            yield self.animator.walking_ms
        self._pace = pace.pace_of(entry)
        self._light(entry)
        landed = False
        for wait in (harm_scripts.befell_the_fallen if fallen else script)(entry.event, context):
            if wait is None:
                self._land()
                landed = True
                harm_scripts.change_postures(context)
            else:
                yield wait
        if not landed:
            self._land()
            harm_scripts.change_postures(context)
        if not self._queue and self.view.turn.actions and self.animator.is_walking(self.view.turn.who):
            # The rest of a plan must not be sent, beyond undoing, while its first move is still being shown.
            yield self.animator.backlog_ms(self.view.turn.who)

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
        self.view = self.viewed(self._queue.popleft().state)
        self.shown += 1
