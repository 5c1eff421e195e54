"""Creatures and dropped items as they stand, or lie, on the board."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Literal

import pygame
from pygame import Rect, Surface, Vector2

from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.state import Lying, State
from game.ui.art import figures, theme
from game.ui.art.figures import Doll
from game.ui.art.sprites import AnchoredImage, draw_all, trimmed
from game.ui.art.theme import Colour
from game.ui.board.animation.animator import Animator, Pose
from game.ui.board.camera import Camera
from game.ui.board.overlay.lines import feet
from game.ui.board.overlay.marks import Space
from game.ui.board.pen import Pen, ellipse
from game.ui.board.pieces.status import status_sprites

Finish = Literal["plain", "glowing", "ghost", "unconscious", "dead"]
PRONE_TILT, FALLEN_TILT = 66, 90
_STILL = Pose()
_ITEM_SPOTS = (0.24, 0.74), (0.76, 0.78), (0.22, 0.36), (0.76, 0.36)
_HEIGHT = {"fine": 0.55, "small": 0.85, "medium": 1.05, "large": 1.85, "huge": 2.7}
_ALTITUDE = 0.12


def resting_tilt(creature: Creature) -> int:
    return FALLEN_TILT if not creature.unbeaten else PRONE_TILT if creature.prone else 0


def chest(creature: Creature) -> Vector2:
    return feet(Space.of(creature)) - Vector2(0, 0.4 * _height(creature) + altitude(creature))


def crown(creature: Creature) -> Vector2:
    return feet(Space.of(creature)) - Vector2(0, _height(creature) + altitude(creature))


def altitude(creature: Creature) -> float:
    return _ALTITUDE if creature.flies and not resting_tilt(creature) else 0


def _height(creature: Creature) -> float:
    return _HEIGHT[creature.sheet.size] * (0.55 if resting_tilt(creature) else 1)


@dataclass
class BoardPiece:
    """A creature in one frame."""

    creature: Creature
    faces_left: bool
    pose: Pose
    square_px: int
    aside: bool = False
    """A Fine creature makes room for one whose square it shares."""

    @property
    def shift(self) -> Vector2:
        return self.pose.slide + ((0.3, -0.42) if self.aside else (0, 0))

    @cached_property
    def row(self) -> tuple[bool, bool, float, bool]:
        """Sorts pieces from back to front, with the fallen under everyone."""
        creature = self.creature
        return (
            creature.alive,
            creature.conscious,
            creature.at[1] + creature.span + self.pose.slide.y,
            self.aside,
        )

    @cached_property
    def figure(self) -> list[AnchoredImage]:
        """Its base and body, placed from the map's corner."""
        creature, pose, size = self.creature, self.pose, self.square_px
        doll = figures.doll_of(creature, faces_left=self.faces_left)
        at = feet(Space.of(creature)) + self.shift
        base = _faded(figures.base(doll.team, doll.size, size), 1 if creature.conscious else 0.45)
        under = [base.placed(at * size)] if creature.alive else []
        if height := altitude(creature):
            under.append(_shadow(creature.span * size).placed(at * size))
            at.y -= height
        tilt = resting_tilt(creature) + pose.tilt
        at.y += 0.2 * _HEIGHT[doll.size] * pygame.math.clamp((tilt - 20) / (FALLEN_TILT - 20), 0, 1)
        body = _body(doll, size, _finish(creature), round(tilt / 6) * 6 % 360, pose.flash)
        opacity = 0.7 if not creature.alive else 0.55 if creature.invisible else 1
        return [*under, _faded(body, opacity).placed((at + pose.lean) * size)]

    @cached_property
    def status(self) -> list[AnchoredImage]:
        return status_sprites(self.creature, (self.shift + self.creature.at) * self.square_px, self.square_px)

    @cached_property
    def outline(self) -> Rect:
        """Round its figure and its marks, from the map's corner."""
        first, *others = (Rect(offset, image.size) for image, offset in self.figure + self.status)
        return first.unionall(others)

    def draw(self, surface: Surface, camera: Camera) -> None:
        draw_all(surface, self.figure, camera.origin)


class PieceCache:
    """Everyone on the board. A piece that stands as it did in the last frame is not worked out again."""

    def __init__(self, animator: Animator) -> None:
        self._animator = animator
        self._view: State | None = None
        self._pieces: dict[str, BoardPiece] = {}
        self.occupied: frozenset[Square] = frozenset()
        """The squares of the conscious."""
        self._filled: set[Square] = set()
        self._fliers: list[str] = []
        self._rest: object = None
        self._posed: set[str] = set()

    def pieces(self, view: State, square_px: int, bob: float) -> list[BoardPiece]:
        """From back to front. The active creature and the fliers are lifted by `bob`."""
        if view is not self._view:
            standing = [creature for creature in view.creatures.values() if creature.conscious]
            self._view, self.occupied = view, frozenset(s for c in standing for s in c.squares)
            self._fliers = [creature.id for creature in standing if altitude(creature)]
            self._rest, self._filled = (
                None,
                {s for c in standing if c.sheet.size != "fine" for s in c.squares},
            )
        poses, faces_left = self._animator.poses(), self._animator.faces_left
        if view.turn.who in view.creatures and not (resting_tilt(view.active) or view.outcome):
            poses.setdefault(view.turn.who, Pose()).lean.y -= bob
        for name in self._fliers:
            poses.setdefault(name, Pose()).lean.y -= 2 * bob
        # While the rest holds, only those who move, or have just stopped, can have changed.
        rest = square_px, dict(faces_left)
        changed = {*poses, *self._posed} & view.creatures.keys() if rest == self._rest else view.creatures
        self._rest, self._posed = rest, set(poses)
        for name in changed:
            creature = view.creatures[name]
            aside = creature.sheet.size == "fine" and creature.at in self._filled
            piece = BoardPiece(
                creature, faces_left.get(name, False), poses.get(name, _STILL), square_px, aside
            )
            if self._pieces.get(name) != piece:
                self._pieces[name] = piece
        present = (self._pieces[id] for id, it in view.creatures.items() if not (it.conceded or it.arrives))
        return sorted(present, key=attrgetter("row"))


def marks_of_the_fallen(fallen: list[BoardPiece], occupied: frozenset[Square]) -> list[AnchoredImage]:
    """A body that anyone stands or lies on has none, since they would seem to be that one's."""
    covered, sprites = set(occupied), []
    for piece in reversed(fallen):
        if covered.isdisjoint(piece.creature.squares):
            sprites += piece.status
        covered.update(piece.creature.squares)
    return sprites


def draw_ghost(surface: Surface, camera: Camera, creature: Creature, at: Square, faces_left: bool) -> None:
    doll, point = figures.doll_of(creature, faces_left=faces_left), feet(Space(at, creature.span))
    figures.base(doll.team, doll.size, camera.square_px).draw(surface, camera.to_screen(point), 0.5)
    _body(doll, camera.square_px, "ghost", 0, None).draw(surface, camera.to_screen(point), 0.82)


def draw_ground(surface: Surface, camera: Camera, ground: Iterable[Lying]) -> None:
    """Items lie in the corners of their square, where a figure does not hide them."""
    count, visible = Counter[Square](), camera.visible
    for square, item in ground:
        if visible.collidepoint(square):
            picture = figures.item_picture(figures.picture_of(item), round(camera.square_px * 0.5))
            spot = camera.to_screen(Vector2(square) + _ITEM_SPOTS[count[square] % len(_ITEM_SPOTS)])
            surface.blit(picture, picture.get_rect(center=spot))
            count[square] += 1


@lru_cache(maxsize=8)
def _shadow(width_px: int) -> AnchoredImage:
    return Pen().fill(ellipse((0, 0), 22, 9), theme.INK, 0.55).sprite(width_px, margin=24)


def _finish(creature: Creature) -> Finish:
    if not creature.conscious:
        return "unconscious" if creature.alive else "dead"
    if creature.invisible:
        return "ghost"
    return "glowing" if any(item.enchantment for item in creature.hands) else "plain"


@lru_cache(maxsize=256)
def _body(doll: Doll, square_px: int, finish: Finish, tilt: int, flash: Colour | None) -> AnchoredImage:
    image, offset = figures.figure(doll, square_px, glowing=finish == "glowing")
    if finish == "dead":
        image = pygame.transform.grayscale(image)
    if finish in ("dead", "unconscious"):
        image = _washed(image, theme.INK, 0.25)
    elif finish == "ghost":
        image = _washed(image, theme.mix(theme.team_colour(doll.team), theme.WHITE, 0.35), 0.3)
        image.fill((22, 26, 34), special_flags=pygame.BLEND_RGB_ADD)
    if flash:
        image = _washed(image, flash, 0.75)
    if not tilt:
        return AnchoredImage(image, offset)
    # It turns about its waist, so that a lying figure stays in its square.
    angle = -tilt if doll.faces_left else tilt
    waist = Vector2(0, -0.42 * _HEIGHT[doll.size] * square_px)
    centre = waist + (Vector2(offset) + Vector2(image.size) / 2 - waist).rotate(-angle)
    padded = Surface(image.get_rect().inflate(4, 4).size, pygame.SRCALPHA)
    padded.blit(image, (2, 2))
    turned = pygame.transform.rotozoom(padded, angle, 1)
    return trimmed(turned, Vector2(turned.size) / 2 - centre)


@lru_cache(maxsize=128)
def _faded(sprite: AnchoredImage, opacity: float) -> AnchoredImage:
    if opacity == 1:
        return sprite
    image = sprite.image.copy()
    image.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return AnchoredImage(image, sprite.offset)


def _washed(image: Surface, colour: Colour, amount: float) -> Surface:
    image = image.copy()
    image.fill(theme.mix(theme.WHITE, (0, 0, 0), amount), special_flags=pygame.BLEND_RGB_MULT)
    image.fill(theme.mix((0, 0, 0), colour, amount), special_flags=pygame.BLEND_RGB_ADD)
    return image
