"""A moment as a page of the Why panel: its name, and its sections in order."""

from collections.abc import Sequence

from game.engine.grid import square_name
from game.engine.queries.moments import Moment
from game.engine.queries.why import Verdict
from game.ui.widgets.rich import plain
from game.ui.words import phrasing


def sections_of(moment: Moment) -> list[tuple[str, Sequence[Verdict]]]:
    """What has a say comes first, in the order that it would."""
    name = moment.state.creatures[moment.who].name
    offers = "Who gets an attack of opportunity?", moment.opportunity
    plans = "Does a prepared action fire?", moment.prepared or None
    sections = [
        *([plans] if fires(moment) else []),
        *([offers] if provokes(moment) else []),
        *moment.topics,
        *([offers] if moment.to else []),
        (f"Does {name} flank?", moment.flanking),
        ("Is there cover?", (moment.cover,) if moment.cover else None),
        plans,
        offers,
    ]
    return [(title, verdicts) for title, verdicts in dict(sections).items() if verdicts is not None]


def fires(moment: Moment) -> bool:
    return any(verdict.holds for verdict in moment.prepared)


def provokes(moment: Moment) -> bool:
    return any(verdict.holds for verdict in moment.opportunity or ())


def interrupted(moment: Moment) -> bool:
    return provokes(moment) or fires(moment)


def first_to_act(moment: Moment) -> Verdict | None:
    return next((it for topic in moment.topics for it in topic.verdicts if it.holds), None)


def title_of(moment: Moment) -> str:
    state, who = moment.state, moment.state.creatures[moment.who]
    if moment.command:
        return plain(phrasing.statement(state, who, moment.command))
    if moment.target:
        return f"{who.name} attacks {state.creatures[moment.target].name}"
    if moment.starts_turn:
        return f"{who.name}'s turn starts"
    return f"{who.name} {'is pushed from' if moment.pusher else 'leaves'} {square_name(who.at)}"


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
