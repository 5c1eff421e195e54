"""What lies on squares and can change in play: zones, doors, and warnings of what is coming."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.engine.creature import Creature
from game.engine.grid import Grid, Square, Terrain
from game.engine.rules.turns import is_imminent
from game.engine.state import State
from game.engine.traits import Look, Zone
from game.ui.art import features, theme
from game.ui.art.sprites import AnchoredImage
from game.ui.board.animation import magic
from game.ui.board.camera import Camera
from game.ui.board.overlay.lines import disc
from game.ui.board.overlay.markings import SIDES
from game.ui.board.pen import Pen, chamfered, polygon


def draw_terrain(surface: Surface, camera: Camera, state: State, frame: int) -> None:
    """Zones, and doors on squares. Neighbours are out of step, so that flames do not pulse as one."""
    px, (left, top), clip = camera.square_px, camera.origin, surface.get_clip()
    pictures = {zone: zone_frames(zone, px) for zone in {patch.zone for patch in state.zones}}
    owned = {patch.square: (patch.zone, patch.team) for patch in state.zones if patch.team}
    for patch in state.zones:
        x, y = patch.square
        if clip.colliderect(place := (left + x * px, top + y * px, px, px)):
            loop = pictures[patch.zone]
            surface.blit(loop[(frame + x + 2 * y) % len(loop)], place)
            if patch.team:
                alike = [owned.get((x + dx, y + dy)) == (patch.zone, patch.team) for dx, dy in SIDES]
                surface.blit(_owners_rim(patch.team, px, tuple(alike)), place)
    grid = state.grid
    for square in grid.door_squares:
        name = f"door-{'closed' if square in grid.closed_doors else 'open'}-{_run_of_wall(grid, square)}"
        surface.blit(features.feature(name, px), camera.to_screen(square))


def draw_warnings(surface: Surface, camera: Camera, state: State) -> None:
    """Where a latecomer will appear, and where a wound-up blow will land."""
    for it in state.creatures.values():
        if it.absent:
            _draw_arrival(surface, camera, it, is_imminent(state, it))
        for square in it.wind_up.squares if it.wind_up else ():
            surface.blit(features.feature("blow-lands", camera.square_px), camera.to_screen(square))


def _draw_arrival(surface: Surface, camera: Camera, creature: Creature, imminent: bool) -> None:
    """One that is further off is small and faint. Each bears its round."""
    colour, place = theme.team_colour(creature.team), camera.rect_of(creature.at, creature.span)
    if imminent:
        halo = magic.glow(theme.mix((0, 0, 0), colour, 0.7), place.width)
        surface.blit(halo, halo.get_rect(center=place.center), special_flags=pygame.BLEND_RGB_ADD)
    marker = features.feature("reinforcements", round(place.width * (1 if imminent else 0.7)), colour)
    corner = -marker.width // 2, -marker.height // 2
    AnchoredImage(marker, corner).draw(surface, place.center, 1 if imminent else 0.55)
    count = disc(str(creature.arrives), colour if imminent else theme.SECONDARY, camera.square_px)
    count.draw(surface, (place.centerx, place.bottom - 0.16 * camera.square_px))


def zone_frames(zone: Zone, px: int, *, sprung: bool = False) -> list[Surface]:
    return features.frames(zone.picture or zone.id, px, sprung=sprung) or [_tinted(zone.payload.look, px)]


@lru_cache(maxsize=18)
def _tinted(look: Look, px: int) -> Surface:
    """A pool with its look's particles in the corners, where a figure does not hide them."""
    style, rim = magic.STYLES[look], chamfered(3, 3, 97, 97, 14)
    pool = Pen().fill(rim, theme.mix(style.colour, theme.INK, 0.25), 0.5).line(rim, style.colour, 2.5)
    image = pool.sprite(px, ((0, 0), (100, 100))).image
    mote = Pen().fill(style.mote, style.bright, cased=True).sprite(px * 0.7, margin=24)
    for x, y in (0.2, 0.22), (0.8, 0.22), (0.5, 0.5), (0.2, 0.8), (0.8, 0.8):
        mote.draw(image, (x * px, y * px))
    return image


@lru_cache(maxsize=8)
def _owners_rim(team: str, px: int, joined: tuple[bool, ...]) -> Surface:
    """Round a whole field, not each square. Its corners are filled, since a figure hides the rest."""
    colour, pen = theme.team_colour(team), Pen()
    corners = (5, 5), (95, 5), (95, 95), (5, 95)
    for side, (x, y) in enumerate(corners):
        if not joined[side]:
            pen.line(polygon((x, y), corners[(side + 1) % 4]), colour, 4, cased=True)
            if not joined[side - 1]:
                dx, dy = (17 if x < 50 else -17), (17 if y < 50 else -17)
                pen.fill(polygon((x, y), (x + dx, y), (x, y + dy)), colour, cased=True)
    return pen.sprite(px, ((0, 0), (100, 100))).image


@lru_cache(maxsize=1024)
def _run_of_wall(grid: Grid, door: Square) -> str:
    x, y = door

    def solid(*squares: Square) -> int:
        return sum(
            grid[it] == Terrain.WALL or it in grid.door_squares or (door, it) in grid.barred_edges
            for it in squares
        )

    return "ew" if solid((x - 1, y), (x + 1, y)) >= solid((x, y - 1), (x, y + 1)) else "ns"
