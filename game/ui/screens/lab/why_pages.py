"""A moment as a page of the Why panel: its name, and its sections in order."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.commands import Shove, Trip
from game.engine.grid import square_name
from game.engine.queries.moments import Moment
from game.engine.queries.why import Verdict
from game.ui.screens.lab.case_words import action_words
from game.ui.widgets.rich import plain
from game.ui.words import phrasing

_GAITS = {
    "step": " by a 5-foot step",
    "run": " at a run",
    "charge": ", charging",
    "withdraw": ", withdrawing",
    "roll": " in a roll",
}


class Section(NamedTuple):
    question: str
    verdicts: Sequence[Verdict]
    rule: str = ""
    """What the question is about, or nothing for a trait, a zone and the like."""


def sections_of(moment: Moment) -> list[Section]:
    """What has a say comes first, in the order that it would."""
    name = moment.state.creatures[moment.who].name
    offers, plans, flanks, cover = (
        [] if verdicts is None else [Section(question, verdicts, rule)]
        for question, verdicts, rule in (
            ("Who gets an attack of opportunity?", moment.opportunity, "opportunity"),
            ("Does a prepared action fire?", moment.prepared or None, "prepare"),
            (f"Does {name} flank?", moment.flanking, "flanking"),
            ("Is there cover?", (moment.cover,) if moment.cover else None, "cover"),
        )
    )
    leading = [
        *(plans if fires(moment) else []),
        *(offers if provokes(moment) else []),
        *(flanks if _could_flank(moment) else []),
        *(cover if moment.cover and moment.cover.holds else []),
        *(Section(*topic) for topic in moment.topics),
        *(offers if moment.to else []),
    ]
    return list({it.question: it for it in leading + flanks + cover + plans + offers}.values())


def verdicts_of(moment: Moment) -> list[Verdict]:
    return [verdict for section in sections_of(moment) for verdict in section.verdicts]


def _could_flank(moment: Moment) -> bool:
    """Whether an ally threatens the target of a blow, so that it comes down to where they stand."""
    near = any(verdict.reason.rule == "flanking" for verdict in moment.flanking or ())
    return near and not isinstance(moment.command, Shove | Trip)


def fires(moment: Moment) -> bool:
    return any(verdict.holds for verdict in moment.prepared)


def provokes(moment: Moment) -> bool:
    return any(verdict.holds for verdict in moment.opportunity or ())


def has_say(moment: Moment) -> bool:
    return moment.opportunity is not None or bool(moment.topics)


def leading_page(moments: Sequence[Moment]) -> int:
    """The most eventful."""
    likely = [i for i, it in enumerate(moments) if provokes(it) or fires(it)]
    likely += [i for i, it in enumerate(moments) if it.topics]
    likely += [i for i, it in enumerate(moments) if _is_spared(it) and not moments[-1].command]
    return next(iter(likely + [i for i, it in enumerate(moments) if has_say(it)][-1:]), 0)


def _is_spared(moment: Moment) -> bool:
    """Whether somebody is placed to strike, and only the kind of movement stops it."""
    return bool(moment.to) and any(all(need.met for need in it.needs) for it in moment.opportunity or ())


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
        return plain(action_words(state, who, moment.command))
    if moment.target:
        return f"{who.name} attacks {state.creatures[moment.target].name} from {square_name(who.at)}"
    if moment.starts_turn:
        return f"{who.name}'s turn starts"
    verb = "is pushed from" if moment.pusher else "leaves"
    return f"{who.name} {verb} {square_name(who.at)}{_GAITS.get(moment.gait, '')}"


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
