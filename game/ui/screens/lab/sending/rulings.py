"""The verdicts that matter in a case, out of all that the Why panel would page through."""

from collections.abc import Iterator
from typing import NamedTuple

from game.content.descriptions import in_words
from game.engine.commands import End
from game.engine.grid import square_name
from game.engine.queries.moments import Moment
from game.engine.queries.why import Verdict
from game.engine.rules import prepared
from game.lab.case import Case
from game.ui.art import theme
from game.ui.screens.lab.sending.diagram import Line
from game.ui.screens.lab.why_pages import sections_of, title_of
from game.ui.widgets import Span, strong
from game.ui.words import phrasing
from game.ui.words.log_line import quiet

ABOUT_PROVOKING = "opportunity", "threat", "step", "withdraw", "cast-defensively"
_ABOUT_TRAITS = "trait", "condition", "power", "zone", "turn-start"


class Ruling(NamedTuple):
    moment: Moment
    question: str
    topic: str
    """The `rule` of its section."""
    verdict: Verdict

    def bears_on(self, rule: str) -> bool:
        if self.topic == "opportunity" and rule in ABOUT_PROVOKING:
            return True
        return rule in (self.topic or None, self.verdict.reason.rule)


def _every(case: Case) -> Iterator[Ruling]:
    for moment in case.moments:
        for question, verdicts, topic in sections_of(moment):
            yield from (Ruling(moment, question, topic, it) for it in verdicts)


def _threatens(it: Ruling) -> bool:
    return it.topic == "opportunity" and any(need.met and need.rule == "threat" for need in it.verdict.needs)


def _weight(it: Ruling, rule: str, shown: Moment | None, *, happened: bool) -> int:
    """0 for what nobody would ask about."""
    moment, verdict, on_show = it.moment, it.verdict, it.moment is shown
    asked = it.bears_on(rule) and (verdict.holds or on_show or not moment.depth)
    if it.topic == "opportunity" and not verdict.holds:
        # Hardly anyone wonders whether a sword blow provokes, or a push from its pusher.
        could = bool(moment.to) or not moment.exempt or moment.exempt.rule != "opportunity"
        if (could and verdict.who != moment.pusher) or (asked and moment.flanking is None):
            return 2 * (_threatens(it) and could) + 3 * asked + on_show
        return 0
    if it.topic:
        return 4 * asked + (3 if verdict.holds else 2 * (it.topic == "prepare")) + on_show
    if verdict.about:
        return 4 * asked + 2 * verdict.holds + (rule in _ABOUT_TRAITS) + on_show
    if isinstance(moment.command, End):
        return on_show
    # The dice tell what a contest's odds would only foretell.
    return 3 * verdict.holds + (not happened)


def rulings_in(case: Case, rule: str, shown: Moment | None, most: int) -> list[Ruling]:
    """In the order of the action. Every yes is told, and a no once, unless a yes makes it idle."""
    every = list(_every(case))
    weights = [_weight(it, rule, shown, happened=case.happened) for it in every]
    kept: dict[object, int] = {}
    for index in sorted(range(len(every)), key=lambda i: (not every[i].verdict.holds, -weights[i])):
        moment, question, _, verdict = it = every[index]
        matter = question, verdict.who, verdict.about
        if not weights[index]:
            continue
        if matter not in kept:
            kept[matter] = index
        elif verdict.holds:
            kept[matter, moment.start] = index
        elif _threatens(it) and every[kept[matter]].verdict.holds:
            kept.setdefault((matter, verdict.reason), index)
    return [every[i] for i in sorted(sorted(kept.values(), key=lambda i: -weights[i])[:most])]


def _answer(topic: str, rulings: list[Ruling]) -> str:
    moment, holding = rulings[0].moment, [it for it in rulings if it.verdict.holds]
    creatures = moment.state.creatures
    names = list(dict.fromkeys(it.moment.state.creatures[it.verdict.who].name for it in holding))
    if topic == "opportunity" and holding:
        left = list(dict.fromkeys(square_name(it.moment.state.creatures[it.moment.who].at) for it in holding))
        gets = "each get" if names[1:] else "gets"
        return f"{in_words(names)} {gets} an attack of opportunity, at {in_words(left)}."
    if topic == "flanking":
        attacker = creatures[(holding or rulings)[0].moment.who].name
        return f"{attacker} flanks with {in_words(names)}." if holding else f"{attacker} does not flank."
    if topic == "cover":
        return f"{in_words(names)} has cover." if holding else f"{rulings[0].verdict.word}."
    if topic == "prepare":
        return f"The prepared action of {in_words(names)} fires." if holding else "No prepared action fires."
    return "No attack of opportunity."


def answer_to(rulings: list[Ruling], rule: str) -> str:
    """A sentence for each question that was asked, or that turned out to matter."""
    traits = [it for it in rulings if it.verdict.about and (rule in _ABOUT_TRAITS or it.bears_on(rule))]
    sentences = list(dict.fromkeys(f"{it.verdict.about} {it.verdict.word.lower()}." for it in traits))[:2]
    for topic in dict.fromkeys(it.topic for it in rulings if it.topic):
        them = [it for it in rulings if it.topic == topic]
        asked = rule in (ABOUT_PROVOKING if topic == "opportunity" else [topic])
        if asked or any(it.verdict.holds for it in them):
            sentences.append(_answer(topic, them))
    return " ".join(sentences)


def ruling_lines(rulings: list[Ruling], heading: str) -> Iterator[Line]:
    """A question says when it is put, unless the `heading` over them all does."""
    last = None
    for moment, question, topic, verdict in rulings:
        if last != (last := (moment.start, question)):
            when = title_of(moment)
            yield Line("question", [question, quiet("" if when.startswith(heading) else f" As {when}:")])
        creature = moment.state.creatures[verdict.who]
        subject = strong(verdict.about) if verdict.about else phrasing.name(creature)
        word = strong(f"{verdict.word}.", theme.PROVOCATION if verdict.holds else theme.SECONDARY)
        yield Line("plain", [subject, ": ", word, f" {verdict.reason.text}"], 1)
        if topic == "prepare" and (plan := prepared.armed_plan(creature)):
            quoted = [Span("“"), *phrasing.plan(moment.state, creature, plan), Span("”")]
            yield Line("aside", quoted, 2)
