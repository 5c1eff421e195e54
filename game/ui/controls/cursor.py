"""The square that the player is pointing at, with the mouse or the keys."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import pygame

from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, Door, Edge, Square, edge_between
from game.ui.board.overlay.lines import centre_of
from game.ui.board.view import Board
from game.ui.widgets.keyboard import ARROWS

Gesture = Literal["point", "click", "right-click"]
"""A Shift click counts as a right click."""
_DOOR_DEPTH = 0.2
"""How far the picture of a door on an edge reaches into the squares beside it."""


class PointedDoor(NamedTuple):
    """The nearest of the doors in the square or on its edges."""

    door: Door
    touched: bool
    """The pointer is on its picture."""


class Cursor:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.keyed: Square | None = None
        """Where the keys put it, until the mouse moves."""
        self._singled = ""
        self._pixel: tuple[int, int] | None = None
        self._aimed: Square | None = None
        self._clicked: Square | None = None
        """The square last clicked, until the pointer leaves it."""

    @property
    def square(self) -> Square | None:
        """None once the board has moved under the pointer, which was not aiming at what is there now."""
        under = self._pixel and self.board.camera.square_at(self._pixel)
        return self.keyed or (under if under == self._aimed else None)

    @property
    def lingers(self) -> bool:
        """Whether it still rests on the square last clicked."""
        return self.square == self._clicked

    @property
    def creature(self) -> Creature | None:
        """A Fine creature can share a square, so the square alone does not say who is meant."""
        singled = self.board.playback.view.creatures.get(self._singled)
        if singled and self.keyed in singled.squares:
            return singled
        return self.board.creature_at(self.square, None if self.keyed else self._pixel)

    @property
    def edges(self) -> list[Edge]:
        """The four of the square, nearest first."""
        if not (square := self.square):
            return []
        sides = (DIRECTIONS[side] for side in "eswn")
        found = [edge_between(square, (square[0] + dx, square[1] + dy)) for dx, dy in sides]
        return sorted(found, key=self._distance_to)

    @property
    def door(self) -> PointedDoor | None:
        if not (square := self.square):
            return None
        here = {door.squares: door for door in self.board.playback.view.grid.doors if square in door.squares}
        edge = next((it for it in self.edges if it in here), None) if here else None
        if edge and ((touched := self._distance_to(edge) < _DOOR_DEPTH) or (square,) not in here):
            return PointedDoor(here[edge], touched)
        return PointedDoor(here[square,], True) if here else None

    def _distance_to(self, edge: Edge) -> float:
        """In squares. The keys point at the middle of one."""
        if self.keyed or not self._pixel:
            return 0.5
        camera, axis = self.board.camera, int(edge[0][0] == edge[1][0])
        return abs(camera.to_screen(centre_of(edge))[axis] - self._pixel[axis]) / camera.square_px

    @property
    def _pointed(self) -> object:
        """All that it means, so that a change in it is a gesture."""
        return self.square, self.keyed, self.creature, self.door

    def leave(self) -> None:
        self._pixel = None
        self.board.camera.leave()

    def handle(self, event: pygame.Event) -> Gesture | None:
        square, before = self.square, self._pointed
        self._pixel, self._aimed, self.keyed = event.pos, self.board.camera.square_at(event.pos), None
        if self.square != square:
            self._clicked = None
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            return "right-click"
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._clicked = self.square
            return "right-click" if pygame.key.get_mods() & pygame.KMOD_SHIFT else "click"
        return "point" if before != self._pointed else None

    def press(self, key: str, home: Square, targets: Sequence[Creature]) -> Gesture | None:
        """The arrows move it, starting from `home`; N goes to the next target; Enter clicks."""
        grid, (x, y) = self.board.playback.view.grid, self.square or home
        if key in ("enter", "shift+enter") and self.square:
            return "click" if key == "enter" else "right-click"
        if key in ARROWS:
            dx, dy = ARROWS[key]
            self.keyed = min(max(x + dx, 0), grid.width - 1), min(max(y + dy, 0), grid.height - 1)
        elif key in ("n", "shift+n") and targets:
            targets = targets[:: 1 if key == "n" else -1]
            now = self.keyed and self.creature
            after = next((i + 1 for i, it in enumerate(targets) if now and it.id == now.id), 0)
            target = targets[after % len(targets)]
            self.keyed, self._singled = target.at, target.id
        else:
            return None
        self.board.camera.show([self.keyed], asked=True)
        return "point"
