"""Paths, arrows, brackets and the other lines of an overlay."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from pygame import Surface, Vector2

from game.engine.grid import Square
from game.ui.art import icons, text, theme
from game.ui.art.sprites import AnchoredImage
from game.ui.art.theme import Colour
from game.ui.board.camera import Camera
from game.ui.board.overlay.marks import (
    Blow,
    Bracket,
    EdgeMark,
    Flank,
    Focus,
    Place,
    ProvokedMark,
    Route,
    Sight,
    Space,
    space_of,
)
from game.ui.board.pen import CASING, Pen, arrowhead, chamfered, ellipse, polygon, polyline, star

_PATH_WIDTH = 7
_FLANKING = theme.rgb("#ffdf80")
_FOCUS = {
    Focus.ACTIVE: theme.GOLD,
    Focus.TARGET: theme.TEXT,
    Focus.WATCHED: theme.REACTION,
    Focus.CURSOR: theme.WHITE,
}
Offset = tuple[float, float]


def middle(place: Place) -> Vector2:
    space = space_of(place)
    return Vector2(space.at) + Vector2(space.span / 2)


def centre_of(squares: Sequence[Square]) -> Vector2:
    return sum(map(middle, squares), Vector2()) / len(squares)


def feet(place: Place) -> Vector2:
    """Low in its space, so that a head keeps out of the square above."""
    return middle(place) + Vector2(0, 0.28 * space_of(place).span)


def _offset(start: Vector2, end: Vector2) -> Offset:
    return round((end.x - start.x) * 100), round((end.y - start.y) * 100)


def draw_route(
    surface: Surface, camera: Camera, route: Route, start: Space, provoked: tuple[ProvokedMark, ...]
) -> None:
    size, squares = camera.square_px, (start.at, *route.path)
    provoking = {space_of(mark.place).at for mark in provoked}
    points = [middle(Space(square, start.span)) for square in squares]
    colours = [theme.ENEMY if route.refused else theme.WHITE]
    for square in squares:
        colours.append(theme.PROVOCATION if square in provoking else colours[-1])
    for here, there in pairwise(middle(Space(at, start.span)) for at in (squares[-1], *route.onward)):
        for part in 0.25, 0.5, 0.75, 1:
            _dot(theme.SECONDARY, size).draw(surface, camera.to_screen(here.lerp(there, part)))
    for casing in True, False:
        for i in range(1, len(points)):
            leg = _leg(_offset(points[i - 1], points[i]), colours[i], i == len(route.path), casing, size)
            leg.draw(surface, camera.to_screen(points[i - 1]))
    for i, square in enumerate(route.path[:-1], 1):
        if i <= len(route.costs) or square in route.waypoints:
            cost = str(route.costs[i - 1]) if i <= len(route.costs) else ""
            disc(cost, colours[i], size, square in route.waypoints).draw(surface, camera.to_screen(points[i]))


def draw_provoked(surface: Surface, camera: Camera, mark: ProvokedMark, occupied: bool) -> None:
    """Where a figure stands the diamond is smaller, and sits at its shoulder."""
    size, space, point = camera.square_px, space_of(mark.place), middle(mark.place)
    for attacker in mark.attackers:
        draw_blow(surface, camera, Blow(attacker, mark.place), theme.PROVOCATION)
    if occupied:
        point, size = point + Vector2(-0.4, -0.4) * space.span, round(size * 0.7)
    _diamond(size).draw(surface, camera.to_screen(point))


def draw_blow(surface: Surface, camera: Camera, blow: Blow, colour: Colour = theme.ENEMY) -> None:
    start, span = middle(blow.attacker) + Vector2(0, 0.1), space_of(blow.attacker).span
    arrow = _curved_arrow(_offset(start, middle(blow.target)), span, colour, camera.square_px)
    arrow.draw(surface, camera.to_screen(start))


def draw_flank(surface: Surface, camera: Camera, flank: Flank) -> None:
    start, span = feet(flank.attacker), space_of(flank.target).span
    ally, target = _offset(start, feet(flank.ally)), _offset(start, feet(flank.target))
    if any(ally):
        _flank(ally, target, span, camera.square_px).draw(surface, camera.to_screen(start - Vector2(0, 0.07)))


def draw_sight(surface: Surface, camera: Camera, sight: Sight) -> None:
    start, end, size = middle(sight.start), middle(sight.end), camera.square_px
    if start == end:
        return
    heading, dot = (end - start).normalize(), _dot(sight.colour, size)
    last = start.distance_to(end) - (0.3 if sight.arrow else 0.4)
    for step in range(3, int(last / 0.15) + 1):
        dot.draw(surface, camera.to_screen(start + heading * step * 0.15))
    if sight.arrow:
        _head(_offset(start, end), sight.colour, size).draw(surface, camera.to_screen(end))


def draw_bracket(surface: Surface, camera: Camera, bracket: Bracket) -> None:
    span = space_of(bracket.place).span
    _bracket(bracket.focus, span, camera.square_px).draw(surface, camera.to_screen(middle(bracket.place)))


def draw_edge_mark(surface: Surface, camera: Camera, mark: EdgeMark) -> None:
    upright = mark.edge[0][1] == mark.edge[1][1]
    _ring(upright, mark.colour, camera.square_px).draw(surface, camera.to_screen(centre_of(mark.edge)))


@lru_cache(maxsize=16)
def _ring(upright: bool, colour: Colour, square_px: int) -> AnchoredImage:
    x, y = (21, 54) if upright else (54, 25)
    return Pen().line(chamfered(-x, -y, x, y, 8), colour, 4.4, cased=True).sprite(square_px, margin=60)


@lru_cache(maxsize=256)
def disc(label: str, colour: Colour, square_px: int, pinned: bool = False) -> AnchoredImage:
    """A number on a disc; a pinned one, on a star."""
    shape = star(8, 25, 18) if pinned else ellipse((0, 0), 14.5)
    sprite = Pen().fill(shape, colour, cased=True).sprite(square_px, margin=29)
    single = len(label) < 2
    number = text.render(
        label,
        square_px * (0.23 if single else 0.2),
        theme.INK,
        "caps" if single and not label.islower() else "bold",
    )
    sprite.image.blit(number, number.get_rect(center=sprite.image.get_rect().center))
    return sprite


@lru_cache(maxsize=128)
def _leg(to: Offset, colour: Colour, last: bool, casing: bool, square_px: int) -> AnchoredImage:
    pen, end = Pen(), Vector2(to)
    colour, extra = (theme.INK, 2 * CASING) if casing else (colour, 0)
    if last and end:
        tip = end.move_towards((0, 0), 44)
        pen.fill(arrowhead(tip, end, 22), colour).line(arrowhead(tip, end, 22), colour, extra + 0.5)
        end = tip.move_towards((0, 0), 18)
    return pen.line(polyline((0, 0), end), colour, _PATH_WIDTH + extra).sprite(square_px, ((0, 0), to), 16)


@lru_cache(maxsize=8)
def _diamond(square_px: int) -> AnchoredImage:
    shape = polygon((0, -30), (30, 0), (0, 30), (-30, 0))
    sprite = Pen().fill(shape, theme.PROVOCATION, cased=True).sprite(square_px, margin=34)
    swords = icons.icon("commands/opportunity", 2 * round(square_px * 0.17), theme.INK)
    # Twice, to thicken the icon's thin strokes.
    sprite.image.fblits([(swords, swords.get_rect(center=sprite.image.get_rect().center))] * 2)
    return sprite


@lru_cache(maxsize=64)
def _curved_arrow(to: Offset, span: int, colour: Colour, square_px: int) -> AnchoredImage:
    whole = Vector2(to) or Vector2(0, 1)
    heading = whole.normalize()
    bow = heading.rotate(90 if whole.x < 0 else -90)
    start, tip = heading * 28 * span + bow * 12, whole - heading * 29 + bow * 6
    bend = start.lerp(tip, 0.45) + bow * start.distance_to(tip) * 0.18
    neck = tip.move_towards(bend, 14)
    curve = f"{polyline(start)}Q{bend.x:.1f},{bend.y:.1f} {neck.x:.1f},{neck.y:.1f}"
    pen = Pen().line(curve, colour, 5.5, cased=True)
    pen.fill(arrowhead(tip, tip - bend or heading, 19), colour, cased=True)
    return pen.sprite(square_px, (start, bend, tip), 18)


@lru_cache(maxsize=32)
def _flank(ally: Offset, target: Offset, span: int, square_px: int) -> AnchoredImage:
    end = Vector2(ally)
    crossing, inset = Vector2(target).project(end), end.normalize() * 31 * span
    pen = Pen().line(polyline((0, 0), end), _FLANKING, 4, cased=True)
    for point, side in (Vector2(), -1), (end, 1):
        pen.fill(arrowhead(crossing + inset * side, end * -side, 19), _FLANKING, cased=True)
        pen.fill(ellipse(point, 8.5), theme.INK).fill(ellipse(point, 6), _FLANKING)
    return pen.sprite(square_px, ((0, 0), end), 16)


@lru_cache(maxsize=32)
def _dot(colour: Colour, square_px: int) -> AnchoredImage:
    return Pen().fill(ellipse((0, 0), 3.2), colour, cased=True).sprite(square_px, margin=7)


@lru_cache(maxsize=16)
def _head(heading: Offset, colour: Colour, square_px: int) -> AnchoredImage:
    shape = arrowhead(Vector2(heading).normalize() * 8, Vector2(heading), 28)
    return Pen().fill(shape, colour, cased=True).sprite(square_px, margin=30)


@lru_cache(maxsize=32)
def _bracket(focus: Focus, span: int, square_px: int) -> AnchoredImage:
    edge = 50 * span - 2
    arm = edge if focus is Focus.CURSOR else 22
    corner = [Vector2(edge - arm, edge), Vector2(edge - 4, edge), Vector2(edge, edge - 4)]
    corner.append(Vector2(edge, edge - arm))
    pen = Pen()
    for angle in 0, 90, 180, 270:
        pen.line(polyline(*(point.rotate(angle) for point in corner)), _FOCUS[focus], 4.4, cased=True)
        if focus is Focus.TARGET:
            diagonal = Vector2(1, 1).rotate(angle)
            pen.line(polyline(diagonal * (edge - 3), diagonal * (edge - 11)), _FOCUS[focus], 3.5, cased=True)
        elif focus is Focus.WATCHED:
            pen.fill(ellipse(Vector2(0, edge).rotate(angle), 3.2), _FOCUS[focus], cased=True)
    return pen.sprite(square_px, margin=edge + 8)
