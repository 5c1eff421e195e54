"""A verdict, and a rule in brief, as the Why panel shows them."""

from collections.abc import Callable
from functools import partial

from game.content.rulebook import pages
from game.engine.checks import Refusal
from game.engine.queries.why import Need, Verdict
from game.engine.rules import prepared
from game.engine.state import State, Switches
from game.engine.traits import Trait
from game.lab.quoting import switch_note
from game.ui.art import theme
from game.ui.hud import Portrait
from game.ui.shell.rule_link import traits_on_show
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Anchor,
    Box,
    Clickable,
    Column,
    Divider,
    Icon,
    Label,
    Row,
    Stack,
    Text,
    Widget,
    Wrap,
    plates,
)
from game.ui.words import phrasing
from game.ui.words.traits import what_it_does

_FAILED = theme.mix(theme.ENEMY, theme.WHITE, 0.2)


def verdict_card(
    app: Host,
    state: State,
    verdict: Verdict,
    mark: str | None,
    on_hover: Callable[[bool], object],
    *,
    planned: bool,
) -> Widget:
    """A verdict on what was `planned` shows the plan too."""
    creature, side = state.creatures[verdict.who], 36 if verdict.about else 54
    colour = theme.PROVOCATION if verdict.holds else theme.SECONDARY
    digits = Label(mark or "", 13, theme.INK, "bold", align="centre")
    badge = Box(digits, plates.Plate(colour, colour, theme.INK, 6.5, 1.5), padding=0, width=22, height=22)
    face = Stack(
        [
            Anchor(Portrait(creature, width=side, height=side), "end", "end"),
            Anchor(badge, "start", "start") if mark else None,
        ],
        width=side + 6,
        height=side + 5,
    )
    icon = Icon(verdict.icon, 17, colour) if verdict.icon else None
    title = Label(verdict.about or creature.name, 17, face="title", grow=1)
    top = Row([icon, title, Label(verdict.word, 14, colour, "bold")], gap=5)
    needs = Wrap([_need(app, need) for need in verdict.needs], gap=10) if verdict.needs else None
    plan = prepared.armed_plan(creature) if planned else None
    told = Text(phrasing.plan(state, creature, plan), 13, theme.REACTION) if plan else None
    words = Column([top, told, Text(verdict.reason.text, 15), needs], gap=0, grow=1)
    return Clickable(
        Row([face, words], gap=10, align="start"),
        partial(app.routes.open_rule, verdict.reason.rule),
        plate=plates.tinted(theme.PROVOCATION) if verdict.holds else plates.INSET,
        padding=(3, 4, 10, 5),
        on_hover=on_hover,
        key=f"verdict {verdict.about or verdict.who}",
    )


def _need(app: Host, need: Need) -> Widget:
    mark = Icon("ui/yes", 13, theme.SUCCESS) if need.met else Icon("ui/no", 13, _FAILED)
    label = Label(need.label, 13, theme.SECONDARY) if need.met else Label(need.label, 13, _FAILED, "bold")
    return Clickable(
        Row([mark, label], gap=3), partial(app.routes.open_rule, need.rule), plate=None, padding=0
    )


def refusal_card(app: Host, refusal: Refusal) -> Widget:
    top = Row([Icon("ui/no", 17, _FAILED), Label("Not allowed", 17, _FAILED, "title")], gap=6)
    words = Column([top, Text(refusal.reason, 15)], gap=2)
    return Clickable(
        words, partial(app.routes.open_rule, refusal.rule), plate=plates.tinted(theme.ENEMY), key="refusal"
    )


def rule_note(app: Host, rule: str, trait: Trait | None, switches: Switches) -> Widget | None:
    if not (page := pages(traits_on_show(app)).get(rule)):
        return None
    # A trait's page opens with its flavour, but here its clauses are wanted.
    summary = (trait and what_it_does(trait)) or page.summary
    title = Label(f"The rule: {page.title}", 12, theme.GOLD, "caps")
    changed = Text(note, 14, theme.GOLD) if (note := switch_note(rule, switches)) else None
    words = Column([title, Text(summary, 14, theme.SECONDARY), changed], gap=1, grow=1)
    quoted = Row([Divider(theme.GOLD, width=2), words], gap=10, align="fill")
    return Clickable(quoted, partial(app.routes.open_rule, rule), plate=None, padding=(2, 3), key="the rule")
