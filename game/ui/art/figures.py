"""Paper dolls, portraits and item pictures, drawn at any size from the art kit or a player's own file.

The surfaces returned are cached and shared: copy one before drawing on it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import msgspec
import pygame
from pygame import Surface, Vector2

from game.engine.creature import Creature
from game.engine.gear import Item
from game.formats.files import ASSETS, read_text
from game.ui.art.own_pictures import own_picture
from game.ui.art.sprites import AnchoredImage, fitted, full_colour, trimmed

_FOLDER = ASSETS / "figures"
_HEAD = pygame.Rect(0, 0, 160, 120)
_SHEET, _PIVOT = 200, Vector2(100, 150)
_TOKENS_FACE = 60, 63, 80
"""A square picture has its face in the middle, and not at the top."""
_BACKDROPS = {
    "blue": ("#35658c", "#1c3450"),
    "red": ("#8c3d35", "#4a1f26"),
    "green": ("#467a49", "#213c2b"),
    "gold": ("#8f7c45", "#483c26"),
}


class _KitBody(msgspec.Struct, frozen=True):
    size: str
    scale: float
    item_scale: float
    portrait: tuple[int, int, int, int]
    main: tuple[int, int] | None = None
    off: tuple[int, int] | None = None


class _KitItem(msgspec.Struct, frozen=True):
    layer: str
    hand: str = "main"


class _Kit(msgspec.Struct, frozen=True):
    body_scale: dict[str, float]
    base_scale: dict[str, float]
    bases: dict[str, str]
    items: dict[str, _KitItem]
    bodies: dict[str, _KitBody]


@dataclass(frozen=True)
class Doll:
    """What a figure looks like."""

    body: str
    """A body of the kit, or the path of an SVG or PNG file. Anything else is drawn as a hooded stranger."""
    team: str = "blue"
    held: tuple[str, ...] = ()
    """Item pictures, the weapon first."""
    size: str = "medium"
    faces_left: bool = False


def picture_of(item: Item) -> str:
    return item.picture or item.id


def doll_of(creature: Creature, *, faces_left: bool = False) -> Doll:
    held = sorted((item for item in creature.hands if not item.is_natural), key=lambda item: not item.weapon)
    sheet = creature.sheet
    return Doll(
        sheet.figure or sheet.kind, creature.team, tuple(map(picture_of, held)), sheet.size, faces_left
    )


@lru_cache(maxsize=32)
def base(team: str, size: str, square_px: int) -> AnchoredImage:
    """A team's base, whose shape tells the teams apart without colour."""
    unit = square_px / 100 * _kit().base_scale[size]
    return trimmed(_part("bases", _kit().bases.get(team, "round"), unit), _PIVOT * unit)


@lru_cache(maxsize=256)
def figure(doll: Doll, square_px: int, *, glowing: bool = False) -> AnchoredImage:
    """The body and what it holds, without a base, anchored at its feet. Its weapon may be `glowing`."""
    kit, spec = _kit(), _spec(doll.body)
    unit = square_px / 100 * kit.body_scale[doll.size] / kit.body_scale[spec.size]
    half = round(130 * unit * spec.scale)
    canvas, feet = Surface((2 * half, 2 * half), pygame.SRCALPHA), Vector2(half, round(half * 1.5))
    _dress(canvas, feet, doll, unit, glowing)
    return trimmed(pygame.transform.flip(canvas, doll.faces_left, False), feet)


@lru_cache(maxsize=128)
def miniature(doll: Doll, side_px: int) -> Surface:
    """The whole figure on its base, fitted into a square, for lists and pickers."""
    square_px = round(side_px * {"huge": 0.235, "large": 0.37, "fine": 1.0}.get(doll.size, 0.66))
    image = Surface((side_px, side_px), pygame.SRCALPHA)
    for sprite in base(doll.team, doll.size, square_px), figure(doll, square_px):
        sprite.draw(image, (side_px / 2, side_px * 0.8))
    return image


@lru_cache(maxsize=192)
def portrait(doll: Doll, size_px: tuple[int, int]) -> Surface:
    """The head on its team's colour. A frame taller than it is wide shows the chest and hands too."""
    width, height = size_px
    if height <= width <= height * _HEAD.w / _HEAD.h and height < _HEAD.h:
        # The strip and the sheet are cut from one picture, since drawing another would cost a frame.
        part = _HEAD.inflate(round(_HEAD.h * width / height) - _HEAD.w, 0)
        return pygame.transform.smoothscale(portrait(doll, _HEAD.size).subsurface(part), size_px)
    column = Surface((1, 2), pygame.SRCALPHA)
    for y, colour in enumerate(_BACKDROPS.get(doll.team, _BACKDROPS["blue"])):
        column.set_at((0, y), colour)
    image = pygame.transform.smoothscale(column, size_px)
    spec = _spec(doll.body)
    x, y, side, _ = spec.portrait
    if (own := own_picture(doll.body)) and own.width == own.height:
        x, y, side = _TOKENS_FACE
    unit = min(size_px) / side / (1.12 if height > width else 1)
    top = y - 4 if height > width else y
    feet = Vector2(width / 2, 0) + (_PIVOT - (x + side / 2, top)) * unit
    _dress(image, feet, doll, unit / spec.scale)
    return pygame.transform.flip(image, doll.faces_left, False)


def prepare_portraits(creatures: Iterable[Creature]) -> None:
    """Draw them now, so that no frame has to when one is first pointed at."""
    for doll in sorted(set(map(doll_of, creatures)), key=lambda it: it.body):
        portrait(doll, _HEAD.size)


@lru_cache(maxsize=128)
def item_picture(name: str, side_px: int) -> Surface:
    """An item centred in a square, tilted if it is long. One with no picture is drawn as a bundle."""
    image = own_picture(name) or _part("items", _item_name(name), side_px / 25)
    image = image.subsurface(image.get_bounding_rect())
    if image.height > 1.9 * image.width:
        image = pygame.transform.rotozoom(image, -35, 1)
    image = fitted(image, side_px, side_px)
    square = Surface((side_px, side_px), pygame.SRCALPHA)
    square.blit(image, image.get_rect(center=square.get_rect().center))
    return square


@cache
def _kit() -> _Kit:
    return msgspec.toml.decode(read_text(_FOLDER / "figures.toml"), type=_Kit)


def _spec(body: str) -> _KitBody:
    return _kit().bodies.get(body, _kit().bodies["stranger"])


def _item_name(name: str) -> str:
    """The kit's picture for an item, going by any word of its name: `healing-potion` is a potion."""
    return next((word for word in (name, *name.split("-")) if word in _kit().items), "bundle")


@lru_cache(maxsize=48)
def _part(folder: str, name: str, unit: float) -> Surface:
    side = max(1, round(_SHEET * unit))
    return full_colour(pygame.image.load_sized_svg(_FOLDER / folder / f"{name}.svg", (side, side)))


def _aglow(image: Surface, radius: int) -> Surface:
    halo = image.copy()
    halo.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    halo = pygame.transform.box_blur(halo, radius)
    halo.fill((255, 170, 60), special_flags=pygame.BLEND_RGB_ADD)
    halo.fblits([(halo.copy(), (0, 0))] * 3 + [(image, (0, 0))])
    return halo


def _dress(canvas: Surface, feet: Vector2, doll: Doll, unit: float, glowing: bool = False) -> None:
    """Draw the items behind the body, the body, and the items in front."""
    kit, spec = _kit(), _spec(doll.body)
    scale = unit * spec.scale
    if own := own_picture(doll.body):
        # Its hands could be anywhere, so what it holds goes on top, at its sides.
        image = fitted(own, 100 * scale, 108 * scale)
        layers = [("own", image, feet - (image.width / 2, image.height - 3 * scale))]
    else:
        name = doll.body if doll.body in kit.bodies else "stranger"
        layers = [("body", _part("bodies", name, scale), feet - _PIVOT * scale)]
    hands = {"main": spec.main, "off": spec.off}
    for held in sorted(doll.held, key=lambda held: kit.items[_item_name(held)].hand != "off"):
        item = kit.items[_item_name(held)]
        hand = item.hand if item.hand in hands else next(iter(hands), "")
        if anchor := hands.pop(hand, None):
            size = unit * spec.item_scale
            if own := own_picture(held):
                image = fitted(own, 45 * size, 60 * size)
                grip = Vector2(image.width / 2, image.height * 0.7)
            else:
                image, grip = _part("items", _item_name(held), size), _PIVOT * size
            image = pygame.transform.flip(image, hand == "off" and item.layer == "behind", False)
            if glowing and held == doll.held[0]:
                image = _aglow(image, max(1, round(5 * size)))
            layers.append((item.layer, image, feet + (anchor - _PIVOT) * scale - grip))
    for _, image, at in sorted(layers, key=lambda layer: ("own", "behind", "body", "front").index(layer[0])):
        canvas.blit(image, round(at))
