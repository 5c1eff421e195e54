"""A moment as a page of the Why panel: its name, and its sections in order."""

from collections.abc import Sequence

from game.engine.commands import Call, Command, End, Prepare, Shove, Trip
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.queries.moments import Moment
from game.engine.queries.why import Verdict
from game.engine.state import State
from game.ui.widgets.rich import plain
from game.ui.words import phrasing

_GAITS = {
    "step": " by a 5-foot step",
    "run": " at a run",
    "charge": ", charging",
    "withdraw": ", withdrawing",
    "roll": " in a roll",
}


def sections_of(moment: Moment) -> list[tuple[str, Sequence[Verdict]]]:
    """What has a say comes first, in the order that it would."""
    name = moment.state.creatures[moment.who].name
    offers = "Who gets an attack of opportunity?", moment.opportunity
    plans = "Does a prepared action fire?", moment.prepared or None
    flanks = f"Does {name} flank?", moment.flanking
    cover = "Is there cover?", (moment.cover,) if moment.cover else None
    sections = [
        *([plans] if fires(moment) else []),
        *([offers] if provokes(moment) else []),
        *([flanks] if _could_flank(moment) else []),
        *([cover] if moment.cover and moment.cover.holds else []),
        *moment.topics,
        *([offers] if moment.to else []),
        flanks,
        cover,
        plans,
        offers,
    ]
    return [(title, verdicts) for title, verdicts in dict(sections).items() if verdicts is not None]


def _could_flank(moment: Moment) -> bool:
    """Whether an ally threatens the target of a blow, so that it comes down to where they stand."""
    near = any(verdict.reason.rule == "flanking" for verdict in moment.flanking or ())
    return near and not isinstance(moment.command, Shove | Trip)


def fires(moment: Moment) -> bool:
    return any(verdict.holds for verdict in moment.prepared)


def provokes(moment: Moment) -> bool:
    return any(verdict.holds for verdict in moment.opportunity or ())


def interrupted(moment: Moment) -> bool:
    return provokes(moment) or fires(moment)


def first_to_act(moment: Moment) -> Verdict | None:
    return next((it for topic in moment.topics for it in topic.verdicts if it.holds), None)


def rule_of(moment: Moment) -> str:
    """The rule that the page's leading verdict is about."""
    if fires(moment):
        return "prepare"
    if moment.pusher:
        return "push"
    if moment.to and (provokes(moment) or not moment.topics):
        if moment.exempt:
            return moment.exempt.rule
        return "withdraw" if moment.gait == "withdraw" else "opportunity"
    if provokes(moment):
        return "manoeuvre" if isinstance(moment.command, Shove | Trip) else "opportunity"
    if _could_flank(moment):
        return "flanking"
    if moment.cover and moment.cover.holds:
        return "cover"
    if moment.manner.charging and not first_to_act(moment):
        return "charge"
    if moment.topics:
        return (first_to_act(moment) or moment.topics[0].verdicts[0]).reason.rule
    if moment.cover:
        return "cover"
    if moment.flanking:
        return "flanking"
    if moment.target and moment.flanking is not None:
        return "attack"
    return moment.exempt.rule if moment.exempt else "opportunity"


def title_of(moment: Moment) -> str:
    state, who = moment.state, moment.state.creatures[moment.who]
    if moment.command:
        return action_title(state, who, moment.command)
    if moment.target:
        return f"{who.name} attacks {state.creatures[moment.target].name} from {square_name(who.at)}"
    if moment.starts_turn:
        return f"{who.name}'s turn starts"
    verb = "is pushed from" if moment.pusher else "leaves"
    return f"{who.name} {verb} {square_name(who.at)}{_GAITS.get(moment.gait, '')}"


def action_title(state: State, who: Creature, command: Command) -> str:
    """It names the square, since the same action from the next one may get another verdict."""
    if isinstance(command, Call):
        return f"{who.name}'s prepared action is called"
    words, at = plain(phrasing.statement(state, who, command)), square_name(who.at)
    if isinstance(command, End):
        return words
    if isinstance(command, Prepare):
        return f"{who.name} prepares an action in {at}"
    aimed = any(getattr(command, it, None) for it in ("target", "aim", "door", "square", "path", "to"))
    return f"{words} {'from' if aimed else 'in'} {at}"


def page_name(moment: Moment, first: Moment) -> str:
    who = moment.state.creatures[moment.who]
    if not (moment.to or moment.command):
        return f"{who.name}'s {'turn' if moment.starts_turn else 'blow'}"
    words = phrasing.spaced(moment.command.do) if moment.command else square_name(who.at)
    if moment.pusher:
        return f"{'Stopped at' if moment.exempt else 'Pushed from'} {words}"
    if moment.who != first.who:
        return f"{who.name}: {words}"
    return words.capitalize() if moment.command else words
