"""Tags and callouts, each put where it hides least. They keep their size as the map zooms."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pygame import Rect, Surface, Vector2

from game.ui.art import text, theme
from game.ui.art.figures import AnchoredImage
from game.ui.art.theme import Colour
from game.ui.board.camera import Camera
from game.ui.board.overlay.marks import Callout, CalloutLine, Place, Tag, space_of
from game.ui.board.pen import Pen, chamfered, polygon
from game.ui.widgets import Span

_TAG_SIDES = (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)
_CALLOUT_SIDES = (-1, -1), (1, -1), (0, -1), (-1, 1), (1, 1), (0, 1), (-1, 0), (1, 0)
_TAIL, _LINE, _WIDEST = 16, 18, 380


def draw_tags(
    surface: Surface, camera: Camera, notes: Iterable[Callout | Tag], spared: list[Rect]
) -> list[Rect]:
    """Draw them clear of each other, and of `spared` where possible. Returns what they cover."""
    taken: list[Rect] = []
    for note in notes:
        anchor = _rect(camera, note.place)
        if not anchor.colliderect(camera.frame):
            continue
        if isinstance(note, Tag):
            image = _tag(note.text, note.colour, camera.scale)
        else:
            image = _callout(note.title, note.lines, note.colour, camera.scale)
        room = camera.safe if camera.safe.colliderect(anchor) else camera.frame
        spots = [spot.clamp(room) for spot in _spots(image, anchor, isinstance(note, Callout), camera.scale)]
        # Earlier spots are nearer and read better, so a later one has to be clearly emptier.
        costs = [
            1000 * _covered(spot, taken) + _covered(spot, [*spared, anchor]) + index * 60 * camera.scale**2
            for index, spot in enumerate(spots)
        ]
        box = spots[costs.index(min(costs))]
        if isinstance(note, Callout):
            _draw_tail(surface, box, anchor, note.colour, camera.scale)
        surface.blit(image, box)
        taken.append(box)
    return taken


def _rect(camera: Camera, place: Place) -> Rect:
    space = space_of(place)
    return camera.rect_of(space.at, space.span)


def _spots(image: Surface, anchor: Rect, tailed: bool, scale: float) -> Iterator[Rect]:
    gap = 2 * scale
    for further in 0, 0.45 * anchor.h, anchor.h, anchor.h + image.height:
        for dx, dy in _CALLOUT_SIDES if tailed else _TAG_SIDES:
            across = (anchor.w + image.width) / 2 + gap if not dy else image.width / 2
            down = (anchor.h + image.height) / 2 + gap + further
            shift = dx * (across + (0 if dy else further)), dy * down
            yield image.get_rect(center=Vector2(anchor.center) + shift)


def _covered(spot: Rect, rects: list[Rect]) -> int:
    overlaps = (spot.clip(rects[index]) for index in spot.collidelistall(rects))
    return sum(overlap.w * overlap.h for overlap in overlaps)


def _draw_tail(surface: Surface, box: Rect, anchor: Rect, colour: Colour, scale: float) -> None:
    inner = box.inflate(-2 * _TAIL * scale, -2 * _TAIL * scale)
    root = Vector2(Rect(anchor.center, (0, 0)).clamp(inner).topleft)
    if box.top <= anchor.centery <= box.bottom:
        root.x, along = (box.right - 2 if anchor.centerx > box.centerx else box.left + 2), (0, 1)
    else:
        root.y, along = (box.bottom - 2 if anchor.centery > box.centery else box.top + 2), (1, 0)
    tip = root.move_towards(
        anchor.center, max(_TAIL * scale, root.distance_to(anchor.center) - anchor.w * 0.36)
    )
    _tail((round(tip.x - root.x), round(tip.y - root.y)), along, colour, scale).draw(surface, root)


@lru_cache(maxsize=32)
def _tail(tip: tuple[int, int], along: tuple[int, int], colour: Colour, scale: float) -> AnchoredImage:
    corners = Vector2(along) * 9 * scale, Vector2(tip), Vector2(along) * -9 * scale
    return Pen().fill(polygon(*corners), colour).sprite(100, corners, 1)


def _plate(width: float, height: float, colour: Colour, scale: float) -> Surface:
    """A chamfered box, measured in design pixels."""
    shape = chamfered(1.5, 1.5, round(width) - 1.5, round(height) - 1.5, 5)
    pen = Pen().line(shape, theme.INK, 3, 0.6).fill(shape, theme.mix(theme.PANEL_BOTTOM, colour, 0.06), 0.97)
    return pen.line(shape, colour, 1.2).sprite(100 * scale, ((0, 0), (round(width), round(height)))).image


@lru_cache(maxsize=64)
def _tag(wording: str, colour: Colour, scale: float) -> Surface:
    label = _written(Span(wording, colour, "bold"), 14, scale)
    image = _plate(label.width / scale + 20, 25, colour, scale)
    image.blit(label, label.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=32)
def _callout(title: str, lines: tuple[CalloutLine, ...], colour: Colour, scale: float) -> Surface:
    rows = [[_written(Span(title, colour, "bold"), 15.5, scale)]]
    for line in lines:
        parts = (line,) if isinstance(line, str) else line
        rows.append([_written(Span(part) if isinstance(part, str) else part, 14, scale) for part in parts])
    width = max(sum(run.width for run in row) for row in rows)
    image = _plate(width / scale + 24, len(rows) * _LINE + 15, colour, scale)
    for index, row in enumerate(rows):
        x = round(12 * scale)
        for run in row:
            x = image.blit(run, run.get_rect(left=x, bottom=(7 + (index + 1) * _LINE) * scale)).right
    return image


def _written(span: Span, px: float, scale: float) -> Surface:
    face = span.face or "sans"
    return text.render(
        text.shortened(span.words, _WIDEST, px, face), px * scale, span.colour or theme.TEXT, face
    )
