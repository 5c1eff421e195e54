"""The pointer on the lab's board: it paints, picks creatures up, or else gives commands as in play."""

from collections.abc import Callable
from functools import partial

import pygame

from game.engine.creature import Creature
from game.engine.grid import Edge, Square, crossed
from game.lab import editing
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, EdgeMark, Focus, Overlay, Space, Tag
from game.ui.controls.cursor import Cursor, Gesture
from game.ui.controls.gestures import send_gesture
from game.ui.screens.lab.brushes import Brush, EdgeBrush
from game.ui.screens.lab.controller import LabController


class BoardPointer(Cursor):
    def __init__(
        self, lab: LabController, on_pick: Callable[[], object], on_pin: Callable[[], object]
    ) -> None:
        super().__init__(lab.board)
        self._lab, self._on_pick, self._on_pin = lab, on_pick, on_pin
        self._carried: tuple[Creature, Square] | None = None
        """With the square by which it was picked up."""
        self._trail: list[Square] = []
        """While the button is down with a `Brush`, the squares that it has passed."""
        self._run_from: tuple[Square, list[Edge]] | None = None
        """While the button is down with an `EdgeBrush`, the square where it went down and its edges."""

    @property
    def _pointed(self) -> object:
        return super()._pointed, self._run if isinstance(self._lab.brush, EdgeBrush) else None

    @property
    def _run(self) -> list[Edge]:
        """The edge nearest the pointer, or a straight run of them the way that a drag has mostly gone."""
        grid = self._lab.view.grid
        start, edges = self._run_from or (self.square, self.edges)
        edges = [edge for edge in edges if edge[0] in grid and edge[1] in grid]
        end = self.square
        # A click that slips over its own line is still a click.
        if not (start and end and edges) or end in edges[0]:
            return edges[:1]
        upright = abs(end[1] - start[1]) > abs(end[0] - start[0])
        first, last = sorted((start[upright], end[upright]))
        along = range(max(0, first), min(last + 1, grid.height if upright else grid.width))
        line = [edge for edge in edges if (edge[0][1] == edge[1][1]) == upright][:1]
        return [((a[0], n), (b[0], n)) if upright else ((n, a[1]), (n, b[1])) for a, b in line for n in along]

    @property
    def _stroke(self) -> list[Square]:
        brush = self._lab.brush
        if self._trail and isinstance(brush, Brush) and self._lab.stroke_of(brush) == "box":
            (left, right), (top, bottom) = map(sorted, zip(self._trail[0], self._trail[-1], strict=True))
            grid = self._lab.view.grid
            columns = range(max(0, left), min(right + 1, grid.width))
            return [
                (x, y) for y in range(max(0, top), min(bottom + 1, grid.height)) for x in columns
            ] or self._trail
        return list(dict.fromkeys(self._trail))

    @property
    def on_grid(self) -> Square | None:
        """Its square, unless that is in the rock round the board."""
        return self.square if self.square and self.square in self._lab.view.grid else None

    def aim(self) -> None:
        """Tell the controls where the pointer is. Off the board, a path stays pinned by its waypoints."""
        if controls := self._lab.controls:
            square = self.on_grid or next(reversed(getattr(controls.tool, "waypoints", ())), None)
            controls.point(None if self._carried or self._pickable() else square, self.creature, self.door)

    def on_mouse(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._let_go()
            return True
        gesture = self.handle(event)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_MIDDLE:
            self._on_pin()
            return True
        self._act(gesture)
        return gesture is not None

    def on_key(self, name: str) -> bool:
        lab = self._lab
        gesture = self.press(name, lab.creature.at if lab.creature else (0, 0), lab.view.in_order())
        self._act(gesture)
        self._let_go()
        return gesture is not None

    def overlay(self) -> Overlay:
        if stroke := self._stroke:
            across, down = (len(set(axis)) for axis in zip(*stroke, strict=True))
            size = (Tag(self._trail[-1], f"{across} × {down}"),) if len(stroke) == across * down > 1 else ()
            return Overlay(tints=(("stroke", frozenset(stroke)),), tags=size)
        if self._carried and (at := self._landing(*self._carried)) != self._carried[0].at:
            return Overlay(brackets=(Bracket(Space(at, self._carried[0].span), Focus.CURSOR),))
        if (creature := self._pickable()) and creature.id != self._lab.selected and not self._lab.brush:
            tag = Tag(Space.of(creature), f"{creature.name}: click to select, drag to place", theme.SECONDARY)
            return Overlay(brackets=(Bracket(Space.of(creature), Focus.CURSOR),), tags=(tag,))
        if isinstance(self._lab.brush, EdgeBrush):
            return Overlay(edges=tuple(map(EdgeMark, self._run)))
        if (
            (self._lab.brush or self._lab.pin or self.keyed)
            and self.square
            and self.square in self._lab.view.grid
        ):
            return Overlay(brackets=(Bracket(self.square, Focus.CURSOR),))
        return Overlay()

    def _act(self, gesture: Gesture | None) -> None:
        lab, square = self._lab, self.square
        if not (gesture and square):
            return
        if gesture == "click" and isinstance(lab.brush, Brush) and lab.brush.gives_way and self._pickable():
            lab.brush = None
        if lab.brush:
            self._paint(lab.brush, square, gesture)
        elif gesture == "point":
            return
        elif gesture == "click" and (creature := self._pickable()):
            self._carried = creature, square
            lab.select(creature.id)
            self._on_pick()
        elif lab.busy:
            lab.change(lambda: None)
        elif square in lab.view.grid and (lab.controls or gesture == "click"):
            self.aim()
            offer = lab.controls and lab.controls.offer
            if lab.pin and gesture == "click" and offer and (offer.commands or offer.tried):
                self._on_pin()
            else:
                send_gesture(gesture, square, lab.controls, lab.prompt)

    def _pickable(self) -> Creature | None:
        """Whoever is under the pointer, unless a chosen action is waiting for its target."""
        lab = self._lab
        if (lab.controls and not lab.controls.idle) or (lab.prompt and lab.prompt.rolls):
            return None
        on_door = lab.controls and (door := self.door) and door.touched and door.door.edge
        due = (it for it in lab.view.creatures.values() if it.absent and self.square in it.squares)
        return None if on_door else self.creature or (next(due, None) if lab.building else None)

    def _landing(self, creature: Creature, grip: Square) -> Square:
        x, y = self.square or grip
        return creature.at[0] + x - grip[0], creature.at[1] + y - grip[1]

    def _let_go(self) -> None:
        if self._run_from and self._run and isinstance(brush := self._lab.brush, EdgeBrush):
            self._lab.edit(brush.edit(self._run))
        self._run_from = None
        if (stroke := self._stroke) and isinstance(held := self._lab.brush, Brush):
            self._use(held, stroke)
        carried, self._carried, self._trail = self._carried, None, []
        if carried and (at := self._landing(*carried)) != carried[0].at:
            self._lab.edit(editing.assign(carried[0].id, at=at))
            if pin := self._lab.pin:
                self._lab.select(pin.who)

    def _use(self, brush: Brush, squares: list[Square]) -> None:
        if self._lab.change(partial(brush.use, squares)) and not brush.stays:
            self._lab.brush = None

    def _paint(self, brush: Brush | EdgeBrush, square: Square, gesture: Gesture) -> None:
        lab = self._lab
        if gesture == "right-click":
            lab.brush, self._trail = None, []
        elif isinstance(brush, EdgeBrush):
            if gesture == "click":
                self._run_from = square, self.edges
        elif gesture == "click" and brush.stroke == "click":
            self._use(brush, [square])
        elif gesture == "click":
            self._trail = [square]
        elif self._trail and square != self._trail[-1]:
            # A quick hand skips squares.
            self._trail += [*crossed(self._trail[-1], square), square]
