"""The spotlight for each kind of interrupt, with why it happened."""

from game.engine import events
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.animation.animator import Spotlight
from game.ui.widgets.rich import plain
from game.ui.words import phrasing


def spotlight_for(event: events.Event, state: State) -> Spotlight | None:
    if isinstance(event, events.Provoked) and event.taken:
        reason = f"{state.creatures[event.target].name} {phrasing.PROVOCATIONS[event.provocation]}"
        return Spotlight(
            event.who, {event.who, event.target}, "Attack of opportunity", reason, theme.PROVOCATION
        )
    if isinstance(event, events.Triggered):
        reason = phrasing.capitalised(plain(phrasing.conditions(state, event.plan, event.subject)))
        return Spotlight(
            event.who, {event.who, event.subject or event.who}, "Prepared action", reason, theme.REACTION
        )
    return None
