"""Which entries of a log are played together, which take no time, and which are slowed down."""

from game.engine import commands as do
from game.engine import events
from game.engine.events import Entry
from game.engine.state import State

_INTERRUPT_PACE = 0.8
STRIDE_MS = {"move": 85, "withdraw": 85, "step": 130, "run": 55, "charge": 55}
"""For one square, in each gait that a creature walks by itself."""


def is_quiet(entry: Entry) -> bool:
    """Whether it may be played while others are still walking. Anything else waits for them to arrive."""
    if entry.depth:
        return False
    match entry.event:
        case (
            events.Declared(
                command=do.Move() | do.Run() | do.Withdraw() | do.Step() | do.End() | do.FullDefence()
            )
            | events.Declared(command=do.Ready() | do.Stow() | do.Load())
        ):
            return True
        case events.Moved(gait=gait):
            return gait in STRIDE_MS
        case events.Handled(how=how):
            return how in ("readied", "stowed", "loaded")
        case events.ConditionChanged(holds=False) | events.ZoneChanged(how="faded"):
            return True
    return isinstance(
        entry.event,
        events.RoundStarted | events.TurnStarted | events.Settled | events.Prepared | events.Lapsed,
    )


def is_turn_of_the_fallen(entry: Entry, before: State) -> bool:
    """Whether it befalls one who is down, and stays down, in its own turn. That takes no time at all."""
    match entry.event:
        case events.Bled():
            return True
        case (
            events.TraitActed(target=who)
            | events.ZoneActed(who=who)
            | events.Checked(who=who)
            | events.Damaged(who=who)
            | events.Healed(who=who)
            | events.ConditionChanged(who=who)
        ):
            down = not (before.creatures[who].conscious or entry.state.creatures[who].conscious)
            return down and who == entry.state.turn.who
    return False


def pace_of(entry: Entry) -> float:
    # A defence lies one deeper than its attack, but is no interrupt.
    return _INTERRUPT_PACE if entry.depth > isinstance(entry.event, events.Defended) else 1
