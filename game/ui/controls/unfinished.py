"""The offer of a way through doors that takes more than this turn."""

from dataclasses import replace

from game.engine.commands import Attack, Command, Open
from game.engine.grid import square_name
from game.engine.queries.doorways import Way
from game.engine.queries.previews import path_of
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay, Route, door_overlay
from game.ui.controls import aftermath, cards
from game.ui.controls.offer import Offer, combined
from game.ui.widgets import Text, strong


def unfinished_offer(state: State, way: Way) -> Offer:
    def words(command: Command) -> str:
        if isinstance(command, Attack):
            return f"attack {state.creatures[command.target].name}"
        return "open the door" if isinstance(command, Open) else f"go to {square_name(path_of(command)[-1])}"

    when = "Left for next turn: " if way.soon else "Left for later turns: "
    rest = Text([strong(when, theme.PROVOCATION), ", ".join(map(words, way.left)), "."], 14, theme.SECONDARY)
    rows = [*aftermath.provoked_fall(state, way.plan.exposures), rest]
    offer = Offer.of(state, way.plan, cards.of_plan(way.plan, words(way.plan.commands[-1]), None, rows))
    onward = tuple(square for command in way.left for square in path_of(command))
    route = replace(offer.overlay.route or Route(state.turn.who, ()), onward=onward)
    doors = (door_overlay(it.door, it.beyond, theme.PROVOCATION) for it in way.left if isinstance(it, Open))
    return replace(offer, overlay=combined(offer.overlay, Overlay(route=route), *doors))
