"""The spotlight for each kind of interrupt, with why it happened."""

from game.engine import events
from game.engine.state import State
from game.ui import theme
from game.ui.board.stage import Spotlight

_PROVOKES = {
    "moving": "leaves a threatened square",
    "standing": "stands up",
    "stowing": "stows a weapon",
    "picking-up": "picks something up",
    "loading": "loads",
    "unarmed": "strikes unarmed",
    "shooting": "shoots",
    "casting": "casts a spell",
    "using": "uses an item",
    "first-aid": "gives first aid",
    "treating": "treats a wound",
}
_FIRES = {
    "moves": "{} starts to move",
    "approaches": "{} comes closer",
    "attacks": "{} attacks",
    "casts": "{} starts a spell",
    "damaged": "{} takes damage",
    "falls": "{} falls",
    "in-range": "{} comes into range",
    "unengaged": "{} becomes unengaged",
    "enters": "{} enters a marked square",
    "clear-area": "No friend is in the way",
    "called": "The condition is called",
}


def spotlight_for(event: events.Event, state: State) -> Spotlight | None:
    if isinstance(event, events.Provoked) and event.taken:
        reason = f"{state.creatures[event.target].name} {_PROVOKES[event.provocation]}"
        return Spotlight(
            event.who, {event.who, event.target}, "Attack of opportunity", reason, theme.PROVOCATION
        )
    if isinstance(event, events.Triggered):
        when, name = event.plan.when, state.creatures[event.subject].name if event.subject else "Someone"
        reason = when.text or _FIRES[when.event].format(name)
        return Spotlight(
            event.who, {event.who, event.subject or event.who}, "Prepared action", reason, theme.REACTION
        )
    return None
