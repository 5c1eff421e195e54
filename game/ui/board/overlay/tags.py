"""Tags and callouts, each as near as it can be without hiding anyone. They keep their size at any zoom."""

from collections.abc import Iterable
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.art import text, theme
from game.ui.art.theme import Colour
from game.ui.board.camera import Camera
from game.ui.board.overlay.marks import Callout, CalloutLine, Tag, space_of
from game.ui.widgets import Span

_LINE, _WIDEST = 16, 380
_FARTHEST = 24
"""In half squares."""


def draw_tags(
    surface: Surface, camera: Camera, notes: Iterable[Callout | Tag], figures: list[Rect], spared: list[Rect]
) -> list[Rect]:
    """Draw them clear of `figures` and of each other, and of `spared` where possible.

    One that has no room anywhere is left out. Returns what they cover.
    """
    placed: list[tuple[Surface, Rect]] = []
    taken = list(figures)
    for note in notes:
        space = space_of(note.place)
        anchor = camera.rect_of(space.at, space.span)
        if not anchor.colliderect(camera.frame):
            continue
        if isinstance(note, Tag):
            image = _tag(note.text, note.colour, camera.scale)
        else:
            image = _callout(note.title, note.lines, note.colour, camera.scale)
        room = camera.safe if camera.safe.colliderect(anchor) else camera.frame
        if box := _spot(image.get_rect(), anchor, room, camera.square_px, [anchor, *taken], spared):
            if isinstance(note, Callout) or not box.colliderect(anchor.inflate(8, 8)):
                _draw_leader(surface, box, anchor, note.colour)
            placed.append((image, box))
            taken.append(box)
    surface.fblits(placed)
    return [box for _, box in placed]


def _spot(
    box: Rect, anchor: Rect, room: Rect, square_px: int, taken: list[Rect], spared: list[Rect]
) -> Rect | None:
    """The nearest that is free. It goes a square or two further to keep off what is only `spared`."""
    fallback, give_up_at = None, _FARTHEST
    for ring in range(_FARTHEST):
        across = (anchor.w + box.w + ring * square_px) / 2 + 2
        down = (anchor.h + box.h + ring * square_px) / 2 + 2
        for dx, dy in _ways_round(ring):
            spot = box.move_to(center=(anchor.centerx + dx * across, anchor.centery + dy * down)).clamp(room)
            if spot.collidelist(taken) < 0:
                if spot.collidelist(spared) < 0:
                    return spot
                if not fallback:
                    fallback, give_up_at = spot, ring + 4
        if ring >= give_up_at:
            break
    return fallback


@cache
def _ways_round(ring: int) -> list[tuple[float, float]]:
    """Points on the sides of a square of side 2, the middles first and the bottom before the top."""
    count = 2 + ring // 2
    slides = [0, *(sign * part / count for part in range(1, count + 1) for sign in (-1, 1))]
    return [way for it in slides for way in ((it, 1), (it, -1), (1, it), (-1, it))]


def _draw_leader(surface: Surface, box: Rect, anchor: Rect, colour: Colour) -> None:
    """A hair from the box to the edge of its square."""
    root = Rect(anchor.center, (0, 0)).clamp(box.inflate(-6, -6)).topleft
    tip = Rect(root, (0, 0)).clamp(anchor.scale_by(0.75)).topleft
    pygame.draw.line(surface, theme.INK, root, tip, 3)
    pygame.draw.aaline(surface, colour, root, tip)
    pygame.draw.aacircle(surface, colour, tip, 2)


def _plate(width: float, height: float, colour: Colour, scale: float) -> Surface:
    """A chamfered box, measured in design pixels."""
    image = Surface((round(width * scale), round(height * scale)), pygame.SRCALPHA)
    right, bottom, cut = image.width - 1, image.height - 1, round(4 * scale)
    corners = [(cut, 0), (right - cut, 0), (right, cut), (right, bottom - cut)]
    corners += [(right - x, bottom - y) for x, y in corners]
    pygame.draw.polygon(image, (*theme.mix(theme.PANEL_BOTTOM, colour, 0.06), 240), corners)
    pygame.draw.polygon(image, theme.mix(colour, theme.INK, 0.15), corners, 1)
    return image


@lru_cache(maxsize=64)
def _tag(wording: str, colour: Colour, scale: float) -> Surface:
    label = _written(Span(wording, colour, "bold"), 13.5, scale)
    image = _plate(label.width / scale + 14, 21, colour, scale)
    image.blit(label, label.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=32)
def _callout(title: str, lines: tuple[CalloutLine, ...], colour: Colour, scale: float) -> Surface:
    rows = [[_written(Span(title, colour, "bold"), 13.5, scale)]]
    for line in lines:
        parts = (line,) if isinstance(line, str) else line
        rows.append([_written(Span(part) if isinstance(part, str) else part, 13.5, scale) for part in parts])
    width = max(sum(run.width for run in row) for row in rows)
    image = _plate(width / scale + 16, len(rows) * _LINE + 9, colour, scale)
    for index, row in enumerate(rows):
        x = round(8 * scale)
        for run in row:
            x = image.blit(run, run.get_rect(left=x, bottom=(5 + (index + 1) * _LINE) * scale)).right
    return image


def _written(span: Span, px: float, scale: float) -> Surface:
    face = span.face or "sans"
    return text.render(
        text.shortened(span.words, _WIDEST, px, face), px * scale, span.colour or theme.TEXT, face
    )
