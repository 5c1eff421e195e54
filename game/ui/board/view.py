"""The board: scenery, overlay, figures and animation, drawn in that order."""

import math
from collections.abc import Callable

import pygame
from pygame import Rect, Surface, Vector2

from game.engine.creature import Creature
from game.engine.grid import Grid, Square
from game.engine.state import State
from game.ui.art import text, theme
from game.ui.art.sprites import draw_all
from game.ui.board.animation import magic
from game.ui.board.camera import Camera
from game.ui.board.map.scenery import Scenery
from game.ui.board.overlay import lines
from game.ui.board.overlay.coordinates import draw_coordinates
from game.ui.board.overlay.marks import Callout, Overlay, Space, Tag, space_of
from game.ui.board.overlay.pointed import arrival_notices
from game.ui.board.overlay.squares import draw_squares, survey_further
from game.ui.board.overlay.tags import draw_tags
from game.ui.board.pieces import features, pieces
from game.ui.board.pieces.edges import Walls, draw_edges
from game.ui.board.pieces.holds import draw_holds
from game.ui.board.pieces.pieces import BoardPiece, PieceCache, chest
from game.ui.board.pieces.status import draw_prizes
from game.ui.board.playback.playback import Playback
from game.ui.widgets import Canvas

Margins = tuple[float, float, float, float]
"""How far panels reach in from the left, top, right and bottom, in design units."""

_IDLE_FRAME_MS, _IDLE_FRAMES = 150, 8
_RESTS_AFTER_MS = 12_000
"""Left alone this long, flames and figures hold still, so that a forgotten window costs nothing."""
_DIM = 110, 105, 135


def playing_area(grid: Grid) -> Rect:
    """The squares that are not solid rock, with the ring of wall round them."""
    xs = [x for row in grid.rows for x, sign in enumerate(row) if sign != "#"] or [0, grid.width - 1]
    ys = [y for y, row in enumerate(grid.rows) if row.strip("#")] or [0, grid.height - 1]
    return Rect(min(xs), ys[0], max(xs) - min(xs) + 1, ys[-1] - ys[0] + 1).inflate(2, 2)


class Board:
    """A screen shows `canvas`, sets `overlay`, feeds `playback`, and calls `advance` each frame."""

    def __init__(self, scenery: Scenery, state: State, shown: int = 0) -> None:
        self.scenery = scenery
        self.camera = Camera(playing_area(state.grid))
        self.camera.fit(
            [c.at for c in sorted(state.creatures.values(), key=lambda c: c.id == state.turn.who)]
        )
        self.playback = Playback(state, self.camera, shown)
        self.overlay = Overlay()
        self.covered: list[Rect] = []
        """Where the last frame had tags and callouts, for a card to keep clear of."""
        self._reported = self._layout
        self._animator = self.playback.animator
        self._piece_cache = PieceCache(self._animator)
        self._ambient_ms = 0.0
        self._quiet_ms = 0.0
        self._drawn, self._drawn_grid = self.overlay, state.grid
        self._unfinished = False
        """The last frame left some new light, or some of the danger, for the next."""

    @property
    def animating(self) -> bool:
        """Whether frames are wanted at full rate."""
        return (
            self.camera.moving
            or self.playback.busy
            or self._animator.active
            or self._unfinished
            or self._layout != self._reported
        )

    @property
    def ambient(self) -> bool:
        """Whether flames and the active figure want a frame now and then. If not, none is due at all."""
        return not self._animator.reduced_motion and self._quiet_ms < _RESTS_AFTER_MS

    @property
    def _layout(self) -> object:
        """What is settled only as the board is drawn, after the cards that must keep clear of it."""
        return self.covered, self.camera.frame, self.camera.scale

    def set_pace(self, speed: float, reduced_motion: bool) -> None:
        self.playback.speed, self._animator.reduced_motion = speed, reduced_motion

    def advance(self, ms: float) -> bool:
        """Move time on. Says whether the view changed or a glide ended, which panels may have to follow."""
        before = self.playback.shown, self.playback.busy, self.camera.moving
        self._quiet_ms = 0 if self.animating or self.overlay != self._drawn else self._quiet_ms + ms
        if self.ambient:
            self._ambient_ms += ms
        # Only drawing moves it on, and says again if there is more.
        self._unfinished = False
        self.playback.advance(ms)
        self.camera.advance(ms)
        if self._animator.reduced_motion:
            self.camera.arrive()
        laid_out_anew, self._reported = self._layout != self._reported, self._layout
        return laid_out_anew or before != (self.playback.shown, self.playback.busy, self.camera.moving)

    def canvas(
        self, scale: float, margins: Margins, on_event: Callable[[pygame.Event], object] | None = None
    ) -> Canvas:
        """The board as a widget. `on_event` gets the mouse events that are not pans or zooms."""

        def draw(surface: Surface, frame: Rect) -> None:
            left, top, right, bottom = (margin * scale for margin in margins)
            safe = Rect(frame.x + left, frame.y + top, frame.w - left - right, frame.h - top - bottom)
            self.camera.place(frame, safe, scale)
            self.draw(surface)

        def handle(event: pygame.Event) -> object:
            self._quiet_ms = 0
            if self.camera.handle(event):
                # The panels wait for a drag to end, which spares a rebuild on each of its frames.
                return event.type != pygame.MOUSEMOTION
            return on_event and on_event(event)

        return Canvas(draw, handle, opaque=True)

    def creature_at(self, square: Square | None, pixel: tuple[int, int] | None = None) -> Creature | None:
        """Whoever is in a square. Of several it is the liveliest, and then the one drawn nearest `pixel`."""

        def rank(piece: BoardPiece) -> tuple[bool, bool, float]:
            drawn = self.camera.to_screen(chest(piece.creature) + piece.shift)
            return not piece.creature.alive, not piece.creature.conscious, drawn.distance_to(pixel or drawn)

        there = [piece for piece in self._pieces() if square in piece.creature.squares]
        return min(there, key=rank).creature if there else None

    def draw(self, surface: Surface) -> None:
        camera, clip = self.camera, surface.get_clip()
        surface.set_clip(camera.frame.clip(clip))
        self._draw_scenery(surface)
        self._survey_danger()
        self._drawn = self.overlay
        features.draw_terrain(surface, camera, self.playback.view, int(self._ambient_ms // _IDLE_FRAME_MS))
        everyone = self._pieces()
        standing = [piece for piece in everyone if piece.creature.conscious]
        self._draw_floor(surface, [piece for piece in everyone if not piece.creature.conscious])
        draw_all(surface, (sprite for piece in standing for sprite in piece.figure), camera.origin)
        draw_holds(surface, camera, standing)
        self._draw_ghost(surface)
        draw_all(surface, (sprite for piece in standing for sprite in piece.status), camera.origin)
        self._draw_markers(surface)
        if self._animator.dimness:
            self._draw_spotlight(surface, everyone)
        self.covered = self._draw_tags(surface, everyone)
        self._animator.draw(surface, camera, self.covered)
        surface.set_clip(clip)

    def _draw_scenery(self, surface: Surface) -> None:
        """Light follows a door one frame late, since the frame in which it moves also rebuilds the panels."""
        before, self._drawn_grid = self._drawn_grid, self.playback.view.grid
        self.scenery.follow(before)
        self.scenery.draw(surface, self.camera.origin, self.camera.square_px, int(self._ambient_ms))
        self._unfinished = self.scenery.relighting or before is not self._drawn_grid

    def _survey_danger(self) -> None:
        if (danger := self.overlay.danger) and danger.progress < 1:
            # A frame with a new overlay has also rebuilt the panels.
            if self.overlay is self._drawn:
                survey_further(danger)
            self._unfinished |= danger.progress < 1

    def _pieces(self) -> list[BoardPiece]:
        phase = self._ambient_ms // _IDLE_FRAME_MS / _IDLE_FRAMES
        bob = 0.035 * math.sin(math.pi * phase) ** 2
        return self._piece_cache.pieces(self.playback.view, self.camera.square_px, bob)

    def _draw_floor(self, surface: Surface, fallen: list[BoardPiece]) -> None:
        camera, overlay, view = self.camera, self.overlay, self.playback.view
        draw_squares(surface, camera, overlay, view.grid.walkable, self._piece_cache.occupied)
        self._animator.draw_effects(surface, camera, on_floor=True)
        features.draw_warnings(surface, camera, view)
        walls: Walls = (
            "traced" if overlay.traces_walls else "stone" if self.scenery.map.draws_walls else "unseen"
        )
        draw_edges(surface, camera, view.grid, self.scenery.tileset, walls)
        for piece in fallen:
            piece.draw(surface, camera)
        draw_all(surface, pieces.marks_of_the_fallen(fallen, self._piece_cache.occupied), camera.origin)
        pieces.draw_ground(surface, camera, (it for it in view.ground if it is not self._animator.thrown))
        if overlay.coordinates:
            draw_coordinates(surface, camera, view.grid, overlay.pointer)
        visible = camera.visible
        for label in overlay.labels:
            if visible.collidepoint(space_of(label.place).at):
                image = text.outlined(label.text, max(11, camera.square_px * 0.28), label.colour)
                surface.blit(image, image.get_rect(center=camera.to_screen(lines.middle(label.place))))
        for bracket in overlay.brackets:
            lines.draw_bracket(surface, camera, bracket)
        for mark in (it for it in overlay.edges if not it.over_figures):
            lines.draw_edge_mark(surface, camera, mark)
        for sight in overlay.sights:
            lines.draw_sight(surface, camera, sight)
        if overlay.route and (mover := view.creatures.get(overlay.route.mover)):
            lines.draw_route(surface, camera, overlay.route, Space.of(mover), overlay.provoked)

    def _draw_ghost(self, surface: Surface) -> None:
        route, flanks = self.overlay.route, self.overlay.flanks
        if (
            route
            and route.path
            and not route.refused
            and (mover := self.playback.view.creatures.get(route.mover))
        ):
            *_, (x, _), end = mover.at, *route.path
            across = space_of(flanks[0].target).at[0] - end[0] if flanks else end[0] - x
            faces_left = across < 0 if across else self._animator.faces_left.get(mover.id, False)
            pieces.draw_ghost(surface, self.camera, mover, end, faces_left)

    def _draw_markers(self, surface: Surface) -> None:
        camera, overlay, view = self.camera, self.overlay, self.playback.view
        occupied = self._piece_cache.occupied.union(overlay.route.path[-1:] if overlay.route else ())
        if view.on_map and view.objectives:
            draw_prizes(surface, camera, view)
        for edge in (it for it in overlay.edges if it.over_figures):
            lines.draw_edge_mark(surface, camera, edge)
        for flank in overlay.flanks:
            lines.draw_flank(surface, camera, flank)
        for blow in overlay.blows:
            lines.draw_blow(surface, camera, blow)
        for mark in overlay.provoked:
            lines.draw_provoked(surface, camera, mark, space_of(mark.place).at in occupied)
        for badge in overlay.badges:
            space = space_of(badge.place)
            foot = camera.to_screen(Vector2(space.at) + Vector2(0.08, space.span - 0.14))
            size = max(camera.square_px, round(overlay.badge_square * camera.scale))
            lines.disc(badge.text, badge.colour, size).draw(surface, foot)

    def _draw_spotlight(self, surface: Surface, everyone: list[BoardPiece]) -> None:
        camera, spotlight = self.camera, self._animator.spotlight
        dim = theme.mix(theme.WHITE, _DIM, self._animator.dimness)
        surface.fill(dim, camera.frame, special_flags=pygame.BLEND_RGB_MULT)
        if spotlight is None:
            return
        lit = [piece for piece in everyone if piece.creature.id in spotlight.lit]
        for piece in lit:
            colour = spotlight.colour if piece.creature.id == spotlight.interrupter else theme.FAINT
            pool = magic.glow(
                theme.mix((0, 0, 0), colour, 0.8), round(camera.square_px * (piece.creature.span + 0.5))
            )
            centre = camera.to_screen(lines.middle(Space.of(piece.creature)))
            surface.blit(pool, pool.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)
        for piece in lit:
            draw_all(surface, piece.figure + piece.status, camera.origin)

    def _draw_tags(self, surface: Surface, everyone: list[BoardPiece]) -> list[Rect]:
        camera, overlay, view = self.camera, self.overlay, self.playback.view
        notes: list[Callout | Tag]
        if spotlight := self._animator.spotlight:
            place = Space.of(view.creatures[spotlight.interrupter])
            notes = [Callout(place, spotlight.title, (spotlight.reason,), spotlight.colour)]
        else:
            notes = [*overlay.callouts, *overlay.tags, *arrival_notices(view)]
        if not notes:
            return []
        figures = [piece.outline.move(camera.origin) for piece in everyone if piece.creature.alive]
        spared = [piece.outline.move(camera.origin) for piece in everyone if not piece.creature.alive]
        spared += [camera.rect_of(it.at, it.span) for it in view.creatures.values() if it.absent]
        spared += [
            camera.rect_of(at) for it in view.creatures.values() if it.wind_up for at in it.wind_up.squares
        ]
        arrows = [(lines.middle(it.start), lines.middle(it.end)) for it in overlay.sights if it.arrow]
        along = [camera.to_screen(start.lerp(end, part / 8)) for start, end in arrows for part in range(9)]
        spared += [Rect(point, (0, 0)).inflate([camera.square_px // 3] * 2) for point in along]
        if spotlight:
            # Dice and numbers are about to rise over their heads.
            lit = [camera.rect_of(it.at, it.span) for it in map(view.creatures.__getitem__, spotlight.lit)]
            spared += [it.union(it.move(0, -1.4 * camera.square_px)) for it in lit]
        elif (route := overlay.route) and (mover := view.creatures.get(route.mover)):
            spared += [camera.rect_of(square).scale_by(0.6) for square in route.path]
            figures += [camera.rect_of(square, mover.span) for square in route.path[-1:]]
        return draw_tags(surface, camera, notes, figures, spared)
