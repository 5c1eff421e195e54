"""What the script of an event has to work with.

A script is a generator. It starts motions, effects and sounds, yields the milliseconds to wait, and yields
`LAND` at the moment when the board should take on the state after the event.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from pygame import Vector2

from game.engine.checks import Roll
from game.engine.creature import Creature
from game.engine.state import State
from game.ui.art import sound, theme
from game.ui.art.theme import Colour
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.floating_text import SETTLE_MS, FloatingText, die, words
from game.ui.board.camera import Camera
from game.ui.board.pieces.pieces import chest, crown

LAND = None
LUNGE_MS, FLASH_MS = 160, 80
Script = Iterator[float | None]


@dataclass(frozen=True)
class ScriptContext:
    animator: Animator
    camera: Camera
    after: State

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
        self.animator.float_text(FloatingText(crown(self[creature]), words(wording, colour, px, icon)))

    def roll(self, creature: str, roll: Roll) -> Script:
        if roll.dice:
            sound.play("dice")
            colour = theme.SUCCESS if roll.success else theme.SECONDARY
            total = f"{roll.total} vs {roll.against}"
            self.animator.float_text(FloatingText(crown(self[creature]), die(roll.natural, total, colour)))
            yield SETTLE_MS
