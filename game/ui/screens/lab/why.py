"""The Why panel: the engine's verdicts on the action under the pointer, or on the one at the playhead."""

from contextlib import suppress
from functools import partial

from game.engine.checks import Refusal
from game.engine.commands import Shove, Trip
from game.engine.creature import TEAMS
from game.engine.events import Defended
from game.engine.grid import Square
from game.engine.queries import why
from game.engine.queries.moments import Moment, foreseen
from game.engine.queries.why import Verdict
from game.engine.state import Switches
from game.ui.art import theme
from game.ui.board.overlay import marks
from game.ui.screens.lab.cards import rule_note, verdict_card
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.overlays import is_lettered, marked
from game.ui.screens.lab.why_pages import (
    fires,
    first_to_act,
    interrupted,
    page_name,
    provokes,
    sections_of,
    title_of,
)
from game.ui.shell.rule_link import rule_link
from game.ui.widgets import Button, Column, Label, Panel, Row, Scroll, Text, Widget, Wrap, heading
from game.ui.words import phrasing
from game.ui.words.narration import narrate
from game.ui.words.traits import what_it_does

_FIRST_STEPS = (
    "Drag a hero and a monster from the left onto the board.",
    "Click the one who is to act. Then point at a square or choose an action.",
    "Each enemy's verdict appears here, square by square, before you commit to anything.",
)
_NEXT_STEP = "Point at a square to try a path, and right-click to bend it. Or choose any other action."


class WhyPanel:
    def __init__(self, lab: LabController) -> None:
        self._lab = lab
        self.moments: list[Moment] = []
        self._walls: list[Verdict] = []
        """Of those between the selected creature and the pointer."""
        self._pointed: Verdict | None = None
        self._source: object = None
        self._index = 0
        self._happened = False
        """Whether the moments are of an action already taken, rather than of one under the pointer."""

    @property
    def moment(self) -> Moment | None:
        return self.moments[self._index] if self.moments else None

    @property
    def pointed(self) -> str:
        """The creature whose verdict the pointer is over."""
        return self._pointed.who if self._pointed else ""

    def page(self, way: int) -> None:
        self._index = max(0, min(len(self.moments) - 1, self._index + way))

    def follow(self, square: Square | None = None) -> None:
        """Find what there is to explain now, with the pointer on `square`."""
        lab, controls = self._lab, self._lab.controls
        self._walls = why.thin_walls(lab.view, controls.state.active, square) if controls and square else []
        commands = controls.offer.commands if controls else ()
        source = lab.session.history, lab.shown, lab.selected, commands
        if source == self._source:
            return
        self._source, self.moments, self._happened = source, [], False
        played = lab.session.history.step_at(lab.shown)
        if controls and commands:
            with suppress(Refusal):
                self.moments = foreseen(controls.state, commands)
        elif played and played.moments and (lab.selected == lab.view.turn.who or lab.busy):
            self.moments, self._happened = played.moments, True
        likely = [i for i, it in enumerate(self.moments) if interrupted(it)]
        likely += [i for i, it in enumerate(self.moments) if it.topics]
        planned = [i for i, it in enumerate(self.moments) if it.opportunity is not None or it.topics]
        self._index = next(iter(likely + planned[-1:]), 0)
        if played and self._happened and lab.shown < played.end:
            at = lab.shown - played.start
            within = [i for i in planned if self.moments[i].covers(at - 1)]
            self._index = next(
                iter(within[-1:] + [i for i in planned if self.moments[i].end > at]), self._index
            )
        elif self._happened and lab.session.question and planned:
            self._index = planned[-1]
        if not self.moments and (who := lab.creature) and who.can_act:
            enemies = [it for it in lab.view.in_order() if it.team != who.team and it.alive]
            verdicts = tuple(why.attack_of_opportunity(lab.view, it, who, moving=True) for it in enemies)
            if enemies:
                self.moments = [Moment(lab.view, who.id, 0, 0, to=who.at, opportunity=verdicts)]

    def overlay(self) -> marks.Overlay:
        """Who is who, and for an action already taken, who strikes and what is left of the path."""
        view, moment, space = self._lab.view, self.moment, marks.Space.of
        names = {id: id for id, creature in view.creatures.items() if is_lettered(creature)}
        verdicts = [verdict for _, section in sections_of(moment) for verdict in section] if moment else []
        if moment:
            listed = marked(view)
            names |= {it.who: listed[it.who] for it in verdicts if it.who in listed}
        lit = {verdict.who for verdict in verdicts if verdict.holds and not verdict.about}
        badges = tuple(
            marks.SquareLabel(space(creature), names[id], theme.PROVOCATION if id in lit else theme.SECONDARY)
            for id, creature in view.creatures.items()
            if id in names
        )
        if not moment or not self._happened or self._lab.busy:
            return marks.Overlay(badges=badges)
        actor = space(moment.state.creatures[moment.who])
        strikers = tuple(space(moment.state.creatures[v.who]) for v in moment.opportunity or () if v.holds)
        ahead = tuple(
            marks.Sight(actor, marks.Space(to, actor.span), arrow=True)
            for to in moment.onward[-1:]
            if to != actor.at
        )
        provoked = (marks.ProvokedMark(actor, strikers),) if strikers else ()
        return marks.Overlay(badges=badges, provoked=provoked, sights=ahead)

    def panel(self, width: float) -> Widget:
        moment, roll = self.moment, self._roll()
        if moment is None:
            steps = [
                Row(
                    [Label(str(n), 20, theme.GOLD, "title", width=18), Text(words, 16, grow=1)], align="start"
                )
                for n, words in enumerate(_FIRST_STEPS, 1)
            ]
            load = Text("Or press Load, and watch one of the drills.", 15, theme.SECONDARY)
            rows = [*self._why_idle(), *self._wall_cards(), *roll] or [*steps, load]
            return Panel(Column([heading("Why?"), *rows], gap=14), width=width)
        about = Label(f"{'as' if self._happened else 'if'} {title_of(moment)}", 14, theme.SECONDARY)
        names = marked(self._lab.view)
        rows = self._wall_cards()
        for title, verdicts in sections_of(moment):
            rows.append(Label(title, 17, face="bold"))
            for verdict in sorted(verdicts, key=lambda it: not it.holds):
                point = partial(self._point, verdict)
                planned = verdicts is moment.prepared
                rows.append(
                    verdict_card(
                        self._lab.app, moment.state, verdict, names.get(verdict.who), point, planned=planned
                    )
                )
            if not verdicts:
                nobody = "It has no conscious ally." if verdicts is moment.flanking else "It has no enemy."
                rows.append(Text(nobody, 15, theme.SECONDARY))
        if not moment.end:
            rows.append(Text(_NEXT_STEP, 14, theme.FAINT))
        event = self._lab.session.log[self._lab.shown - 1].event if self._lab.shown else None
        defence = event.defence if isinstance(event, Defended) and self._happened else None
        body = Scroll(
            Column([*roll, *rows] if defence else [*rows, *roll], gap=6), key=f"why {title_of(moment)}"
        )
        rule = defence or self._rule(moment)
        note = rule_note(self._lab.app, rule, self._lab.catalogue.traits.get(rule))
        parts = [heading("Why?", about), self._pager(), body, note]
        return Panel(Column(parts, gap=7), padding=(14, 12), width=width, key="why")

    def _wall_cards(self) -> list[Widget]:
        lab = self._lab
        cards = [
            verdict_card(lab.app, lab.view, it, None, partial(self._point, it), planned=False)
            for it in self._walls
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

    def _rule(self, moment: Moment) -> str:
        verdicts = [verdict for _, section in sections_of(moment) for verdict in section]
        if self._pointed and self._pointed in verdicts:
            return self._pointed.reason.rule
        if self._walls:
            return "thin-wall"
        if fires(moment):
            return "prepare"
        if moment.topics and not provokes(moment):
            return (first_to_act(moment) or moment.topics[0].verdicts[0]).reason.rule
        if moment.pusher or isinstance(moment.command, Shove | Trip):
            return "push" if moment.pusher else "manoeuvre"
        if moment.to or provokes(moment) or not (moment.cover or moment.flanking):
            return moment.exempt.rule if moment.exempt else "opportunity"
        if moment.cover:
            return "cover"
        return "flanking" if moment.state.switches.flanking == Switches().flanking else "switches"

    def _pager(self) -> Widget | None:
        if len(self.moments) < 2:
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
                page_name(moment, self.moments[0]),
                partial(setattr, self, "_index", index),
                icon=icon,
                colour=colour,
                selected=index == self._index,
                px=12,
                tip=f"{title_of(moment)}. [ and ] go from one to the next.",
                key=f"moment {index}",
            )

        return Wrap([button(*pair) for pair in enumerate(self.moments)], gap=4)

    def _roll(self) -> list[Widget]:
        """The sums behind the event at the playhead, or the reason why its step was refused."""
        lab = self._lab
        played = lab.session.history.step_at(lab.shown)
        if played and (refused := played.refusal):
            return [
                Label("Refused", 17, theme.ENEMY, "bold"),
                Text([rule_link(lab.app, refused.reason, refused.rule)]),
            ]
        log, last = lab.session.log, lab.shown - 1
        line = narrate(log[last], TEAMS, log[last - 1].event if last else None) if played else None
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
        title = f"This {noun}" if self._happened else f"The last {noun}"
        return [Label(title, 17, face="bold"), Text(line.parts, 15), Column(rows, gap=1)]
