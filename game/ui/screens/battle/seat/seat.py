"""The seat as the battle screen sees it: its panels, its pointer and its keys."""

from game.ui.controls.cursor import Cursor
from game.ui.controls.turn_driver import TurnDriver
from game.ui.screens.battle.seat.desk import Desk
from game.ui.screens.battle.seat.forms import HP_FIELD
from game.ui.screens.battle.seat.panels import SeatPanels
from game.ui.screens.battle.seat.pointer import SeatPointer
from game.ui.shell.screen import Screen


class Seat:
    def __init__(self, screen: Screen, turns: TurnDriver, cursor: Cursor) -> None:
        self._screen, self._turns = screen, turns
        self.desk = Desk(turns)
        self.pointer, self.panels = SeatPointer(self.desk, cursor), SeatPanels(self.desk)

    @property
    def has_the_board(self) -> bool:
        """An answer or a roll that is awaited comes first."""
        return self._turns.seated and not (self._turns.prompt or self._turns.roll)

    def on_key(self, name: str) -> bool:
        desk = self.desk
        if name == "esc" and desk.in_hand:
            desk.in_hand = None
        elif name == "esc":
            self._turns.leave_seat()
        elif self.has_the_board and desk.tab == "Creature" and (name.isdigit() or name in ("+", "-", "=")):
            self._screen.tree.type_into(HP_FIELD, name)
        else:
            return False
        return True
