"""All that is drawn over the battle's board: the base, what is pointed at, and whatever is being asked."""

from game.engine.creature import Creature
from game.engine.state import State
from game.ui.board.overlay.marks import Bracket, Focus, Overlay
from game.ui.board.overlay.pointed import pointed_overlay
from game.ui.controls.controls import Controls
from game.ui.controls.cursor import Cursor
from game.ui.controls.offer import combined
from game.ui.controls.turn_driver import TurnDriver
from game.ui.screens.battle.base_overlay import base_overlay
from game.ui.screens.battle.seat.pointer import SeatPointer
from game.ui.screens.battle.toolbar import Layer


class BoardMarks:
    def __init__(self, turns: TurnDriver, cursor: Cursor, seat: SeatPointer) -> None:
        self._turns, self._cursor, self._seat = turns, cursor, seat
        self.layers: set[Layer] = {"threats"}
        self._base: tuple[object, Overlay] = None, Overlay()

    def overlay(self, view: State, pointed: Creature | None, controls: Controls | None) -> Overlay:
        turns, cursor, prompt = self._turns, self._cursor, self._turns.prompt
        layers = self.layers if controls or prompt else set()
        viewer = prompt.who if prompt else view.active
        # A lesson, and an action that is being aimed, have marks enough of their own.
        plain = turns.policy.scripted or bool(controls and not controls.idle)
        inputs = view, viewer, pointed, "threats" in layers, "danger" in layers, plain
        if inputs != self._base[0]:
            self._base = inputs, base_overlay(*inputs)
        parts = [self._base[1], pointed_overlay(view, None if cursor.lingers else cursor.square, pointed)]
        if controls:
            parts.append(controls.overlay())
        elif prompt:
            parts.append(prompt.overlay(cursor.square))
        elif turns.roll:
            parts.append(turns.roll.overlay())
        elif turns.seated:
            parts.append(self._seat.overlay())
        if cursor.keyed:
            parts.append(Overlay(brackets=(Bracket(cursor.keyed, Focus.CURSOR),)))
        return combined(*parts)
