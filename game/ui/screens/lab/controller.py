"""A `LabSession` with its board: what every panel of the lab reads, and how it changes things."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pygame import Rect

from game.content import Catalogue
from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.grid import Edge, Square
from game.engine.queries.rehearsal import Exposure
from game.engine.questions import Answer
from game.engine.rules.actions import RESTS
from game.engine.state import State
from game.lab.history import Edit
from game.lab.keeping import SceneKeeper
from game.tiled import TiledMap
from game.tiled.autotile import TILESETS, dress
from game.ui.board.map.scenery import Scenery
from game.ui.board.view import Board
from game.ui.controls.controls import Controls
from game.ui.controls.plan_queue import ClickedPlan, PlanQueue
from game.ui.controls.prompts import Prompt
from game.ui.hud.transport import next_stop
from game.ui.shell.screen import Host


@dataclass(frozen=True)
class Brush:
    """What a click on the board puts there."""

    name: str
    edit: Callable[[Square], Edit]
    strokes: bool = False
    """It paints as it is dragged, and stays in hand afterwards."""


@dataclass(frozen=True)
class EdgeBrush:
    """What a click puts on the nearest line between two squares, and a drag along a run of them."""

    name: str
    edit: Callable[[Sequence[Edge]], Edit]


class LabController:
    def __init__(
        self, app: Host, keeper: SceneKeeper, tiled_map: TiledMap | None, catalogue: Catalogue
    ) -> None:
        session = keeper.session
        self.app, self.keeper, self.session, self.map = app, keeper, session, tiled_map
        # A save brings its traits with it, though the file that they came from may be gone.
        in_scene = {trait.id: trait for trait in session.history.start.traits()}
        zones = {patch.zone.id: patch.zone for patch in session.history.start.zones}
        self.catalogue = replace(catalogue, traits=catalogue.traits | in_scene, zones=catalogue.zones | zones)
        self.board = Board(Scenery(tiled_map or dress(session.state.grid)), session.state)
        self.selected = session.state.turn.who
        self.brush: Brush | EdgeBrush | None = None
        self.playing = False
        self._own_scenery = self.board.scenery
        self._queue = PlanQueue(app.notify)
        self._frame()
        self._show()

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
        return None if self.busy or self.brush else self._controls

    @property
    def prompt(self) -> Prompt | None:
        return None if self.busy else self._prompt

    @cached_property
    def _controls(self) -> Controls | None:
        if not (self.session.between_steps and self.creature and self.creature.conscious):
            return None
        state = self.session.as_turn_of(self.selected)
        return Controls(self.app, self.board, state, self.send, allow_called=True)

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

    def edit(self, edit: Edit, *, merge: bool = False) -> bool:
        return self.change(partial(self.session.edit, edit, merge=merge))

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
        self.session.cursor = cursor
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
        self.session.cursor = len(self.session.log)
        self._show(since=start)
        self.playing = True

    def _act(self, work: Callable[[], object]) -> bool:
        since = self.session.cursor
        if done := self.change(work):
            self.selected = self.session.state.turn.who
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
        self._follow_terrain()
        self._forget()

    def _forget(self) -> None:
        for name in ("_controls", "_prompt"):
            vars(self).pop(name, None)

    def _follow_terrain(self) -> None:
        grid, drawn = self.view.grid, self.board.scenery.map.grid
        # Doors and thin walls are drawn over the scenery, so the map keeps its art as they change.
        if grid.rows != drawn.rows:
            own = self._own_scenery
            tileset = own.tileset if own.tileset in TILESETS else TILESETS[0]
            self.board.scenery = own if grid.rows == own.map.grid.rows else Scenery(dress(grid, tileset))
            if (grid.width, grid.height) != (drawn.width, drawn.height):
                self._frame()

    def _frame(self) -> None:
        self.board.camera.bounds = Rect(0, 0, self.view.grid.width, self.view.grid.height).inflate(2, 2)
        self.board.camera.fit()
