"""The sums behind the event at the playhead, for the Why panel."""

from game.engine.creature import TEAMS
from game.ui.art import theme
from game.ui.screens.lab.controller import LabController
from game.ui.shell.rule_link import rule_link
from game.ui.widgets import Column, Label, Row, Text, Widget
from game.ui.words.narration import narrate


def roll_rows(lab: LabController, *, on_show: bool) -> list[Widget]:
    """`on_show` says whether the event is part of the action that Why is explaining."""
    log, last = lab.session.log, lab.shown - 1
    line = narrate(log[last], TEAMS, log[last - 1].event if last else None) if lab.shown else None
    if not line or not any(it.value or it.rule in lab.catalogue.traits for it in line.details):
        return []
    rows = [
        Row(
            [
                Label(value, 14, face="bold", align="end", width=30),
                Text([rule_link(lab.app, label, rule, theme.SECONDARY if value else theme.GOLD)], 14),
            ]
        )
        for value, label, rule in line.details
    ]
    noun = "roll" if any(detail.value for detail in line.details) else "event"
    title = f"This {noun}" if on_show else f"The last {noun}"
    return [Label(title, 17, face="bold"), Text(line.parts, 15), Column(rows, gap=1)]
