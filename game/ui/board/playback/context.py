"""What the script of an event has to work with.

A script is a generator. It starts motions, effects and sounds, yields the milliseconds to wait, and yields
`LAND` at the moment when the board should take on the state after the event.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from pygame import Vector2

from game.engine.checks import Roll
from game.engine.creature import Creature
from game.engine.events import Event
from game.engine.state import State
from game.ui.art import sound, theme
from game.ui.art.theme import Colour
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.floating_text import READ_MS, SETTLE_MS, FloatingText, die, words
from game.ui.board.camera import Camera
from game.ui.board.pieces.pieces import chest, crown, resting_tilt

LAND = None
LUNGE_MS, FLASH_MS = 160, 80
_REMARK_MS = 240
Script = Iterator[float | None]


@dataclass(frozen=True)
class ScriptContext:
    animator: Animator
    camera: Camera
    before: State
    after: State
    upcoming: Event | None
    """The next in the log, if it has been reached."""

    def __getitem__(self, creature: str) -> Creature:
        return self.after.creatures[creature]

    def watch(self, *creatures: str) -> Script:
        """Bring these into view, and give the camera a moment if it has to move."""
        self.camera.show(square for creature in creatures for square in self[creature].squares)
        if self.camera.moving:
            yield 220

    def face(self, creature: str, point: Vector2) -> None:
        if across := point.x - chest(self[creature]).x:
            self.animator.faces_left[creature] = across < 0

    def say(
        self, creature: str, wording: str, colour: Colour = theme.TEXT, icon: str = "", px: int = 19
    ) -> None:
        self.animator.float_text(FloatingText(self._over(creature), words(wording, colour, px, icon)))

    def count(self, creature: str, amount: str, colour: Colour, px: int) -> None:
        """Hit points lost or gained, which keep their place longer than words do."""
        self.animator.float_text(
            FloatingText(self._over(creature), words(amount, colour, px, ""), 2 * READ_MS)
        )

    def remark(
        self, creature: str, wording: str, colour: Colour = theme.TEXT, icon: str = "", px: int = 19
    ) -> None:
        """Say it when the creature has walked to where it belongs, and hold up nobody else."""
        self.animator.queue(creature, _REMARK_MS, lambda: self.say(creature, wording, colour, icon, px))

    def roll(self, creature: str, roll: Roll) -> Script:
        if roll.dice:
            sound.play("dice")
            colour = theme.SUCCESS if roll.success else theme.SECONDARY
            total = f"{roll.total} vs {roll.against}"
            picture = die(roll.natural, total, colour)
            self.animator.float_text(FloatingText(self._over(creature), picture, SETTLE_MS + READ_MS))
            yield SETTLE_MS

    def _over(self, creature: str) -> Vector2:
        """Words stay clear of a figure while it falls."""
        now = self[creature]
        was = self.before.creatures.get(creature, now)
        return crown(was if was.at == now.at and resting_tilt(was) < resting_tilt(now) else now)
