"""A `LabSession` with its board: what every panel of the lab reads, and how it changes things."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from pygame import Rect

from game.content import Catalogue, load_catalogue
from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.queries.rehearsal import Exposure
from game.engine.questions import Answer
from game.engine.rules.actions import RESTS
from game.engine.state import State
from game.lab import editing
from game.lab.case import Case
from game.lab.design import Original
from game.lab.history import Edit, Played
from game.lab.keeping import SceneKeeper
from game.lab.pin import Pin
from game.lab.scene import Scene
from game.ui.board.view import Board
from game.ui.controls.controls import Controls
from game.ui.controls.plan_queue import ClickedPlan, PlanQueue
from game.ui.controls.prompts import Prompt
from game.ui.hud.transport import next_stop
from game.ui.screens.lab.backdrop import Backdrop
from game.ui.screens.lab.brushes import Brush, EdgeBrush, Stroke
from game.ui.shell.screen import Host


class LabController:
    def __init__(
        self, app: Host, keeper: SceneKeeper, original: Original | None, catalogue: Catalogue
    ) -> None:
        session = keeper.session
        self.app, self.keeper, self.session, self.original = app, keeper, session, original
        self.catalogue = self._with_scenes_own(catalogue)
        self._backdrop = Backdrop(self.scene, building=self.building)
        self.board = Board(self._backdrop.scenery(self.scene, building=self.building), session.state)
        self.selected = session.state.turn.who
        self.brush: Brush | EdgeBrush | None = None
        self.boxes = False
        """Whether a drag fills a rectangle."""
        self.playing = False
        self.pin: Pin | None = None
        """While there is one, a click on the board moves it and carries nothing out."""
        self.lingering: Pin | None = None
        """What the pointer last rested on, which stays on show while the pointer is off the board."""
        self._typed: object = None
        self._queue = PlanQueue(app.notify)
        self._frame()
        self._show()
        last = session.history.played[-1] if session.posed and session.history.played else None
        if last and last.has_actor and last.start == session.cursor:
            self.pin_step(last)

    def _with_scenes_own(self, catalogue: Catalogue) -> Catalogue:
        """A save brings its traits with it, though the file that they came from may be gone."""
        start = self.session.history.start
        traits, zones = {it.id: it for it in start.traits()}, {it.zone.id: it.zone for it in start.zones}
        return replace(catalogue, traits=catalogue.traits | traits, zones=catalogue.zones | zones)

    @property
    def building(self) -> bool:
        return self.keeper.building

    @property
    def scene(self) -> Scene:
        home = self.keeper.source.parent if self.keeper.source else None
        return Scene(self.session.position, self.session.design, self.catalogue, self.original, home)

    @property
    def view(self) -> State:
        return self.board.playback.view

    @property
    def shown(self) -> int:
        return self.board.playback.shown

    @property
    def busy(self) -> bool:
        return self.board.playback.busy

    @property
    def creature(self) -> Creature | None:
        return self.view.creatures.get(self.selected)

    @property
    def controls(self) -> Controls | None:
        """For the selected creature, whoever's turn it is."""
        return None if self.busy or self.brush or self.building else self._controls

    @property
    def prompt(self) -> Prompt | None:
        return None if self.busy or self.building else self._prompt

    @cached_property
    def _controls(self) -> Controls | None:
        if not (self.session.between_steps and self.creature and self.creature.conscious):
            return None
        state = self.session.as_turn_of(self.selected)
        return Controls(self.app, self.board, state, self.send, allow_called=True, stays=True)

    @cached_property
    def _prompt(self) -> Prompt | None:
        question = self.session.question
        return Prompt(self.session.state, question, self.answer) if question else None

    def update(self, seconds: float) -> bool:
        """Says whether the panels have to follow."""
        self.board.set_pace(self.app.settings.own_speed, self.app.settings.reduced_motion)
        changed, was_busy = self.board.advance(seconds * 1000), self.busy
        self._follow_terrain()
        if not was_busy and self.playing:
            self.go(self.session.cursor)
        elif not was_busy and self._plan_is_due:
            if rest := self._queue.take(self.session.state):
                self.send(*rest, by=self.session.state.turn.who)
            changed = True
        return changed

    @property
    def working(self) -> bool:
        return self.playing or self.board.animating or self._plan_is_due

    @property
    def _plan_is_due(self) -> bool:
        return self._queue.waiting and not self.session.question

    def select(self, id: str) -> None:
        self.selected = id
        self._forget()

    @property
    def held(self) -> Pin | None:
        lingers = self.lingering and self.lingering.who == self.selected
        return self.pin or (self.lingering if lingers else None)

    def pin_down(self, pin: Pin) -> None:
        """The tool is put away, so that creatures can be dragged."""
        self.pin, self.lingering = pin, None
        self.select(pin.who)

    def pin_step(self, played: Played) -> None:
        """Go back to just before it, where an edit or a switch has it played again."""
        switches = self.view.switches
        self.go(played.start)
        self.pin_down(Pin.of(Case.of_step(played), played=True))
        if switches != self.view.switches:
            self.edit(editing.switch(**vars(switches)))

    def unpin(self) -> None:
        played = self.pin and self.pin.step(self.session)
        self.pin = self.lingering = None
        if played and not self.session.posed:
            self.go(played.end)

    def carry_out(self, case: Case) -> None:
        """Do what is pinned."""
        if self.pin and (played := self.pin.step(self.session)):
            self.go(played.end)
            self._show(since=played.start)
        else:
            self.select(case.who)
            self.send(case.commands, case.plan.exposures if case.plan else ())

    def send(self, commands: Sequence[Command], shown: Sequence[Exposure] = (), *, by: str = "") -> None:
        """Send the first command, and the rest as long as they provoke nothing that was not shown."""
        by = by or self.selected
        if self._act(partial(self.session.send, commands[0], by)):
            self._queue.hold(ClickedPlan(tuple(commands), shown), by, self.session.state)
            if commands[0].do in RESTS:
                # These are taken out of turn.
                self.select(by)

    def answer(self, answer: Answer) -> None:
        self._act(partial(self.session.answer, answer))

    def edit(self, edit: Edit) -> bool:
        return self.change(partial(self.session.edit, edit))

    def redesign(self, **changes: Any) -> None:
        self.change(partial(self.session.redesign, **changes))

    def type_in(self, field: str, work: Callable[..., object]) -> None:
        """`work` takes `merge`, so that one undo takes back all that was typed in one field."""
        self.change(partial(work, merge=self._typed == (field, self.session.history, self.session.design)))
        self._typed = field, self.session.history, self.session.design

    def holds(self, brush: str) -> bool:
        return bool(self.brush and self.brush.name == brush)

    def stroke_of(self, brush: Brush) -> Stroke:
        return "box" if brush.stroke == "drag" and self.boxes and self.building else brush.stroke

    def set_building(self, building: bool) -> None:
        self.keeper.building, self.brush, self.pin, self.lingering = building, None, None, None
        self.take_back(lambda: None)
        self._frame()

    def take_up_sheet(self, kind: str) -> None:
        """After it was saved anew. Raises FileError."""
        old = self.catalogue.creatures.get(kind)
        self.catalogue = self._with_scenes_own(load_catalogue(self.scene.home))
        if any(it.sheet.kind == kind for it in self.view.creatures.values()):
            self.edit(editing.renew(old, self.catalogue.creatures[kind]))

    def change(self, work: Callable[[], object]) -> bool:
        """Do something to the session where the board stands now, and show the result at once."""
        if self.playing:
            self.session.cursor = self.shown
        try:
            work()
        except Refusal as refused:
            self.app.refuse(refused)
            return False
        finally:
            self._show()
        return True

    def take_back(self, work: Callable[[], object]) -> None:
        """The rest of a plan goes too, or it would be carried out from the wrong place."""
        self._queue.clear()
        self.change(work)

    def go(self, cursor: int) -> None:
        self.session.cursor, self.pin, self.lingering = cursor, None, None
        self._queue.clear()
        self.selected = self.session.state.turn.who
        self._show()

    def step(self, way: int) -> None:
        """One event on or back."""
        at = self.shown if self.playing else self.session.cursor
        if (stop := next_stop(self.session.stops, at, way)) is not None:
            self.go(stop)
            if way > 0:
                self._show(since=at)

    def toggle_play(self) -> None:
        if self.playing:
            self.go(self.shown)
            return
        start = self.session.cursor if self.session.cursor < len(self.session.log) else 0
        self.session.cursor, self.pin, self.lingering = len(self.session.log), None, None
        self._show(since=start)
        self.playing = True

    def _act(self, work: Callable[[], object]) -> bool:
        since = self.session.cursor
        if done := self.change(work):
            self.selected, self.pin, self.lingering = self.session.state.turn.who, None, None
            self._show(since)
        return done

    def _show(self, since: int | None = None) -> None:
        """Bring the board to the cursor, acting out the entries from `since`."""
        session, self.playing = self.session, False
        start = session.cursor if since is None else min(since, session.cursor)
        self.board.playback.jump(session.history.state_at(start), start)
        self.board.playback.follow(session.log[: session.cursor])
        if self.selected not in session.state.creatures:
            self.selected = session.state.turn.who
        self.pin, self.lingering = (
            it if it and it.fits(session) else None for it in (self.pin, self.lingering)
        )
        self._follow_terrain()
        self._forget()

    def _forget(self) -> None:
        for name in ("_controls", "_prompt"):
            vars(self).pop(name, None)

    def _follow_terrain(self) -> None:
        grid, drawn = self.view.grid, self.board.scenery.map.grid
        self.board.scenery = self._backdrop.scenery(
            replace(self.scene, state=self.view), building=self.building
        )
        if (grid.width, grid.height) != (drawn.width, drawn.height):
            self._frame()

    def _frame(self) -> None:
        self.board.camera.bounds = Rect(0, 0, self.view.grid.width, self.view.grid.height).inflate(2, 2)
        self.board.camera.fit()
