"""The Why panel: the engine's verdicts on the question on show, and the ways to pin, compare and send it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.checks import Refusal
from game.engine.events import Defended
from game.engine.grid import Square
from game.engine.queries import why
from game.engine.queries.moments import Moment
from game.engine.queries.why import Verdict
from game.lab.case import Case
from game.ui.art import theme
from game.ui.controls.rule_switches import flips
from game.ui.screens.lab.cards import refusal_card, rule_note, verdict_card
from game.ui.screens.lab.case_words import question_of
from game.ui.screens.lab.compare_screen import CompareScreen
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.gallery import gallery_button
from game.ui.screens.lab.overlays import marked
from game.ui.screens.lab.send_row import send_row
from game.ui.screens.lab.subject import Subject
from game.ui.screens.lab.why_pages import (
    fires,
    first_to_act,
    page_name,
    provokes,
    rule_of,
    sections_of,
    title_of,
    verdicts_of,
)
from game.ui.screens.lab.why_roll import roll_rows
from game.ui.shell.rule_link import rule_link
from game.ui.widgets import Button, Column, Label, Panel, Row, Scroll, Text, Widget, Wrap, heading
from game.ui.widgets.rich import plain
from game.ui.words import phrasing
from game.ui.words.traits import what_it_does

_FIRST_STEPS = (
    "Drag a hero and a monster from the left onto the board.",
    "Click the one who is to act. Then point at a square or choose an action.",
    "Each enemy's verdict appears here, square by square, before you commit to anything.",
)
_NEXT_STEP = "Point at a square to try a path, and right-click to bend it. Or choose any other action."
_PIN_TIP = (
    "Hold this question while you flip switches and move creatures. "
    "On the board, K or a middle click pins what you are pointing at."
)


class WhyPanel:
    def __init__(self, lab: LabController, subject: Subject, open_file: Callable[[Path], object]) -> None:
        self._lab, self._subject, self._open_file = lab, subject, open_file
        self._pointed: Verdict | None = None
        self._allowing: tuple[Case | None, list[str]] = None, []

    @property
    def pointed(self) -> str:
        """The creature whose verdict the pointer is over."""
        return self._pointed.who if self._pointed else ""

    def panel(self, width: float, square: Square | None, card: Widget | None = None) -> Widget:
        """`square` is the pointer's, and `card` is shown after the verdicts."""
        lab, subject = self._lab, self._subject
        case, moment, controls = subject.case, subject.moment, lab.controls
        square = None if subject.held else square
        walls = why.thin_walls(lab.view, controls.state.active, square) if controls and square else []
        rows = self._wall_cards(walls)
        roll = [] if subject.pinned else roll_rows(lab, on_show=bool(case and case.happened))
        roll = [card, *roll] if card else roll
        if case and case.refusal:
            about, rule = plain(question_of(case)), case.refusal.rule
            rows = [*self._refused(case, case.refusal), *rows]
        elif not case and subject.awaits_target:
            hint = Text("Once the action is chosen and aimed, its verdicts appear here.", 15, theme.SECONDARY)
            return Panel(Column([heading("Why?"), *rows, card or hint], gap=14), width=width)
        elif case and moment:
            about, rule = title_of(moment), self._rule(moment, walls)
            rows += self._verdicts(moment)
            if not case.commands:
                rows.append(Text(_NEXT_STEP, 14, theme.FAINT))
            event = lab.session.log[lab.shown - 1].event if lab.shown and subject.played else None
            defence = event.defence if isinstance(event, Defended) and case.happened else None
            rows, rule = [*roll, *rows] if defence else [*rows, *roll], defence or rule
        elif case and case.commands:
            about, rule = plain(question_of(case)), ""
            rows += [Text("That is allowed, and nobody has a say in it.", 15), *roll]
        else:
            rows = [*self._why_idle(), *rows, *roll] or self._first_steps()
            send = send_row(lab, []) if lab.view.creatures else None
            return Panel(Column([heading("Why?"), Scroll(Column(rows, gap=14)), send], gap=14), width=width)
        parts = [
            heading("Why?", Row(self._buttons(case), gap=5)),
            Text(
                f"{'as' if case.happened else 'if'} {about}",
                15,
                theme.GOLD if subject.pinned else theme.SECONDARY,
            ),
            self._pager(case),
            Scroll(Column(rows, gap=6), key=f"why {about}"),
            rule_note(lab.app, rule, lab.catalogue.traits.get(rule), case.state.switches),
            send_row(lab, [case], subject.index),
        ]
        return Panel(Column(parts, gap=7), padding=(14, 12), width=width, key="why")

    def _buttons(self, case: Case) -> list[Widget]:
        lab, subject = self._lab, self._subject
        label, tip = ("Pinned", "Let it go (K).") if subject.pinned else ("Pin", _PIN_TIP)
        return [
            Button(
                label, subject.toggle_pin, icon="ui/pin", selected=subject.pinned, px=12, tip=tip, key="pin"
            ),
            Button(
                "Compare",
                lambda: lab.app.push(CompareScreen(lab, case)),
                icon="ui/differs",
                px=12,
                tip="This question under two sets of rules, side by side.",
            ),
        ]

    def _first_steps(self) -> list[Widget]:
        steps = [
            Row([Label(str(n), 20, theme.GOLD, "title", width=18), Text(words, 16, grow=1)], align="start")
            for n, words in enumerate(_FIRST_STEPS, 1)
        ]
        ready = Text("Or start from a ready scene:", 15, theme.SECONDARY)
        return [*steps, ready, gallery_button(self._lab.app, self._open_file, primary=True)]

    def _verdicts(self, moment: Moment) -> list[Widget]:
        names, rows = marked(self._lab.view), list[Widget]()
        for question, verdicts, rule in sections_of(moment):
            rows.append(Label(question, 17, face="bold"))
            for verdict in sorted(verdicts, key=lambda it: not it.holds):
                point, mark = partial(self._point, verdict), names.get(verdict.who)
                planned = rule == "prepare"
                rows.append(verdict_card(self._lab.app, moment.state, verdict, mark, point, planned=planned))
            if not verdicts:
                nobody = "It has no conscious ally." if rule == "flanking" else "It has no enemy."
                rows.append(Text(nobody, 15, theme.SECONDARY))
        return rows

    def _refused(self, case: Case, refusal: Refusal) -> list[Widget]:
        lab, subject = self._lab, self._subject
        if self._allowing[0] is not case:
            flipped = flips(case.state.switches)
            self._allowing = case, [name for name, rules in flipped if not case.under(rules).refusal]
        advice = lab.controls.advice if lab.controls and not subject.held else ""
        ways = [f"It is allowed with one switch flipped: {name}." for name in self._allowing[1]]
        notes = [Text(it, 14, theme.SECONDARY) for it in (*ways, advice) if it]
        return [refusal_card(lab.app, refusal), *notes]

    def _wall_cards(self, walls: list[Verdict]) -> list[Widget]:
        lab = self._lab
        cards = [
            verdict_card(lab.app, lab.view, it, None, partial(self._point, it), planned=False) for it in walls
        ]
        return [Label("What is in the way?", 17, face="bold"), *cards] if cards else []

    def _why_idle(self) -> list[Widget]:
        who = self._lab.creature
        if who and who.absent:
            link = rule_link(self._lab.app, f"round {who.arrives}", "latecomer")
            return [Text([phrasing.name(who), " is not here yet. It arrives in ", link], 16)]
        if not (who and (trait := who.forbidden("actions"))):
            return []
        link = rule_link(self._lab.app, trait.name, trait.id, theme.PROVOCATION)
        return [Text([phrasing.name(who), " cannot act: ", link], 16), Text(what_it_does(trait), 15)]

    def _point(self, verdict: Verdict, over: bool) -> None:
        self._pointed = verdict if over else None

    def _rule(self, moment: Moment, walls: list[Verdict]) -> str:
        if self._pointed and self._pointed in verdicts_of(moment):
            return self._pointed.reason.rule
        return "thin-wall" if walls else rule_of(moment)

    def _pager(self, case: Case) -> Widget | None:
        if len(case.moments) < 2:
            return None

        def button(index: int, moment: Moment) -> Widget:
            icon, colour = "", None
            if provokes(moment):
                icon, colour = "commands/opportunity", theme.PROVOCATION
            elif fires(moment):
                icon, colour = "commands/prepare", theme.REACTION
            elif acting := first_to_act(moment):
                icon, colour = acting.icon or "ui/warning", theme.GOLD
            return Button(
                page_name(moment, case.moments[0]),
                partial(self._subject.turn_to, index),
                icon=icon,
                colour=colour,
                selected=index == self._subject.index,
                px=12,
                tip=f"{title_of(moment)}. [ and ] go from one to the next.",
                key=f"moment {index}",
            )

        return Wrap([button(*pair) for pair in enumerate(case.moments)], gap=4)
