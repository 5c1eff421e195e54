"""One question under two sets of rules, point by point. Every reply is the engine's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.content.descriptions import in_words, signed
from game.engine.checks import Refusal
from game.engine.grid import square_name
from game.engine.queries import why_paths
from game.engine.queries.moments import Moment
from game.engine.queries.previews import Preview, path_of
from game.engine.queries.rehearsal import rehearse
from game.engine.queries.why import Verdict
from game.engine.rules import attacks, defence, movement, odds
from game.engine.rules.strike import Strike
from game.engine.state import State
from game.lab.case import Case
from game.ui.words.phrasing import DEFENCES, counted, percent

_DEFENCE_RULE = "reaction"


class Reply(NamedTuple):
    word: str
    """The answer in brief. Two replies differ if these do."""
    reason: str
    rule: str
    holds: bool = True
    aside: bool = False
    """It is worth a line only if the other side differs."""


class Point(NamedTuple):
    question: str
    left: Reply | None
    right: Reply | None
    """None where the question does not arise."""
    differs: bool

    @property
    def of_defences(self) -> bool:
        return any(it and it.rule == _DEFENCE_RULE for it in (self.left, self.right))


def compare(left: Case, right: Case) -> list[Point]:
    """What differs comes first. What a refused side never gets to is no difference."""
    ours, theirs = dict(_replies(left, right)), dict(_replies(right, left))
    refused = left.refusal or right.refusal
    points = []
    for question in ours | theirs:
        one, other = ours.get(question), theirs.get(question)
        found = [it for it in (one, other) if it]
        # The details of a blow that only one side strikes are no second difference.
        lone = any(it.holds and not it.aside for it in found) and not refused
        differs = one.word != other.word if one and other else lone
        idle = any(it.aside for it in found) or not (found[1:] or found[0].holds)
        if differs or not idle:
            points.append(Point(question, one, other, differs))
    return sorted(points, key=lambda it: not it.differs)


def _replies(case: Case, rival: Case) -> Iterator[tuple[str, Reply]]:
    if refused := case.refusal:
        yield "Is it allowed?", Reply("Not allowed", refused.reason, refused.rule, holds=False)
    elif case.commands:
        yield "Is it allowed?", Reply("Allowed", "", "actions")
    if cost := _cost(case):
        speed = f"Its Speed is {case.state.active.speed}."
        yield "What does the movement cost?", Reply(counted(cost, "square"), speed, "movement")
    contested = _verdicts(rival)
    for question, verdicts in _verdicts(case).items():
        yield question, _summed_up(verdicts, contested.get(question, []))
    if case.plan and not refused:
        yield from _numbers(case.state, case.plan)


def _cost(case: Case) -> int | None:
    """A path has one even if it is too long or too bent, but not if it cannot be walked at all."""
    cost = 0
    try:
        for index, command in enumerate(case.commands):
            if path := path_of(command):
                state = rehearse(case.state, case.commands[:index])[0]
                for at, to in pairwise((state.active.at, *path)):
                    movement.check_square(state, state.active, at, to, last=False)
                cost += movement.path_cost(state, state.active, path)
    except Refusal:
        return None
    return cost


class _Ruled(NamedTuple):
    verdict: Verdict
    where: str = ""
    aside: bool = False


def _verdicts(case: Case) -> dict[str, list[_Ruled]]:
    """Those of every moment, by the question that they answer."""
    found: dict[str, list[_Ruled]] = defaultdict(list)
    # Creatures of a kind may share a name.
    everyone = case.state.creatures.values()
    names = [it.name for it in everyone]
    name = {it.id: it.name + f" at {square_name(it.at)}" * (names.count(it.name) > 1) for it in everyone}
    for moment in case.moments:
        for question, ruled in _questions(moment, name, aside=moment.depth > 0):
            found[question].append(ruled)
    return found


def _questions(moment: Moment, name: dict[str, str], *, aside: bool) -> Iterator[tuple[str, _Ruled]]:
    who, where = name[moment.who], square_name(moment.state.creatures[moment.who].at)
    for it in moment.opportunity or ():
        yield f"Does {name[it.who]} strike at {who}?", _Ruled(it, where, aside and not it.holds)
    for it in moment.prepared:
        yield f"Does {name[it.who]}'s prepared action fire?", _Ruled(it, where)
    for it in moment.flanking or ():
        yield f"Does {who} flank with {name[it.who]}?", _Ruled(it, aside=aside)
    if cover := moment.cover:
        yield f"Has {name[cover.who]} cover from {who}?", _Ruled(cover, aside=aside)
    # Whether it may go that way has been asked already, with what that costs.
    for topic in (it for it in moment.topics if it.question != why_paths.QUESTION):
        for it in topic.verdicts:
            about = f"{name[it.who]}: {it.about or topic.question}"
            yield about, _Ruled(it, aside=aside or not it.holds)


def _summed_up(verdicts: Sequence[_Ruled], rivals: Sequence[_Ruled]) -> Reply:
    """A no gives its reason from the square where the other side says yes, or else where it came nearest."""
    aside = all(it.aside for it in verdicts)
    if held := [it for it in verdicts if it.verdict.holds]:
        first, squares = held[0].verdict, [it.where for it in held if it.where]
        word = f"{first.word} at {in_words(squares)}" if squares else first.word
        return Reply(word, first.reason.text, first.reason.rule, aside=aside)
    contested = {it.where for it in rivals if it.verdict.holds}
    best = max(verdicts, key=lambda it: (it.where in contested, sum(need.met for need in it.verdict.needs)))
    reason = best.verdict.reason
    text = f"At {best.where}: {reason.text}" if len({it.where for it in verdicts}) > 1 else reason.text
    return Reply(best.verdict.word, text, reason.rule, holds=False, aside=aside)


def _numbers(state: State, plan: Preview) -> Iterator[tuple[str, Reply]]:
    for title, blow in (("The attack", plan.strike), ("The second blow", plan.second)):
        if blow:
            yield from _of_blow(state, title, blow)
    for it in plan.exposures:
        enemy, target = state.creatures[it.enemy], state.active.placed(it.at)
        blow = attacks.opportunity_strike(state, enemy, target, moving=it.provocation == "moving")
        title = f"{enemy.name}'s blow from {square_name(enemy.at)}"
        word = f"{signed(it.bonus)} vs AC {it.ac}, {percent(it.odds.hit)} hit"
        yield title, Reply(word, "", "opportunity", aside=True)
        yield f"Defences against {title}", _defences(state, blow)
    if contest := plan.contest:
        word = f"{signed(contest.check.bonus)} vs {contest.dc}, {percent(contest.chance)}"
        yield "The check", Reply(word, "", "manoeuvre")
    if plan.caught:
        caught = [f"{it.creature.name} at {square_name(it.creature.at)}" for it in plan.caught]
        yield "Who is caught?", Reply(in_words(caught), "", "casting")


def _of_blow(state: State, title: str, blow: Strike) -> Iterator[tuple[str, Reply]]:
    chances = odds.odds(blow)
    sums = ", ".join(f"{signed(it.value)} {it.label}" for it in blow.check.modifiers if it.value)
    yield (
        title,
        Reply(f"{signed(blow.check.bonus)} vs AC {blow.ac}, {percent(chances.hit)} hit", sums, "attack"),
    )
    dice = ", ".join(f"{it.formula} {it.label}" for it in blow.added_dice)
    yield f"{title}'s damage", Reply(f"{blow.damage}", f"{dice} included" if dice else "", "attack")
    yield f"Defences against {title.lower()}", _defences(state, blow)


def _defences(state: State, blow: Strike) -> Reply:
    offered = [DEFENCES[it] for it in defence.defences(state, blow)]
    offered += [f"{state.creatures[id].name}'s Block" for id in defence.guards(state, blow)]
    word = ", ".join(offered) or "None"
    word += "; may roll from a miss" * bool(defence.against_a_miss(state, blow))
    return Reply(word, "", _DEFENCE_RULE, bool(offered), aside=True)
