"""Opening and closing doors."""

from functools import partial

from game.engine.grid import Door, Square, door_name
from game.engine.rules.doors import within_reach, working
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay, door_overlay
from game.ui.controls import cards
from game.ui.controls.offer import Offer, combined
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.controls.unfinished import unfinished_offer
from game.ui.widgets import Button, Column, Row, Text, Widget, Wrap


def door_offer(controls: ToolHost, door: Door) -> Offer:
    way = controls.doorways.to_door(door)
    if way.left:
        return unfinished_offer(controls.state, way)
    words = Text("The door takes a move action, and does not itself provoke.", 14, theme.SECONDARY)
    card = cards.of_plan(way.plan, f"{working(door).do} the door", None, [words])
    return Offer.of(controls.state, way.plan, card)


class DoorTool(Tool):
    name = "door"

    def overlay(self) -> Overlay:
        grid = self.state.grid
        edges = (door_overlay(*door.edge, colour=theme.SUCCESS) for door in grid.doors if door.edge)
        return combined(Overlay(pickable=grid.door_squares), *edges)

    def offer(self, square: Square) -> Offer:
        return door_offer(self.controls, pointed.door) if (pointed := self.controls.door) else Offer()

    def panel(self) -> Widget:
        # The keys point only at squares, and a square may have several doors.
        buttons = [
            Button(
                f"{working(door).do.title()} the {door_name(door.at, door.beyond)}",
                partial(self.controls.propose, working(door)),
                disabled=self.controls.refusal([working(door)]),
                px=13,
            )
            for door in self.state.grid.doors
            if within_reach(door, self.actor.at, self.actor.span)
        ]
        words = Row([Text("Choose a door to open or close.", grow=1), self.cancel_button()])
        return strip(
            Column([words, Wrap(buttons, gap=6) if len(buttons) > 1 else None], gap=6), theme.MOVEMENT
        )
