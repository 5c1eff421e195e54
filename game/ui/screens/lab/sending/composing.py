"""The diagram of the question on show, or of a whole drill or scene."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from game.drills import Finding
from game.engine.state import Switches
from game.lab.case import Case
from game.lab.quoting import unusual
from game.lab.scene import Scene
from game.lab.session import LabSession
from game.scenario.presets import PRESETS
from game.ui.controls.rule_switches import flips
from game.ui.screens.lab.comparing import compare
from game.ui.screens.lab.sending.choosing import telling_steps
from game.ui.screens.lab.sending.diagram import Diagram, Exhibit, Line
from game.ui.screens.lab.sending.exhibits import (
    case_exhibit,
    framed,
    passed_over,
    position_exhibit,
    step_exhibit,
)
from game.ui.screens.lab.sending.quotations import quoted
from game.ui.screens.lab.why_pages import leading_page, rule_of
from game.ui.widgets.rich import plain

_LONGEST_TITLE, _MOST_DIFFERENCES = 200, 6


def _switches(switches: Switches) -> list[str]:
    return [f"Not the usual rules. {' '.join(changed)}"] if (changed := unusual(switches)) else []


def _asides(switches: Switches) -> list[Line]:
    return [Line("aside", [" ".join(changed)])] if (changed := unusual(switches)) else []


def _titled(title: str, otherwise: str) -> str:
    title = title.strip() or otherwise
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"


def _names(cases: Sequence[Case]) -> list[str]:
    """Of their rules, for a reader who cannot see the switches."""
    usual = Switches()
    known = {rules: name for name, rules in flips(usual)} | {it.applied(usual): it.name for it in PRESETS}
    known[usual] = "The usual rules"
    names = [known.get(it.state.switches, "House rules") for it in cases]
    return names if len(set(names)) > 1 else [f"{name} {n}" for n, name in enumerate(names, 1)]


def _differences(cases: Sequence[Case], names: Sequence[str]) -> list[str]:
    notes = []
    for point in (it for it in compare(*cases) if it.differs):
        answers = zip(names, (point.left, point.right), strict=True)
        words = " ".join(f"{name}: {it.word if it else 'does not arise'}." for name, it in answers)
        notes.append(f"Differs: {point.question}{'' if point.question.endswith('?') else '.'} {words}")
    return notes[:_MOST_DIFFERENCES] or ["Nothing differs between the two."]


def of_cases(scene: Scene, session: LabSession, cases: Sequence[Case], index: int | None) -> Diagram:
    """One case, or the same under several rules. `index` is the moment on show, if one is."""
    # A drill's title and rule are about its own steps, and not about whatever else is asked of it.
    own = any(cases[0].commands == (it.step.command,) for it in session.history.played if it.step.number)
    title, rule = (session.title, session.rule) if own or not session.rule else ("", "")
    moments = [
        it.moments[leading_page(it.moments) if index is None else index] if it.moments else None
        for it in cases
    ]
    refused = [it.refusal.rule for it in cases if it.refusal]
    rule = rule or next(iter(refused + [rule_of(it) for it in moments if it]), "")
    made = [case_exhibit(case, rule, moment, 8) for case, moment in zip(cases, moments, strict=True)]
    exhibits, states = framed([it for it, _ in made]), [it.state for it in cases]
    title = _titled(title, plain(exhibits[0].heading))
    notes = _switches(states[0].switches) if len(cases) == 1 else []
    if any(it.commands and not (it.happened or it.refusal) for it in cases):
        notes.append("No dice are rolled: this supposes that every attack misses and every check succeeds.")
    if len(cases) > 1:
        names = _names(cases)
        notes += _differences(cases, names)
        exhibits = [
            replace(it, heading=[f"{name}: ", *it.heading], earlier=_asides(it.state.switches))
            for it, name in zip(exhibits, names, strict=True)
        ]
    rules = quoted(rule, [id for _, cited in made for id in cited], exhibits, title)
    return Diagram(title, scene, exhibits, rules, notes, compares=len(cases) > 1)


def of_session(scene: Scene, session: LabSession) -> Diagram:
    """The steps that it is about, or its position if it has none."""
    steps, findings = session.history.played, defaultdict[int, list[Finding]](list)
    for found in session.findings:
        findings[found.step or 1].append(found)
    rule = session.rule
    chosen = [len(steps) - 1] if session.posed and steps else telling_steps(steps, findings, rule)
    if not (rule or findings) and chosen and (moments := steps[chosen[-1]].moments):
        rule = rule_of(moments[leading_page(moments)])
    exhibits, cited, since = list[Exhibit](), list[str](), 0
    for place in chosen:
        played = steps[place]
        exhibit, rules = step_exhibit(played, findings[played.step.number], rule, 7 if len(chosen) < 3 else 4)
        exhibits.append(replace(exhibit, earlier=passed_over(steps[since:place], "Before this")))
        cited, since = cited + rules, place + 1
    if exhibits:
        exhibits[-1].lines.extend(passed_over(steps[since:], "Later"))
    exhibits = framed(exhibits or [position_exhibit(session.state)])
    states = [it.state for it in exhibits]
    changed = len({it.switches for it in states}) > 1
    for place, it in enumerate(exhibits if changed else ()):
        asides = _asides(it.state.switches) or [Line("aside", ["The usual rules."])]
        exhibits[place] = replace(it, earlier=[*it.earlier, *asides])
    title = _titled(session.title, plain(exhibits[-1].heading))
    notes = [] if changed else _switches(states[0].switches)
    return Diagram(title, scene, exhibits, quoted(rule, cited, exhibits, title), notes)
