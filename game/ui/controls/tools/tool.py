"""What every tool has."""

from collections.abc import Callable, Sequence
from typing import Protocol

from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries.doorways import Doorways
from game.engine.queries.rehearsal import Exposure
from game.engine.queries.routes import Router
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Space
from game.ui.controls.cursor import PointedDoor
from game.ui.controls.offer import Offer
from game.ui.widgets import Button, Panel, Widget, plates

CHOICES_WIDTH = 334
"""Of each part of a tool's choices. They stack in a side column, and stand in a row in the lab."""
Send = Callable[[Sequence[Command], Sequence[Exposure]], object]
"""Takes the commands, and the attacks of opportunity that the player was shown."""


class ToolHost(Protocol):
    """What a tool may ask of the `Controls` that hold it."""

    state: State
    router: Router
    doorways: Doorways
    send: Send
    pointed: str
    door: PointedDoor | None
    allow_called: bool

    def unavailable(self, do: str) -> Refusal | None: ...
    def refusal(self, commands: Sequence[Command]) -> Refusal | None: ...
    def propose(self, *commands: Command) -> None: ...
    def choose(self, tool: "Tool") -> None: ...
    def cancel(self) -> None: ...
    def changed(self) -> None: ...
    def to_board(self) -> None: ...


class Tool:
    """A tool lasts only until the battle changes, so it may keep whatever it works out."""

    name = ""
    """The tile that it lights on the action bar."""
    hides_bar = False
    how_to_move = "Move it first, or drag it to another square."

    def __init__(self, controls: ToolHost) -> None:
        self.controls = controls
        self.state, self.actor = controls.state, controls.state.active

    def overlay(self) -> Overlay:
        """What is shown wherever the pointer is."""
        return Overlay(brackets=tuple(Bracket(Space.of(it), Focus.TARGET) for it in self.targets()))

    def targets(self) -> list[Creature]:
        """Those whom it could be used on."""
        return []

    def offer(self, square: Square) -> Offer:
        """What a click there would do. May raise a `Refusal`."""
        return Offer()

    def ready(self) -> tuple[Command, ...]:
        """What its own button would do, if it needs no aiming."""
        return ()

    def click(self, square: Square) -> bool:
        """Use a click for something other than its offer, and say so."""
        return False

    def mark(self, square: Square) -> bool:
        """Use a right click or a Shift click, and say so."""
        return False

    def back(self) -> bool:
        """Take back the last choice made within the tool, if there is one."""
        return False

    def panel(self) -> Widget | None:
        """Wide and low, for the foot of the screen."""
        return None

    def choices(self) -> Widget | None:
        """A list that would make the panel tall. It must suit a narrow column."""
        return None

    def change(self, **choices: object) -> None:
        vars(self).update(choices)
        self.controls.changed()

    def at(self, square: Square) -> list[Creature]:
        """Everyone alive in a square, the one pointed at first and then the conscious."""
        there = [it for it in self.state.creatures.values() if it.alive and square in it.squares]
        return sorted(there, key=lambda it: (it.id != self.controls.pointed, not it.conscious))

    def cancel_button(self) -> Widget:
        return Button("Cancel", self.controls.cancel, hotkey="esc", key="cancel")


def strip(child: Widget, accent: theme.Colour = theme.GOLD) -> Widget:
    """A slim panel of options, to lie above the action bar."""
    return Panel(child, plates.framed(accent), padding=(14, 5))
