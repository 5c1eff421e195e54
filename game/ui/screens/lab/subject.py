"""Which question the lab has on show: the one under the pointer, a held one, or the one at the playhead."""

from dataclasses import replace

from game.drills.steps import Played
from game.engine.queries.moments import Moment
from game.lab.case import Case
from game.lab.pin import Pin
from game.ui.controls.offer import Offer
from game.ui.screens.lab.case_offer import case_offer
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.why_pages import has_say, leading_page
from game.ui.widgets import Widget

_REST_SECONDS = 0.3
"""A pointer that is only crossing a square is gone sooner."""


class Subject:
    def __init__(self, lab: LabController) -> None:
        self._lab = lab
        self.case: Case | None = None
        self.pinned_case: Case | None = None
        """It is off show only while an action chosen from the bar is being aimed."""
        self.index = 0
        """Of its moment on show."""
        self.held: Offer | None = None
        """How the board shows it, if it is held and not under the pointer."""
        self.played: Played | None = None
        """Its step, if it is the one at the playhead."""
        self._source: object = None
        self._paged = False
        self._rested: tuple[Pin, object, Offer] | None = None
        """What the pointer last rested on, with the position and the offer that it had."""
        self._choices: object = None
        self._pointed: tuple[object, object] = None, None
        self._now = 0.0
        self._due: float | None = None
        """When the pointer will have rested, if it stays where it is."""

    @property
    def waiting(self) -> bool:
        """Whether the pointer has yet to rest long enough for its question to be held."""
        return self._due is not None and not self._lab.building

    @property
    def awaits_target(self) -> bool:
        """Who would strike if it left its square is no answer about an attack or a spell."""
        controls = self._lab.controls
        return bool(controls and controls.tool.name not in ("", "more", "move", "run"))

    @property
    def moment(self) -> Moment | None:
        return self.case.moments[self.index] if self.case and self.case.moments else None

    @property
    def offer(self) -> Offer:
        """Its marks on the board and its card of odds."""
        controls = self._lab.controls
        return self.held or (controls.offer if controls else Offer())

    @property
    def card(self) -> Widget | None:
        """None for a refusal that Why already explains."""
        return None if self.case and self.case.refusal and self.offer.refusal else self.offer.card

    @property
    def pinned(self) -> bool:
        return bool(self._lab.pin and self.held)

    def page(self, way: int) -> None:
        self.turn_to(self.index + way)

    def turn_to(self, index: int) -> None:
        self.index, self._paged = max(0, min(len(self.case.moments) - 1 if self.case else 0, index)), True

    def toggle_pin(self) -> None:
        lab, case = self._lab, self.case
        if self.pinned:
            lab.unpin()
        elif self.played:
            lab.pin_step(self.played)
        elif case:
            self._keep_offer()
            lab.pin_down(Pin.of(case))

    def pin_pointed(self) -> bool:
        """Pin what a click would do now. Says whether that is anything."""
        lab, controls = self._lab, self._lab.controls
        if not (controls and controls.asked):
            return False
        self._keep_offer()
        lab.pin_down(Pin(lab.selected, controls.asked, controls.state.active.at))
        return True

    def update(self, now: float, pointed: object) -> None:
        """`now` is real time: a rest may last only a frame or two, if they are slow."""
        self._now = now
        if self._due is not None and now >= self._due and pointed == self._pointed[0]:
            self._due = None
            self._rest()

    def follow(self, pointed: object) -> None:
        """Find what there is to explain now. `pointed` is the pointer's square, if it is on the board."""
        lab, controls = self._lab, self._lab.controls
        asked = controls.asked if controls else ()
        choices = controls and controls.changes and (controls, controls.changes)
        if choices and choices != self._choices:
            lab.lingering = None
        self._choices = choices
        if (pointed, asked) != self._pointed:
            self._pointed = pointed, asked
            self._due = self._now + _REST_SECONDS if controls and pointed else None
        if asked and not pointed:
            self._rest()
        aiming = controls and (asked and not controls.idle if lab.pin else asked or pointed)
        pin = None if aiming else lab.held
        source = lab.session.history, lab.shown, lab.busy, lab.selected, pin or asked, self.awaits_target
        if source != self._source:
            self._source = source
            self._show(pin)

    def _rest(self) -> None:
        lab, controls = self._lab, self._lab.controls
        # Empty ground is no new question for an action that is being aimed.
        if controls and not lab.pin and (controls.asked or not self.awaits_target):
            asked = controls.asked
            lab.lingering = Pin(lab.selected, asked, controls.state.active.at) if asked else None
            self._keep_offer()

    def _keep_offer(self) -> None:
        """A tool's own card says more than one made from the commands alone."""
        if (controls := self._lab.controls) and controls.offer.commands:
            pin = Pin(self._lab.selected, controls.offer.commands, controls.state.active.at)
            self._rested = pin, controls.state, controls.offer

    def _show(self, pin: Pin | None) -> None:
        lab, before = self._lab, self.case
        self.held, self.played = None, None
        if pin:
            self.case = self.pinned_case = asked = pin.case(lab.session)
            kept = self._rested and self._rested[:2] == (pin, asked.state) and self._rested[2]
            self.held = kept or case_offer(asked)
        else:
            self.case = self._unheld()
        if not (case := self.case):
            return
        same = before and (before.who, before.commands) == (case.who, case.commands)
        if self._paged and same and not self.played:
            self.turn_to(self.index)
            return
        self._paged, played = False, self.played if case.happened else None
        at = lab.shown - played.start if played and lab.shown < played.end else None
        self.index = _first_page(case.moments, at, asking=bool(played and lab.session.question))

    def _unheld(self) -> Case | None:
        lab, controls = self._lab, self._lab.controls
        if controls and controls.asked:
            return Case.asked(controls.state, controls.asked)
        if self.awaits_target:
            return None
        if lab.selected == lab.view.turn.who or lab.busy:
            history = lab.session.history
            played = history.step_at(lab.shown)
            if played and _has_verdict(played):
                self.played = played
                return Case.of_step(played)
            last = history.step_at(played.start) if played and _only_switches(played) else None
            if last and _has_verdict(last):
                self.played = last
                return Case.of_step(last).under(lab.view.switches)
        who = lab.creature
        return Case.standing(lab.view, who.id) if who and who.can_act else None


def _first_page(moments: list[Moment], at: int | None, *, asking: bool) -> int:
    """The one that holds entry `at`, or the one that waits for an answer, or else the most eventful."""
    judged = [i for i, it in enumerate(moments) if has_say(it)]
    first = judged[-1:] if asking else []
    if at is not None:
        first = [i for i in judged if moments[i].covers(at - 1)][-1:]
        first += [i for i in judged if moments[i].end > at]
    return first[0] if first else leading_page(moments)


def _has_verdict(played: Played) -> bool:
    return bool(played.step.command and played.has_actor and (played.moments or played.refusal))


def _only_switches(played: Played) -> bool:
    before, after = played.before, played.after
    return bool(played.step.edit) and replace(after, switches=before.switches) == before
