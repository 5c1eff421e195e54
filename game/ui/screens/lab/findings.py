"""An open drill's steps, with what each expected beside what happened."""

from functools import partial

from game.drills import Finding
from game.lab.history import Played
from game.ui.art import theme
from game.ui.screens.lab.controller import LabController
from game.ui.shell.rule_link import rule_link
from game.ui.widgets import Clickable, Column, Icon, Label, Row, Scroll, Text, Widget, plates
from game.ui.words import phrasing

_SHORT = 11


def findings_panel(lab: LabController) -> Widget:
    session = lab.session
    failed = len([finding for finding in session.findings if not finding.ok])
    verdict = Label("Press Play, or step through it", 14, theme.SECONDARY)
    if lab.shown == len(session.log):
        words = f"Fails {phrasing.counted(failed, 'check')}" if failed else "The drill passes"
        verdict = Label(words, 17, theme.ENEMY if failed else theme.SUCCESS, "title")
    rule = (
        Text(["Rule: ", rule_link(lab.app, session.rule, session.rule)], 14, theme.SECONDARY)
        if session.rule
        else None
    )
    opening = [_finding(finding, True) for finding in session.findings if not finding.step]
    steps = [_step(lab, played) for played in session.history.played]
    titles = _columns(Widget(), *(Label(words, 12, theme.FAINT, "bold") for words in ("Expected", "Actual")))
    return Column(
        [
            Row([verdict], height=24),
            rule,
            Column([titles], padding=(6, 0)),
            Scroll(Column([*opening, *steps], gap=5), key="findings"),
        ],
        gap=4,
        grow=1,
    )


def _step(lab: LabController, played: Played) -> Widget:
    step, state, done = played.step, played.before, played.end <= lab.shown
    actor = state.creatures.get(step.by or state.turn.who)
    told = (
        phrasing.statement(state, actor, step.command)
        if step.command and actor and not played.refusal
        else None
    )
    tried = f"{actor.name} tries {phrasing.spaced(step.command.do)}" if step.command and actor else "Check"
    rows = [_finding(finding, done) for finding in lab.session.findings if finding.step == step.number]
    return Clickable(
        Column([Text([f"{step.number}. ", *(told or [tried])], 14), *rows], gap=3),
        partial(lab.go, played.end),
        plate=plates.tinted(theme.GOLD) if played.start < lab.shown <= played.end else plates.INSET,
        padding=6,
        key=f"step {step.number}",
    )


def _finding(finding: Finding, done: bool) -> Widget:
    colour = theme.SUCCESS if finding.ok else theme.ENEMY
    expected, actual = (
        words.replace('"', "").strip("[]") or "none" for words in (finding.expected, finding.actual)
    )
    mark = Icon("ui/yes" if finding.ok else "ui/no", 13, colour) if done else None
    got = Text(actual if done else "…", 13, colour if done else theme.FAINT, grow=1)
    outcome = Row([got, mark], gap=0, align="start", grow=1)
    what = Text(finding.what.replace(".", " "), 13, theme.SECONDARY)
    if max(len(expected), len(actual)) <= _SHORT:
        return _columns(what, Text(expected, 13), outcome)
    return Column([what, Row([Text(expected, 13, grow=1), outcome], gap=8, align="start")], gap=0)


def _columns(*cells: Widget) -> Widget:
    shared = zip(cells, (1.4, 1, 1), strict=True)
    return Row([Column([cell], grow=share) for cell, share in shared], gap=4, align="start")
