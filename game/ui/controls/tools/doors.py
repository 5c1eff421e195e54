"""Opening and closing doors."""

from game.engine.commands import Close, Open
from game.engine.grid import Square
from game.engine.queries.approaches import best_way
from game.engine.queries.routes import Router
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay
from game.ui.controls import cards
from game.ui.controls.offer import Offer
from game.ui.controls.tools.tool import Tool, strip
from game.ui.widgets import Row, Text, Widget


def door_offer(router: Router, door: Square) -> Offer:
    state = router.state
    command = Open(door) if door in state.grid.closed_doors else Close(door)
    plan = best_way(router, command)
    words = Text("The door takes a move action, and does not itself provoke.", 14, theme.SECONDARY)
    card = cards.of_plan(plan, f"{command.do} the door", None, [words])
    return Offer.of(state, plan, card, Overlay(brackets=(Bracket(door, Focus.TARGET),)))


class DoorTool(Tool):
    name = "door"

    @property
    def _doors(self) -> frozenset[Square]:
        return frozenset(door.at for door in self.state.grid.doors if not door.edge)

    def overlay(self) -> Overlay:
        return Overlay(pickable=self._doors)

    def offer(self, square: Square) -> Offer:
        return door_offer(self.controls.router, square) if square in self._doors else Offer()

    def panel(self) -> Widget:
        return strip(
            Row([Text("Choose a door to open or close.", grow=1), self.cancel_button()]), theme.MOVEMENT
        )
