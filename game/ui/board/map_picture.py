"""A whole map in one picture, lit, with its creatures, items, goals and deploy zones."""

from collections.abc import Mapping, Sequence

import pygame
from pygame import Rect, Surface

from game.engine.creature import Creature, Team
from game.engine.grid import Square
from game.engine.state import State
from game.tiled import TiledMap
from game.ui.art import figures, theme
from game.ui.board.animation.animator import Animator, Pose
from game.ui.board.camera import Camera
from game.ui.board.map.scenery import Scenery
from game.ui.board.overlay.marks import Overlay
from game.ui.board.overlay.squares import draw_squares
from game.ui.board.pieces.edges import draw_edges
from game.ui.board.pieces.features import draw_terrain, draw_warnings
from game.ui.board.pieces.pieces import BoardPiece, draw_ground


class _FixedCamera(Camera):
    """Shows the map from its top left corner, at any size."""

    def __init__(self, frame: Rect, square_px: int) -> None:
        self.frame, self.square_px = frame, square_px

    @property
    def origin(self) -> tuple[int, int]:
        return 0, 0


def map_picture(
    tiled_map: TiledMap,
    square_px: int,
    setup: State | None = None,
    zones: Mapping[Team, Sequence[Square]] | None = None,
) -> Surface:
    grid = tiled_map.grid
    picture = Surface((grid.width * square_px, grid.height * square_px), depth=32)
    scenery = Scenery(tiled_map)
    setup = setup or State(grid, {})
    scenery.follow(setup.grid)
    scenery.draw(picture, (0, 0), square_px, 0)
    camera = _FixedCamera(picture.get_rect(), square_px)
    for team, zone in (zones or {}).items():
        patch = Surface((square_px, square_px), pygame.SRCALPHA)
        box = patch.get_rect().scale_by(0.9)
        for alpha, width in (40, 0), (150, max(1, square_px // 36)):
            pygame.draw.rect(patch, (*theme.team_colour(team), alpha), box, width, square_px // 12)
        picture.fblits([(patch, camera.rect_of(square).topleft) for square in zone])
    goals = frozenset(square for objective in setup.objectives for square in objective.squares)
    draw_terrain(picture, camera, setup, 0)
    draw_squares(picture, camera, Overlay(goal=goals), grid.walkable, frozenset())
    draw_warnings(picture, camera, setup)
    draw_edges(picture, camera, setup.grid, scenery.tileset)
    draw_ground(picture, camera, setup.ground)
    animator = Animator()
    animator.face_enemies(setup)
    pieces = [
        BoardPiece(c, animator.faces_left[id], Pose(), square_px)
        for id, c in setup.creatures.items()
        if not c.absent
    ]
    for piece in sorted(pieces, key=lambda piece: piece.row):
        piece.draw(picture, camera)
    return picture


def token(creature: Creature, square_px: int) -> Surface:
    """A figure that fills its squares, to stand for it in Tiled."""
    return figures.miniature(figures.doll_of(creature), creature.span * square_px)
